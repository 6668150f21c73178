"""Who plays a character, and what it does when they do not: standing orders, absences, replacements."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from pbp_assistant.game import deadlines, queue
from pbp_assistant.game.grammar import Options, match
from pbp_assistant.game.names import find_character
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.state import Character, Fight, Fighter
from pbp_assistant.game.system import Call, Use, Verb
from pbp_assistant.game.table import AnyTable
from pbp_assistant.words import fold


def always(table: AnyTable, call: Call[Any]) -> None:
    order = table.seat(call.actor).always = _standing_order(table, call)
    _confirm(table, call.actor, "standing.always", order)
    if call.actor.name in table.scene.asked_again:
        table.scene.asked_again = [name for name in table.scene.asked_again if name != call.actor.name]


def if_absent(table: AnyTable, call: Call[Any]) -> None:
    order = table.seat(call.actor).if_absent = _standing_order(table, call)
    _confirm(table, call.actor, "standing.if_absent", order)
    scene = table.scene
    if order and scene.fight and scene.deadline and scene.deadline.expired and call.actor in queue.owing(table):
        scene.orders[call.actor.name] = queue.standing_order(order)


def _confirm(table: AnyTable, character: Character, key: str, order: str | None) -> None:
    if order:
        table.say(key, name=character.name, tag=f"[{order}]")
    else:
        table.say("standing.dropped", name=character.name)
        _wait_for(table, character)


def _standing_order(table: AnyTable, call: Call[Any]) -> str | None:
    text, call.options = call.tag.text.strip(", "), Options([])  # the options are the order's own
    if match(r"nada|no|nothing|none|off", text):
        return None
    tag = table.house.vocabulary.parse(text) if text else None
    if tag and table.house.vocabulary.verb_of(tag).use is Use.INSTANT:
        raise Refusal("standing.instant", tag=str(tag))
    if not tag or table.house.vocabulary.verb_of(tag).use is not Use.ACTION:
        raise Refusal("standing.not_an_action", verb=call.tag.verb)
    if refusal := queue.fault_in(_mock_fight(table, call.actor, text), call.actor.name, queue.standing_order(text)):
        raise refusal
    return tag.inside


def _mock_fight(table: AnyTable, actor: Character, text: str) -> AnyTable:
    """Everyone whom the order could mean, unhurt and in one fight, since it is meant for fights to come too."""
    mock = table.trial()
    real = table.fight_of(actor)
    sides = {name: fighter.side for name, fighter in real.fighters.items()} if real else {}
    ours = sides.get(actor.name, 0)
    fight = mock.scene.fight = Fight(cause="s0", round=1)
    for number, (name, character) in enumerate(list(mock.characters.items())):
        unmet = table.is_veiled(character) and name not in (actor.name, *sides) and fold(name) not in fold(text)
        if not unmet and not table.seat(character).retired:
            mock.characters[name] = mock.system.new_character(character.sheet, mock.rules)
            allied = bool(character.sheet.player) == bool(actor.sheet.player)
            fight.fighters[name] = Fighter(number=number, side=sides.get(name, ours if allied else ours + 1))
    mock.system.open_round(mock)
    return mock


def go_away(table: AnyTable, call: Call[Any]) -> None:
    found = match(r"(?:hasta|until|till)?(?: el)? ?(.*)", call.argument)
    assert found
    zone = table.house.pace.zone
    last_day = _date(found[1], table.now.astimezone(zone).date()) if found[1] else None
    back = datetime.combine(last_day + timedelta(days=1), time(), zone).astimezone(UTC) if last_day else None
    characters = _characters_meant(table, call)
    for seat in map(table.seat, characters):
        seat.absent, seat.absent_until = True, back
    table.say("absence.noted", names=[character.name for character in characters], until=last_day)


def _date(typed: str, today: date) -> date:
    """Day first. With no year, the next such day."""
    if found := match(r"(\d{4})-(\d\d?)-(\d\d?)", typed):
        year, month, day = found[1:]
    elif found := match(r"(\d\d?)[-/.](\d\d?)(?:[-/.](\d\d|\d{4}))?", typed):
        day, month, year = found[1:]
    else:
        raise Refusal("absence.date")
    try:
        this_year = (int(month), int(day)) >= (today.month, today.day)
        meant = date(2000 + int(year) % 1000 if year else today.year + (not this_year), int(month), int(day))
    except ValueError:
        raise Refusal("absence.date") from None
    # With no year, a day just past is a slip and not next year's.
    if meant < today or (not year and meant - today > timedelta(days=300)):
        raise Refusal("absence.date")
    return meant


def come_back(table: AnyTable, call: Call[Any]) -> None:
    characters = _characters_meant(table, call)
    for character in characters:
        table.seat(character).absent, table.seat(character).absent_until = False, None
        _wait_for(table, character)
    table.say("absence.over", names=[character.name for character in characters])


def _characters_meant(table: AnyTable, call: Call[Any]) -> list[Character]:
    own = [table.characters[name] for name in table.played_by(call.account)]
    return own if own and not call.character else [call.actor]


def _wait_for(table: AnyTable, character: Character) -> None:
    """Nobody is late for a deadline that passed while they were not awaited."""
    if table.scene.deadline and table.scene.deadline.expired and character in queue.owing(table):
        deadlines.restart(table)


def make_npc(table: AnyTable, call: Call[Any]) -> None:
    found = match(r"(?:a )?(.*)", call.argument)
    assert found
    _hand_over(table, find_character(table, found[1]), None)


def give_to_player(table: AnyTable, call: Call[Any]) -> None:
    found = match(r"(?:de |of )?([^:]+): ?(.+)", call.whole_text())
    if not found:
        raise Refusal("seat.which_player")
    _hand_over(table, find_character(table, found[1]), found[2])


def _hand_over(table: AnyTable, character: Character, player: str | None) -> None:
    seat = table.seat(character)
    seat.player, seat.absent, seat.absent_until, seat.missed_turns = player, False, None, 0
    seat.always = seat.if_absent = None
    _wait_for(table, character)
    table.say("seat.handed_over", name=character.name, player=player or Phrase("seat.the_gm"))


VERBS = (
    Verb(
        ("siempre", "always"),
        always,
        Use.INSTANT,
        prose=r"\w+ (?!(?:nada|no|nothing|none|off)$).+",
        undoable=False,
        answers_in_place=True,
    ),
    Verb(("si falto", "if absent", "if i miss"), if_absent, Use.INSTANT, undoable=False, answers_in_place=True),
    Verb(("ausente", "absent", "away"), go_away, Use.ANYONE, undoable=False),
    Verb(("vuelvo", "back"), come_back, Use.ANYONE, bare=True, undoable=False),
    Verb(("pnjotizar", "npc"), make_npc, Use.GM, undoable=False),
    Verb(("jugador", "player"), give_to_player, Use.GM, undoable=False),
)
