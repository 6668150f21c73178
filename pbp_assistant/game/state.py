"""A campaign's state: the fold of its journal.

These field names are the stored format. A new field needs a default, and an optional one defaults to None.
"""

from datetime import datetime
from typing import Annotated, Any, Generic, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from pbp_assistant.schema import Settings, YesNo

BACKSTAGE = "@gm"
"""The scene of what only the GM reads: the private thread, or else the mail."""


def _name(text: str) -> str:
    name = " ".join(text.split())
    if not 1 <= len(name) <= 60 or any(sign in name for sign in "[],:"):
        raise ValueError("a name has 1 to 60 characters and no comma, colon or square bracket, since tags hold it.")
    return name


Name = Annotated[str, AfterValidator(_name)]


class Sheet(Settings):
    name: Name
    player: str | None = None
    hidden: YesNo = False


class Record(BaseModel):
    model_config = ConfigDict(defer_build=True)


class OpenRoll(Record):
    """A roll that its character can still spend on."""

    thread: str
    number: int
    by_name_only: bool = False


class Character(Record):
    """Each system adds its own fields. An undo restores all of them but the sheet."""

    sheet: Sheet
    out: bool = False
    open_rolls: list[OpenRoll] = Field(default_factory=list)
    unseen_spend: int = 0
    """Points spent on hidden rolls, which the public count still includes."""

    @property
    def name(self) -> str:
        return self.sheet.name


class Seat(Record):
    """Who plays a character, and how. No undo touches it."""

    player: str | None = None
    always: str | None = None
    if_absent: str | None = None
    absent: bool = False
    absent_until: datetime | None = None
    missed_turns: int = 0
    last_order_post: int = 0
    revealed: bool = False
    retired: bool = False


class OrderTag(Record):
    """One tag of a turn."""

    tag: str
    cause: str | None = None
    """None in a standing order, whose cause comes from the round that plays it."""


class Order(Record):
    """A turn that waits to be played."""

    tags: list[OrderTag]
    arrival: int = 0
    thread: str | None = None
    post: int | None = None
    url: str | None = None
    is_private: bool = False


class Fighter(Record):
    number: int
    side: int
    acted: bool = False
    after: str | None = None
    """Whose turn this fighter waits for, this round."""
    gave_up: bool = False


class Fight(Record):
    cause: str
    round: int = 0
    fighters: dict[str, Fighter] = Field(default_factory=dict)


class Deadline(Record):
    due: datetime
    remind_at: datetime | None = None
    expired: bool = False


class Scene(Record):
    """One thread's play. An undo restores the fight alone."""

    fight: Fight | None = None
    orders: dict[str, Order] = Field(default_factory=dict)
    asked: list[str] = Field(default_factory=list)
    """Who owes a post outside combat."""
    asked_again: list[str] = Field(default_factory=list)
    """Whose order failed this round, so that their standing order is not tried again."""
    last_chance: list[str] = Field(default_factory=list)
    """The fallen who may still pay to go on, asked before the fight ends."""
    deadline: Deadline | None = None
    paused_at: datetime | None = None
    rounds_unattended: int = 0
    halted: bool = False
    last_roll: int = 0
    last_fighter: int = 0
    last_order: int = 0


class Check(Record):
    by: str
    total: int
    outcome: str | None = None
    special: str | None = None


class Verdict(Record):
    """How some rolls were judged, kept so that a spend or the GM can have them judged again."""

    rolls: list[int]
    hidden: bool = False
    check: Check | None = None
    """For a [tirada]."""


class PlainVerdict(Verdict):
    """Plain dice, which belong to no system."""

    plain: str
    """The dice, in notation."""
    difficulty: int | None = None


C = TypeVar("C", bound=Character)


class State(Record, Generic[C]):
    rules: dict[str, Any] = Field(default_factory=dict)
    characters: dict[str, C] = Field(default_factory=dict)
    seats: dict[str, Seat] = Field(default_factory=dict)
    scenes: dict[str, Scene] = Field(default_factory=dict)
    no_style_notes: list[str] = Field(default_factory=list)
    last_shell_order: int = 0
