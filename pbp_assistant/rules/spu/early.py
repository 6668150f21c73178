"""What an order counts for while it waits for its turn, so that one post a round is enough for a slow fighter too."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pbp_assistant.game import queue
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.rules.spu import bonuses
from pbp_assistant.rules.spu.parameters import Parameter
from pbp_assistant.rules.spu.spend_grammar import take_spends
from pbp_assistant.rules.spu.state import Condition, Spend, SpuCharacter
from pbp_assistant.rules.spu.verdicts import SpuCall, SpuTable


def spends_in(calls: Sequence[SpuCall]) -> list[Spend]:
    spends: list[Spend] = []
    for call in calls:
        with suppress(Refusal):
            # A copy, since reading an option takes it out of the call.
            spends += take_spends(replace(call))
    return spends


def asked(table: SpuTable, character: SpuCharacter) -> list[Spend]:
    """The spends in a fighter's order for this round. Give a trial table to include the orders now being played."""
    fight = table.scene.fight
    if not fight or character.name not in fight.fighters or not character.round or character.round.played:
        return []
    order = queue.order_of(table, character)
    return spends_in(queue.turn_of(table, character.name, order).calls) if order else []


def precautions(table: SpuTable, character: SpuCharacter, when: Condition) -> list[Spend]:
    """The spends authorised for a condition: those set aside, and those of an order yet to be played."""
    known = [*character.precautions, *(character.round.spent_early if character.round else [])]
    ordered = [spend for spend in asked(table.trial(), character) if spend not in known]
    return [spend for spend in [*character.precautions, *ordered] if spend.when == when]


def _choices(character: SpuCharacter, spends: Sequence[Spend]) -> dict[str, Parameter]:
    made = character.round.used if character.round else []
    return {spend.effect: spend.to for spend in spends if spend.effect and spend.to and spend.effect not in made}


def gain(character: SpuCharacter, spends: Sequence[Spend], to: Parameter) -> int:
    """How a parameter changes with the bonuses that these spends choose for the round."""
    return sum(bonuses.modifiers(character, to, _choices(character, spends))) - sum(bonuses.modifiers(character, to))


def choose(character: SpuCharacter, spends: Sequence[Spend], to: Parameter) -> None:
    """Make the choices that bear on a parameter. They have counted, so a later order cannot take them back."""
    for key, chosen in _choices(character, spends).items():
        if character.round and to in (chosen, character.choices.get(key)):
            character.choices[key] = chosen
            character.round.used.append(key)
