"""An HTTP client that keeps to one host, names itself, pauses between requests and limits time and size."""

import logging
import threading
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http.cookiejar import CookieJar
from importlib.metadata import version

import httpx

from pbp_assistant.forum.address import is_loopback, is_same_origin, origin, redact_secrets, resolve_link
from pbp_assistant.forum.base import Blocked, Doubtful, ForumError
from pbp_assistant.forum.forms import Submission
from pbp_assistant.forum.memory import Memory
from pbp_assistant.forum.page import Page
from pbp_assistant.forum.profile import Profile
from pbp_assistant.forum.time_limit import time_limit
from pbp_assistant.forum.transport import Transport, explained, reason_for
from pbp_assistant.game.phrases import Phrase

MAX_BYTES = 5_000_000
MAX_REDIRECTS = 6
MAX_RETRY_AFTER = 6 * 3600
SILENCE_SECONDS = 30
PAGE_SECONDS = 90

_NOTHING_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError, httpx.InvalidURL)

# They log whole URLs and headers, which carry session ids.
logging.getLogger("httpx").setLevel(logging.WARNING)
logging.getLogger("httpcore").setLevel(logging.WARNING)


class RedirectLoop(ForumError):
    """The address may be wrong, or the cookies stale."""


@dataclass(frozen=True)
class Redirect:
    url: str


class _Host:
    """What all the browsers of one host share, so that their requests go one at a time with a pause between."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.last_answer = float("-inf")
        self.unreachable_until = float("-inf")


_hosts: dict[tuple[str, int], _Host] = {}
_hosts_lock = threading.Lock()


def _host_of(root: str) -> _Host:
    _, name, port = origin(root) or ("", root, 0)
    with _hosts_lock:
        return _hosts.setdefault((name, port), _Host())


class Browser:
    def __init__(self, profile: Profile, root: str, pause: float | None, memory: Memory) -> None:
        self._profile = profile
        self._root = root
        usual_pause = 0 if is_loopback(root) else profile.waits.request.total_seconds()
        self._pause = usual_pause if pause is None else pause
        self._memory = memory
        self._host = _host_of(root)
        self._client = httpx.Client(
            headers={"User-Agent": f"pbp-assistant/{version('pbp-assistant')} (dice bot for play-by-post games)"},
            transport=Transport(),
        )

    @property
    def cookies(self) -> CookieJar:
        return self._client.cookies.jar

    def get(self, url: str) -> Page:
        for _ in range(MAX_REDIRECTS):
            answer = self._exchange(url)
            if isinstance(answer, Page):
                return answer
            url = answer.url
        raise RedirectLoop(Phrase("forum.redirect_loop", url=redact_secrets(url)))

    def ask(self, form: Submission) -> Page:
        """Send a request that stores no reply, and give the page that it leads to."""
        try:
            answer = self.submit(form)
        except Doubtful as error:
            # To a caller that is posting, Doubtful would mean that the reply may have been stored.
            raise ForumError(error.text, error.retry_after) from None
        return self.get(answer.url) if isinstance(answer, Redirect) else answer

    def submit(self, form: Submission) -> Page | Redirect:
        """Send a form once. Doubtful means that the forum may have acted on it."""
        return self._exchange(form.action, form)

    def forget_cookies(self) -> None:
        self._client.cookies.clear()

    def close(self) -> None:
        self._client.close()

    def _exchange(self, url: str, form: Submission | None = None) -> Page | Redirect:
        name = redact_secrets(url)
        if not is_same_origin(url, self._root):
            raise Blocked(Phrase("forum.outside", url=name, forum=self._root))
        if wait := self._memory.wait_left("retry_after"):
            raise ForumError(Phrase("forum.left_alone", forum=self._root, seconds=round(wait)), wait)
        failure = Doubtful if form else ForumError
        try:
            response, body = self._transfer(url, form)
        except _NOTHING_SENT as error:
            raise ForumError(Phrase("forum.unreachable", url=name, reason=reason_for(error))) from None
        except httpx.HTTPError as error:
            raise failure(Phrase("forum.incomplete", url=name, reason=reason_for(error))) from None
        status = response.status_code
        if response.has_redirect_location:
            return Redirect(resolve_link(url, response.headers["Location"]))
        try:
            page = Page(body, self._profile, url, status, response.charset_encoding)
        except ForumError as error:
            raise Doubtful(error.text) if form else error from None
        if response.headers.get("cf-mitigated") == "challenge" or page.is_challenge:
            raise Blocked(Phrase("forum.challenge", url=name))
        if status == 429:
            raise ForumError(Phrase("forum.too_many", url=name), self._back_off(response) or 60)
        if status >= 500 or status == 408:
            raise failure(Phrase("forum.failing", url=name, status=status, says=page.says), self._back_off(response))
        return page

    def _transfer(self, url: str, form: Submission | None) -> tuple[httpx.Response, bytes]:
        if form:
            headers = {"Content-Type": "application/x-www-form-urlencoded", "Referer": str(httpx.URL(form.page_url))}
            headers |= form.headers
            request = self._client.build_request(form.method, url, content=form.body, headers=headers)
        else:
            request = self._client.build_request("GET", url)
        host = self._host
        with host.lock:
            if time.monotonic() < host.unreachable_until:
                raise explained(httpx.ConnectError, Phrase("forum.just_silent"))
            time.sleep(max(0, host.last_answer + self._pause - time.monotonic()))
            try:
                with time_limit(PAGE_SECONDS, SILENCE_SECONDS):
                    response = self._client.send(request, stream=True)
                    return response, _read_limited_body(response)
            except httpx.ConnectTimeout:
                # A page that hangs says nothing of the host's other pages, but this does.
                host.unreachable_until = time.monotonic() + SILENCE_SECONDS
                raise
            finally:
                host.last_answer = time.monotonic()

    def _back_off(self, response: httpx.Response) -> float | None:
        wait = _retry_after_seconds(response.headers.get("Retry-After", ""))
        if wait is None:
            return None
        wait = min(max(wait, 0), MAX_RETRY_AFTER)
        self._memory.start_wait("retry_after", wait)
        return wait


def _read_limited_body(response: httpx.Response) -> bytes:
    body = bytearray()
    try:
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > MAX_BYTES:
                raise explained(httpx.ReadError, Phrase("forum.too_large", megabytes=MAX_BYTES // 1_000_000))
    finally:
        response.close()
    return bytes(body)


def _retry_after_seconds(retry_after: str) -> float | None:
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        return (parsedate_to_datetime(retry_after).replace(tzinfo=UTC) - datetime.now(UTC)).total_seconds()
    except ValueError:
        return None
