"""Passing bonuses to the combat parameters."""

from collections.abc import Mapping, Sequence

from pbp_assistant.game.kit import conditions, own_conditions
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.state import Condition
from pbp_assistant.rules.spu.character import Mark, SpuCharacter
from pbp_assistant.rules.spu.figures import formula

UNAWARE = -3
NAMES = {
    "attack": "Ataque",
    "impact": "Impacto",
    "max_damage": "Daño máximo",
    "defense": "Defensa",
    "initiative": "Iniciativa",
}
"""How a condition of the GM's names each parameter."""


def _begun(character: SpuCharacter, to: str) -> list[Condition]:
    """A bonus that names no parameter is for whatever the turn tries."""
    bonuses = character.has(Mark.BONUS)
    return [bonus for bonus in bonuses if (bonus.label or "attack") == to and bonus.since <= character.round_number]


def chosen(character: SpuCharacter, to: str, choices: Mapping[str, str] | None = None) -> list[int]:
    """The adaptable and environment bonuses that go to a parameter. `choices` overrule the character's own."""
    every = {**character.choices, **(choices or {})}
    return [effect.bonus or 0 for key, effect in character.effects.items() if every.get(key) == to] if every else []


def marked(character: SpuCharacter, to: str, traits: Sequence[str] | None = None) -> list[Condition]:
    """The GM's own conditions that fall on a parameter: by its name, or by a trait that it adds up.

    One that names no trait falls where wounds do, and so neither on Defensa nor on Daño máximo.
    """
    if not character.has(own_conditions.OWN):
        return []
    if traits is None:
        traits = {"initiative": ["DIN"], "max_damage": []}.get(to)
    named = [NAMES.get(to, to), *(formula(character.grown, to)[0] if traits is None else traits)]
    return own_conditions.on_roll(character, named, is_defense=to in ("defense", "max_damage"))


def amounts(marks: Sequence[Condition]) -> list[int]:
    return [each.amount for each in marks]


def notes(marks: Sequence[Condition]) -> list[Phrase]:
    return [Phrase("spu.note.condition", amount=each.amount, label=each.label) for each in marks]


def modifiers(character: SpuCharacter, to: str, choices: Mapping[str, str] | None = None) -> list[int]:
    """Everything that now modifies Defensa or Iniciativa, wounds aside."""
    unaware = [UNAWARE] if character.has(Mark.UNAWARE) else []
    own = amounts(marked(character, to))
    return [*chosen(character, to, choices), *(bonus.amount for bonus in _begun(character, to)), *unaware, *own]


def grant(
    character: SpuCharacter, to: str | None, amount: int, effect: str | None = None, *, late: bool = False
) -> None:
    """For this round or, if `late`, for the next."""
    number = character.round_number + late
    bonus = Condition(kind=Mark.BONUS, label=to, amount=amount, trait=effect, since=number, until=number)
    character.conditions.append(bonus)


def grant_until_turn(character: SpuCharacter, amount: int) -> None:
    character.conditions.append(Condition(kind=Mark.BONUS, label="defense", amount=amount, ends="turn_start"))


def take_for_attack(character: SpuCharacter, to: str) -> tuple[list[int], list[int]]:
    """Use up the bonuses to a parameter: the attacker's own, and those of effects."""
    begun = _begun(character, to)
    conditions.end([character], begun.__contains__)
    return [b.amount for b in begun if not b.trait], [*chosen(character, to), *(b.amount for b in begun if b.trait)]


def take_for_action(character: SpuCharacter) -> list[int]:
    return [bonus.amount for _, bonus in conditions.end([character], lambda c: c.kind == Mark.BONUS and not c.label)]
