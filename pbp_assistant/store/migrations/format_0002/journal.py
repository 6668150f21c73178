"""One campaign's journal, replayed step by step and written again, so that every step can still be undone."""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection

from pbp_assistant.game.events import Document, Event, difference, fold
from pbp_assistant.store.migrations.format_0002 import pp, spu, state

_CHARACTERS = {"pp": pp.character, "spu": spu.character}
_RESOLUTIONS = {"pp": pp.resolutions, "spu": spu.resolutions}
# A verdict had a row for each of its rolls.
_VERDICTS = """SELECT step, verdict FROM verdicts
    WHERE campaign = ? AND number = coalesce(json_extract(verdict, '$.rolls[0]'), 0) ORDER BY id"""


def convert(db: Connection, campaign: str, system: str) -> None:
    old: Document = {}
    new: Document = {}
    latest: dict[str, dict[int, Document]] = defaultdict(dict)
    verdicts: dict[int, list[str]] = defaultdict(list)
    for step, verdict in db.exec_driver_sql(_VERDICTS, (campaign,)):
        verdicts[step].append(verdict)
    for step, thread in db.exec_driver_sql(
        "SELECT id, thread FROM steps WHERE campaign = ? ORDER BY id", (campaign,)
    ).all():
        changes = db.exec_driver_sql("SELECT change FROM events WHERE step = ? ORDER BY id", (step,)).scalars()
        events = [Event(tuple(each["path"]), each["before"], each["after"]) for each in map(json.loads, changes)]
        earlier, old = old, fold(events, old)
        earlier, new = new, _converted(system, old, earlier, new)
        db.exec_driver_sql("DELETE FROM events WHERE step = ?", (step,))
        for event in difference(earlier, new):
            db.exec_driver_sql("INSERT INTO events (step, change) VALUES (?, ?)", (step, _json(asdict(event))))
        for resolution in _resolutions(system, verdicts.pop(step, []), old, latest[thread]):
            db.exec_driver_sql(
                "INSERT INTO resolutions (campaign, thread, number, step, resolution) VALUES (?, ?, ?, ?, ?)",
                [(campaign, thread, number, step, _json(resolution)) for number in resolution["rolls"] or [0]],
            )
    db.exec_driver_sql("UPDATE campaigns SET state = ?, state_step = last_step WHERE id = ?", (_json(new), campaign))
    names = _json(list(new.get("characters", {})))
    db.exec_driver_sql(
        'UPDATE rolls SET character = "by" WHERE campaign = ? AND "by" IN (SELECT value FROM json_each(?))',
        (campaign, names),
    )


def _converted(system: str, old: Document, old_before: Document, new_before: Document) -> Document:
    """Only what the step touched is converted again."""
    converters: dict[str, Callable[[str, Document], Document]] = {
        "characters": lambda name, each: _CHARACTERS[system](name, each, old),
        "seats": state.seat,
        "scenes": lambda _, each: state.scene(each),
    }
    new: Document = old | {"shortfalls": []}
    for section in converters.keys() & old.keys():
        unchanged = {key for key, each in old_before.get(section, {}).items() if old[section].get(key) is each}
        new[section] = {
            key: new_before[section][key] if key in unchanged else converters[section](key, each)
            for key, each in old[section].items()
        }
    return new


def _resolutions(system: str, rows: list[str], old: Document, latest: dict[int, Document]) -> list[Document]:
    verdicts = list(map(json.loads, rows))
    for verdict in verdicts:
        for first in verdict["rolls"][:1]:
            latest[first] = verdict | {"plan": latest.get(first, {}).get("plan")}
    return [
        resolution
        for verdict in verdicts
        for resolution in (
            [state.plain_roll(verdict)] if "plain" in verdict else _RESOLUTIONS[system](verdict, old, latest)
        )
    ]


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
