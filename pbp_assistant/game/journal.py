"""What the game writes down, and what it needs to look up again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from pbp_assistant.dice.receipts import Roll
from pbp_assistant.game.events import Document, Event
from pbp_assistant.game.phrases import Line, Phrase
from pbp_assistant.game.state import Verdict


class Kind(StrEnum):
    ORDER = "order"  # what one [deshacer] takes back
    FLOW = "flow"  # what follows from an order, such as the next round, and is taken back with it
    NOTE = "note"  # never taken back


class Role(StrEnum):
    """What a step's lines are to the post that carries them."""

    OPENING = "opening"
    TURN = "turn"
    REFUSAL = "refusal"
    REMINDER = "reminder"
    OVERDUE = "overdue"
    OTHER = "other"


@dataclass
class Step:
    """One thing that happened, written whole or not at all."""

    thread: str
    kind: Kind = Kind.NOTE
    role: Role = Role.OTHER
    title: str = ""
    """The tags that it played."""
    post: int | None = None
    url: str | None = None
    round: int | None = None
    characters: list[str] = field(default_factory=list)
    causes: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    revealed: list[Roll] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    undoes: list[int] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    for_digest: list[Phrase] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class PastStep:
    id: int
    kind: Kind
    title: str
    characters: list[str]
    rolls: list[int]
    events: list[Event]


class Journal(Protocol):
    @property
    def document(self) -> Document:
        """The state now."""

    def append(self, step: Step) -> None: ...

    def is_spent(self, cause: str) -> bool: ...

    def verdict(self, thread: str, number: int) -> Document | None:
        """The latest judgement of a roll that has not been undone."""

    def hidden_rolls(self, thread: str) -> Sequence[Roll]:
        """Those not yet revealed."""

    def last_orders(self, thread: str, count: int) -> Sequence[PastStep]:
        """The steps still standing, newest first, back to the `count`th order."""


class Dice(Protocol):
    def throw(self, cause: str, index: int, count: int, sides: int, by: str) -> tuple[tuple[int, ...], str]: ...


class TrialDice:
    """Low faces for trying an order out, which must not look at its real dice."""

    def throw(self, cause: str, index: int, count: int, sides: int, by: str) -> tuple[tuple[int, ...], str]:
        return tuple(2 - die % 2 for die in range(count)), ""
