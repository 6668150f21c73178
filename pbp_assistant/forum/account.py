"""Keeps an account logged in, without ever getting it locked."""

import re
import time

from pbp_assistant.forum.address import resolve_link
from pbp_assistant.forum.base import Blocked, ForumError, LoginRefused
from pbp_assistant.forum.browser import Browser, RedirectLoop
from pbp_assistant.forum.forms import default_button, fill_form, find_form
from pbp_assistant.forum.memory import Memory
from pbp_assistant.forum.page import Page
from pbp_assistant.forum.profile import LoginForm, Profile
from pbp_assistant.forum.selecting import select_all, select_first
from pbp_assistant.game.phrases import Phrase, Text

LOGIN_FLOOD_SECONDS = 3
KEEP_SECONDS = 600
"""The least time between writes of a session's cookies, which some forums change with every page."""
_WRONG_PASSWORD = re.compile(
    r"(?:invalid|incorrect|wrong) (?:login |username or )?(?:credentials|password)|password is (?:incorrect|wrong)"
    r"|(?:credenciales|contraseña|datos de acceso)[\w ]{0,24} (?:incorrect|inválid|no (?:son |es )?(?:válid|correct))",
    re.IGNORECASE,
)
_HIDDEN = '[hidden], .hidden, .d-none, [style*="display:none"], [style*="display: none"], [style*="visibility"]'
_SECOND_STEP = 'form[action*="two-step"], input[autocomplete="one-time-code"]'


