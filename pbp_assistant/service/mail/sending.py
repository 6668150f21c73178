"""The GM's post: queueing digests at their hour, and sending what is queued."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta

from sqlalchemy import bindparam, select

from pbp_assistant.game.schedule import Weekly
from pbp_assistant.mail import Letter, Mailer, MailError
from pbp_assistant.service.campaign import Campaign
from pbp_assistant.service.mail.digest import write_digest
from pbp_assistant.store.database import Database
from pbp_assistant.store.tables import FactRow, MailRow

LONGEST_WAIT = timedelta(hours=1)

_DUE = select(MailRow.id).where(MailRow.next_try <= bindparam("now"), MailRow.to != "").order_by(MailRow.next_try)

log = logging.getLogger(__name__)


def queue_digest(database: Database, campaigns: Sequence[Campaign], schedule: Weekly, now: datetime) -> datetime:
    """Queue one GM's digest if it is due, once however many were missed. Gives when to look again."""
    key, zone = f"digest {campaigns[0].gm_email}", campaigns[0].renderer.zone
    with database.transaction() as session:
        last = session.get(FactRow, key)
        if last and (due := schedule.next_after(datetime.fromisoformat(last.value), zone)) > now:
            return due
        if last and (digest := write_digest(session, campaigns, now)):
            letter = asdict(digest.letter)
            session.add(MailRow(made_at=letter.pop("date"), next_try=now, **letter))
            digest.mark_sent()
        session.merge(FactRow(key=key, value=now.isoformat()))
    return schedule.next_after(now, zone)


def send_queued(
    database: Database, mailer: Mailer, now: datetime, shortest_wait: timedelta, keep_going: Callable[[], bool]
) -> bool:
    """Stops at the first failure, which goes to the back of the queue. True if there was none."""
    with database.engine.begin() as connection:
        due = connection.scalars(_DUE, {"now": now}).all()
    for mail_id in due:
        if not keep_going():
            break
        with database.transaction() as session:
            row = session.get_one(MailRow, mail_id)
        try:
            mailer.send(Letter(row.to, row.subject, row.text, row.html, row.made_at))
            row.fault = row.next_try = None
        except MailError as error:
            log.error("%s", error)
            row.fault, row.next_try = str(error), now + min(shortest_wait * 2 ** min(row.attempts, 20), LONGEST_WAIT)
        row.attempts += 1
        with database.transaction() as session:
            session.add(row)
        if row.fault:
            return False
    return True
