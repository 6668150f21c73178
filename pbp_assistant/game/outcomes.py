"""What comes of a roll. An outcome follows from a plan and its totals alone, so it can be worked out again."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TypeVar

from pydantic import Field

from pbp_assistant.game.phrases import Phrase, Secret
from pbp_assistant.game.state import CharacterId, Condition, Record


class Change(Record):
    """An amount of something done to a character, such as damage. A negative amount takes it back."""

    kind: str
    who: CharacterId
    amount: int = 1
    condition: Condition | None = None
    """What the amount is of, where the kind does not say. For the kind "condition", the one that is put on."""


class Check(Record):
    """A [tirada] as `pbp play --json` reports it."""

    by: str
    total: int
    outcome: str | None = None
    special: str | None = None


@dataclass
class Outcome:
    changes: list[Change] = field(default_factory=list)
    lines: list[Phrase | Secret] = field(default_factory=list)
    for_digest: list[Phrase] = field(default_factory=list)
    check: Check | None = None


class RollResolution(Record, ABC):
    """Some rolls and what hangs on them, stored so that a spend or the GM can change them.

    A system adds its plan (pools, targets, modifiers) and its totals. These field names are the stored format.
    """

    rolls: list[int] = Field(default_factory=list)
    hidden: bool = False
    """Whether it was played in secret. A hidden NPC's rolls are hidden one by one instead."""
    applied: list[Change] = Field(default_factory=list)
    check: Check | None = None

    @abstractmethod
    def outcome(self) -> Outcome:
        """Call the system's pure `outcome(plan, totals)`."""

    def questions(self) -> list[Phrase]:
        """What it leaves to the GM as it now stands. The digest drops a question that is no longer among these."""
        return self.outcome().for_digest


V = TypeVar("V", bound=RollResolution)
