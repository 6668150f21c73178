"""The forum as it really is: threads in pages, and post ids that rise across the board."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from benchmarks.simulation.faults import Fault
from benchmarks.simulation.world import World
from pbp_assistant.posts.html import read_html
from pbp_assistant.posts.spans import Span, text_of

BOT = "Dados"
GM = "DJ"
PRIVATE = "9"
REFERENCE = re.compile(r"ref:[0-9a-f]+")


def url_of(thread: str) -> str:
    return f"https://foro.example/hilo/{thread}"


@dataclass(eq=False)
class Entry:
    """A post, with what only the simulation knows of it."""

    id: int
    thread: str
    author: str
    spans: tuple[Span, ...]
    posted_at: datetime
    is_reply: bool = False
    """The bot wrote it, whoever posted it."""
    is_queued: bool = False
    is_deleted: bool = False
    is_displaced: bool = False
    """It was moved or approved late, so it did not come at the end of its thread."""
    was_moved: bool = False
    served_at: int = -1
    """The last beat in which the daemon was shown it as it now reads."""
    first_thread: str = field(init=False)

    def __post_init__(self) -> None:
        self.first_thread = self.thread

    @property
    def text(self) -> str:
        return text_of(self.spans)


class Forum:
    def __init__(self, world: World, threads: list[str]) -> None:
        self._world = world
        self._page_size = world.random.choice([4, 6, 10])
        self.entries: list[Entry] = []
        self.threads = list(threads)
        for thread in threads:
            self.post(thread, GM, "Empieza la partida.")

    def post(self, thread: str, author: str, text: str) -> Entry:
        return self._add(thread, author, (Span(text),))

    def post_html(self, thread: str, author: str, html: str, *, is_reply: bool) -> Entry:
        entry = self._add(thread, author, read_html(html))
        entry.is_reply = is_reply
        return entry

    def _add(self, thread: str, author: str, spans: tuple[Span, ...]) -> Entry:
        entry = Entry(len(self.entries) + 1, thread, author, spans, self._world.now)
        self.entries.append(entry)
        lines = (line[:120] for line in entry.text.splitlines() if line.strip())
        self._world.note(f"{author} posts p{entry.id} in {thread}: " + "\n             | ".join(lines))
        return entry

    def edit(self, entry: Entry, text: str) -> None:
        entry.spans, entry.served_at = (Span(text),), -1
        self._world.note(f"p{entry.id} now reads: {text}")

    def is_locked(self, thread: str) -> bool:
        return bool(self._world.spell(Fault.LOCK, thread))

    def shown(self, thread: str) -> list[Entry]:
        """What the bot's account sees, which of the posts that await approval is only its own."""
        there = (entry for entry in self.entries if entry.thread == thread and not entry.is_deleted)
        return [entry for entry in there if not entry.is_queued or entry.author == BOT]

    def pages(self, thread: str) -> list[list[Entry]]:
        shown = self.shown(thread)
        return [shown[first : first + self._page_size] for first in range(0, len(shown), self._page_size)]

    def is_on_last_page(self, entry: Entry) -> bool:
        return entry in self.pages(entry.thread)[-1]

    @property
    def replies(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_reply]

    def has_reply(self, reference: str) -> bool:
        return any(reference in entry.text for entry in self.replies)
