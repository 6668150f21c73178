"""A character's sheet, and the values that follow from it."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from pbp_assistant.game.phrases import Phrase, Text
from pbp_assistant.game.state import Name, Sheet
from pbp_assistant.rules.pp.settings import Rules, Small
from pbp_assistant.schema import AnyCase, FieldError, Settings, YesNo
from pbp_assistant.words import fold, likely

ORDINARY_RANK = 2
LARGEST_GROUP = 6


class Kind(StrEnum):
    """In the order that breaks a tie in initiative."""

    HERO = "hero"
    VILLAIN = "villain"
    FOE = "foe"
    EXTRA = "extra"
    MINIONS = "minions"


class Ability(Enum):
    AGILITY = ("Agilidad", "Agility")
    MIGHT = ("Fuerza", "Might")
    TOUGHNESS = ("Dureza", "Toughness")
    WILLPOWER = ("Voluntad", "Willpower")
    INTELLECT = ("Intelecto", "Intellect", "Inteligencia")
    PERCEPTION = ("Percepción", "Perception")


_ABILITIES = {fold(spelling): ability for ability in Ability for spelling in ability.value}


def half(number: int) -> int:
    """The game rounds up."""
    return -(-number // 2)


def _bare_rank(value: Any) -> Any:
    return value.strip().removesuffix("d") if isinstance(value, str) else value


def _power(value: Any) -> Any:
    return {"rank": value} if isinstance(value, str | int) else value


Rank = Annotated[int, Field(ge=1, le=99), BeforeValidator(_bare_rank)]


class Power(Settings):
    rank: Rank
    attack: Annotated[Literal["physical", "mental"] | None, AnyCase] = None
    defense: Annotated[Literal["active", "passive", "mental"] | None, AnyCase] = None
    effect: Name | None = None
    """What its attacks inflict instead of damage."""
    resisted_by: Name | None = None
    travel: YesNo = False
    area: YesNo = False
    sweeps: YesNo = False
    """One minion falls per net success: to this power if it attacks, and otherwise to every attack."""
    cost: Small = 0


@dataclass(frozen=True, slots=True)
class Trait:
    """Anything that can be rolled."""

    name: str
    rank: int
    label: Text = field(compare=False)
    ability: Ability | None = None
    power: Power | None = None

    @property
    def cost(self) -> int:
        return self.power.cost if self.power else 0


class PpSheet(Sheet):
    kind: Annotated[Kind, AnyCase]
    traits: dict[Name, Rank] = Field(default_factory=dict)
    powers: dict[Name, Annotated[Power, BeforeValidator(_power)]] = Field(default_factory=dict)
    health: Annotated[int, Field(ge=1, le=999)] | None = None
    initiative: Annotated[int, Field(ge=0, le=999)] | None = None
    resolve: Small | None = None
    bonus_resolve: Small = 0
    threat: Rank | None = None
    count: Annotated[int, Field(ge=1)] | None = None

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.are_minions:
            if self.threat is None or self.count is None:
                raise FieldError("minions need 'threat' and 'count', such as threat: 3 and count: 4.", "kind")
            if self.count > LARGEST_GROUP:
                raise FieldError(f"a group has at most {LARGEST_GROUP}. For more, write two groups.", "count")
            for key in ("traits", "powers", "health", "initiative"):
                if getattr(self, key):
                    raise FieldError("minions have only a threat and a count. Remove this key.", key)
        elif self.threat or self.count:
            raise FieldError(
                "only minions have this. Remove it, or write kind: minions.", "threat" if self.threat else "count"
            )
        return self

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        seen: set[Ability | str] = set()
        for key, names in (("traits", self.traits), ("powers", self.powers)):
            for name in names:
                meaning = _ABILITIES.get(fold(name), fold(name))
                if meaning in seen:
                    raise FieldError("the sheet already has this trait. Keep one.", key, name)
                seen.add(meaning)
        return self

    @model_validator(mode="after")
    def _no_misspelt_ability(self) -> Self:
        """It would pass for a talent, and leave the ability at an ordinary person's."""
        given = {_ABILITIES.get(fold(name)) for name in self.traits}
        missing = [spelling for ability in Ability if ability not in given for spelling in ability.value]
        for name in self.traits:
            if guess := likely(name, missing, cutoff=0.82):
                raise FieldError(f"did you mean {guess}? If it is a talent, give {guess} a rank too.", "traits", name)
        return self

    @property
    def are_minions(self) -> bool:
        return self.kind is Kind.MINIONS

    def ability(self, ability: Ability) -> Trait:
        """Minions roll their threat for everything, and an ability left off a sheet is an ordinary person's."""
        if self.threat:
            return Trait("Amenaza", self.threat, Phrase("pp.threat"))
        for name, rank in self.traits.items():
            if _ABILITIES.get(fold(name)) is ability:
                return Trait(name, rank, name, ability)
        return Trait(ability.value[0], ORDINARY_RANK, Phrase("pp.ability", ability=ability.name.lower()), ability)

    @property
    def talents(self) -> list[Trait]:
        return [Trait(name, rank, name) for name, rank in sorted(self.traits.items()) if fold(name) not in _ABILITIES]

    @property
    def power_traits(self) -> list[Trait]:
        return [Trait(name, self.powers[name].rank, name, power=self.powers[name]) for name in sorted(self.powers)]

    @property
    def all_traits(self) -> list[Trait]:
        if self.are_minions:
            return [self.ability(Ability.MIGHT)]
        return [*map(self.ability, Ability), *self.talents, *self.power_traits]

    def _best(self, *abilities: Ability) -> int:
        return max(self.ability(ability).rank for ability in abilities)

    @property
    def full_health(self) -> int:
        """For minions, how many they are."""
        health = half(self._best(Ability.TOUGHNESS) + self._best(Ability.MIGHT, Ability.WILLPOWER))
        return self.count or self.health or (half(health) if self.kind is Kind.FOE else health)

    @property
    def base_initiative(self) -> int:
        if self.initiative is not None:
            return self.initiative
        return self._best(Ability.PERCEPTION) + self._best(Ability.AGILITY, Ability.INTELLECT)

    def starting_resolve(self, rules: Rules) -> int:
        if self.resolve is not None or self.kind is not Kind.HERO:
            return (self.resolve or 0) + self.bonus_resolve
        counted = [power.rank for power in self.powers.values() if power.attack or power.defense]
        return 2 * max(0, rules.trait_cap - max([self._best(*Ability), *counted])) + self.bonus_resolve
