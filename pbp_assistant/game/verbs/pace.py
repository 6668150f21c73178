"""The GM's tags for the clock: story turns, deadlines, pauses."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from pbp_assistant.game import deadlines
from pbp_assistant.game.game import GameTable
from pbp_assistant.game.grammar import match
from pbp_assistant.game.kit.standard_verbs import read_names
from pbp_assistant.game.orders import Call, Use, Verb, Wording, read_nothing
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.state import Character, CharacterId
from pbp_assistant.schema import parse_duration

LONGEST_EXTENSION = timedelta(days=365)


def ask_turn(table: GameTable, call: Call[Character], named: list[CharacterId]) -> None:
    if table.scene.fight:
        raise Refusal("story.in_fight")
    table.scene.asked = named or [character.id for character in table.party()]
    table.scene.moved_on_at = table.journal.last_step
    deadlines.restart(table)
    table.say("story.asked", names=table.scene.asked)


@dataclass(frozen=True)
class NewDeadline:
    due: datetime
    sign: str
    length: timedelta


def read_due(table: GameTable, wording: Wording[Character]) -> NewDeadline:
    """`+24h` and `-24h` move the deadline; `24h` counts from now."""
    scene, found = table.scene, match(r"([-+]?) ?(.*)", wording.argument)
    if not scene.deadline or not found:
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
    return NewDeadline(due, found[1], length)


def move_deadline(table: GameTable, call: Call[Character], new: NewDeadline) -> None:
    if not table.scene.deadline:
        raise Refusal("deadline.none")
    deadlines.move(table, table.scene.deadline, new.due)
    # The date is left to the foot of the reply, which is written as it is posted.
    table.say("deadline.moved", sign=new.sign, length=_in_words(new.length))


def _in_words(length: timedelta) -> Phrase:
    minutes = max(round(length.total_seconds() / 60), 1)
    days = minutes // 1440 if minutes > 2880 and not minutes % 1440 else 0
    return Phrase("deadline.span", days=days, hours=minutes // 60, minutes=minutes % 60)


def pause(table: GameTable, call: Call[Character], order: None) -> None:
    table.scene.paused_at = table.scene.paused_at or table.now
    table.say("pause.paused")


def resume(table: GameTable, call: Call[Character], order: None) -> None:
    if since := table.scene.paused_at:
        table.scene.paused_at = None
        deadlines.postpone(table, table.now - since, remind_now=False)
    table.say("pause.resumed")


_NOT_EVERYONE = r"\w+ (?!.*(?:todos|all|everyone)$).+"
# The whole table must know what time it has, so none of these can be hidden.
_IN_THE_OPEN: dict[str, Any] = {"undoable": False, "can_be_hidden": False}
VERBS = (
    Verb("ask_turn", "turno|turn", Use.GM, read_names, ask_turn, prose=_NOT_EVERYONE, **_IN_THE_OPEN),
    Verb("deadline", "plazo|deadline", Use.GM, read_due, move_deadline, **_IN_THE_OPEN),
    Verb("pause", "pausa|pause", Use.GM, read_nothing, pause, bare=True, **_IN_THE_OPEN),
    Verb("resume", "seguir|resume|continuar|continue", Use.GM, read_nothing, resume, bare=True, **_IN_THE_OPEN),
)
