"""From rolled dice to an outcome: the spends that were authorised, then the judgement."""

from collections.abc import Sequence

from pbp_assistant.game.names import is_standing
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.rules.pp import blows, defenses, effects, health, outcomes, resolve, spending, stances
from pbp_assistant.rules.pp.records import Mark, Move, Pool, PpTable, PpVerdict, Spend, Strike
from pbp_assistant.rules.pp.sheet import half

LURE_MARGIN = 3

_STRIKES = {
    Move.ATTACK: blows.land,
    Move.STUNT: outcomes.stunt,
    Move.GRAB: outcomes.grab,
    Move.HOLD: outcomes.hold,
    Move.SUBMIT: outcomes.submit,
    Move.ESCAPE: outcomes.escape,
    Move.SHAKE_OFF: outcomes.shake_off,
}


def conclude(table: PpTable, verdict: PpVerdict, spends: Sequence[Spend] = ()) -> None:
    """Judge fresh rolls."""
    verdict.page = effects.page_of(table)
    defenses.back_up(table, verdict)
    unmade = spending.make_those_due(table, verdict, spends)
    if verdict.move is Move.ATTACK:
        let_targets_spend(table, verdict)
        spending.make_those_due(table, verdict, unmade)
    judge(table, verdict)


def let_targets_spend(table: PpTable, verdict: PpVerdict) -> None:
    """Make the spends that an attack's targets have kept for it, as its pools now stand."""
    defenses.back_up(table, verdict)
    for strike in verdict.strikes:
        _use_reserves(table, verdict, strike)


def judge(table: PpTable, verdict: PpVerdict, changed: Pool | None = None) -> None:
    """Apply a verdict as its pools now stand. If one target's pool is all that `changed`, the others are left be."""
    defenses.back_up(table, verdict)
    if verdict.move is Move.CHECK:
        outcomes.check(table, verdict)
    elif verdict.move is Move.HEAL:
        outcomes.heal(table, verdict)
    else:
        for strike in list(verdict.strikes):
            if changed is None or changed is verdict.pool or changed in strike.pools:
                _STRIKES[verdict.move](table, verdict, strike)
                _spring_lure(table, verdict, strike)
        if verdict.charge and (changed is None or changed is verdict.pool):
            blows.recoil(table, verdict)
        _recover_as_ordered(table, verdict)
    verdict.rolls = sorted(number for pool in verdict.pools for number in pool.rolls)
    table.keep(verdict)


def _use_reserves(table: PpTable, verdict: PpVerdict, strike: Strike) -> None:
    target, pool = table.characters[strike.target], strike.pools[-1]
    for spend in stances.reserves(table, target):
        net = verdict.net(strike)
        toll = half(net) if verdict.effect else health.toll(target, net, sweeps=verdict.sweeps)
        due = toll - strike.applied >= (max(1, target.health) if spend.when == "fall" else 1)
        if due and resolve.available(table, target) and spend.buys != "recovery":
            stances.use_up(target, spend)
            spending.make(table, pool, spend)


def _recover_as_ordered(table: PpTable, verdict: PpVerdict) -> None:
    for name in (*(strike.target for strike in verdict.strikes), verdict.pool.by):
        character = table.characters[name]
        for spend in stances.reserves(table, character):
            if spend.buys == "recovery" and character.out and health.can_recover(table, character):
                stances.use_up(character, spend)
                health.recover(table, character)


def _spring_lure(table: PpTable, verdict: PpVerdict, strike: Strike) -> None:
    dodged = not strike.passive and strike.defense.by == strike.target and verdict.net(strike) <= -LURE_MARGIN
    if verdict.move is not Move.ATTACK or not verdict.harm or strike.lured or not dodged:
        return
    attacker, lurer = table.characters[verdict.pool.by], table.characters[strike.target]
    lure = stances.lure_for(table, lurer, attacker)
    if not lure:
        return
    if not resolve.available(table, lurer):
        table.say("pp.lure.unpaid", name=lurer.name)
        return
    onto = table.characters[lure.label] if lure.label else None
    if onto and not (effects.is_fighting(table, onto) and is_standing(table, onto)):
        return
    strike.lured = True
    resolve.pay(table, lurer, 1, Phrase("pp.for.lure"))
    table.say("pp.lure.sprung", name=lurer.name, other=attacker.name, onto=lure.label)
    if onto is None:
        table.ask_gm("pp.gm.lure", name=lurer.name, other=attacker.name)
        return
    lurer.mark(Mark.SKIPS)
    diverted = defenses.defend(table, onto, attacker, verdict.harm)
    verdict.strikes.append(diverted)
    _use_reserves(table, verdict, diverted)
    blows.land(table, verdict, diverted)
