"""The state of a scene, as values for the summary and reminder templates."""

from typing import Any

from pbp_assistant.game import queue
from pbp_assistant.game.phrases import Phrase, Text
from pbp_assistant.game.state import BACKSTAGE, Character
from pbp_assistant.game.table import AnyTable

BAR_LENGTH = 10


def round_title(table: AnyTable, number: int) -> Phrase:
    return Phrase(f"{table.system.name}.round", number=number)


def standings(table: AnyTable, characters: list[Character], *, for_gm: bool = False) -> list[dict[str, Any]]:
    return [_standing(table, c, for_gm or table.step.thread == BACKSTAGE) for c in characters]


def _standing(table: AnyTable, character: Character, for_gm: bool) -> dict[str, Any]:
    seen = character.model_copy(update={"unseen_spend": 0}) if for_gm else character
    standing = table.system.standing(seen, table.rules)
    notes: list[Text] = list(standing.notes)
    bar = ""
    if table.is_veiled(character) and not for_gm:
        notes = [] if character.out else [Phrase("health.word", word=_word(standing.left, standing.full))]
    elif standing.full:
        bar = f"{_bar(standing.left, standing.full)} {max(standing.left, 0)}/{standing.full}"
    if character.out:
        notes.insert(0, Phrase("health.out"))
    if table.is_absent(character):
        notes.append(Phrase("seat.is_absent"))
    return {"name": character.name, "bar": bar, "notes": notes}


def _bar(left: int, full: int) -> str:
    length = min(full, BAR_LENGTH)
    # Neither full nor empty unless it really is.
    filled = length if left >= full else 0 if left <= 0 else min(max(round(left * length / full), 1), length - 1)
    return "▰" * filled + "▱" * (length - filled)


def _word(left: int, full: int | None) -> str:
    return "standing" if not full else "unhurt" if left >= full else "hurt" if left * 2 >= full else "badly_hurt"


def order_of_play(table: AnyTable) -> Phrase:
    def place(character: Character) -> dict[str, Any]:
        initiative = None if table.is_veiled(character) else table.system.initiative(table, character)
        return {"name": character.name, "initiative": initiative}

    return Phrase("round.order", groups=[[place(c) for c in group] for group in queue.groups(table)])


def waiting(table: AnyTable) -> list[dict[str, str]]:
    return [{"name": c.name, "player": table.seat(c).player or table.house.gm} for c in queue.owing(table)]


def summary(table: AnyTable, title: Text = "", characters: list[Character] | None = None) -> Phrase:
    fighters = standings(table, characters or [])
    return Phrase(
        "summary", title=title, fighters=fighters, received=[], waiting=[], deadline=None, overdue=False, paused=False
    )


def footer(table: AnyTable, *, with_standings: bool) -> Phrase | None:
    """What closes every post of a fight. It is made as the post is sent, so it is never out of date."""
    scene = table.scene
    if not scene.fight and not scene.asked:
        return None
    phrase = summary(table, "", table.fighters if with_standings else [])
    phrase.values |= {
        "received": [c.name for c in table.fighters if c.name in scene.orders and not c.out],
        "waiting": waiting(table),
        "deadline": scene.deadline.due if scene.deadline and not scene.paused_at else None,
        "overdue": bool(scene.deadline and scene.deadline.expired),
        "paused": scene.paused_at is not None,
    }
    return phrase


def reminder(table: AnyTable) -> Phrase | None:
    """None once there is nothing left to remind of."""
    scene = table.scene
    if not scene.deadline or scene.deadline.due <= table.now or scene.paused_at or not (owed := waiting(table)):
        return None
    title = round_title(table, scene.fight.round) if scene.fight else ""
    return Phrase("reminder", title=title, waiting=owed, deadline=scene.deadline.due)
