"""The odds of a roll. The order is played once for its plan and its pools, and each net is given to `outcome`."""

import json
from copy import deepcopy
from dataclasses import replace
from functools import partial, reduce
from operator import sub

from pbp_assistant.dice.spreads import Spread, Work, gathered, mapped
from pbp_assistant.game.kit.odds import Odds, Part, Question, Result
from pbp_assistant.game.kit.spends import IN_RESERVE
from pbp_assistant.game.names import ids_in, targets_of
from pbp_assistant.game.outcomes import Change
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.state import Spend
from pbp_assistant.rules.pp import changes, defenses
from pbp_assistant.rules.pp.character import TOTAL, Mark
from pbp_assistant.rules.pp.orders import Attack
from pbp_assistant.rules.pp.outcome import clashes, outcome
from pbp_assistant.rules.pp.plan import Move, Plan, Totals
from pbp_assistant.rules.pp.pool_odds import PoolOdds
from pbp_assistant.rules.pp.resolve import RESOLVE
from pbp_assistant.rules.pp.table import PpResolution, PpTable

_NARRATIONS = {
    "actor": "pp.odds.actor",
    "actor_embellished": "pp.odds.actor_embellished",
    "opponent_embellished": "pp.odds.opponent_embellished",
    "opponent": "pp.odds.opponent",
}
_STEPS_OF_AN_OUTCOME = 150
_UNBEATABLE = 10_000


def odds_of(question: Question[PpTable]) -> Odds:
    question, work = question.supposing(partial(_prepare, question)), question.work
    table, resolution, spends = _played(question)
    plan = resolution.plan
    points = RESOLVE.left(table, table.characters[plan.actor]) if spends else 0
    own = PoolOdds(work, resolution.pool, spends, points, keeps_better=table.rules.keep_better_reroll)
    strikes = [each for each in zip(plan.strikes, resolution.defenses, strict=True) if each[0].diverted_from is None]
    odds = Odds([], set(ids_in(resolution)) - {""}, [Phrase("pp.odds.team")] * plan.team)
    if getattr(question.details, "summed", False):
        odds.notes.append(Phrase("pp.odds.pool", dice=question.details.trait))
    if not strikes and plan.threshold is None:
        totals = mapped(own.totals(0), lambda total: Result(amount=total))
        return replace(odds, parts=[Part(totals, measure="pp.odds.successes")])
    best = partial(work.combined, join=max)
    against = [reduce(best, (PoolOdds(work, pool).totals() for pool in pools)) for _, pools in strikes]
    for position, to_beat in enumerate(against or [{plan.threshold or 0: 1.0}]):
        alone = plan.model_copy(update={"strikes": [strike for strike, _ in strikes[position : position + 1]]})
        nets = _nets(work, own, to_beat, against[:position] + against[position + 1 :])
        work.spend(_STEPS_OF_AN_OUTCOME * len(nets))
        odds.parts.append(_attack(question, alone, nets) if plan.move is Move.ATTACK else _challenge(alone, nets))
    return odds


def _prepare(question: Question[PpTable], table: PpTable) -> None:
    for fighter in table.fighters:
        fighter.attacks_faced *= not question.is_for_next_round
        last_turn = map(json.loads, table.fight.fighters[fighter.id].last_turn)
        is_open = table.seat(fighter).player and not any(order["hidden"] for order in last_turn)
        if question.is_public and not is_open:
            # No summary shows a choice of defence.
            fighter.lose(Mark.PREFERS, Mark.SHIELDING)
            fighter.defense, fighter.auto_defense = None, False
    if question.actor and isinstance(order := question.details, Attack) and "team" in order.ways:
        actor = table.characters[question.actor]
        actor.mark(Mark.TEAMED, other=targets_of(table, actor, order.target)[0].id)


def _played(question: Question[PpTable]) -> tuple[PpTable, PpResolution, list[Spend]]:
    """The order played without the spends on its roll, and those spends."""
    table, details = question.table(), deepcopy(question.details)
    attempt = getattr(details, "challenge", None) or details
    spends = [spend for spend in attempt.spends if spend.when not in IN_RESERVE]
    attempt.spends = []
    question.play_details(table, details)
    if not (kept := table.step.resolutions) or not isinstance(resolution := kept[0], PpResolution):
        raise Refusal("odds.no_roll")
    # A ward's own defence is rolled only once its guard is beaten, and makes no difference until then.
    resolution.pool.correction = _UNBEATABLE
    defenses.back_up(table, resolution)
    return table, resolution, spends


def _nets(work: Work, own: PoolOdds, against: Spread[int], others: list[Spread[int]]) -> Spread[int]:
    """An attack on several has missed only if it beats none of them."""
    if not own.depends_on_the_rival:
        return work.combined(own.totals(), against, sub)
    weakest = reduce(partial(work.combined, join=min), others or [{_UNBEATABLE: 1.0}])
    work.spend(2 * len(against) * len(weakest))
    by_lowest: dict[int, list[tuple[int, float]]] = {}
    for total, chance in against.items():
        for other, its in weakest.items():
            by_lowest.setdefault(min(total, other), []).append((total, chance * its))
    each = (work.combined(own.totals(lowest), gathered(totals), sub) for lowest, totals in by_lowest.items())
    return gathered(item for nets in each for item in nets.items())


def _totals(plan: Plan, net: int) -> Totals:
    """Some with that net, which is all that matters to a target."""
    return Totals(max(net, 0), [[max(-net, 0)]]) if plan.strikes else Totals((plan.threshold or 0) + net, [])


def _challenge(plan: Plan, nets: Spread[int]) -> Part:
    def result(net: int) -> Result:
        if check := outcome(plan, _totals(plan, net)).check:
            return Result(net > 0, grades=(_NARRATIONS[str(check.outcome)],))
        has_degrees = plan.move not in (Move.SHAKE_OFF, Move.SUBMIT)
        is_total = has_degrees and any(clash.degree == TOTAL for clash in clashes(plan, _totals(plan, net)))
        return Result(net > 0, grades=("pp.odds.total",) * is_total)

    return Part(mapped(nets, result), grades=[*_NARRATIONS.values(), "pp.odds.total"])


def _attack(question: Question[PpTable], plan: Plan, nets: Spread[int]) -> Part:
    [strike], results, fells = plan.strikes, {}, False
    for net in sorted(nets):
        done = [each for each in outcome(plan, _totals(plan, net)).changes if each.who == strike.target]
        toll = done[0].amount if strike.minions is None else min(done[0].amount, strike.minions)
        fells = fells or (toll > 0 and _fells(question.table(), done[0]))
        # After a guard, how far it flies depends on whose defence was the better.
        flies = strike.defender == strike.target and any(each.kind == "knockback" for each in done)
        results[net] = Result(net > 0, toll, fells, ("pp.odds.knockback",) * flies)
    measure = "pp.odds.minions" if strike.minions is not None else "pp.odds.pages" if plan.effect else "odds.damage"
    return Part(mapped(nets, results.__getitem__), strike.target, measure, ["pp.odds.knockback"])


def _fells(table: PpTable, change: Change) -> bool:
    target = table.characters[change.who]
    changes.apply(table, change)
    return target.out and not table.before(target).out
