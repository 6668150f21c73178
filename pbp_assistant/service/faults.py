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
from pbp_assistant.service.campaign import Place
from pbp_assistant.service.desk import Desk, Moment
from pbp_assistant.store.tables import ThreadRow

PATIENCE = timedelta(hours=1)
"""A passing fault is mailed once it has lasted this long."""
LONGEST_BACK_OFF = timedelta(minutes=15)
LONGEST_RETRY_AFTER = timedelta(days=1)

log = logging.getLogger(__name__)


def refuse_known_bad_password(desk: Desk) -> None:
    """Across restarts too, or a service that restarts would get the account locked."""
    login = desk.campaign.login
    if login and (refused := desk.fact(login.key)) and refused == login.fingerprint():
        raise LoginRefused(
            f"The forum refused the password of {desk.campaign.bot}, so it is not being tried again. "
            "Correct it, run 'pbp check', and restart."
        )


def record(desk: Desk, place: Place, error: ForumError, shortest_wait: timedelta) -> None:
    thread = desk.thread(place)
    thread.failures += 1
    thread.fault_since = thread.fault_since or desk.now
    back_off = min(shortest_wait * 2 ** min(thread.failures - 1, 20), LONGEST_BACK_OFF)
    asked = timedelta(seconds=min(error.retry_after or 0, LONGEST_RETRY_AFTER.total_seconds()))
    thread.next_poll = desk.now + (asked if asked and thread.failures == 1 else max(asked, back_off))
    if isinstance(error, LoginRefused) and (login := desk.campaign.login):
        desk.remember(login.key, login.fingerprint())
    kind = "login" if isinstance(error, LoginRefused) else "blocked" if isinstance(error, Blocked) else "unreachable"
    phrase = Phrase(f"fault.{kind}", detail=str(error), account=desk.campaign.bot)
    is_passing = kind == "unreachable" and desk.now - thread.fault_since < PATIENCE
    if is_passing and error.retry_after and not thread.unreadable:
        return  # flood control, doing what it is for
    thread.fault = desk.renderer.text(phrase)
    if thread.fault_mailed_to is None and not is_passing:
        # A refused login stops every thread of that account.
        same = select(ThreadRow).filter_by(fault=thread.fault, fault_mailed_to=desk.campaign.gm_email or "")
        if not desk.session.scalar(same.limit(1)):
            desk.alarm(phrase, place.thread.url)
        thread.fault_mailed_to = desk.campaign.gm_email or ""


def clear(thread: ThreadRow) -> None:
    thread.failures = 0
    thread.fault = thread.fault_since = thread.fault_mailed_to = None


@contextmanager
def contained(
    moment: Moment, place: Place, url: str | None = None, afterwards: Callable[[Desk], object] | None = None
) -> Iterator[Desk]:
    """A desk at which a bug in the rules is rolled back, pauses this thread alone, and reaches the GM."""
    try:
        with moment.desk() as desk:
            yield desk
    except (PbpError, OperationalError):
        raise
    except Exception as error:
        if moment.campaign.raises_bugs:
            raise
        log.exception("%s: pausing %s", moment.campaign.id, place.thread.url)
        with moment.desk() as desk:
            if afterwards:
                afterwards(desk)
            if not place.backstage:
                with desk.game.step(place.scene) as table:
                    table.scene.paused_at = table.scene.paused_at or desk.now
                    table.say("fault.bug.public")
            desk.alarm(Phrase("fault.bug", detail=type(error).__name__), url or place.thread.url)
