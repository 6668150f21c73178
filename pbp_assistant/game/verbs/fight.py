"""Starting and ending a fight, coming and going, and waiting for another's turn."""

from dataclasses import dataclass

from pbp_assistant.game import deadlines, queue, sheets, turns
from pbp_assistant.game.game import GameTable
from pbp_assistant.game.grammar import match
from pbp_assistant.game.kit import conditions
from pbp_assistant.game.names import fighter_names, find_character, find_fighter, listed_names, split_names, without
from pbp_assistant.game.orders import Call, Use, Verb, Wording, read_nothing
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import Character, CharacterId, Fight, Fighter
from pbp_assistant.game.verbs import casting
from pbp_assistant.words import candidates

MAX_FIGHTERS = 40
_AGAINST = r"contra|vs\.?|versus|against"

Named = list[tuple[CharacterId, int]]
"""Characters, each with how many copies of it are wanted in its place, if any."""


def _read_named(table: GameTable, typed: str) -> Named:
    named = []
    for name in listed_names(table, typed, among=lambda each: not each.out and not table.fight_of(each.id)):
        name, copies = (name, 0) if candidates(name, table.present()) else _counted(name)
        # "3 Garras" are copies of Garra.
        singulars = (name[:-size] for size in (1, 2) if copies and name.endswith("es"[-size:]))
        name = next((each for each in (name, *singulars) if candidates(each, table.present())), name)
        named.append((_template_or(table, name) if copies else find_character(table, name).id, copies))
    return named


def _counted(typed: str) -> tuple[str, int]:
    """`Garra x3` or `3 Garra`."""
    found = match(r"(.+?) ?\(?[x×] ?([1-9]\d{0,3})\)?|([1-9]\d{0,3})(?: ?[x×])? (.+)", typed)
    return (found[1] or found[4], int(found[2] or found[3])) if found else (typed, 0)


def _template_or(table: GameTable, typed: str) -> CharacterId:
    """The start of a template's name is not made ambiguous by its own copies."""
    ids = table.present()
    meant = {table.characters.seat(ids[name]).template or ids[name] for name in candidates(typed, ids)}
    return meant.pop() if len(meant) == 1 else find_character(table, typed).id


def _characters(table: GameTable, named: Named) -> list[Character]:
    if sum(copies or 1 for _, copies in named) > MAX_FIGHTERS:
        raise Refusal("fight.crowded", limit=MAX_FIGHTERS)
    found = [(table.characters[who], copies) for who, copies in named]
    return [sheets.copy_of(table, c) if copies else c for c, copies in found for _ in range(copies or 1)]


def read_sides(table: GameTable, wording: Wording[Character]) -> list[Named]:
    if table.scene.fight:
        raise Refusal("fight.running")
    if len(typed := split_names(table, wording.whole_text(), _AGAINST)) < 2:
        raise Refusal("fight.sides")
    return [_read_named(table, side) for side in typed]


def start(table: GameTable, call: Call[Character], named: list[Named]) -> None:
    sides = [_characters(table, side) for side in named]
    turns.clear_waiting(table)
    table.scene.fight, table.scene.last_fighter = Fight(cause=table.cause), 0
    table.say("fight.starts", sides=[[character.id for character in side] for side in sides])
    for side, characters in enumerate(sides):
        for character in characters:
            _add(table, character, side)


def _add(table: GameTable, character: Character, side: int) -> None:
    fight, scene = table.fight, table.scene
    if other := table.fight_of(character.id):
        raise Refusal("fight.already_in" if other is fight else "fight.elsewhere", name=character.name)
    if len(fight.fighters) >= MAX_FIGHTERS:
        raise Refusal("fight.crowded", limit=MAX_FIGHTERS)
    if fight.round and character.out:
        raise Refusal("fight.fallen", name=character.id)
    scene.last_fighter = max([scene.last_fighter, *(fighter.number for fighter in fight.fighters.values())]) + 1
    fight.fighters[character.id] = Fighter(number=scene.last_fighter, side=side)
    table.seat(character).met = True
    conditions.count_from(character, fight.round)
    table.system.join(table, character)
    if character.out:  # joining a fight that is only starting may have woken it
        raise Refusal("fight.fallen", name=character.id)


def end(table: GameTable, call: Call[Character], order: None) -> None:
    if table.scene.fight:
        turns.end_fight(table, [])
    else:
        turns.clear_waiting(table)
        table.say("fight.already_over")
    for character in table.characters.having("open_rolls"):
        character.open_rolls = [roll for roll in character.open_rolls if roll.thread != table.step.thread]


@dataclass(frozen=True)
class Entrance:
    named: Named
    beside: CharacterId | None
    against: CharacterId | None
    new: tuple[casting.Creation, int] | None = None
    """A character to make first, and how many copies of it enter in its place, if any."""


