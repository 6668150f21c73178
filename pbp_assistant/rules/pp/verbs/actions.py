"""The turns that roll nothing, and the choice of a defence."""

from pbp_assistant.game.grammar import match
from pbp_assistant.game.names import find_fighter
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.system import Use, Verb
from pbp_assistant.rules.pp import acting, defenses, ranges, stances
from pbp_assistant.rules.pp.ranges import RANGE, Range
from pbp_assistant.rules.pp.records import Condition, Mark, PpCall, PpCharacter, PpTable
from pbp_assistant.rules.pp.traits import find_trait
from pbp_assistant.words import candidates


def act(table: PpTable, call: PpCall) -> None:
    text = call.whole_text()
    if not text:
        raise Refusal("pp.action.what")
    if acting.can_act(table, call.actor, physical=False):
        table.say("pp.action.acts", name=call.actor.name, text=text)
        table.ask_gm("pp.gm.action", name=call.actor.name, text=text)


def pass_turn(table: PpTable, call: PpCall) -> None:
    table.say("pp.turn.passes", name=call.actor.name, minions=call.actor.sheet.are_minions)


def defend_all_out(table: PpTable, call: PpCall) -> None:
    if acting.can_act(table, call.actor, physical=False):
        call.actor.mark(Mark.DEFENDING)
        table.say("pp.defense.all_out", name=call.actor.name)


def guard(table: PpTable, call: PpCall) -> None:
    actor = call.actor
    ward = stances.read_ward(table, actor, call.argument)
    actor.unmark(Mark.PLEDGED)
    if acting.can_act(table, actor):
        ranges.require_close(actor, ward)
        actor.conditions.append(Condition(kind=Mark.GUARDING, other=ward.name))
        table.say("pp.guard.guards", name=actor.name, other=ward.name)


def lure(table: PpTable, call: PpCall) -> None:
    actor = call.actor
    bait = stances.read_lure(table, actor, call.argument)
    if acting.can_act(table, actor):
        actor.conditions.append(bait)
        table.say("pp.lure.lures", name=actor.name, other=bait.other, onto=bait.label)


def read_place(table: PpTable, actor: PpCharacter, typed: str) -> tuple[Range, str | None] | None:
    """`lejano`, or `toque de Ogro`: where that is, and who is touched there. None for any other words."""
    found = match(rf"(?:(?:a|al|hasta|to) )?({RANGE})(?: (?:de|del|con|a|of|from|with) (.+))?", typed)
    if not found or (found[2] and not candidates(found[2], table.characters)):
        return None
    wanted = ranges.range_named(found[1])
    other = find_fighter(table, found[2]) if found[2] else None
    if other is actor:
        raise Refusal("target.self", name=actor.name)
    if wanted is Range.TOUCH and other is None:
        rivals = [c for c in table.fighters if not c.out and not _is_ally(table, actor, c)]
        if len(rivals) != 1:
            raise Refusal("pp.move.touch_whom", names=[c.name for c in rivals])
        other = rivals[0]
    return ranges.place_at(wanted, other), other.name if other and wanted is Range.TOUCH else None


def _is_ally(table: PpTable, actor: PpCharacter, other: PpCharacter) -> bool:
    return actor.name in table.fight.fighters and table.are_allies(actor, other)


def move(table: PpTable, call: PpCall) -> None:
    actor, typed = call.actor, call.argument
    if not typed:
        raise Refusal("pp.move.where")
    named = match(r"(?:(?:a|al|hasta|hacia|junto a|to|towards?) )?(.+)", typed)
    if named and len(named[1]) > 2 and not match(RANGE, named[1]) and candidates(named[1], table.fight.fighters):
        typed = f"toque de {named[1]}"
    goal = read_place(table, actor, typed)
    if not acting.can_act(table, actor):
        return
    if ranges.is_rooted(table, actor):
        raise Refusal("pp.move.rooted", name=actor.name)
    if goal is None:
        ranges.break_contact(table, actor)
        actor.unmark(Mark.TRAVELLING)
        table.say("pp.move.nearby", name=actor.name, text=typed)
        return
    where, touching = goal
    label = where.name.lower()
    under_way = [journey.amount for journey in actor.marks(Mark.TRAVELLING) if journey.label == label]
    pages = under_way[0] if under_way else ranges.pages_to(actor, where)
    actor.unmark(Mark.TRAVELLING)
    actor.conditions.append(Condition(kind=Mark.TRAVELLING, other=touching, label=label, amount=pages))
    ranges.travel_on(table, actor)


def read_defense(table: PpTable, actor: PpCharacter, typed: str) -> str:
    """A trait's name, or the word for any active or any passive defence."""
    if match(f"{defenses.ACTIVE}|{defenses.PASSIVE}", typed):
        return typed.lower()
    trait = find_trait(table, actor, typed)
    legal = [*defenses.active_traits(actor), *defenses.passive_traits(actor, "lethal")]
    legal += defenses.passive_traits(actor, "mental")
    if trait.name not in {defense.name for defense in legal}:
        raise Refusal("pp.defense.unfit", trait=trait.label, names=[defense.label for defense in legal])
    return trait.name


def choose_defense(table: PpTable, call: PpCall) -> None:
    actor = call.actor
    if not call.argument:
        raise Refusal("pp.defense.which")
    automatic = match(r"auto|automatica?|normal|(?:la )?mejor|best", call.argument)
    actor.defense = None if automatic else read_defense(table, actor, call.argument)
    actor.unmark(Mark.PREFERS)
    table.confide(Phrase("pp.defense.chosen", name=actor.name, defense=actor.defense), about=[actor])


VERBS = (
    Verb(("acción", "action"), act, Use.ACTION),
    Verb(("paso", "pass", "paso turno", "pasar", "pasar turno", "pass turn"), pass_turn, Use.ACTION, bare=True),
    Verb(
        (
            *("defensa total", "full defense", "full defence", "total defense", "all-out defense", "all out defense"),
            *("defensa con todo", "defender con todo", "me defiendo"),
        ),
        defend_all_out,
        Use.ACTION,
        bare=True,
    ),
    Verb(("proteger", "protect", "defender a"), guard, Use.ACTION),
    Verb(("provocar", "lure"), lure, Use.ACTION),
    Verb(("mover", "move", "moverse"), move, Use.ACTION),
    Verb(("defensa", "defense", "defence"), choose_defense, Use.INSTANT),
)
