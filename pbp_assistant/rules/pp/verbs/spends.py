"""Resolve spent on a roll that has been made, or kept for a defence to come."""

from pbp_assistant.game.grammar import Options, match
from pbp_assistant.game.kit.plain_dice import PlainRoll, throw_plain
from pbp_assistant.game.kit.roll_changes import noting_no_change, open_here, read_roll_number, roll_meant
from pbp_assistant.game.kit.spends import ANY_CONDITION, IN_RESERVE, Spending, keep, when_named
from pbp_assistant.game.orders import Use, Verb
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.state import Spend
from pbp_assistant.rules.pp import judging, ranges, spending
from pbp_assistant.rules.pp.character import PpCharacter
from pbp_assistant.rules.pp.outcome import dealt
from pbp_assistant.rules.pp.plan import Move
from pbp_assistant.rules.pp.resolve import RESOLVE
from pbp_assistant.rules.pp.table import Pool, PpCall, PpResolution, PpTable, PpWording

_AMOUNT = r"(?:\+? ?(\d{1,3}) ?(?:d|dados?|dice|puntos?|points?)?)"
_ALWAYS = "siempre: audacia|always: resolve|siempre: repetir|always: reroll|siempre: recuperarse|always: recover"


class SpendOrder(Spending):
    """It has one spend, or none if it hangs on a condition that only the GM can judge."""

    roll: int | None = None


def _read(table: PpTable, wording: PpWording, buys: str) -> SpendOrder:
    argument, roll = read_roll_number(wording)
    if buys == "dice" and (again := match(r"(?:repetir|reroll)(.*)", argument)):
        buys, argument = "reroll", again[1]
    found = match(rf"{_AMOUNT}? ?((?:si|if) .+)?", argument)
    if not found or (found[1] and buys != "dice" and found[1] != "1"):
        raise Refusal("pp.spend.how")
    condition = option[0] if (option := wording.options.take(ANY_CONDITION, "si fallo")) else found[2]
    if wording.options.take_free_conditions() or (condition and not when_named(condition)):
        return SpendOrder()
    spend = Spend(buys=buys, points=int(found[1] or 1), when=when_named(condition))
    if spend.when in IN_RESERVE and buys != "explosion":
        spend.lasts = "use"
    elif not spend.points:
        raise Refusal("pp.spend.how")
    elif spend.when:
        spend.when = "miss"
    if spend.when:
        spending.promise(table, wording, spend)
    return SpendOrder(spends=[spend], roll=roll)


def read_dice(table: PpTable, wording: PpWording) -> SpendOrder:
    return _read(table, wording, "dice")


def read_reroll(table: PpTable, wording: PpWording) -> SpendOrder:
    return _read(table, wording, "reroll")


def read_explosion(table: PpTable, wording: PpWording) -> SpendOrder:
    return _read(table, wording, "explosion")


def read_always(table: PpTable, wording: PpWording) -> SpendOrder:
    """The standing order that is no turn: a spend for every attack that calls for it."""
    typed = f"{wording.tag.verb.partition(': ')[2]} {wording.whole_text()}".replace(",", "")
    if not (spends := spending.take_reserves(Options([typed]))):
        raise Refusal("pp.spend.always")
    spending.promise(table, wording, spends[0])
    return SpendOrder(spends=[spends[0].model_copy(update={"lasts": "always"})])


def spend_resolve(table: PpTable, call: PpCall, order: SpendOrder) -> None:
    actor = call.actor
    if not order.spends:
        call.order.free_conditions.append(call.order.tag)
        return
    spend = order.spends[0]
    if spend.when in IN_RESERVE:
        keep_in_reserve(table, actor, spend)
        return
    RESOLVE.afford(table, actor, 0 if spend.when else spend.points)
    kinds = (PpResolution, PlainRoll) if spend.buys == "reroll" else (PpResolution,)
    resolution, number = roll_meant(table, actor, order.roll, *kinds)
    with table.in_secret(resolution.hidden):
        if isinstance(resolution, PpResolution):
            _improve(table, resolution, resolution.pool_of(number), spend)
        elif spend.when and not resolution.has_failed:
            table.say_secret([actor.id], "pp.spend.not_needed", name=actor.id)
        else:
            RESOLVE.pay(table, actor, 1, Phrase("pp.for.reroll"))
            with noting_no_change(table, actor, [resolution]):
                throw_plain(table, actor, resolution)