def _apart_from_figures(table: GameTable, text: str) -> tuple[str, str]:
    """Neither `en combate: Garra x3` nor `Ogro: ruge de rabia` makes a character."""
    typed, _, figures = text.partition(":")
    is_new = typed[:1].isupper() and not candidates(_counted(typed)[0], table.present())
    is_made = (is_new or match(r".*\d.*", figures)) and not match(r"(?:en|al?|por|de|in|into|the fight)\b.*", typed)
    return (typed, figures) if is_made else (text, "")


def read_entrance(table: GameTable, wording: Wording[Character]) -> Entrance:
    side = rf"(.*?)(?:,? (?:con|with|junto a) ([^,]+)|,? (?:{_AGAINST}) ([^,]+))?"
    typed, figures = _apart_from_figures(table, wording.whole_text())
    found, last = match(side, typed.strip()), match(side, figures.strip())
    assert found
    assert last
    # The side may follow the figures too, where "con" may as well be part of one.
    if not any(found[2:]) and candidates(last[2] or last[3], fighter_names(table)):
        found, figures = (*found[:2], *last[2:]), last[1]
    beside, against = (find_fighter(table, name).id if name else None for name in found[2:])
    if not figures.strip():
        return Entrance(_read_named(table, found[1]), beside, against)
    name, copies = _counted(found[1])
    return Entrance([], beside, against, (casting.creation_of(name, figures), copies))


def enter(table: GameTable, call: Call[Character], entrance: Entrance) -> None:
    fighters = table.fight.fighters
    made = casting.make(table, call, entrance.new[0]) if entrance.new else None
    for character in _characters(table, [(made.id, entrance.new[1])] if made and entrance.new else entrance.named):
        sides = {fighter.side for fighter in fighters.values()}
        if entrance.beside:
            sides = {fighters[entrance.beside].side}
        elif entrance.against:
            sides -= {fighters[entrance.against].side}
        else:
            played = {fighters[c.id].side for c in table.fighters if _is_of_the_party(table, c)}
            sides = played if _is_of_the_party(table, character) else sides - played
        if len(sides) != 1:
            raise Refusal("fight.which_side", name=character.name, other=table.fighters[0].name)
        table.say("fight.enters", name=character.id)
        _add(table, character, sides.pop())
        if table.seat(character).player or not table.scene.deadline or table.scene.deadline.expired:
            deadlines.renew(table)
    if made:
        casting.show_sheet(table, call, made)


def _is_of_the_party(table: GameTable, character: Character) -> bool:
    """A player's character stays one while the GM plays it."""
    seat = table.seat(character)
    return bool(seat.player or (character.sheet.player and not seat.template))


def read_fighters(table: GameTable, wording: Wording[Character]) -> list[CharacterId]:
    names = listed_names(table, wording.whole_text(), among=lambda each: table.is_fighting(each.id))
    return list(dict.fromkeys(find_fighter(table, name).id for name in names))


def leave(table: GameTable, call: Call[Character], leaving: list[CharacterId]) -> None:
    for who in leaving:
        casting.take_out(table, who)


def read_awaited(table: GameTable, wording: Wording[Character]) -> CharacterId:
    return find_fighter(table, without("tras|despues de|detras de|after|for|a", wording.argument)).id


def wait_for(table: GameTable, call: Call[Character], other: CharacterId) -> None:
    fighters, actor = table.fight.fighters, call.actor.id
    if actor not in fighters:
        raise Refusal("fight.not_in", name=actor)
    for who in (actor, other):
        if fighters[who].acted or table.characters[who].out:
            raise Refusal("wait.acted", name=who)
    if fighters[actor].after:
        raise Refusal("wait.once", name=actor)
    places = {c.id: place for place, group in enumerate(queue.groups(table)) for c in group}
    awaited: CharacterId | None = other
    while awaited in fighters and awaited != actor:
        awaited = fighters[awaited].after
    if awaited == actor or places[other] < places[actor]:
        raise Refusal("wait.earlier", name=actor, other=other)
    fighters[actor].after = other
    table.say("wait.waits", name=actor, other=other)


VERBS = (
    Verb("start_fight", "combate|combat|fight", Use.GM, read_sides, start),
    Verb(
        "end_fight", "fin|end|fin del combate|fin de combate|end combat|end fight", Use.GM, read_nothing, end, bare=True
    ),
    Verb("enter", "entra|enter|entran|join", Use.GM, read_entrance, enter, prose=r"\w+ .+", can_be_hidden=False),
    Verb("leave", "sale|leave|salen|exit", Use.GM, read_fighters, leave, prose=r"\w+ .+"),
    Verb("wait", "esperar|wait|guardar acción|hold action", Use.INSTANT, read_awaited, wait_for),
)
