"""A campaign's journal in SQLite."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from datetime import datetime

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Mapped, Session

from pbp_assistant.dice.receipts import Roll
from pbp_assistant.game.events import Document, Event, fold
from pbp_assistant.game.journal import Kind, PastStep, Step
from pbp_assistant.store.tables import (
    CampaignRow,
    CauseRow,
    EventRow,
    RevealRow,
    RollRow,
    StepRow,
    UndoRow,
    VerdictRow,
)


class SqlJournal:
    """`announce` gets each step and its id in the same transaction, and gives back its text for the log."""

    def __init__(
        self, session: Session, campaign: CampaignRow, now: datetime, announce: Callable[[Step, int], str]
    ) -> None:
        self._session = session
        self._campaign = campaign
        self._now = now
        self._announce = announce

    @property
    def document(self) -> Document:
        return self._campaign.state

    def append(self, step: Step) -> None:
        session, place = self._session, {"campaign": self._campaign.id, "thread": step.thread}
        self._campaign.state = fold(step.events, self._campaign.state)
        step_id = (session.scalar(select(func.max(StepRow.id))) or 0) + 1
        text = self._announce(step, step_id)
        said = {name: getattr(step, name) for name in ("kind", "role", "title", "post", "url", "round", "characters")}
        row = StepRow(**place, **said, id=step_id, at=self._now, text=text)
        session.add(row)
        session.flush()
        self._campaign.last_step = row.id
        session.add_all(EventRow(step=row.id, change=asdict(event)) for event in step.events)
        session.add_all(CauseRow(campaign=self._campaign.id, cause=cause, step=row.id) for cause in step.causes)
        session.add_all(RollRow(**place, **asdict(roll), step=row.id) for roll in step.rolls)
        session.add_all(UndoRow(undone=undone, step=row.id) for undone in step.undoes)
        for roll in step.revealed:
            revealed = session.scalars(select(RollRow.id).filter_by(**place, number=roll.number)).one()
            session.add(RevealRow(roll=revealed, step=row.id))
        for verdict in step.verdicts:
            stored = verdict.model_dump(mode="json", exclude_none=True)
            numbers = verdict.rolls or [0]  # automatic successes are judged without dice
            session.add_all(VerdictRow(**place, number=number, step=row.id, verdict=stored) for number in numbers)

    def is_spent(self, cause: str) -> bool:
        return self._session.get(CauseRow, (self._campaign.id, cause)) is not None

    def verdict(self, thread: str, number: int) -> Document | None:
        versions = select(VerdictRow.verdict).filter_by(campaign=self._campaign.id, thread=thread, number=number)
        latest = versions.where(stands(VerdictRow.step)).order_by(VerdictRow.id.desc()).limit(1)
        return self._session.scalars(latest).first()

    def hidden_rolls(self, thread: str) -> Sequence[Roll]:
        hidden = select(RollRow).filter_by(campaign=self._campaign.id, thread=thread, hidden=True)
        revealed = select(RevealRow).where(RevealRow.roll == RollRow.id).exists()
        return [roll_of(row) for row in self._session.scalars(hidden.where(~revealed).order_by(RollRow.id))]

    def last_orders(self, thread: str, count: int) -> Sequence[PastStep]:
        standing = select(StepRow).filter_by(campaign=self._campaign.id, thread=thread).where(stands(StepRow.id))
        standing = standing.order_by(StepRow.id.desc())
        orders = self._session.scalars(standing.where(StepRow.kind == Kind.ORDER).limit(count)).all()
        if not orders:
            return []
        steps = self._session.scalars(standing.where(StepRow.id >= orders[-1].id, StepRow.kind != Kind.NOTE))
        return [self._past(row) for row in steps.all()]

    def _past(self, row: StepRow) -> PastStep:
        rolls = list(self._session.scalars(select(RollRow.number).filter_by(step=row.id)))
        return PastStep(row.id, Kind(row.kind), row.title, row.characters, rolls, events_of(self._session, row.id))


def stands(step: Mapped[int]) -> ColumnElement[bool]:
    return ~select(UndoRow).where(UndoRow.undone == step).exists()


def roll_of(row: RollRow) -> Roll:
    return Roll(row.number, row.by, row.sides, tuple(row.faces), row.cause, row.index, row.proof, row.hidden)


def events_of(session: Session, step: int) -> list[Event]:
    return list(map(_event, session.scalars(select(EventRow.change).filter_by(step=step).order_by(EventRow.id))))


def all_events(session: Session, campaign: str) -> Iterator[Event]:
    changes = select(EventRow.change).join(StepRow).where(StepRow.campaign == campaign).order_by(EventRow.id)
    return map(_event, session.scalars(changes))


def _event(change: Document) -> Event:
    return Event(tuple(change["path"]), change["before"], change["after"])
