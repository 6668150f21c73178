"""From rolled dice to their outcome: the spends and the further rolls that they call for, then the judgement."""

from collections.abc import Sequence

from pbp_assistant.game.kit import roll_changes
from pbp_assistant.game.kit.spends import IN_RESERVE, reserves, use_up
from pbp_assistant.game.outcomes import Outcome
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.state import CharacterId, Condition, Spend
from pbp_assistant.rules.pp import changes, defenses, health, ranges, spending
from pbp_assistant.rules.pp.character import Mark
from pbp_assistant.rules.pp.outcome import dealt
from pbp_assistant.rules.pp.plan import Move, Plan
from pbp_assistant.rules.pp.resolve import RESOLVE
from pbp_assistant.rules.pp.table import Pool, PpResolution, PpTable

LURE_MARGIN = 3


def conclude(table: PpTable, resolution: PpResolution, spends: Sequence[Spend] = ()) -> None:
    """Judge fresh rolls."""
    if fight := table.scene.fight:
        resolution.plan.fight, resolution.plan.page = fight.cause, fight.round
    defenses.back_up(table, resolution)
    unmade = spending.make_those_due(table, resolution, [spend for spend in spends if spend.when not in IN_RESERVE])
    if resolution.plan.move is Move.ATTACK:
        let_targets_spend(table, resolution)
        spending.make_those_due(table, resolution, unmade)
    judge(table, resolution)


def already_told(resolution: PpResolution, changing: Pool) -> Outcome:
    """What need not be said again after that pool changes. One target's roll is no news to the others."""
    told = resolution.outcome()
    if changing is resolution.pool or len(resolution.defenses) == 1:
        told.lines = []
    return told


def judge(table: PpTable, resolution: PpResolution, told: Outcome | None = None) -> None:
    """Apply a resolution as its pools now stand."""
    plan = resolution.plan
    defenses.back_up(table, resolution)
    for position in range(len(plan.strikes)) if plan.move is Move.ATTACK else ():
        _settle_lure(table, resolution, position)
    resolution.rolls = sorted(number for pool in resolution.pools for number in pool.rolls)
    is_over = plan.fight and table.scene.fight and plan.fight != table.fight.cause
    roll_changes.judge(table, resolution, changes.apply_wounds if is_over else changes.apply, told)
    if plan.move is Move.HEAL:
        health.update(table, table.characters[plan.actor])
        health.show(table, table.characters[plan.actor])
    elif plan.move is not Move.CHECK:
        _recover_as_ordered(table, resolution)


def let_targets_spend(table: PpTable, resolution: PpResolution) -> None:
    """Make the spends that an attack's targets have kept for it, as its pools now stand."""
    defenses.back_up(table, resolution)
    for position, strike in enumerate(resolution.plan.strikes):
        if strike.diverted_from is None or _is_dodged(resolution, strike.diverted_from):
            _use_reserves(table, resolution, position)


def _use_reserves(table: PpTable, resolution: PpResolution, position: int) -> None:
    target, pool = table.characters[resolution.plan.strikes[position].target], resolution.defenses[position][-1]
    if pool.auto or not table.is_standing(target):
        return
    for spend in reserves(table, target):
        toll = resolution.clash(position).toll - dealt(resolution.applied, target.id)
        is_due = toll >= (max(1, target.health) if spend.when == "fall" else 1)
        if is_due and RESOLVE.left(table, target) and spend.buys != "recovery":
            use_up(target, spend)
            spending.make(table, pool, spend)


def _recover_as_ordered(table: PpTable, resolution: PpResolution) -> None:
    for who in (*(strike.target for strike in resolution.plan.strikes), resolution.plan.actor):
        character = table.characters[who]
        for spend in reserves(table, character) if character.out else ():
            if spend.buys == "recovery" and character.out and health.can_recover(table, character):
                use_up(character, spend)
                health.recover(table, character)


def _is_dodged(resolution: PpResolution, position: int) -> bool:
    strike = resolution.plan.strikes[position]
    is_own_dodge = not strike.passive and strike.defender == strike.target and strike.diverted_from is None
    return is_own_dodge and resolution.clash(position).net <= -LURE_MARGIN


def _can_be_sent_to(table: PpTable, plan: Plan, who: CharacterId) -> bool:
    if any(who in (strike.target, strike.defender) for strike in plan.strikes) or not table.is_fighting(who):
        return False
    return table.is_standing(table.characters[who]) and (
        not plan.melee or ranges.place(table.characters[who]) == plan.place
    )


def _settle_lure(table: PpTable, resolution: PpResolution, position: int) -> None:
    """An attack is diverted for as long as the dodge keeps its margin. Whoever it is sent to defends only once."""
    strikes, strike = resolution.plan.strikes, resolution.plan.strikes[position]
    if strike.lured == _is_dodged(resolution, position):
        return
    attacker, lurer = table.characters[resolution.plan.actor], table.characters[strike.target]
    sent_to = next((other.target for other in strikes if other.diverted_from == position), None)
    if strike.lured:
        strike.lured = False
        RESOLVE.refund(table, lurer, 1)
        for skipped in lurer.has(Mark.SKIPS)[:1] if sent_to else ():
            lurer.conditions.remove(skipped)
        table.say("pp.lure.undone", name=lurer.id, other=attacker.id, onto=sent_to)
        return
    onto = sent_to or (strike.lure.onto if strike.lure else None)
    if not sent_to and (not strike.lure or (onto and not _can_be_sent_to(table, resolution.plan, onto))):
        return
    if not RESOLVE.left(table, lurer):
        table.say_secret([lurer.id], "pp.lure.unpaid", name=lurer.id)
        return
    strike.lured = True
    RESOLVE.pay(table, lurer, 1, Phrase("pp.for.lure"))
    table.say("pp.lure.sprung", name=lurer.id, other=attacker.id, onto=onto)
    if not onto:
        table.add_to_digest("pp.gm.lure", name=lurer.id, other=attacker.id)
        return
    if table.is_fighting(lurer.id):
        lurer.conditions.append(Condition(kind=Mark.SKIPS))
    if not sent_to:
        defenses.defend(table, resolution, table.characters[onto]).diverted_from = position
        _use_reserves(table, resolution, len(strikes) - 1)
