"""Makes a recording's requests again, with fresh tokens, up to the one that posts."""

import html
import json
import time
from collections.abc import Callable, Sequence
from urllib.parse import quote, unquote, urlencode, urlsplit
from uuid import uuid4

import httpx

from pbp_assistant.forum.account import Account
from pbp_assistant.forum.address import resolve_link
from pbp_assistant.forum.answer import Answer, hidden_fields
from pbp_assistant.forum.base import Blocked
from pbp_assistant.forum.forms import Submission
from pbp_assistant.forum.page import Page
from pbp_assistant.forum.recording import COOKIE, Blanks, Load, Recording, Request
from pbp_assistant.game.phrases import Phrase


class _EditorMissing(Blocked):
    """An answer lacks what it had when it was recorded."""


def prepare_recorded(account: Account, recording: Recording, text: str) -> Submission:
    try:
        return Replay(account).prepare(recording, text)
    except _EditorMissing:
        # Where guests can read the thread, this may be the only sign that the login has expired.
        account.log_in()
        return Replay(account).prepare(recording, text)


class Replay:
    """One run through a recording. Its first request opens the page, and the others are made from there."""

    def __init__(self, account: Account) -> None:
        self._account = account
        self._page: Page | None = None
        self._hidden: list[tuple[str, str]] = []
        self._values = {"now": f"{time.time():.0f}", "now_ms": f"{time.time() * 1000:.0f}", "uuid": str(uuid4())}

    def prepare(self, recording: Recording, text: str) -> Submission:
        for load in recording.load:
            self._take_from(self.load(load), load)
        self._values |= {"text": text, "text_as_html": html.escape(text, quote=False).replace("\n", "<br>")}
        not_served = {*recording.omit, *(name for name, _ in recording.send.fields)}
        return self._submission(recording.send, [field for field in self._hidden if field[0] not in not_served])

    def load(self, request: Request) -> Page:
        if self._page is None:
            self._page = self._account.visit(self._url(request))
            return self._page
        return self._account.browser.ask(self._submission(request))

    def _take_from(self, page: Page, load: Load) -> None:
        def missing(what: str) -> _EditorMissing:
            return _EditorMissing(Phrase("posting.editor_changed", page=page.name, what=what, says=page.says))

        if page.status >= 400:
            raise _EditorMissing(Phrase("posting.no_editor", page=page.name, status=page.status, says=page.says))
        answer = Answer(page.text, page.soup)
        for name, spot in load.take.items():
            if (value := answer.value(spot)) is None:
                raise missing(name)
            self._values[name] = value
        if load.form:
            if (form := answer.element(load.form)) is None:
                raise missing(load.form.element or "")
            if page.has_captcha(form):
                raise Blocked(Phrase("posting.captcha", page=page.name))
            self._hidden = hidden_fields(form)

    def _submission(self, request: Request, hidden: Sequence[tuple[str, str]] = ()) -> Submission:
        assert self._page
        url, encoding = self._url(request), "utf-8" if request.by_script else self._page.encoding
        headers = {name: self._filled(value, _for_a_header) for name, value in request.headers.items()}
        if request.method != "GET":
            headers["Origin"] = "{0.scheme}://{0.netloc}".format(urlsplit(str(httpx.URL(url))))
        fields = [*hidden, *((name, self._filled(value)) for name, value in request.fields)]
        if request.json_body is not None:
            body = self._filled(request.json_body, lambda value: json.dumps(value)[1:-1]).encode()
            headers = {"Content-Type": "application/json", **headers}
        elif request.multipart and fields:
            parts = [(name, (None, value.encode(encoding, "xmlcharrefreplace"))) for name, value in fields]
            built = httpx.Request("POST", url, files=parts)
            body, headers["Content-Type"] = built.read(), built.headers["Content-Type"]
        else:
            body = urlencode(fields, encoding=encoding, errors="xmlcharrefreplace").encode()
        return Submission(url, self._page.url, body, headers, request.method)

    def _url(self, request: Request) -> str:
        return resolve_link(self._account.root, self._filled(request.url, lambda value: quote(value, safe="")))

    def _filled(self, template: str, escape: Callable[[str], str] = str) -> str:
        cookies = {COOKIE + cookie.name: unquote(cookie.value or "") for cookie in self._account.browser.cookies}
        values, blanks = self._values | cookies, Blanks(template)
        if lacking := [name for name in blanks.get_identifiers() if name not in values]:
            raise _EditorMissing(Phrase("posting.editor_changed", page=self._account.root, what=lacking[0], says=""))
        return blanks.safe_substitute({name: escape(values[name]) for name in blanks.get_identifiers()})


def _for_a_header(value: str) -> str:
    return quote(value, safe="".join(map(chr, range(0x20, 0x7F))))
