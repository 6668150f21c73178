"""The other uses of Resolve, and the sacrifice that buys one last point."""

from pbp_assistant.game import views
from pbp_assistant.game.grammar import match, splits
from pbp_assistant.game.names import find_character, pick
from pbp_assistant.game.phrases import Line, Phrase, Refusal
from pbp_assistant.game.system import Use, Verb
from pbp_assistant.rules.pp import effects, health, judging, pools, resolve, spending
from pbp_assistant.rules.pp.pools import Dice
from pbp_assistant.rules.pp.records import Condition, Mark, Move, PpCall, PpCharacter, PpTable, PpVerdict, Spend
from pbp_assistant.rules.pp.sheet import Kind
from pbp_assistant.rules.pp.stances import without_preposition
from pbp_assistant.rules.pp.traits import find_trait
from pbp_assistant.rules.pp.verbs.spends import keep_in_reserve

_POINTS = r"([1-9]\d?)(?: (?:puntos?|points?))?(?: (?:de |of )?(?:audacias?|resolve))?"


def _awake(call: PpCall) -> PpCharacter:
    if call.actor.out:
        raise Refusal("actor.out", name=call.actor.name)
    return call.actor


def seize_initiative(table: PpTable, call: PpCall) -> None:
    actor = _awake(call)
    if actor.name not in table.fight.fighters:
        raise Refusal("fight.not_in", name=actor.name)
    if actor.sheet.are_minions or actor.marks(Mark.SEIZED):
        raise Refusal("pp.initiative.minions" if actor.sheet.are_minions else "pp.initiative.once", name=actor.name)
    resolve.pay(table, actor, 1, Phrase("pp.for.initiative"))
    actor.mark(Mark.SEIZED)
    table.step.lines.append(Line(views.order_of_play(table), "gm" if table.hidden else "all"))


def sacrifice(table: PpTable, call: PpCall) -> None:
    actor = _awake(call)
    if actor.sheet.kind is not Kind.HERO:
        raise Refusal("pp.sacrifice.heroes")
    if actor.resolve(table.rules):
        raise Refusal("pp.sacrifice.has_resolve", name=actor.name)
    actor.resolve_spent -= 1
    actor.sacrifice = "offered"
    table.say("pp.sacrifice.offers", name=actor.name)


def recover(table: PpTable, call: PpCall) -> None:
    actor = call.actor
    if actor.sheet.are_minions:
        raise Refusal("pp.recover.minions")
    if actor.recovered or actor.fainted == "sacrifice":
        raise Refusal("pp.recover.once" if actor.recovered else "pp.recover.sacrificed", name=actor.name)
    if match(spending.ON_FALL, call.argument) or call.options.take(spending.ON_FALL, "si caigo"):
        keep_in_reserve(table, call, Spend(buys="recovery", when="fall", lasts="use"))
        return
    if actor.out:
        health.recover(table, actor)
        return
    labels = list(dict.fromkeys(str(effect.label) for effect in actor.marks(Mark.EFFECT)))
    if not labels:
        raise Refusal("pp.recover.nothing", name=actor.name)
    label = labels[0] if len(labels) == 1 and not call.argument else pick(without_preposition(call.argument), labels)
    resolve.pay(table, actor, 1, Phrase("pp.for.recovery"))
    actor.recovered = True
    for effect in actor.marks(Mark.EFFECT):
        if effect.label == label:
            actor.conditions.remove(effect)
            table.say("pp.effect.ends", name=actor.name, what=effects.describe(effect))


