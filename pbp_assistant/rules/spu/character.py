"""What is remembered of a character. Names and values here are the stored format."""

from enum import StrEnum

from pydantic import Field, InstanceOf

from pbp_assistant.game.kit.tracks import Track
from pbp_assistant.game.state import Character, Record
from pbp_assistant.game.undo import Counter, SetOf, Value
from pbp_assistant.rules.spu.advancement import value_of, with_values
from pbp_assistant.rules.spu.effects import Effect
from pbp_assistant.rules.spu.figures import Figures, figures_of
from pbp_assistant.rules.spu.parameters import Health
from pbp_assistant.rules.spu.sheet import SpuSheet


class Mark(StrEnum):
    """The kinds of condition."""

    BONUS = "bonus"  # `amount` to the parameter in `label` from round `since`, bought with the effect in `trait`
    UNAWARE = "unaware"
    HELPLESS = "helpless"
    PROTECTING = "protecting"  # other
    PREPARED = "prepared"  # one epic effect is free in round `until`


class Round(Record):
    """A fighter's part in the open round."""

    number: int
    roll: int
    """The number of the Tirada de Combate."""
    initiative: int = 0
    played: bool = False
    used: SetOf[str] = Field(default_factory=list)
    """The effects that serve once a round and have."""


class Award(Record):
    """It stands while the sheet says `sheet_value`, so points copied into the sheet do not count twice."""

    key: str
    sheet_value: int
    points: int


class SpuCharacter(Character):
    sheet: InstanceOf[SpuSheet]
    physical: Value[Track] = Field(default_factory=Track)
    mental: Value[Track] = Field(default_factory=Track)
    epic: Counter = 0
    awards: SetOf[Award] = Field(default_factory=list)
    used: Value[dict[str, str]] = Field(default_factory=dict)
    """Where each limited effect was last used: a fight's cause, or "scene"."""
    choices: Value[dict[str, str]] = Field(default_factory=dict)
    """Where each adaptable or environment bonus goes."""
    endurance_rolls: Counter = 0
    endured_in: Value[int] = 0
    """The round of the last of those."""
    round: Value[Round | None] = None

    @property
    def grown(self) -> SpuSheet:
        """The sheet with its awards."""
        values: dict[str, int] = {}
        for award in self.awards:
            values[award.key] = values.get(award.key, value_of(self.sheet, award.key)) + award.points
        return with_values(self.sheet, values) if values else self.sheet

    def bcat_held(self, level: int) -> int:
        """The BCAT that it had when it last rose from that level or a lower one, or 0 if it never did."""
        values, held = {"level": self.sheet.level, "bcat": self.sheet.bcat}, 0
        for award in self.awards:
            if award.key == "level" and award.points > 0 and values["level"] <= level:
                held = values["bcat"]
            values[award.key] = values.get(award.key, 0) + award.points
        return held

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

    @property
    def epic_limit(self) -> int:
        """A sheet may start a character with more than its Suerte."""
        return max(self.grown.attributes["SUE"], self.sheet.epic or 0)

    @property
    def round_number(self) -> int:
        return self.round.number if self.round else 0

    def track(self, health: Health) -> Track:
        return self.physical if health == "physical" else self.mental
