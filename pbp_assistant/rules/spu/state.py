"""What is remembered of a character. These field names are the stored format."""

from typing import Literal

from pydantic import Field

from pbp_assistant.game.state import Character, Record
from pbp_assistant.rules.spu.advancement import with_values
from pbp_assistant.rules.spu.effects import Effect
from pbp_assistant.rules.spu.figures import Figures, figures_of
from pbp_assistant.rules.spu.parameters import Parameter, Track
from pbp_assistant.rules.spu.sheet import SpuSheet

SpendKind = Literal["reroll", "improve", "worsen", "bonus", "twist", "multiaction", "effect"]
Condition = Literal["fail", "hurt", "fall"]


class Spend(Record):
    """An epic effect or a special effect, as a player asked for it."""

    kind: SpendKind
    effect: str | None = None
    to: Parameter | None = None
    text: str | None = None
    """A twist, or whose roll to worsen."""
    essence: str | None = None
    when: Condition | None = None


class Bonus(Record):
    to: Parameter | None = None
    """None: whatever the turn tries, an attack or a normal action."""
    amount: int
    first_round: int = 0
    last_round: int | None = None
    """None: until the character's next turn. A bonus to an attack is also gone once used."""


class Round(Record):
    """A fighter's part in the open round."""

    number: int
    roll: int
    """The number of the Tirada de Combate, whose verdict has its dice."""
    initiative: int = 0
    played: bool = False
    used: list[str] = Field(default_factory=list)
    """The effects that serve once a round and have."""
    spent_early: list[Spend] = Field(default_factory=list)
    """The conditional spends of a waiting order that were made before its turn."""


class Award(Record):
    """It stands while the sheet says `sheet_value`, so points copied into the sheet do not count twice."""

    sheet_value: int
    points: int


class SpuCharacter(Character):
    sheet: SpuSheet
    physical_damage: int = 0
    mental_damage: int = 0
    epic: int = 0
    awards: dict[str, Award] = Field(default_factory=dict)
    used: dict[str, str] = Field(default_factory=dict)
    """Where each limited effect was last used: a fight's cause, or "scene"."""
    choices: dict[str, Parameter] = Field(default_factory=dict)
    """Where each adaptable or environment bonus goes."""
    unaware_rounds: int = 0
    helpless: bool = False
    endurance_rolls: int = 0
    round: Round | None = None
    bonuses: list[Bonus] = Field(default_factory=list)
    precautions: list[Spend] = Field(default_factory=list)
    """Spends that wait for their condition."""
    protecting: str | None = None
    prepared_for: int | None = None
    """The round in which one epic effect is free."""

    @property
    def grown(self) -> SpuSheet:
        """The sheet with its awards."""
        values = {key: award.sheet_value + award.points for key, award in self.awards.items()}
        return with_values(self.sheet, values) if values else self.sheet

    @property
    def figures(self) -> Figures:
        return figures_of(self.grown)

    @property
    def effects(self) -> dict[str, Effect]:
        return {effect.key: effect.filled for effect in self.sheet.effects}

    @property
    def essences(self) -> list[str]:
        """A trait's description counts as an essence too."""
        descriptions = self.sheet.descriptions
        return [*self.sheet.essences, *(descriptions[name] for name in sorted(descriptions))]

    def damage(self, track: Track) -> int:
        return self.physical_damage if track == "physical" else self.mental_damage

    def add_damage(self, track: Track, points: int) -> None:
        setattr(self, f"{track}_damage", max(0, self.damage(track) + points))
