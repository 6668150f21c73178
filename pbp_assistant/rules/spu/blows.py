"""An attack meets its target: who takes it, with what Defensa, and what either side has authorised for it."""

from pbp_assistant.game.kit.spends import use_up
from pbp_assistant.rules.spu import bonuses, choices, costs, judging, spending, throws
from pbp_assistant.rules.spu.character import Mark, SpuCharacter
from pbp_assistant.rules.spu.figures import BASE_DEFENSE
from pbp_assistant.rules.spu.plan import Blow
from pbp_assistant.rules.spu.table import SpuResolution, SpuTable

PROTECTING = -3


def land(table: SpuTable, deed: SpuResolution) -> None:
    _meet(table, deed.strike.blow)
    judging.tell_so_far(table, deed)
    for number, attacker in zip(deed.sources, deed.strike.blow.team, strict=True):
        judging.rescue(table, throws.kept(table, number), deed, attacker.on_miss)
    _ward_off(table, deed, table.characters[deed.strike.blow.target])
    judging.wound(table, deed)


def land_combined(table: SpuTable) -> None:
    """Land the attacks that waited for their allies'. One that nobody joined is an ordinary attack."""
    teams: dict[tuple[int, str, str], list[SpuResolution]] = {}
    for deed in table.step.resolutions:
        if isinstance(deed, SpuResolution) and isinstance(deed.plan, Blow) and not deed.plan.defense:
            teams.setdefault((table.fight.fighters[deed.by].side, deed.plan.target, deed.plan.track), []).append(deed)
    for first, *others in teams.values():
        for other in others:
            first.strike.blow.team += other.strike.blow.team
            first.sources += other.sources
            deeds = throws.kept(table, other.sources[0]).deeds
            deeds[deeds.index(other.rolls[0])] = first.rolls[0]
            table.step.resolutions.remove(other)
        strike = throws.refreshed(table, first).strike
        key = "spu.combined.strikes" if others else "spu.combined.alone"
        table.say(key, names=strike.attackers, target=strike.blow.target)
        land(table, first)


def _meet(table: SpuTable, blow: Blow) -> None:
    """The target counts as it stood before this turn, so that nothing done at the same time does."""
    target, penalties = table.characters[blow.target], []
    for guard in (fighter for fighter in table.fighters if fighter.has(Mark.PROTECTING)):
        is_able = not (guard.out or guard.has(Mark.HELPLESS) or any(each.who == guard.id for each in blow.team))
        if is_able and all(each.has(Mark.PROTECTING, other=target.id) for each in (guard, table.before(guard))):
            table.say("spu.attack.intercepted", name=guard.id, ally=target.id)
            guard.lose(Mark.PROTECTING)
            target, penalties = guard, [PROTECTING]
            break
    before = table.before(target)
    if before.out or before.has(Mark.HELPLESS):
        modifiers = [-BASE_DEFENSE]
    else:
        # A bonus chosen for the round counts from its start.
        choices.count_on(table, target, "defense")
        modifiers = [*bonuses.modifiers(before, "defense", target.choices), *penalties]
    blow.target, blow.defense = target.id, [before.figures.defense, *modifiers]
    blow.resistance = before.figures.resistance(blow.track)
    blow.cap_first = table.rules.damage_cap == "before_resistance"


def _ward_off(table: SpuTable, deed: SpuResolution, target: SpuCharacter) -> None:
    """The target's spends `si me hieren`. A bonus that would not stop the blow is not paid for."""
    for spend in [] if target.out else judging.authorised(table, target, "hurt"):
        strike, own = deed.strike, None if spend.buys == "worsen" else throws.round_roll(table, target)
        helps = spend.buys == "worsen" or (strike.margin < table.rules.epic_bonus and not target.has(Mark.HELPLESS))
        if strike.margin < 0 or not helps or not costs.can_pay(table, target, spend, own):
            continue
        use_up(target, spend)
        if spend.buys == "worsen":
            spending.apply(table, target, spend, throws.kept(table, deed.sources[strike.leader]))
        else:
            costs.pay(table, target, spend, own)
            strike.blow.defense.append(table.rules.epic_bonus)
        judging.tell_so_far(table, deed)
