"""Who takes an attack, and with what Defensa."""

from pbp_assistant.rules.spu import bonuses, early
from pbp_assistant.rules.spu.figures import BASE_DEFENSE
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
        early.choose(target, early.asked(table.trial(), target), "defense")
        # A bonus chosen for the round counts from its start.
        terms = [figures.defense, *bonuses.modifiers(before, "defense", target.choices), *penalties]
    return Blow(target=target.name, defense=terms, resistance=figures.resistance(attack.track))
