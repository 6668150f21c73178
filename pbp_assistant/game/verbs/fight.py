"""Starting and ending a fight, coming and going, and waiting for another's turn."""

from typing import Any

from pbp_assistant.game import deadlines, queue, turns, views
from pbp_assistant.game.grammar import match
from pbp_assistant.game.names import AND, find_character, find_fighter, split_names
from pbp_assistant.game.phrases import Line, Refusal
from pbp_assistant.game.state import Character, Fight, Fighter
from pbp_assistant.game.system import Call, Use, Verb
from pbp_assistant.game.table import AnyTable

MAX_FIGHTERS = 40
_AGAINST = r"contra|vs\.?|versus|against"


def named_characters(table: AnyTable, typed: str) -> list[Character]:
    names = [name for part in typed.split(",") if part.strip() for name in split_names(table, part.strip(), AND)]
    return [find_character(table, name) for name in names or [""]]


def start(table: AnyTable, call: Call[Any]) -> None:
    if table.scene.fight:
        raise Refusal("fight.running")
    typed = split_names(table, call.whole_text(), _AGAINST)
    if len(typed) < 2:
        raise Refusal("fight.sides")
    sides = [named_characters(table, side) for side in typed]
    turns.clear_waiting(table)
    table.scene.fight, table.scene.last_fighter = Fight(cause=call.cause), 0
    table.say("fight.starts", sides=[[character.name for character in side] for side in sides])
    for side, characters in enumerate(sides):
        for character in characters:
            if character.out and not table.fight_of(character):
                table.system.wake(table, character)
            _add(table, character, side)


def _add(table: AnyTable, character: Character, side: int) -> None:
    fight, scene = table.fight, table.scene
    if other := table.fight_of(character):
        raise Refusal("fight.already_in" if other is fight else "fight.elsewhere", name=character.name)
    if character.out:
        raise Refusal("fight.fallen", name=character.name)
    if len(fight.fighters) >= MAX_FIGHTERS:
        raise Refusal("fight.crowded", limit=MAX_FIGHTERS)
    scene.last_fighter = max([scene.last_fighter, *(fighter.number for fighter in fight.fighters.values())]) + 1
    fight.fighters[character.name] = Fighter(number=scene.last_fighter, side=side)
    table.system.join(table, character)


def end(table: AnyTable, call: Call[Any]) -> None:
    if table.scene.fight:
        turns.end_fight(table, [])
    else:
        turns.clear_waiting(table)
        table.say("fight.already_over")
    for character in table.characters.values():
        character.open_rolls = [roll for roll in character.open_rolls if roll.thread != table.step.thread]


def enter(table: AnyTable, call: Call[Any]) -> None:
    fighters = table.fight.fighters
    found = match(rf"(.*?)(?:,? (?:con|with|junto a) (.+)|,? (?:{_AGAINST}) (.+))?", call.whole_text())
    assert found
    for character in named_characters(table, found[1]):
        sides = {fighter.side for fighter in fighters.values()}
        if found[2]:
            sides = {fighters[find_fighter(table, found[2]).name].side}
        elif found[3]:
            sides -= {fighters[find_fighter(table, found[3]).name].side}
        else:
            played = {fighters[c.name].side for c in table.fighters if c.sheet.player}
            sides = played if character.sheet.player else sides - played
        if len(sides) != 1:
            raise Refusal("fight.which_side", name=character.name, other=table.fighters[0].name)
        table.say("fight.enters", name=character.name)
        _add(table, character, sides.pop())
        if table.seat(character).player or not table.scene.deadline or table.scene.deadline.expired:
            deadlines.renew(table)
    table.step.lines.append(Line(views.order_of_play(table)))


def leave(table: AnyTable, call: Call[Any]) -> None:
    names = [name for part in call.whole_text().split(",") for name in split_names(table, part.strip(), AND)]
    for name in names:
        character = find_fighter(table, name)
        table.say("fight.leaves", name=character.name)
        table.system.leave(table, character)
        del table.fight.fighters[character.name]
        table.scene.orders.pop(character.name, None)


def wait_for(table: AnyTable, call: Call[Any]) -> None:
    fighters, actor = table.fight.fighters, call.actor
    found = match(r"(?:tras|despues de|detras de|after|for|a)?(?: |^)(.*)", call.argument)
    other = find_fighter(table, found[1] if found else call.argument)
    if actor.name not in fighters:
        raise Refusal("fight.not_in", name=actor.name)
    for character in (actor, other):
        if fighters[character.name].acted or character.out:
            raise Refusal("wait.acted", name=character.name)
    if fighters[actor.name].after:
        raise Refusal("wait.once", name=actor.name)
    places = {c.name: place for place, group in enumerate(queue.groups(table)) for c in group}
    awaited: str | None = other.name
    while awaited in fighters and awaited != actor.name:
        awaited = fighters[awaited].after
    if awaited == actor.name or places[other.name] < places[actor.name]:
        raise Refusal("wait.earlier", name=actor.name, other=other.name)
    fighters[actor.name].after = other.name
    table.say("wait.waits", name=actor.name, other=other.name)


VERBS = (
    Verb(("combate", "combat", "fight"), start, Use.GM),
    Verb(("fin", "end", "fin del combate", "fin de combate", "end combat", "end fight"), end, Use.GM, bare=True),
    Verb(("entra", "enter", "entran", "join"), enter, Use.GM, prose=r"\w+ .+"),
    Verb(("sale", "leave", "salen", "exit"), leave, Use.GM, prose=r"\w+ .+"),
    Verb(("esperar", "wait", "guardar acción", "hold action"), wait_for, Use.INSTANT),
)
