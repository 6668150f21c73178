"""The campaign's `rules:`: the tables, and the rulings that a group may want otherwise."""

from typing import Annotated

from pydantic import Field

from pbp_assistant.game.state import Name
from pbp_assistant.schema import Settings, YesNo
from pbp_assistant.words import fold

Small = Annotated[int, Field(ge=0, le=99)]

_DIFFICULTIES = (
    (0, ["Fácil", "Easy"]),
    (1, ["Medio", "Media", "Average"]),
    (2, ["Difícil", "Hard"]),
    (3, ["Desalentador", "Desalentadora", "Daunting"]),
    (4, ["Brutal"]),
    (5, ["Inhumano", "Inhumana", "Inhuman"]),
    (6, ["Sobrehumano", "Sobrehumana", "Superhuman"]),
    (9, ["Legendario", "Legendaria", "Legendary"]),
    (12, ["Divino", "Divina", "Godlike"]),
)


class Rules(Settings):
    trait_cap: Small = 12
    difficulties: dict[Name, Small] = Field(default_factory=dict)
    """Added to the built-in names. One of those sets all its spellings."""
    actor_alone_from: Annotated[int, Field(ge=1, le=99)] = 3
    opponent_alone_from: Annotated[int, Field(ge=-99, le=0)] = -2
    stunt_dice: tuple[Small, Small] = (1, 2)
    """For a partial and for a total success."""
    recovery_health: Annotated[int, Field(ge=1, le=99)] = 3
    half_toughness: YesNo = True
    halve_once: YesNo = False
    repeat_target: YesNo = True
    keep_better_reroll: YesNo = True
    minion_bonus: YesNo = False
    adversity: YesNo = False

    @property
    def thresholds(self) -> list[tuple[int, list[str]]]:
        """Each named difficulty and its spellings, easiest first."""
        own = dict(self.difficulties)
        named = []
        for threshold, names in _DIFFICULTIES:
            changed = [own.pop(name) for name in sorted(own) if fold(name) in map(fold, names)]
            named.append((changed[0] if changed else threshold, names))
        return sorted([*named, *((threshold, [name]) for name, threshold in own.items())])
