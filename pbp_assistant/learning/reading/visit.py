"""Fetches a forum's pages before there is a profile for it, as a guest or as the bot."""

from typing import Any, Self

from pbp_assistant.forum.account import Account
from pbp_assistant.forum.address import resolve_link, without_session
from pbp_assistant.forum.browser import Browser
from pbp_assistant.forum.memory import Memory
from pbp_assistant.forum.profile import LoginForm, Profile
from pbp_assistant.learning.reading.sample import Sample

_NOTHING = ":not(*)"
_BLANK: dict[str, Any] = {
    "markup": "bbcode",
    "addresses": {"patterns": "(?P<thread>(?!))", "first": "/"},
    "post": {"each": _NOTHING, "author": _NOTHING, "body": _NOTHING},
    # Some forums refuse a form that comes back within the second.
    "waits": {"form": "1.1s"},
}


class Visit:
    def __init__(self, url: str) -> None:
        self.url = without_session(url)
        self.is_member = False
        self._profile = Profile.model_validate(_BLANK)
        self._memory = Memory(None)
        self._browser = Browser(self._profile, resolve_link(url, "/"), None, self._memory)

    def fetch(self, url: str) -> Sample:
        page = self._browser.get(url)
        return Sample(page.text, without_session(page.url), page.status)

    def log_in(self, login: LoginForm, root: str, username: str, password: str) -> None:
        # What marks a member may be just what the skin has changed, so the caller looks for it afterwards.
        unmarked = login.model_copy(update={"logged_in": None, "logged_in_pattern": None})
        profile = self._profile.model_copy(update={"login": unmarked})
        self._browser.close()
        self._browser = Browser(profile, root, None, self._memory)
        Account(self._browser, profile, root, username, password, self._memory).log_in()
        self.is_member = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._browser.close()
