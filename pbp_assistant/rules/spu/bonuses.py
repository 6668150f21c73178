"""Passing bonuses to the combat parameters."""

from collections.abc import Mapping

from pbp_assistant.rules.spu.parameters import OFFENSIVE, Parameter
from pbp_assistant.rules.spu.state import Bonus, SpuCharacter

UNAWARE = -3


def round_of(character: SpuCharacter) -> int:
    return character.round.number if character.round else 0


def modifiers(character: SpuCharacter, to: Parameter, choices: Mapping[str, Parameter] | None = None) -> list[int]:
    """Everything that now modifies a parameter, wounds aside. `choices` overrule the character's own."""
    chosen = {**character.choices, **(choices or {})}
    terms = [effect.bonus or 0 for key, effect in character.effects.items() if chosen.get(key) == to]
    terms += [bonus.amount for bonus in character.bonuses if _raised(bonus) == to and _has_begun(character, bonus)]
    if character.unaware_rounds and to in ("defense", "initiative"):
        terms.append(UNAWARE)
    return terms


def _raised(bonus: Bonus) -> Parameter:
    return bonus.to or "attack"


def _has_begun(character: SpuCharacter, bonus: Bonus) -> bool:
    return bonus.first_round <= round_of(character)


def grant(character: SpuCharacter, to: Parameter | None, amount: int, *, next_round: bool = False) -> None:
    """For one round."""
    number = round_of(character) + next_round
    character.bonuses.append(Bonus(to=to, amount=amount, first_round=number, last_round=number))


def grant_until_turn(character: SpuCharacter, amount: int) -> None:
    character.bonuses.append(Bonus(to="defense", amount=amount))


def use_up_offensive(character: SpuCharacter) -> None:
    character.bonuses = [b for b in character.bonuses if _raised(b) not in OFFENSIVE or not _has_begun(character, b)]


def take_for_action(character: SpuCharacter) -> list[int]:
    """Use up the bonuses that name no parameter."""
    amounts = [bonus.amount for bonus in character.bonuses if bonus.to is None]
    character.bonuses = [bonus for bonus in character.bonuses if bonus.to]
    return amounts


def expire_with_turn(character: SpuCharacter) -> None:
    character.bonuses = [bonus for bonus in character.bonuses if bonus.last_round is not None]


def expire_before(character: SpuCharacter, number: int) -> None:
    """Drop what does not reach round `number`. A Bono adaptable stays as last chosen."""
    character.bonuses = [b for b in character.bonuses if b.last_round is None or b.last_round >= number]
    adaptable = [key for key, effect in character.effects.items() if effect.kind == "adaptable"]
    character.choices = {key: to for key, to in character.choices.items() if key in adaptable}
    if (character.prepared_for or 0) < number:
        character.prepared_for = None
