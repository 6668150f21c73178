"""What is remembered of a roll, so that it can be judged again. These field names are the stored format."""

from typing import Literal, TypeAlias

from pydantic import Field

from pbp_assistant.game.state import Record, Verdict
from pbp_assistant.game.system import Call
from pbp_assistant.game.table import Table
from pbp_assistant.rules.spu.parameters import Parameter, Track
from pbp_assistant.rules.spu.settings import SpuRules
from pbp_assistant.rules.spu.state import SpuCharacter


class Task(Record):
    """Something tried against a difficulty."""

    purpose: Literal["check", "action", "endurance"]
    terms: list[int]
    """What is added to the roll."""
    difficulty: int | None = None
    success: bool | None = None
    """As last judged."""


class Blow(Record):
    """An attack, or several combined, as it met its target."""

    target: str
    defense: list[int]
    resistance: int
    allies: list[int] = Field(default_factory=list)
    """The Tiradas de Combate of those who joined in."""
    rolls: list[int] = Field(default_factory=list)
    faces: list[int] = Field(default_factory=list)
    amended: int = 0
    dealt: int = 0


class Attack(Record):
    target: str
    track: Track = "physical"
    terms: dict[Parameter, list[int]]
    """For Ataque, Impacto and Daño máximo: the sheet's figure, then each modifier."""
    aim: dict[Parameter, int] = Field(default_factory=dict)
    """The points moved from Ataque to Impacto and to Daño máximo."""
    ceiling: int | None = None
    combined: bool = False
    team_bonus: Parameter | None = None
    leader: int | None = None
    """The Tirada de Combate of the ally who holds the blow."""
    blow: Blow | None = None


class SpuVerdict(Verdict):
    """One roll of 2d6 and all that hangs on it. A Tirada de Combate may carry two actions."""

    by: str
    faces: list[int]
    modifiers: list[int] = Field(default_factory=list)
    """Changes to the roll itself: the GM's, and the dice of a rival who worsened it."""
    rerolled: bool = False
    tasks: list[Task] = Field(default_factory=list)
    attacks: list[Attack] = Field(default_factory=list)

    @property
    def total(self) -> int:
        return sum(self.faces) + sum(self.modifiers)

    @property
    def special(self) -> str | None:
        if self.rerolled:
            return None
        return "critical" if set(self.faces) == {6} else "fumble" if set(self.faces) == {1} else None


Deed: TypeAlias = Task | Attack
SpuTable: TypeAlias = Table[SpuCharacter, SpuVerdict, SpuRules]
SpuCall: TypeAlias = Call[SpuCharacter]
