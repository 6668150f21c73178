"""Picks out of a recording the request that posted, the page that it was sent from, and what that page loaded."""

import json
import re
from dataclasses import dataclass
from urllib.parse import unquote_plus, urlsplit

from pbp_assistant.forum.address import resolve_link
from pbp_assistant.forum.profile import Profile
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.learning.reply.har import Exchange
from pbp_assistant.learning.reply.looks import is_password_name
from pbp_assistant.learning.reply.places import leaves
from pbp_assistant.words import fold

_REHEARSES = re.compile(r"(?i)draft|preview|borrador|previsual|vista_?previa|autosave|autoguard")
_ACTS = re.compile(r"(?i)log_?(out|off)|sign_?out|salir|delete|remove|borrar|eliminar|upload|socket\.io")


@dataclass(frozen=True)
class Posting:
    post: Exchange
    page: Exchange | None
    """None if the recording does not tell."""
    loads: list[Exchange]
    """What the page asked for before the post, and the bot could ask for again."""
    was_previewed: bool
    """The form was served anew with a preview, so its values are not those of `page`."""
    addresses: list[str]
    """Those that may be the thread's, likeliest first."""


def holds(text: str, marker: str) -> bool:
    return fold(marker) in fold(text)


def host_of(url: str) -> str:
    try:
        return urlsplit(url).netloc.lower().removeprefix("www.")
    except ValueError:
        return ""


def sent_values(exchange: Exchange) -> list[tuple[str, str]]:
    return [*exchange.fields, *((".".join(path), value) for path, value in leaves(exchange.data))]


def find_post(exchanges: list[Exchange], marker: str) -> Exchange:
    """The last request with the marker. Previews and drafts have it too, and a draft may be saved after the post."""
    marked = [each for each in exchanges if each.method != "GET" and _is_marked(each, marker)]
    if not marked:
        raise _why_no_post(exchanges, marker)
    # Spelling checkers and the like are sent the text too.
    own = [each for each in marked if host_of(each.url) == host_of(each.headers.get("referer", each.url))] or marked
    post = max(reversed(own), key=lambda each: (not _REHEARSES.search(each.url), each.status < 400))
    if post.status >= 400:
        raise Refusal("recording.was_refused", status=post.status)
    texts = [value for _, value in sent_values(post) if holds(value, marker)]
    if post.method not in ("POST", "PUT", "PATCH") or any(map(_is_json, texts)):
        raise Refusal("recording.strange_editor")
    return post


def surroundings(exchanges: list[Exchange], post: Exchange, marker: str, profile: Profile) -> Posting:
    here = [each for each in exchanges if host_of(each.url) == host_of(post.url) and each.kind != "other"]
    before = here[: here.index(post)] if post in here else [each for each in here if each.time < post.time]
    pages = [each for each in before if each.kind == "page" and each.method == "GET" and each.status in (200, 304)]
    referer = post.headers.get("referer", "")
    page = next((each for each in reversed(pages) if each.url == referer), None)
    start = page or (pages[-1] if pages else None)
    since = before[before.index(start) + 1 :] if start else before
    was_previewed = any(each.kind == "page" and each.method != "GET" for each in since)
    if page is None:
        # The recording may have begun with the page open, or a script may have changed its address.
        is_telling = host_of(referer) == host_of(post.url) and (profile.locate(referer) or not start)
        page = Exchange(referer) if is_telling and not was_previewed and urlsplit(referer)[2:4] != ("/", "") else start
    loads = [each for each in since if each.kind != "page" and _can_be_repeated(each, marker)]
    after = [each.url for each in here if each.time > post.time and each.kind == "page"]
    landing = resolve_link(post.url, post.location) if post.location else ""
    addresses = [referer, post.url, landing, *after[:1], *(each.url for each in reversed(pages))]
    return Posting(post, page, loads, was_previewed, [url for url in addresses if profile.locate(url)])


def _is_marked(exchange: Exchange, marker: str) -> bool:
    return any(holds(value, marker) for _, value in sent_values(exchange))


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict | list)
    except ValueError:
        return False


def _can_be_repeated(exchange: Exchange, marker: str) -> bool:
    has_password = any(is_password_name(name) for name, _ in sent_values(exchange))
    is_understood = exchange.method in ("GET", "POST") and (not exchange.body or sent_values(exchange))
    acts = has_password or _ACTS.search(exchange.url) or _is_marked(exchange, marker)
    return bool(is_understood) and exchange.status in (200, 304) and not acts


def _why_no_post(exchanges: list[Exchange], marker: str) -> Refusal:
    sent = [each for each in exchanges if each.method not in ("GET", "HEAD", "OPTIONS")]
    if any(holds(each.body, marker) for each in sent) or any(holds(unquote_plus(e.url), marker) for e in exchanges):
        return Refusal("recording.strange_editor")
    if any(not each.body and not each.fields and _had_a_body(each) for each in sent):
        return Refusal("recording.no_request_body")
    return Refusal("recording.no_marker", marker=marker) if sent else Refusal("recording.no_post")


def _had_a_body(exchange: Exchange) -> bool:
    return exchange.headers.get("content-length", "1" if "content-type" in exchange.headers else "0") != "0"
