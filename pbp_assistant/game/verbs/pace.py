"""The GM's hand on the clock: story turns, deadlines, pauses."""

from datetime import timedelta
from typing import Any

from pbp_assistant.game import deadlines
from pbp_assistant.game.grammar import match
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.system import Call, Use, Verb
from pbp_assistant.game.table import AnyTable
from pbp_assistant.game.verbs.fight import named_characters
from pbp_assistant.schema import parse_duration

LONGEST_EXTENSION = timedelta(days=365)


def ask_turn(table: AnyTable, call: Call[Any]) -> None:
    if table.scene.fight:
        raise Refusal("story.in_fight")
    found = match(r"(?:de |para |of |for )?(.*)", call.whole_text())
    assert found
    if match(r"|todos|all|everyone", found[1]):
        asked = sorted(name for name, seat in table.state.seats.items() if seat.player and not seat.retired)
    else:
        asked = [character.name for character in named_characters(table, found[1])]
    table.scene.asked = list(dict.fromkeys(asked))
    deadlines.restart(table)
    table.say("story.asked", names=table.scene.asked)


def move_deadline(table: AnyTable, call: Call[Any]) -> None:
    """`+24h` and `-24h` move it; `24h` counts from now."""
    scene, found = table.scene, match(r"([-+]?) ?(.*)", call.argument)
    assert found
    if not scene.deadline:
        raise Refusal("deadline.none")
    try:
        length = parse_duration(found[2])
    except ValueError:
        raise Refusal("deadline.length") from None
    now = scene.paused_at or table.now
    start = max(scene.deadline.due, now) if found[1] else now
    due = start + length if found[1] in ("", "+") else start - length
    if due <= now or length > LONGEST_EXTENSION:
        raise Refusal("deadline.length")
    if scene.deadline.remind_at or scene.deadline.expired:
        scene.deadline.remind_at = now + (due - now) / 2
    scene.deadline.due, scene.deadline.expired = due, False
    table.say("deadline.moved", due=due)


def pause(table: AnyTable, call: Call[Any]) -> None:
    table.scene.paused_at = table.scene.paused_at or table.now
    table.say("pause.paused")


def resume(table: AnyTable, call: Call[Any]) -> None:
    if since := table.scene.paused_at:
        table.scene.paused_at = None
        deadlines.postpone(table, table.now - since, remind_now=False)
    table.say("pause.resumed")


VERBS = (
    Verb(("turno", "turn"), ask_turn, Use.GM, prose=r"\w+ (?!.*(?:todos|all|everyone)$).+", undoable=False),
    Verb(("plazo", "deadline"), move_deadline, Use.GM, undoable=False),
    Verb(("pausa", "pause"), pause, Use.GM, bare=True, undoable=False),
    Verb(("seguir", "resume", "continuar", "continue"), resume, Use.GM, bare=True, undoable=False),
)
