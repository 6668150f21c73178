"""The forum as the daemon meets it, through requests that fail."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain

from benchmarks.simulation.faults import Crash, Fault
from benchmarks.simulation.forum import BOT, Entry, Forum, url_of
from benchmarks.simulation.world import World
from pbp_assistant.forum.base import Blocked, Doubtful, ForumCapabilities, ForumError, Post, Queued
from pbp_assistant.rehearsal.stage import ADDRESS


@dataclass
class Traffic:
    """The forum's own log of the daemon's requests to one thread."""

    reads: list[datetime] = field(default_factory=list)
    """Failed ones too."""
    read_at_beat: int = -1
    """The last that succeeded."""
    failed_at: datetime | None = None
    is_failing: bool = False
    """Its last read failed."""
    is_blocked: bool = False
    locked_out_at_beat: int = -1


@dataclass
class Connection:
    """A `Board`."""

    world: World
    forum: Forum
    capabilities: ForumCapabilities
    shows_locks: bool
    between_requests: Callable[[], None] = lambda: None
    traffic: defaultdict[str, Traffic] = field(default_factory=lambda: defaultdict(Traffic))
    replies_on_the_way: int = 0
    name: str = "foro.example"

    def find(self, typed: str) -> "tuple[ThreadConnection, str] | None":
        found = ADDRESS.match(typed)
        return (ThreadConnection(self, found[1]), found[1]) if found else None


class ThreadConnection:
    """A `Thread`."""

    def __init__(self, board: Connection, thread: str) -> None:
        self.id, self.url, self.capabilities = thread, url_of(thread), board.capabilities
        self.is_locked = False
        self._board, self._world, self._forum = board, board.world, board.forum
        self._traffic = board.traffic[thread]

    def read(self, cursor: Sequence[int]) -> list[Post]:
        self._traffic.reads.append(self._world.now)
        pages = self._fetch()
        reached = [number for number, page in enumerate(pages) if not cursor or page[0].id <= max(cursor)]
        self._traffic.read_at_beat = self._world.beat
        self.is_locked = self._board.shows_locks and self._world.notices(Fault.LOCK, self.id)
        return self._serve("reads", pages[max(reached, default=0) :])

    def read_all(self) -> list[Post]:
        return self._serve("reads all of", self._fetch())

    def reread(self, post_id: int) -> list[Post]:
        pages = self._fetch()
        page = next((page for page in pages if page[-1].id >= post_id), pages[-1])
        return self._serve(f"looks for p{post_id} in", [page])

    def follow_link(self, post_id: int) -> list[Post]:
        return self.reread(post_id)

    def check_can_reply(self) -> None:
        if not self.capabilities.relay:
            self._open_form()

    def reply(self, text: str) -> None:
        world = self._world
        if self.capabilities.relay:
            world.find("diverged", "the bot does not post by relay", f"it tried to in {self.id}")
        self._open_form()
        if world.strikes(Fault.CRASH_BEFORE_POST, 0.1, self.id):
            raise Crash
        if world.strikes(Fault.FAILED_REPLY, 0.2, self.id):
            raise self._failure(ForumError("The forum answered 503."))
        if world.strikes(Fault.DOUBTFUL_LOST, 0.15, self.id):
            raise self._failure(Doubtful("The connection broke."))
        if world.strikes(Fault.DOUBTFUL_LATE, 0.15, self.id):
            self._board.replies_on_the_way += 1
            # With the beat that follows, this is within the two minutes that the bot promises to wait.
            world.later(world.minutes(0, 0.9), lambda: self._store_late(text))
            raise self._failure(Doubtful("The forum did not answer."))
        entry = self._forum.post_html(self.id, BOT, text, is_reply=True)
        if world.strikes(Fault.CRASH_AFTER_POST, 0.15, self.id):
            raise Crash
        if world.strikes(Fault.DOUBTFUL_STORED, 0.2, self.id):
            raise self._failure(Doubtful("The connection broke."))
        if world.strikes(Fault.QUEUED_REPLY, 0.08, self.id):
            entry.is_queued = True
            world.later(world.minutes(1, 25), lambda: self._approve(entry))
            raise Queued("The reply waits for a moderator.")

    def _store_late(self, text: str) -> None:
        self._board.replies_on_the_way -= 1
        self._forum.post_html(self.id, BOT, text, is_reply=True)

    def _approve(self, entry: Entry) -> None:
        entry.is_queued, entry.posted_at = False, self._world.now
        self._world.note(f"a moderator approves p{entry.id}")

    def _open_form(self) -> None:
        self._request()
        if self._world.runs_into(Fault.LOCK, self.id):
            self._traffic.locked_out_at_beat = self._world.beat
            raise self._failure(Blocked(f"{self.url} is locked."))
        if self._world.runs_into(Fault.UNANSWERABLE, self.id):
            raise self._failure(ForumError("The reply form answered 500."))

    def _fetch(self) -> list[list[Entry]]:
        traffic = self._traffic
        try:
            self._request()
            if self._world.strikes_in_runs(Fault.FAILED_READ, 0.12, self.id):
                raise self._failure(ForumError("The page arrived cut short."))
        except ForumError:
            traffic.is_failing = True
            raise
        traffic.is_failing = traffic.is_blocked = False
        return self._forum.pages(self.id)

    def _request(self) -> None:
        world = self._world
        self._board.between_requests()
        if self.id not in self._forum.threads or world.runs_into(Fault.BLOCKED, self.id):
            self._traffic.is_blocked = True
            raise self._failure(Blocked(f"{self.url} shows a CAPTCHA."))
        if world.runs_into(Fault.UNREADABLE, self.id):
            raise self._failure(ForumError("The forum answered 502."))
        if world.tempts(Fault.RETRY_AFTER, 0.04):
            world.cast(Fault.RETRY_AFTER, self.id, world.minutes(0.3, 4))
        if spell := world.runs_into(Fault.RETRY_AFTER, self.id):
            raise self._failure(ForumError("The forum answered 429.", (spell.until - world.now).total_seconds()))

    def _failure(self, error: ForumError) -> ForumError:
        self._traffic.failed_at, self._world.mishap_at = self._world.now, self._world.beat
        self._world.note(f"  a request to {self.id} fails: {error}")
        return error

    def _serve(self, deed: str, pages: list[list[Entry]]) -> list[Post]:
        posts = []
        for entry in chain.from_iterable(pages):
            entry.served_at = self._world.beat
            url, date = f"{self.url}#p{entry.id}", entry.posted_at.isoformat()
            post = Post(entry.id, entry.author, entry.author, entry.spans, url, queued=entry.is_queued, date=date)
            posts.append(replace(post, opens_page=any(page[0] is entry for page in pages)))
        self._world.note(f"  the bot {deed} {self.id}: p{posts[0].id} to p{posts[-1].id}")
        return posts
