"""Queries on the mail that waits to be sent."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from pbp_assistant.store.database import Database
from pbp_assistant.store.tables import MailRow

# It runs at every beat, so it is built once.
_DUE = select(MailRow.id).where(MailRow.next_try <= bindparam("now"), MailRow.to != "").order_by(MailRow.next_try)


@dataclass(frozen=True, slots=True)
class QueuedMail:
    to: str
    """Empty if the GM has no address, and then it is never sent."""
    subject: str
    text: str
    html: str
    made_at: datetime
    attempts: int
    fault: str | None


def add(session: Session, to: str, subject: str, text: str, html: str, now: datetime) -> None:
    session.add(MailRow(to=to, subject=subject, text=text, html=html, made_at=now, next_try=now))


def due(database: Database, now: datetime) -> list[int]:
    with database.bare_transaction(read_only=True) as connection:
        return list(connection.scalars(_DUE, {"now": now}))


def get(session: Session, mail: int) -> QueuedMail:
    return _record(session.get_one(MailRow, mail))


def unsent(session: Session) -> list[QueuedMail]:
    return list(
        map(_record, session.scalars(select(MailRow).where(MailRow.next_try.is_not(None)).order_by(MailRow.id)))
    )


def record_attempt(session: Session, mail: int, fault: str | None, next_try: datetime | None) -> None:
    """Count one attempt to send. With no next try, the mail is sent."""
    row = session.get_one(MailRow, mail)
    row.attempts, row.fault, row.next_try = row.attempts + 1, fault, next_try


def _record(row: MailRow) -> QueuedMail:
    return QueuedMail(row.to, row.subject, row.text, row.html, row.made_at, row.attempts, row.fault)
