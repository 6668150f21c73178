"""Faults: which are worth a mail, and mailing each once."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from pbp_assistant.errors import PbpError
from pbp_assistant.forum.base import Blocked, ForumError, LoginRefused
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.service.transaction import CampaignTransaction, Tick
from pbp_assistant.store.tables import ThreadRow

PATIENCE = timedelta(hours=1)
"""A passing fault is mailed once it has lasted this long."""
LONGEST_BACK_OFF = timedelta(minutes=15)
LONGEST_RETRY_AFTER = timedelta(days=1)

log = logging.getLogger(__name__)


def refuse_known_bad_password(tx: CampaignTransaction) -> None:
    """Across restarts too, or a service that restarts would get the account locked."""
    login = tx.campaign.login
    if login and (refused := tx.fact(login.key)) and refused == login.fingerprint():
        raise LoginRefused(
            f"The forum refused the password of {tx.campaign.bot}, so it is not being tried again. "
            "Correct it, run 'pbp check', and restart."
        )


def record(tx: CampaignTransaction, watched: WatchedThread, error: ForumError, shortest_wait: timedelta) -> None:
    thread = tx.thread(watched)
    thread.failures += 1
    thread.fault_since = thread.fault_since or tx.now
    back_off = min(shortest_wait * 2 ** min(thread.failures - 1, 20), LONGEST_BACK_OFF)
    asked = timedelta(seconds=min(error.retry_after or 0, LONGEST_RETRY_AFTER.total_seconds()))
    thread.next_poll = tx.now + (asked if asked and thread.failures == 1 else max(asked, back_off))
    if isinstance(error, LoginRefused) and (login := tx.campaign.login):
        tx.remember(login.key, login.fingerprint())
    kind = "login" if isinstance(error, LoginRefused) else "blocked" if isinstance(error, Blocked) else "unreachable"
    phrase = Phrase(f"fault.{kind}", detail=str(error), account=tx.campaign.bot)
    is_passing = kind == "unreachable" and tx.now - thread.fault_since < PATIENCE
    if is_passing and error.retry_after and not thread.unreadable:
        return  # flood control, doing what it is for
    thread.fault = tx.renderer.text(phrase)
    if thread.fault_mailed_to is None and not is_passing:
        # A refused login stops every thread of that account.
        same = select(ThreadRow).filter_by(fault=thread.fault, fault_mailed_to=tx.campaign.gm_email or "")
        if not tx.session.scalar(same.limit(1)):
            tx.alarm(phrase, watched.url)
        thread.fault_mailed_to = tx.campaign.gm_email or ""


def clear(thread: ThreadRow) -> None:
    thread.failures = 0
    thread.fault = thread.fault_since = thread.fault_mailed_to = None


@contextmanager
def contained(
    tick: Tick,
    watched: WatchedThread,
    url: str | None = None,
    afterwards: Callable[[CampaignTransaction], object] | None = None,
) -> Iterator[CampaignTransaction]:
    """A transaction in which a bug in the rules is rolled back, pauses this thread alone, and reaches the GM."""
    try:
        with tick.transaction() as tx:
            yield tx
    except (PbpError, OperationalError):
        raise
    except Exception as error:
        if tick.campaign.raises_bugs:
            raise
        log.exception("%s: pausing %s", tick.campaign.id, watched.url)
        with tick.transaction() as tx:
            if afterwards:
                afterwards(tx)
            if not watched.is_gm_thread:
                with tx.game.step(watched.scene) as table:
                    table.scene.paused_at = table.scene.paused_at or tx.now
                    table.say("fault.bug.public")
            tx.alarm(Phrase("fault.bug", detail=type(error).__name__), url or watched.url)
