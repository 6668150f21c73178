"""Whether a post costs more in an old campaign. The forum is left out, since it would hide the difference."""

import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import median

from sqlalchemy import func, select

from benchmarks.cost.table import Clock, start
from pbp_assistant.rehearsal.stage import BOT, StageThread
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.store.tables import EventRow

SAMPLES = 60
_POSTS_KEPT = 12


class _Campaign:
    """A duel that never ends, since the GM heals both sides each round."""

    def __init__(self, folder: Path) -> None:
        self._clock = Clock()
        self._service = start(folder, ["http://127.0.0.1/forum/a-1/topic/b-1/"], self._clock)
        self._thread = StageThread("1", [])
        campaign = self._service.campaigns[0]
        campaign.threads, campaign.bot = [WatchedThread(self._thread, "1")], BOT
        self._ids: Iterator[int] = count(10, 10)
        self._service.tick(every_thread=True)
        self._post("DJ", "[combate Lince contra Ogro]")

    def play_round(self) -> float:
        """Gives the time of the player's post, which plays both turns and opens the next round."""
        self._post("DJ", "[ajustar Lince salud 10] [ajustar Ogro salud 60] [como Ogro: ataque Fuerza a Lince]")
        started = time.process_time()
        self._post("Marta", "Lince saltó. [ataque Fuerza a Ogro]")
        return time.process_time() - started

    def grow_to(self, events: int) -> None:
        while self._events() < events:
            for _ in range(events // 1000):
                self.play_round()

    def _events(self) -> int:
        with self._service.database.transaction() as session:
            return session.scalar(select(func.max(EventRow.id))) or 0

    def _post(self, author: str, text: str) -> None:
        self._clock.pass_(minutes=61)
        self._thread.add(next(self._ids), author, text)
        assert self._service.tick(every_thread=True)
        assert "no puedo" not in self._thread.transcript[-1].text
        del self._thread.posts[:-_POSTS_KEPT], self._thread.transcript[:-1]


def measure(folder: Path) -> dict[str, float]:
    young, old = _Campaign(folder / "young"), _Campaign(folder / "old")
    young.grow_to(1000)
    old.grow_to(100_000)
    pairs = [(young.play_round(), old.play_round()) for _ in range(SAMPLES)]
    short, long = (median(times) for times in zip(*pairs, strict=True))
    return {"post_cpu_ms": short * 1000, "history_ratio": long / short}
