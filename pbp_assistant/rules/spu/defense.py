"""Who takes an attack, and with what Defensa."""

from contextlib import suppress

from pbp_assistant.game import queue
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.rules.spu import bonuses
from pbp_assistant.rules.spu.figures import BASE_DEFENSE
from pbp_assistant.rules.spu.parameters import Parameter
from pbp_assistant.rules.spu.spend_grammar import take_spends
from pbp_assistant.rules.spu.state import SpuCharacter
from pbp_assistant.rules.spu.verdicts import Attack, Blow, SpuTable

PROTECTING = -3


def meet(table: SpuTable, attack: Attack, attackers: list[str]) -> Blow:
    """The target as it stood before this turn, so that nothing done at the same time counts."""
    target, penalties = table.characters[attack.target], []
    for guard in table.fighters:
        able = not (guard.out or guard.helpless or guard.name in attackers)
        if able and guard.protecting == table.before(guard).protecting == target.name:
            table.say("spu.attack.intercepted", name=guard.name, ally=target.name)
            guard.protecting, target, penalties = None, guard, [PROTECTING]
            break
    before = table.before(target)
    figures = before.figures
    if before.helpless:
        terms = [figures.defense, -BASE_DEFENSE]
    else:
        terms = [figures.defense, *bonuses.modifiers(before, "defense", _announced(table, target)), *penalties]
    return Blow(target=target.name, defense=terms, resistance=figures.resistance(attack.track))


def _announced(table: SpuTable, target: SpuCharacter) -> dict[str, Parameter]:
    """A bonus chosen for the round counts from its start, though the order that names it is still waiting."""
    if not any(effect.kind in ("adaptable", "environment") for effect in target.sheet.effects):
        return {}
    earlier = table.trial()
    fighter = earlier.scene.fight and earlier.scene.fight.fighters.get(target.name)
    order = fighter and not fighter.acted and queue.order_of(earlier, earlier.characters[target.name])
    choices: dict[str, Parameter] = {}
    for call in queue.turn_of(earlier, target.name, order).calls if order else []:
        with suppress(Refusal):
            choices |= {spend.effect: spend.to for spend in take_spends(call) if spend.effect and spend.to}
    return choices
