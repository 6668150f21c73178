"""Resolve spent on a roll that has been made, or kept for a defence to come."""

from dataclasses import replace

from pbp_assistant.game.grammar import Tag, match
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.spends import roll_to_spend_on, roll_to_throw_again
from pbp_assistant.game.state import PlainVerdict
from pbp_assistant.game.system import Use, Verb
from pbp_assistant.game.verbs.dice import throw_plain
from pbp_assistant.rules.pp import blows, judging, resolve, spending, stances
from pbp_assistant.rules.pp.records import Move, Pool, PpCall, PpCharacter, PpTable, PpVerdict, Spend
from pbp_assistant.rules.pp.spending import CONDITION, Buys, when_named

_ROLL = r"(?:(?:en|a|on) )?(?:la )?(# ?\d{1,9})"
_AMOUNT = r"(?:\+? ?(\d{1,3}) ?(?:d|dados?|dice|puntos?|points?)?)"


def _naming(call: PpCall, number: str) -> PpCall:
    """The roll's number may also stand before the first comma."""
    return replace(call, tag=Tag(call.tag.verb, f", {number}")) if number else call


def _spend(table: PpTable, call: PpCall, buys: Buys, argument: str) -> None:
    actor = call.actor
    found = match(rf"{_AMOUNT}? ?(?:{_ROLL})? ?((?:si|if) .+)?", argument)
    if not found or (found[1] and buys != "dice" and found[1] != "1"):
        raise Refusal("pp.spend.how")
    _, points, number, condition = found
    if option := call.options.take(CONDITION, "si fallo"):
        condition = option[0]
    if call.options.take_free_conditions() or (condition and not match(CONDITION, condition)):
        call.options.take(_ROLL)
        if not call.is_private:
            table.say("tag.condition", name=actor.name, text=call.tag.inside)
        table.ask_gm("gm.condition", name=actor.name, text=call.tag.inside)
        return
    spend = Spend(buys=buys, points=int(points or 1), when=when_named(condition))
    if spend.when in ("hurt", "fall") and buys != "explosion":
        keep_in_reserve(table, call, spend.model_copy(update={"lasts": "use"}))
        return
    if not spend.points:
        raise Refusal("pp.spend.how")
    if spend.when:
        resolve.promise(table, call, spend.points)
    else:
        resolve.afford(table, actor, spend.points)
    verdict, roll = (roll_to_throw_again if buys == "reroll" else roll_to_spend_on)(table, _naming(call, number))
    if isinstance(verdict, PlainVerdict):
        _throw_again(table, actor, verdict, spend)
    else:
        _improve(table, actor, verdict, verdict.pool_of(roll), spend)


def _throw_again(table: PpTable, actor: PpCharacter, verdict: PlainVerdict, spend: Spend) -> None:
    if spend.when and not (verdict.check and verdict.check.outcome == "failure"):
        table.confide(Phrase("pp.spend.not_needed", name=actor.name), about=[actor])
        return
    resolve.pay(table, actor, 1, Phrase("pp.for.reroll"))
    throw_plain(table, actor, verdict)


def _improve(table: PpTable, actor: PpCharacter, verdict: PpVerdict, pool: Pool, spend: Spend) -> None:
    if spend.buys == "explosion" and (pool is not verdict.pool or pool.exploding or not verdict.team):
        # In the same post as its attack, it cannot yet be known whether a team will form.
        table.say("pp.spend.no_team", name=actor.name)
    elif spend.when and not spending.has_missed(verdict, pool):
        table.confide(Phrase("pp.spend.not_needed", name=actor.name), about=[actor])
    else:
        spending.make(table, pool, spend)
        if verdict.move is Move.ATTACK and pool is verdict.pool:
            judging.let_targets_spend(table, verdict)
        judging.judge(table, verdict, pool)


def keep_in_reserve(table: PpTable, call: PpCall, spend: Spend) -> None:
    actor = call.actor
    if spend.buys != "recovery":
        resolve.promise(table, call, spend.points)
    stances.keep(actor, spend)
    purpose = Phrase(f"pp.for.{spend.buys}", count=spend.points)
    values = {"points": spend.points, "when": spend.when, "always": spend.lasts == "always"}
    table.confide(Phrase("pp.spend.reserved", name=actor.name, purpose=purpose, **values), about=[actor])


def keep_always(table: PpTable, call: PpCall) -> None:
    """The standing order that is no turn: a spend for every attack that calls for it."""
    spends = stances.reserve_tag(Tag(call.tag.verb.partition(": ")[2], call.whole_text()))
    if not spends:
        raise Refusal("pp.spend.always")
    keep_in_reserve(table, call, spends[0].model_copy(update={"lasts": "always"}))


def buy_dice(table: PpTable, call: PpCall) -> None:
    if again := match(r"(?:repetir|reroll)(.*)", call.argument):
        _spend(table, call, "reroll", again[1])
    else:
        _spend(table, call, "dice", call.argument)


def reroll(table: PpTable, call: PpCall) -> None:
    _spend(table, call, "reroll", call.argument)


def explode(table: PpTable, call: PpCall) -> None:
    _spend(table, call, "explosion", call.argument)


def knock_back(table: PpTable, call: PpCall) -> None:
    actor = call.actor
    found = match(rf"(?:{_ROLL})?", call.argument)
    if not found:
        raise Refusal("pp.knockback.how")
    resolve.afford(table, actor, 1)
    verdict, roll = roll_to_spend_on(table, _naming(call, found[1]))
    pool = verdict.pool_of(roll)
    if verdict.move is not Move.ATTACK or pool is not verdict.pool or verdict.harm == "mental" or verdict.knockback:
        raise Refusal("pp.knockback.how")
    if all(blows.thrown_to(verdict, strike) is None for strike in verdict.strikes):
        table.say("pp.knockback.too_weak", name=actor.name)
        return
    resolve.pay(table, actor, 1, Phrase("pp.for.knockback"))
    verdict.knockback = True
    for strike in verdict.strikes:
        blows.knock_back(table, verdict, strike)


VERBS = (
    Verb(("audacia", "resolve"), buy_dice, Use.INSTANT, joins_turn=True),
    Verb(("repetir", "reroll", "repetir tirada"), reroll, Use.INSTANT, joins_turn=True),
    Verb(("explotar", "explode"), explode, Use.INSTANT, joins_turn=True),
    Verb(("empujón", "knockback"), knock_back, Use.INSTANT, joins_turn=True),
    Verb(
        (
            *("siempre: audacia", "always: resolve", "siempre: repetir", "always: reroll"),
            *("siempre: recuperarse", "always: recover"),
        ),
        keep_always,
        Use.INSTANT,
    ),
)
