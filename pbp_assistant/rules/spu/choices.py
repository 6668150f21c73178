"""Where the adaptable and environment bonuses go. Each counts once a round, and a waiting order can choose it."""

from pbp_assistant.game.kit.spends import Spending
from pbp_assistant.game.kit.waiting_orders import waiting
from pbp_assistant.rules.spu import bonuses
from pbp_assistant.rules.spu.character import Mark, SpuCharacter
from pbp_assistant.rules.spu.table import SpuTable


def ordered(table: SpuTable, character: SpuCharacter) -> dict[str, str]:
    """The choices in a fighter's order for this round that are still open."""
    part = character.round
    if not part or part.played or not character.sheet.effects or character.has(Mark.HELPLESS):
        return {}
    spends = (spend for order in waiting(table, character, Spending) for spend in order.spends)
    return {spend.effect: spend.to for spend in spends if spend.effect and spend.to and spend.effect not in part.used}


def gain(table: SpuTable, character: SpuCharacter, to: str) -> int:
    """How a parameter changes with those choices."""
    return sum(bonuses.chosen(character, to, ordered(table, character))) - sum(bonuses.chosen(character, to))


def count_on(table: SpuTable, character: SpuCharacter, to: str) -> None:
    """A parameter is about to be used. The choices that bear on it are made, and no later order can move them."""
    asked = ordered(table, character)
    for key, chosen in (character.choices | asked).items():
        if character.round and key not in character.round.used and to in (chosen, character.choices.get(key)):
            character.choices[key] = chosen
            character.round.used.append(key)


def start_round(character: SpuCharacter) -> None:
    """A Bono adaptable stays as last chosen. An environment bonus asked for too late is this round's."""
    kinds = {key: effect.kind for key, effect in character.effects.items()}
    character.choices = {key: to for key, to in character.choices.items() if kinds.get(key) == "adaptable"}
    for bonus in character.has(Mark.BONUS):
        if character.round and bonus.trait and bonus.label and kinds.get(bonus.trait) == "environment":
            character.choices[bonus.trait], bonus.amount = bonus.label, 0  # it counts as the choice, and only so
            character.round.used.append(bonus.trait)
