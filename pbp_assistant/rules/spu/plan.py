"""All that a roll's outcome depends on, apart from the dice. Names and values here are the stored format."""

from typing import Literal, NamedTuple

from pydantic import Field

from pbp_assistant.game.state import CharacterId, Record, Spend
from pbp_assistant.rules.spu.parameters import Health


class Task(Record):
    """Something tried against a difficulty."""

    by: list[CharacterId]
    """Who rolls, and then any who help."""
    purpose: Literal["check", "action", "endurance", "opposition"]
    terms: list[int]
    """What is added to the roll."""
    difficulty: int | None = None
    rival: CharacterId | None = None
    against: int | None = None
    """In an opposed roll, the number of the rival's, whose total gives the difficulty."""


class Attacker(Record):
    who: CharacterId
    terms: dict[str, list[int]]
    """For Ataque, Impacto and Daño máximo: the figure, then each modifier of this attacker's own."""
    effects: dict[str, list[int]] = Field(default_factory=dict)
    """What special and epic effects add to each. In a team, everyone's count."""
    aim: dict[str, int] = Field(default_factory=dict)
    """The points moved from Ataque to Impacto and to Daño máximo."""
    ceiling: int | None = None
    team_bonus: str | None = None
    on_miss: list[Spend] = Field(default_factory=list)


class Blow(Record):
    """An attack, or several combined. The first attacker rolls the damage."""

    team: list[Attacker]
    target: CharacterId
    track: Health = "physical"
    defense: list[int] = Field(default_factory=list)
    """Empty until the attack meets its target."""
    resistance: int = 0
    cap_first: bool = False


class Throw(Record):
    """A roll of 2d6, or of damage, with all that has been done to it."""

    faces: list[int] = Field(default_factory=list)
    added: list[int] = Field(default_factory=list)
    modifiers: list[int] = Field(default_factory=list)
    """The GM's, and the dice of a rival who worsened it."""
    rerolled: bool = False

    def dice(self, count: int | None = None) -> list[int]:
        """A damage roll keeps the dice that a lower Impacto has dropped, and counts only the first."""
        return [*self.faces[:count], *self.added]

    @property
    def total(self) -> int:
        return sum(self.dice()) + sum(self.modifiers)

    @property
    def special(self) -> str | None:
        faces = set() if self.rerolled else set(self.dice())
        return "critical" if faces == {6} else "fumble" if faces == {1} else None


class Totals(NamedTuple):
    rolls: list[int]
    """The total of each one's 2d6."""
    throw: Throw
    """A check's own dice, or a blow's damage."""
    added: list[int]
    """How much of each total is dice that an effect added."""
