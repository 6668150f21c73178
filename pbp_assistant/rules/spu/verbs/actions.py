"""The turns that are no attack."""

from pbp_assistant.game.grammar import match
from pbp_assistant.game.kit.roll_changes import open_roll
from pbp_assistant.game.kit.spends import Spending
from pbp_assistant.game.kit.standard_verbs import read_aim, standard_verb
from pbp_assistant.game.names import Target, targets_of, without
from pbp_assistant.game.orders import Use, Verb
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.rules.spu import bonuses, judging, spending, throws
from pbp_assistant.rules.spu.character import Mark
from pbp_assistant.rules.spu.figures import half_domain
from pbp_assistant.rules.spu.parameters import shares
from pbp_assistant.rules.spu.sheet import SpuSheet
from pbp_assistant.rules.spu.spend_grammar import take_spends
from pbp_assistant.rules.spu.table import SpuCall, SpuTable, SpuWording
from pbp_assistant.rules.spu.verbs.checks import AGAINST, Attempt, Pair, is_pair, plan_task, read_attempt, read_pair
from pbp_assistant.rules.spu.voice import announce

NOT_ACTING = 1


class NormalAction(Attempt):
    text: str


class AllOut(Spending):
    shares: list[tuple[str, int | None]]
    pair: Pair | None


class Protect(Spending):
    ally: Target


class Prepare(Spending):
    text: str


def read_action(table: SpuTable, wording: SpuWording) -> NormalAction:
    """`[accion forzar la puerta, FUE+DFIS dif 15]`: the Tirada de Combate serves as the roll."""
    sheet = wording.actor.grown
    apart = wording.options.take_read(lambda option: option if _split_action(sheet, option)[1] else None)
    text, pair, against = _split_action(sheet, " ".join([wording.argument, *apart]).strip())
    attempt = read_attempt(table, wording, pair, against)
    if attempt.difficulty is not None and not pair:
        raise Refusal("spu.action.traits")
    # What is left is the rest of a sentence that had commas.
    return NormalAction(**dict(attempt), text=", ".join(filter(None, [text, *wording.options.take_read(str)])))


def _split_action(sheet: SpuSheet, typed: str) -> tuple[str, str, str]:
    """What is done, the traits and the difficulty."""
    found = match(rf"(.*?)(?:(?:^| )(?!(?:contra|against|vs) (?!\d+$)){AGAINST}(.+))?", typed)
    assert found
    words = found[1].split()
    for start in range(len(words)):
        if is_pair(sheet, pair := " ".join(words[start:])):
            text = match(r"(.*?)(?:(?:^| )(?:con|with))?:?", " ".join(words[:start]))
            return text[1] if text else "", pair, found[2]
    return found[1], "", found[2]


def act(table: SpuTable, call: SpuCall, order: NormalAction) -> None:
    actor, roll = call.actor, throws.combat_roll(table, call.actor)
    task, told = plan_task(table, actor, order, "action")
    with spending.for_turn(table, call, order.spends, task):
        announce(table, actor, "spu.action.acts", text=order.text, **told)
    task.terms += bonuses.take_for_action(actor)
    deed = throws.add_deed(table, roll, task)
    judging.tell_so_far(table, deed)
    judging.rescue(table, roll, deed, judging.take_on_miss(actor, order.spends))
    open_roll(table, actor, roll.rolls[0])
    if task.difficulty is None:
        total = roll.throw.total + sum(task.terms)
        table.add_to_digest("spu.gm.action", name=actor.id, text=order.text, total=total, traits=order.pair.names)


def read_spends(table: SpuTable, wording: SpuWording) -> Spending:
    return Spending(spends=take_spends(wording))


def do_nothing(table: SpuTable, call: SpuCall, order: Spending) -> None:
    with spending.for_turn(table, call, order.spends):
        announce(table, call.actor, "spu.action.passes", bonus=NOT_ACTING)
        bonuses.grant(call.actor, "defense", NOT_ACTING)
        bonuses.grant(call.actor, "initiative", NOT_ACTING, late=True)


def defend(table: SpuTable, call: SpuCall, order: Spending) -> None:
    with spending.for_turn(table, call, order.spends):
        bonus = half_domain(call.actor.grown, "defense")
        announce(table, call.actor, "spu.action.defends", bonus=bonus)
        bonuses.grant_until_turn(call.actor, bonus)


def read_all_out(table: SpuTable, wording: SpuWording) -> AllOut:
    sheet = wording.actor.grown

    def pair_in(typed: str) -> Pair | None:
        return read_pair(sheet, bare) if is_pair(sheet, bare := without("con|with", typed)) else None

    pairs = list(filter(None, [first_pair := pair_in(wording.argument), *wording.options.take_read(pair_in)]))
    if (first := shares(wording.argument) if wording.argument and not first_pair else []) is None:
        raise Refusal("spu.action.split", bonus=half_domain(sheet, "attack"))
    asked = [*first, *(share for option in wording.options.take_read(shares) for share in option)]
    return AllOut(shares=list(asked), pair=pairs[0] if pairs else None, spends=take_spends(wording))


def go_all_out(table: SpuTable, call: SpuCall, order: AllOut) -> None:
    """What is not shared out goes to the parameter that was not named."""
    sheet = call.actor.grown
    bonus = (order.pair.terms(sheet)[1] + 1) // 2 if order.pair else half_domain(sheet, "attack")
    split = {to: bonus if points is None else points for to, points in order.shares}
    if len(split) < len(order.shares) or set(split) - {"attack", "initiative"} or sum(split.values()) > bonus:
        raise Refusal("spu.action.split", bonus=bonus)
    split.setdefault("attack", bonus - sum(split.values()))
    split.setdefault("initiative", bonus - sum(split.values()))
    with spending.for_turn(table, call, order.spends):
        announce(table, call.actor, "spu.action.all_out", **split)
        for to in filter(split.get, split):
            bonuses.grant(call.actor, to, split[to], late=True)


def read_protect(table: SpuTable, wording: SpuWording) -> Protect:
    return Protect(ally=read_aim(table, wording), spends=take_spends(wording))


def protect(table: SpuTable, call: SpuCall, order: Protect) -> None:
    ally = targets_of(table, call.actor, order.ally)[0]
    with spending.for_turn(table, call, order.spends):
        table.say("spu.action.protects", name=call.actor.id, ally=ally.id)
        call.actor.gain(Mark.PROTECTING, other=ally.id, ends="turn_start")


def read_prepare(table: SpuTable, wording: SpuWording) -> Prepare:
    return Prepare(text=wording.argument, spends=take_spends(wording))


def prepare(table: SpuTable, call: SpuCall, order: Prepare) -> None:
    with spending.for_turn(table, call, order.spends):
        table.say("spu.action.prepares", name=call.actor.id, text=order.text)
    call.actor.lose(Mark.PREPARED)
    call.actor.gain(Mark.PREPARED, until=call.actor.round_number + 1)


VERBS = (
    standard_verb("act", read_action, act),
    standard_verb("pass", read_spends, do_nothing),
    standard_verb("defend", read_spends, defend),
    standard_verb("protect", read_protect, protect),
    Verb("all_out", "ataque total|full attack|total attack|all-out attack", Use.ACTION, read_all_out, go_all_out),
    Verb("prepare", "preparar|prepare|acción preparada", Use.ACTION, read_prepare, prepare),
)
