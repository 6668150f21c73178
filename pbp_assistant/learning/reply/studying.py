"""From a recording and the live forum to the lesson that the GM is asked to confirm."""

from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import unquote

from pbp_assistant.forum.account import Account
from pbp_assistant.forum.base import ForumError, Post
from pbp_assistant.forum.browser import Browser
from pbp_assistant.forum.memory import Memory
from pbp_assistant.forum.page import NoThread, Page
from pbp_assistant.forum.profile import Profile
from pbp_assistant.forum.recording import Request
from pbp_assistant.forum.replay import Replay
from pbp_assistant.forum.site import Site, board_root
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.learning.reply import looks
from pbp_assistant.learning.reply.finding import Posting, holds, surroundings
from pbp_assistant.learning.reply.har import Exchange
from pbp_assistant.learning.reply.sources import sources_of
from pbp_assistant.learning.reply.tracing import Tracer
from pbp_assistant.learning.reply.writing import Lesson, local_address, own_headers, write_recording
from pbp_assistant.posts.spans import text_of


@dataclass(repr=False)
class Student:
    """The bot on a campaign's forum. `url` is that of any of its threads."""

    profile: Profile
    url: str
    username: str
    password: str

    def study(self, exchanges: list[Exchange], post: Exchange, marker: str) -> tuple[Lesson, Post]:
        """Gives the lesson, and the recorded post as the bot reads it in the thread."""
        posting = surroundings(exchanges, post, marker, self.profile)
        thread_url, marked = self._thread_of(posting, marker)
        page = posting.page or Exchange(thread_url)
        with closing(self._account()) as account:
            bot = _Repeater(account, page)
            sources = sources_of(posting, page, self.profile, bot.fetch)
            lacks_answers = any(each.answer is None and each.kind != "script" for each in (page, *posting.loads))
            tracer = Tracer(sources, marker, self.profile.markup, thread_url, self.password, bot.cookies, lacks_answers)
            return write_recording(post, tracer, self.username), marked

    def site(self, profile: Profile) -> Site:
        return Site(profile, self.url, self.username, self.password)

    def _account(self) -> Account:
        root, memory = board_root(self.profile, self.url), Memory(None)
        return Account(
            Browser(self.profile, root, None, memory), self.profile, root, self.username, self.password, memory
        )

    def _thread_of(self, posting: Posting, marker: str) -> tuple[str, Post]:
        """Only the likeliest address is tried: another thread may hold the marker from an earlier recording."""
        with self.site(self.profile) as site:
            thread = next((found[0] for found in map(site.find, posting.addresses) if found), None)
            if thread is None:
                raise Refusal("recording.no_thread")
            with suppress(NoThread):
                for read in (partial(thread.read, ()), thread.read_all):
                    if marked := [post for post in read() if holds(text_of(post.spans), marker)]:
                        return thread.url, marked[-1]
            raise Refusal("recording.not_in_thread", url=thread.url, marker=marker, account=self.username)


class _Repeater:
    """Asks the forum, as the bot, for what a recording lacks."""

    def __init__(self, account: Account, page: Exchange) -> None:
        self._account = account
        self._page = page
        self._replay = Replay(account)
        self._opened: Page | None = None

    def fetch(self, exchange: Exchange) -> Page | None:
        page = self._open()
        if exchange is self._page:
            return page
        if looks.is_random(local_address(exchange.url)):
            return None
        # The browser's tokens are of another session, and are never sent.
        headers = {name: value for name, value in own_headers(exchange).items() if not looks.is_secret(name, value)}
        headers.pop("authorization", None)
        with suppress(ForumError):
            answer = self._replay.load(_request(exchange, headers))
            return answer if answer.status == 200 else None
        return None

    def cookies(self) -> dict[str, str]:
        self._open()
        return {cookie.name: unquote(cookie.value or "") for cookie in self._account.browser.cookies}

    def _open(self) -> Page:
        self._opened = self._opened or self._replay.load(_request(self._page, {}))
        return self._opened


def _request(exchange: Exchange, headers: dict[str, str]) -> Request:
    return Request(url=local_address(exchange.url).replace("$", "$$"), headers=headers, by_script=True)