class Account:
    """A session on a forum, which logs in when it must. With no username it is a guest's."""

    def __init__(
        self, browser: Browser, profile: Profile, root: str, username: str | None, password: str | None, memory: Memory
    ) -> None:
        self.browser = browser
        self.profile = profile
        self.root = root
        self.username = username
        self._password = password or ""
        self._logged_in = False
        self._refusal: Phrase | None = None
        self._memory = memory
        self._key = f"login {root} {username}"
        self._may_resume = True
        self._keep_after = float("-inf")

    def visit(self, url: str) -> Page:
        """Fetch a page as this account sees it."""
        page = self._visit(url)
        # One forbidden page is a matter of permissions. With the front page too, the site wants no programs.
        if _is_bare_refusal(page) and _is_bare_refusal(self.browser.get(self.root)):
            raise Blocked(Phrase("forum.turned_away", url=page.name, status=page.status))
        return page

    def _visit(self, url: str) -> Page:
        """A login expires in silence, so every page is checked."""
        if not self.username:
            return self.browser.get(url)
        if self._may_resume and (page := self._resume(url)):
            return page
        if self._logged_in and not (page := self.browser.get(url)).logged_out:
            self._keep_session()
            return page
        self.log_in()
        page = self.browser.get(url)
        if page.logged_out:
            raise Blocked(Phrase("forum.as_guest", url=page.name, account=self.username, hint=self._login_hint(page)))
        self._keep_session()
        return page

    def log_in(self) -> None:
        if not self.username:
            return
        if self._refusal:
            raise LoginRefused(self._refusal)
        login = self.profile.login
        if login is None:
            raise Blocked(Phrase("forum.no_login_section", forum=self.root))
        self._logged_in = self._may_resume = False
        answer = self._send_password(login, self.username)
        if answer.shows_flood_control:
            time.sleep(LOGIN_FLOOD_SECONDS)
            answer = self._send_password(login, self.username)
        if answer.shows_flood_control:
            raise ForumError(Phrase("forum.login_flood", forum=self.root, says=answer.says), LOGIN_FLOOD_SECONDS)
        if not self._login_succeeded(answer):
            hint = self._login_hint(answer)
            self._refusal = Phrase("forum.login_refused", forum=self.root, account=self.username, hint=hint)
            raise LoginRefused(self._refusal)
        self._logged_in = True
        self._keep_session(at_once=True)

    def mark_logged_out(self) -> None:
        self._logged_in = False

    def close(self) -> None:
        self._keep_session(at_once=True)
        self.browser.close()

    def _resume(self, url: str) -> Page | None:
        """Try the session of an earlier run. It is dropped only for a fault that stale cookies can cause."""
        cookies = self._memory.session(self._key, self._password)
        if not cookies:
            return None
        # After a fault this is tried again, and the forum may have sent newer cookies with it.
        for cookie in () if len(self.browser.cookies) else cookies:
            self.browser.cookies.set_cookie(cookie)
        try:
            page = self.browser.get(url)
        except RedirectLoop:
            self._memory.forget_session()
            raise
        if page.logged_out or page.status in (400, 401, 403):
            self._memory.forget_session()
            return None
        if page.status >= 400:  # such a page does not tell whether the session is good
            return page
        self._logged_in, self._may_resume = True, False
        self._keep_session()
        return page

    def _keep_session(self, *, at_once: bool = False) -> None:
        is_due = self._logged_in and (at_once or time.monotonic() >= self._keep_after)
        if is_due and self._memory.keep_session(self._key, self._password, self.browser.cookies):
            self._keep_after = time.monotonic() + KEEP_SECONDS

    def _send_password(self, login: LoginForm, username: str) -> Page:
        self.browser.forget_cookies()
        page = self.browser.get(resolve_link(self.root, login.url))
        form = find_form(page, login.password)
        if form is None and page.status == 403:
            raise self._turned_away_at_login(page)
        if form is None:
            raise Blocked(Phrase("forum.no_login_form", url=page.name, field=login.password, kind=page.kind))
        values = {**default_button(form), **login.fields, login.username: username, login.password: self._password}
        submission = fill_form(page, form, values)
        time.sleep(self.profile.waits.form.total_seconds())
        return self.browser.ask(submission)

    def _login_succeeded(self, answer: Page) -> bool:
        """False means that the forum has judged the password. Where it has not, this raises."""
        if answer.asks_to_log_in and (answer.notice or not _withholds_verdict(answer)):
            return False
        if answer.status == 200 and not answer.logged_out:
            return True
        # A "thank you" page has no menu to tell by.
        front = self.browser.get(self.root)
        if front.status == 200 and not front.logged_out:
            return True
        if _withholds_verdict(answer):
            raise self._turned_away_at_login(answer)
        if _is_bare_refusal(front) and not answer.notice:
            raise self._turned_away_at_login(front)
        return False

    def _turned_away_at_login(self, page: Page) -> Blocked:
        return Blocked(Phrase("forum.login_turned_away", url=page.name, status=page.status, says=self._says(page)))

    def _login_hint(self, page: Page) -> Text:
        if page.has_captcha(page.soup):
            return Phrase("forum.login_captcha")
        if select_first(page.soup, _SECOND_STEP):
            return Phrase("forum.second_step")
        marker = self.profile.login.logged_in if self.profile.login else None
        if page.notice or page.asks_to_log_in or not marker:
            return self._says(page)
        return Phrase("forum.no_marker", marker=marker)

    def _says(self, page: Page) -> Text:
        """The page's notice, which may repeat the password."""
        notice = page.notice.replace(self._password, "…") if self._password else page.notice
        return Phrase("page.says", notice=notice) if notice else ""


def _withholds_verdict(answer: Page) -> bool:
    """A wrong password can get HTTP 400 or 401. A higher status refuses the request itself, unless its page says not.

    NodeBB says so with a 403, and locks an account whose wrong password is sent again and again.
    """
    if answer.status <= 401:
        return False
    # A login form may hold such words hidden, for its script to show.
    hidden = {id(text) for box in select_all(answer.soup, _HIDDEN) for text in box.strings}
    shown = " ".join(word for text in answer.soup.strings if id(text) not in hidden for word in text.split())
    return not _WRONG_PASSWORD.search(shown)


def _is_bare_refusal(page: Page) -> bool:
    """Whether something in front of the forum has refused: the page has nothing of the forum's own."""
    return page.status == 403 and not (page.notice or page.asks_to_log_in or page.shows_login)