def give(table: PpTable, call: PpCall) -> None:
    """One who is in no position to help pays double, and tells a memory instead."""
    giver = call.actor
    busy = call.options.flag("recuerdo", "flashback")
    amount = rf"(?:(?:audacia|resolve) (?=\d))?{_POINTS}|audacia|resolve"
    if found := match(rf"(?:{amount}) (?:a|al|to) (.+)", call.argument):
        points, friend = int(found[1] or 1), find_character(table, found[2])
    elif found := match(rf"(?:a|al|to) (.+?) (?:{amount})", call.argument):
        points, friend = int(found[2] or 1), find_character(table, found[1])
    else:
        raise Refusal("pp.give.how")
    if friend is giver:
        raise Refusal("target.self", name=giver.name)
    if giver.sheet.kind is not Kind.HERO or friend.sheet.kind not in (Kind.HERO, Kind.EXTRA):
        raise Refusal("pp.give.heroes")
    afar = busy or giver.out or table.fight_of(giver) is not table.fight_of(friend)
    if afar and 2 * points > resolve.available(table, giver):
        raise Refusal("pp.give.double", name=giver.name, points=2 * points, left=resolve.told(table, giver))
    resolve.pay(table, giver, points * (2 if afar else 1), Phrase("pp.for.friend", other=friend.name))
    friend.resolve_spent -= points
    table.say("pp.give.given", name=giver.name, other=friend.name, points=points, afar=afar)


def catch_breath(table: PpTable, call: PpCall) -> None:
    actor = call.actor
    found = match(rf"(?:{_POINTS})?", call.argument)
    if not found:
        raise Refusal("pp.heal.how")
    if table.fight_of(actor):
        raise Refusal("pp.heal.in_fight")
    if actor.sheet.are_minions or not actor.damage:
        raise Refusal("pp.heal.unhurt", name=actor.name)
    points = int(found[1] or 1)
    resolve.pay(table, actor, points, Phrase("pp.for.healing"))
    actor.fainted = None
    pool = pools.roll(table, actor, Dice(Phrase("pp.heal.breath"), points))
    judging.conclude(table, PpVerdict(rolls=[], move=Move.HEAL, pool=pool))


def _put_to_gm(table: PpTable, actor: PpCharacter, points: int, purpose: Phrase) -> None:
    resolve.pay(table, actor, points, purpose)
    table.ask_gm("pp.gm.paid", name=actor.name, points=points, purpose=purpose)


def lucky_break(table: PpTable, call: PpCall) -> None:
    text = call.whole_text()
    if not text:
        raise Refusal("pp.luck.what")
    _put_to_gm(table, call.actor, 1, Phrase("pp.for.luck", text=text))


def power_stunt(table: PpTable, call: PpCall) -> None:
    actor = _awake(call)
    cut = next(splits(call.whole_text(), "como|para|as"), None)
    if not cut or not all(cut):
        raise Refusal("pp.power_stunt.how")
    trait = find_trait(table, actor, cut[0])
    _put_to_gm(table, actor, 1, Phrase("pp.for.power_stunt", trait=trait.label, rank=trait.rank, text=cut[1]))
    if effects.is_fighting(table, actor):
        actor.conditions.append(Condition(kind=Mark.IMITATING, trait=trait.name))


def pay(table: PpTable, call: PpCall) -> None:
    found = match(rf"{_POINTS}[,:]? (?:por |para |for |motivo: ?|reason: ?)?(.+)", call.whole_text())
    if not found or match("(?:de )?(?:audacia|resolve)", found[2]):
        raise Refusal("pp.pay.how")
    _put_to_gm(table, call.actor, int(found[1]), Phrase("pp.for.other", text=found[2]))


VERBS = (
    Verb(
        ("iniciativa", "initiative", "reclamar iniciativa", "reclamar la iniciativa"),
        seize_initiative,
        Use.INSTANT,
        bare=True,
    ),
    Verb(("sacrificio", "sacrifice"), sacrifice, Use.INSTANT, bare=True),
    Verb(("recuperarse", "recover", "recuperarme"), recover, Use.INSTANT),
    Verb(("dar", "give"), give, Use.INSTANT, prose=r"\w+ (?!audacia|resolve)\D+"),
    Verb(("curar", "heal", "curarse", "curarme"), catch_breath, Use.INSTANT),
    Verb(("golpe de suerte", "lucky break"), lucky_break, Use.INSTANT),
    Verb(("truco de poder", "power stunt"), power_stunt, Use.INSTANT),
    Verb(("pagar", "pay"), pay, Use.INSTANT, prose=r"\w+ (?:el|la|los|las|the) \D+"),
)
