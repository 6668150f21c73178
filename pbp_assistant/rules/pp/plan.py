"""All that a roll's outcome depends on, apart from the dice. Names and values here are the stored format."""

from enum import StrEnum
from typing import Literal, NamedTuple, TypeAlias

from pydantic import Field

from pbp_assistant.game.state import CharacterId, Condition, Record
from pbp_assistant.rules.pp.places import FRAY

Harm: TypeAlias = Literal["subdual", "lethal", "mental"]


class Move(StrEnum):
    CHECK = "check"
    ATTACK = "attack"
    STUNT = "stunt"
    GRAB = "grab"
    HOLD = "hold"
    SUBMIT = "submit"
    ESCAPE = "escape"
    SHAKE_OFF = "shake_off"
    HEAL = "heal"


class Strike(Record):
    """One target's side of an opposed roll."""

    target: CharacterId
    defender: CharacterId
    """A protector, if it is not the target."""
    passive: bool = False
    minions: int | None = None
    """How many were standing, if the target is a group."""
    place: str = FRAY
    held_before: int = 0
    ties: list[tuple[CharacterId, Condition]] = Field(default_factory=list)
    """What a knockback would break."""
    lure: Condition | None = None
    """The one that the target had declared."""
    lured: bool = False
    """The target has paid to divert the attack."""
    diverted_from: int | None = None
    """The position of the strike whose lure sent the attack here. This one counts only while that is lured."""


class Plan(Record):
    move: Move
    actor: CharacterId = CharacterId()
    account: str = ""
    """Who rolls, if no character does."""
    threshold: int | None = None
    strikes: list[Strike] = Field(default_factory=list)
    fight: str | None = None
    """Its cause. Only wounds carry over to another."""
    page: int = 0
    room: int = 0
    """The most that can be regained: health, or pages of an effect."""
    # A challenge
    narrates_alone: tuple[int, int] = (3, -2)
    """The net from which the actor narrates with no embellishment, and the same for the opponent."""
    concerns_gm: bool = True
    # An attack or a stunt
    harm: Harm | None = None
    effect: Condition | None = None
    """What a success leaves instead of damage, or what is being shaken off. Its pages count from its `until`."""
    ally: CharacterId | None = None
    """Who gets a stunt's bonus."""
    stunt_dice: tuple[int, int] = (1, 2)
    place: str = FRAY
    melee: bool = False
    sweeps: bool = False
    knockback: bool = False
    team: bool = False
    armor: int | None = None
    """In a charge, what is taken off the recoil."""
    by_minions: bool = False

    def counts(self, strike: Strike) -> bool:
        return strike.diverted_from is None or self.strikes[strike.diverted_from].lured


class Totals(NamedTuple):
    own: int
    against: list[list[int]]
    """For each strike, the defender's successes, and then the target's own if a protector was beaten."""
