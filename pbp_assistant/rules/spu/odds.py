"""The odds of a check or an attack. The order is played for each total of its dice, and a hit for each damage."""

from dataclasses import replace
from functools import cache, partial

from pbp_assistant.dice.spreads import Spread, mapped
from pbp_assistant.game.kit import odds as kit
from pbp_assistant.game.kit.odds import Faces, Odds, Part, Question, Result
from pbp_assistant.game.names import ids_in
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.state import CharacterId
from pbp_assistant.rules.spu import choices, consciousness, costs
from pbp_assistant.rules.spu.outcome import Strike, outcome
from pbp_assistant.rules.spu.plan import Blow, Task, Throw
from pbp_assistant.rules.spu.table import SpuResolution, SpuTable

_STEPS_OF_AN_OUTCOME = 400


def odds_of(question: Question[SpuTable]) -> Odds:
    if question.is_for_next_round:
        question = question.supposing(partial(_open_round, question.actor))
    question.play(table := question.table())
    deed = _deed(table, question.actor)
    odds = Odds([], set(ids_in(table.step.resolutions)))
    if deed.sources:
        odds.notes.append(Phrase("spu.odds.next_round" if question.is_for_next_round else "spu.odds.this_round"))
    if isinstance(deed.plan, Blow):
        odds.notes += [Phrase("spu.odds.alone")] * question.details.combined
        return replace(odds, parts=[_attack(question, deed.plan)])
    results = question.ways(partial(_task, question), partial(_throws, question))
    return replace(odds, parts=[kit.check_part(results)])


def _open_round(actor: CharacterId | None, table: SpuTable) -> None:
    """Only the actor's Tirada de Combate matters, and its turn rolls it."""
    for fighter in table.fighters:
        if fighter.id == actor:
            fighter.round = None
        elif fighter.round:
            fighter.round.number, fighter.round.used = table.fight.round, []
            choices.start_round(fighter)


def _deed(table: SpuTable, actor: CharacterId | None) -> SpuResolution:
    for kept in table.step.resolutions:
        if isinstance(kept, SpuResolution) and kept.plan and kept.by == actor:
            return kept
    raise Refusal("odds.no_roll")


def _is_played(question: Question[SpuTable], table: SpuTable) -> bool:
    """A roll that is still to come may have the order refused, as a pifia does one that rerolls it."""
    try:
        question.play(table)
    except Refusal:
        return False
    return True


def _throws(question: Question[SpuTable], table: SpuTable, by: str, count: int, sides: int) -> Spread[Faces]:
    """Once a blow has hit, the dice that are left are counted apart."""
    kept = (each for each in table.step.resolutions if isinstance(each, SpuResolution))
    if any(isinstance(each.plan, Blow) and each.plan.defense and not each.has_failed for each in kept):
        return {(1,) * count: 1.0}
    assert question.actor
    actor = table.before(table.characters[question.actor])
    effects = (costs.effect_of(actor, spend) for spend in [*question.details.spends, *actor.reserves])
    picks_dice = by == actor.name and any(effect and effect.kind == "fortune" for effect in effects)
    return (kit.every_set if picks_dice else kit.every_total)(question.work, count, sides)


def _task(question: Question[SpuTable], table: SpuTable) -> Result:
    if not _is_played(question, table):
        return Result(False)
    deed = _deed(table, question.actor)
    if deed.check:
        return kit.result_of(deed.check)
    assert isinstance(deed.plan, Task)
    success = None if deed.plan.difficulty is None else not deed.has_failed
    return Result(success, deed.totals.rolls[0] + sum(deed.plan.terms))


def _attack(question: Question[SpuTable], blow: Blow) -> Part:
    work, hits = question.work, dict[tuple[int, int], Strike]()

    def strike_of(table: SpuTable) -> tuple[int, int] | None:
        """None for a miss. Hits with the same dice and the same Daño máximo do the same."""
        if not _is_played(question, table) or not (strike := _deed(table, question.actor).strike).dice:
            return None
        hits[key := (strike.dice, sum(strike.terms("max_damage")))] = strike
        return key

    @cache
    def after(damage: int) -> Spread[Result]:
        work.spend(kit.STEPS_OF_A_PLAY)
        falls = question.ways(partial(_falls, blow, damage), lambda _, by, *dice: kit.every_total(work, *dice))
        return mapped(falls, lambda fells: Result(True, damage, fells))

    def results(key: tuple[int, int] | None) -> Spread[Result]:
        if key is None:
            return {Result(False, 0): 1.0}
        throws = kit.every_total(work, hits[key].dice, 6)
        work.spend(_STEPS_OF_AN_OUTCOME * len(throws))
        return work.then(mapped(throws, partial(_damage, hits[key])), after)

    return Part(work.then(question.ways(strike_of, partial(_throws, question)), results), blow.target, "odds.damage")


def _damage(strike: Strike, faces: Faces) -> int:
    return outcome(strike.blow, strike.totals._replace(throw=Throw(faces=list(faces)))).changes[0].amount


def _falls(blow: Blow, damage: int, table: SpuTable) -> bool:
    target = table.characters[blow.target]
    target.track(blow.track).hurt(damage)
    consciousness.settle(table)
    return target.out and not table.before(target).out
