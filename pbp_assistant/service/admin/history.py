"""The journal, for people (`pbp log`) and for programs (`pbp export`)."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import select

from pbp_assistant.errors import InputError
from pbp_assistant.game.events import Event
from pbp_assistant.game.state import BACKSTAGE
from pbp_assistant.render.markup import to_text
from pbp_assistant.service.transaction import CampaignTransaction
from pbp_assistant.store.journal import events_of, roll_of
from pbp_assistant.store.tables import RollRow, StepRow, UndoRow
from pbp_assistant.words import candidates


@dataclass(frozen=True)
class Entry:
    heading: str
    text: str
    changes: list[str]


def entries(
    tx: CampaignTransaction, character: str | None, thread: str | None, round_number: int | None, last: int
) -> list[Entry]:
    steps = select(StepRow).filter_by(campaign=tx.campaign.id).order_by(StepRow.id.desc())
    if thread:
        watched = next((watched for watched in tx.campaign.threads if watched.id == thread), None)
        steps = steps.filter_by(thread=watched.scene if watched else thread)
    if round_number is not None:
        steps = steps.filter_by(round=round_number)
    name = _character(tx, character) if character else None
    found: list[Entry] = []
    for step in tx.session.scalars(steps):
        events = [event for event in events_of(tx.session, step.id) if _is_worth_showing(event)]
        rollers = tx.session.scalars(select(RollRow.by).filter_by(step=step.id))
        involved = {*step.characters, *rollers, *(event.path[1] for event in events)}
        if (step.text or events) and (name is None or name in involved):
            found.append(Entry(_heading(tx, step), step.text, [_change(event) for event in events]))
            if len(found) == last:
                break
    return found[::-1]


def _character(tx: CampaignTransaction, typed: str) -> str:
    names = list(tx.game.journal.document.get("characters", {}))
    found = candidates(typed, names)
    if len(found) != 1:
        raise InputError(f"--character {typed}: write one of {', '.join(found or names)}.")
    return found[0]


def _is_worth_showing(event: Event) -> bool:
    """A character's figures and words. Lists and records are the rules' own working."""
    is_simple = not any(isinstance(value, dict | list) for value in (event.before, event.after))
    return event.path[0] == "characters" and len(event.path) > 2 and is_simple


def _change(event: Event) -> str:
    before, after = ("–" if value is None else value for value in (event.before, event.after))
    return f"{event.path[1]} · {' '.join(event.path[2:]).replace('_', ' ')}: {before} → {after}"


def _heading(tx: CampaignTransaction, step: StepRow) -> str:
    parts = [
        f"{step.at.astimezone(tx.renderer.zone):%Y-%m-%d %H:%M}",
        "private" if step.thread == BACKSTAGE else f"thread {step.thread}",
        step.round and f"round {step.round}",
        tx.session.get(UndoRow, step.id) and "UNDONE",
        step.title,
    ]
    return " · ".join(str(part) for part in parts if part)


def exported(tx: CampaignTransaction) -> Iterator[dict[str, Any]]:
    session = tx.session
    for step in session.scalars(select(StepRow).filter_by(campaign=tx.campaign.id).order_by(StepRow.id)):
        rolls = session.scalars(select(RollRow).filter_by(step=step.id).order_by(RollRow.id))
        yield {
            "campaign": step.campaign,
            "step": step.id,
            "at": step.at.isoformat(),
            "thread": None if step.thread == BACKSTAGE else step.thread,
            "round": step.round,
            "tag": step.title,
            "url": step.url,
            "text": to_text(step.text),
            "undone": session.get(UndoRow, step.id) is not None,
            "rolls": [asdict(roll_of(roll)) for roll in rolls],
            "events": [asdict(event) for event in events_of(session, step.id)],
        }
