"""The page to learn from, as a browser saved it or as the forum served it."""

import re
from dataclasses import dataclass
from email.parser import BytesHeaderParser
from functools import cached_property
from pathlib import Path

from bs4 import BeautifulSoup

from pbp_assistant.files import read_bytes
from pbp_assistant.forum.address import origin, resolve_link, without_session
from pbp_assistant.forum.page import Page
from pbp_assistant.forum.parsing import decode, parse
from pbp_assistant.forum.profile import Profile
from pbp_assistant.forum.selecting import select_all
from pbp_assistant.game.phrases import Refusal

MAX_FILE_BYTES = 50_000_000
MAX_HTML_CHARACTERS = 5_000_000
NOWHERE = "https://forum.invalid/"
"""Stands for the forum of a saved page that does not say where it is from. It is never visited."""

_SAVED_FROM = re.compile(r"<!--\s*saved from url=\(\d+\)(\S+)")


@dataclass(frozen=True)
class Sample:
    html: str
    url: str
    status: int = 200

    @property
    def has_address(self) -> bool:
        return not self.url.startswith(NOWHERE)

    @cached_property
    def soup(self) -> BeautifulSoup:
        return parse(self.html)

    @cached_property
    def links(self) -> list[str]:
        """Where the page's links and forms lead."""
        elements = select_all(self.soup, "a[href], link[href], form[action]")
        return [self.resolve(str(element.get("href") or element.get("action") or "")) for element in elements]

    def resolve(self, link: str) -> str:
        return resolve_link(self._base, link)

    def read_with(self, profile: Profile) -> Page:
        return Page(self.html.encode(), profile, self.url, charset="utf-8")

    @cached_property
    def _base(self) -> str:
        base = self.soup.find("base", href=True)
        return resolve_link(self.url, str(base["href"])) if base else self.url


def saved_sample(path: Path, url: str | None) -> Sample:
    """Its address is the one given, or else the one that the browser or the page itself recorded."""
    content = read_bytes(path, MAX_FILE_BYTES)
    html = decode(content)[1]
    if len(html) > MAX_HTML_CHARACTERS:
        raise Refusal("learn.too_large", limit=MAX_HTML_CHARACTERS // 1_000_000)
    saved_from = "".join(str(BytesHeaderParser().parsebytes(content[:8000])["Snapshot-Content-Location"] or "").split())
    if not re.search(r"<(html|body|div|table)\b", html[:200_000], re.IGNORECASE) or html.lstrip().startswith("{"):
        raise Refusal("learn.not_a_page", file=path.name)
    own = select_all(parse(html), 'link[rel=canonical], meta[property="og:url"]')
    known = (url, saved_from, *_SAVED_FROM.findall(html[:2000]), *(str(e.get("href") or e.get("content")) for e in own))
    return Sample(html, next((without_session(each) for each in known if each and origin(each)), NOWHERE))