def _improve(table: PpTable, resolution: PpResolution, pool: Pool, spend: Spend) -> None:
    if spend.buys == "explosion" and (pool is not resolution.pool or pool.exploding or not resolution.plan.team):
        # In the same post as its attack, it cannot yet be known whether a team will form.
        table.say("pp.spend.no_team", name=pool.by)
    elif spend.when and not spending.has_missed(resolution, pool):
        table.say_secret([pool.by], "pp.spend.not_needed", name=pool.by)
    else:
        told, plan = judging.already_told(resolution, pool), resolution.plan
        with noting_no_change(table, table.characters[pool.by], [resolution], lambda: [s.lured for s in plan.strikes]):
            spending.make(table, pool, spend)
            if plan.move is Move.ATTACK and pool is resolution.pool:
                judging.let_targets_spend(table, resolution)
            judging.judge(table, resolution, told)


def keep_in_reserve(table: PpTable, actor: PpCharacter, spend: Spend) -> None:
    """A spend of no points withdraws them all. One that came with a turn was kept as the turn began."""
    if not spend.points:
        actor.reserves = []
    elif actor.id in table.playing:
        return
    else:
        keep(actor, spend)
    values = {"name": actor.id, "points": spend.points, "when": spend.when, "always": spend.lasts == "always"}
    purpose = Phrase(f"pp.for.{spend.buys}", count=spend.points)
    table.say_secret([actor.id], "pp.spend.reserved", purpose=purpose, **values)


def felling_defense(table: PpTable, character: PpCharacter) -> int | None:
    """The number of the defence that let most harm through, of those that a character can still spend on."""
    harm = {}
    for roll in reversed(open_here(table, character)):
        resolution = table.resolution(roll.number) if roll.number > 0 else None
        if isinstance(resolution, PpResolution) and resolution.plan.actor != character.id:
            harm[roll.number] = dealt(resolution.applied, character.id)
    return max(filter(harm.get, harm), key=harm.__getitem__, default=None)


def read_knockback(table: PpTable, wording: PpWording) -> int | None:
    rest, roll = read_roll_number(wording)
    if rest:
        raise Refusal("pp.knockback.how")
    return roll


def knock_back(table: PpTable, call: PpCall, roll: int | None) -> None:
    RESOLVE.afford(table, call.actor, 1)
    resolution: PpResolution = roll_meant(table, call.actor, roll, PpResolution, or_unrolled=True)[0]
    plan = resolution.plan
    if plan.move is not Move.ATTACK or plan.actor != call.actor.id or plan.harm == "mental" or plan.knockback:
        raise Refusal("pp.knockback.how")
    if plan.effect:
        raise Refusal("pp.knockback.effect")
    with table.in_secret(resolution.hidden):
        if all(clash.thrown_to is None for clash in resolution.clashes):
            table.say("pp.knockback.too_weak", name=plan.actor)
            return
        RESOLVE.pay(table, call.actor, 1, Phrase("pp.for.knockback"))
        for strike in plan.strikes:
            strike.ties = ranges.ties_of(table, table.characters[strike.target])
        told, plan.knockback = resolution.outcome(), True
        judging.judge(table, resolution, told)


VERBS = (
    Verb("buy_dice", "audacia|resolve", Use.INSTANT, read_dice, spend_resolve, joins_turn=True),
    Verb("reroll", "repetir|reroll|repetir tirada", Use.INSTANT, read_reroll, spend_resolve, joins_turn=True),
    Verb("explode", "explotar|explode", Use.INSTANT, read_explosion, spend_resolve, joins_turn=True),
    Verb("knockback", "empujón|knockback", Use.INSTANT, read_knockback, knock_back, joins_turn=True),
    Verb("always_spend", _ALWAYS, Use.INSTANT, read_always, spend_resolve),
)
