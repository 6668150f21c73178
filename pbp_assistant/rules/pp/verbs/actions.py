"""The turns that roll nothing, and the choice of a defence."""

from pbp_assistant.game.grammar import match
from pbp_assistant.game.kit.standard_verbs import read_aim, standard_verb
from pbp_assistant.game.names import fighter_names, find_fighter, read_target, targets_of, without
from pbp_assistant.game.orders import Use, Verb
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import CharacterId, Record
from pbp_assistant.rules.pp import acting, ranges, stances
from pbp_assistant.rules.pp.character import Mark, PpCharacter
from pbp_assistant.rules.pp.orders import AUTO, Action, DefenseChoice, Lure, Protect, read_action, read_defense
from pbp_assistant.rules.pp.places import FRAY, Range, place_at
from pbp_assistant.rules.pp.table import PpCall, PpTable, PpWording
from pbp_assistant.words import candidates

_RANGES = {
    Range.TOUCH: "toque|touch|cuerpo a cuerpo",
    Range.CLOSE: "cercan[oa]|cerca|cort[oa]|close",
    Range.DISTANT: "lejan[oa]|lejos|distant|far",
    Range.EXTREME: "extrem[oae]",
}
RANGE = rf"(?:(?:alcance|distancia) (?:de )?)?(?:{'|'.join(_RANGES.values())})(?: range)?"
FROM = r"de|del|con|a|of|from|with"


class Destination(Record):
    range: Range
    other: CharacterId | None
    """From whom, if not from the fray."""


class Movement(Action):
    to: Destination | str
    """Any other words mean somewhere nearby."""


def pass_turn(table: PpTable, call: PpCall, order: Action) -> None:
    table.say("pp.turn.passes", name=call.actor.id, minions=call.actor.sheet.are_minions)


def defend_all_out(table: PpTable, call: PpCall, order: Action) -> None:
    if acting.can_act(table, call.actor, physical=False):
        call.actor.mark(Mark.DEFENDING)
        table.say("pp.defense.all_out", name=call.actor.id)


def read_protect(table: PpTable, wording: PpWording) -> Protect:
    return Protect(**dict(read_action(table, wording)), ward=read_aim(table, wording))


def protect(table: PpTable, call: PpCall, order: Protect) -> None:
    actor, ward = call.actor, targets_of(table, call.actor, order.ward)[0]
    is_pledged = actor.has(Mark.PLEDGED)
    actor.lose(Mark.PLEDGED)
    if is_pledged and (ranges.distance(actor, ward) > Range.CLOSE or ranges.is_rooted(table, actor)):
        table.say("pp.turn.skipped", name=actor.id)  # it has gone on stepping in
    elif acting.can_act(table, actor):
        ranges.require_close(actor, ward)
        actor.mark(Mark.GUARDING, other=ward.id)
        table.say("pp.guard.guards", name=actor.id, other=ward.id)


def read_lure(table: PpTable, wording: PpWording) -> Lure:
    found = match(r"(.*?)(?: (?:hacia|contra|onto|into|towards?) (.+))?", without("a|at|on", wording.argument))
    assert found
    enemy, onto = read_target(table, wording, found[1]), find_fighter(table, found[2]).id if found[2] else None
    if onto in (enemy.named[0], wording.actor.id):
        raise Refusal("pp.lure.onto", other=enemy.named[0])
    return Lure(**dict(read_action(table, wording)), enemy=enemy, onto=onto)


def lure(table: PpTable, call: PpCall, order: Lure) -> None:
    actor, enemy = call.actor, targets_of(table, call.actor, order.enemy)[0]
    if order.onto == enemy.id:
        raise Refusal("pp.lure.onto", other=enemy.id)
    if acting.can_act(table, actor):
        actor.mark(Mark.LURING, other=enemy.id, onto=order.onto)
        table.say("pp.lure.lures", name=actor.id, other=enemy.id, onto=order.onto)


def read_destination(table: PpTable, typed: str) -> Destination | None:
    """`lejano`, or `toque de Ogro`. None for any other words."""
    found = match(rf"(?:(?:a|al|at|hasta|to) )?({RANGE})(?: (?:{FROM}) (.+))?", typed)
    if not found or (found[2] and not candidates(found[2], table.present())):
        return None
    wanted = next(each for each, words in _RANGES.items() if match(rf"(?:.* )?(?:{words})(?: range)?", found[1]))
    return Destination(range=wanted, other=find_fighter(table, found[2]).id if found[2] else None)


def goal_of(table: PpTable, actor: PpCharacter, to: Destination) -> tuple[str, CharacterId | None]:
    """The place, and who is touched there."""
    other = to.other
    if other == actor.id:
        raise Refusal("target.self", name=actor.id)
    if other and not table.is_fighting(other):
        raise Refusal("fight.not_in", name=other)
    if to.range is Range.TOUCH and other is None:
        if len(rivals := [rival.id for rival in table.rivals_of(actor)]) != 1:
            raise Refusal("pp.move.touch_whom", names=rivals)
        other = rivals[0]
    theirs = ranges.place(table.characters[other]) if other else FRAY
    return place_at(to.range, theirs), other if to.range is Range.TOUCH else None


def read_movement(table: PpTable, wording: PpWording) -> Movement:
    if not (typed := wording.argument):
        raise Refusal("pp.move.where")
    name = without("a|hasta|hacia|junto a|to|towards?", typed)
    is_fighter = len(name) > 2 and not match(RANGE, name) and candidates(name, fighter_names(table))
    to = read_destination(table, f"toque de {name}" if is_fighter else typed)
    return Movement(**dict(read_action(table, wording)), to=to or typed)


def move(table: PpTable, call: PpCall, order: Movement) -> None:
    actor = call.actor
    goal = None if isinstance(order.to, str) else goal_of(table, actor, order.to)
    if not acting.can_act(table, actor):
        return
    if ranges.is_rooted(table, actor):
        raise Refusal("pp.move.rooted", name=actor.id)
    if goal:
        ranges.set_out(table, actor, *goal)
    else:
        ranges.stop(table, actor)
        table.say("pp.move.nearby", name=actor.id, text=order.to)


def read_choice(table: PpTable, wording: PpWording) -> DefenseChoice:
    auto = wording.options.flag(*AUTO)
    if not wording.argument and not auto:
        raise Refusal("pp.defense.which")
    choice = read_defense(table, wording.actor, wording.argument or "best")
    return DefenseChoice(name=choice.name, auto=choice.auto or auto)


def choose_defense(table: PpTable, call: PpCall, choice: DefenseChoice) -> None:
    actor = call.actor
    actor.lose(Mark.PREFERS)
    if not (once := stances.shield(actor, choice)):
        actor.defense, actor.auto_defense = choice.name, choice.auto
    table.say_secret([actor.id], "pp.defense.chosen", name=actor.id, defense=choice.name, auto=choice.auto, once=once)


VERBS = (
    standard_verb("pass", read_action, pass_turn),
    standard_verb("defend", read_action, defend_all_out),
    standard_verb("protect", read_protect, protect),
    Verb("lure", "provocar|lure", Use.ACTION, read_lure, lure),
    Verb("move", "mover|move|moverse", Use.ACTION, read_movement, move),
    Verb("choose_defense", "defensa|defense|defence", Use.INSTANT, read_choice, choose_defense),
)
