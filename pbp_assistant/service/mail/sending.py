"""Queueing each digest at its hour, and sending the mail that is queued."""

import logging
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from pbp_assistant.game.schedule import Weekly
from pbp_assistant.mail import Letter, Mailer, MailError
from pbp_assistant.service import decider
from pbp_assistant.service.campaign import Campaign
from pbp_assistant.service.mail.digest import write_digest
from pbp_assistant.service.transaction import CampaignTransaction
from pbp_assistant.store import facts, mail_queue, notices
from pbp_assistant.store.database import Database

log = logging.getLogger(__name__)


def queue_digest(tx: CampaignTransaction, campaigns: Sequence[Campaign], schedule: Weekly) -> datetime:
    """Queue one GM's digest if it is due, in a transaction on the first campaign. Gives when the next one is."""
    key = f"digest {tx.campaign.gm_email}"
    last = facts.recall(tx.session, key)
    plan = decider.plan_digest(datetime.fromisoformat(last) if last else None, schedule, tx.renderer.zone, tx.now)
    if plan.send and (digest := write_digest(tx, campaigns)):
        letter = digest.letter
        mail_queue.add(tx.session, letter.to, letter.subject, letter.text, letter.html, tx.now)
        notices.mark_sent(tx, digest.notice_ids)
    if plan.send or not last:
        facts.remember(tx.session, key, tx.now.isoformat())
    return plan.next_at


def send_queued(
    database: Database, mailer: Mailer, now: datetime, fastest: timedelta, keep_going: Callable[[], bool]
) -> bool:
    """Send the mail that is due, up to the first failure, which goes to the back of the queue. True if none failed."""
    for mail_id in mail_queue.due(database, now):
        if not keep_going():
            break
        with database.transaction(read_only=True) as session:
            mail = mail_queue.get(session, mail_id)
        fault = next_try = None
        try:
            mailer.send(Letter(mail.to, mail.subject, mail.text, mail.html, mail.made_at))
        except MailError as error:
            log.error("%s", error)
            fault, next_try = str(error), decider.next_mail_try(mail.attempts, fastest, now)
        with database.transaction() as session:
            mail_queue.record_attempt(session, mail_id, fault, next_try)
        if fault:
            return False
    return True
