"""The tick. What is due comes from the database, so a late or repeated tick does no harm."""

import logging
import secrets
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from enum import Enum, auto

from sqlalchemy import bindparam, select

from pbp_assistant.config import Polling
from pbp_assistant.errors import InputError
from pbp_assistant.forum.base import ForumError
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.schedule import Weekly
from pbp_assistant.game.state import BACKSTAGE
from pbp_assistant.mail import Mailer
from pbp_assistant.service import faults
from pbp_assistant.service.campaign import Campaign, WatchedThread
from pbp_assistant.service.delivery import outbox
from pbp_assistant.service.intake import idle
from pbp_assistant.service.intake.poll import poll
from pbp_assistant.service.mail import sending
from pbp_assistant.service.mail.digest import by_gm
from pbp_assistant.service.transaction import CampaignTransaction, Tick
from pbp_assistant.store.database import Database
from pbp_assistant.store.tables import CampaignRow, ThreadRow

EASING = 4
"""The wait between polls is the time since the last post, divided by this."""

_DUE = select(ThreadRow.campaign, ThreadRow.id).where(ThreadRow.next_poll <= bindparam("now"))

log = logging.getLogger(__name__)


class Visit(Enum):
    IDLE = auto()
    BUSY = auto()
    FAILED = auto()


@dataclass
class Service:
    database: Database
    campaigns: Sequence[Campaign]
    mailer: Mailer | None
    polling: Polling
    digest_time: Weekly | None
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    deliver: Callable[[Tick, WatchedThread], None] = outbox.deliver
    keep_going: Callable[[], bool] = lambda: True
    """Asked before each thread, so that a stop never waits for a whole round of them."""
    _next_digests: dict[str, datetime] = field(default_factory=dict)

    def start(self) -> None:
        """Make every campaign known to the database, with its sheets as they now stand."""
        for campaign in self.campaigns:
            with self.database.transaction() as session:
                if not session.get(CampaignRow, campaign.id):
                    row = CampaignRow(id=campaign.id, system=campaign.house.system.name, state={}, last_step=0)
                    row.public_key, row.reference_secret = campaign.public_key, secrets.token_hex(16)
                    session.add(row)
            sheets = campaign.changed_sheets()
            with self.transaction(campaign) as tx:
                if sheets is not None:
                    tx.game.adopt(sheets)
                for watched in campaign.threads:
                    watched.known_id = watched.known_id or tx.fact(_link_key(watched))
                    tx.thread(watched)

    def transaction(self, campaign: Campaign) -> AbstractContextManager[CampaignTransaction]:
        return self._tick_of(campaign).transaction()

    def _tick_of(self, campaign: Campaign) -> Tick:
        return Tick(self.database, campaign, self.clock(), self.clock)

    def tick(self, *, every_thread: bool = False) -> bool:
        """True if nothing failed."""
        with self.database.engine.begin() as connection:
            due = {(row.campaign, row.id) for row in connection.execute(_DUE, {"now": self.clock()})}
        visits: list[Visit] = []
        for campaign in self.campaigns:
            if threads := [watched for watched in campaign.threads if every_thread or (campaign.id, watched.id) in due]:
                visits += self._serve(campaign, threads)
        return self._see_to_mail() and Visit.FAILED not in visits

    def _see_to_mail(self) -> bool:
        now = self.clock()
        for address, campaigns in by_gm(self.campaigns).items():
            if self.digest_time and self.mailer and address and self._next_digests.get(address, now) <= now:
                self._next_digests[address] = sending.queue_digest(self.database, campaigns, self.digest_time, now)
        if not self.mailer:
            return True
        return sending.send_queued(self.database, self.mailer, now, self.polling.fastest, self.keep_going)

    def _serve(self, campaign: Campaign, threads: list[WatchedThread]) -> list[Visit]:
        self._reload_sheets(campaign)
        # The GM's private orders go in first, except at start: only a scene can show that a backup was restored.
        starting = not all(watched.was_read for watched in campaign.scenes)
        visits = [
            self._visit(campaign, watched) for watched in sorted(threads, key=lambda p: p.is_gm_thread == starting)
        ]
        if Visit.BUSY not in visits and Visit.FAILED not in visits:
            return visits
        gm_thread = campaign.thread_of(BACKSTAGE)
        if gm_thread:
            for watched in (*campaign.scenes, gm_thread):
                if self._is_woken(campaign, watched):
                    visits.append(self._visit(campaign, watched))
        if campaign.mails_secrets:
            with self.transaction(campaign) as tx:
                outbox.mail_secrets(tx)
        return visits

    def _is_woken(self, campaign: Campaign, watched: WatchedThread) -> bool:
        """Whether another thread has just given this one something to do."""
        with self.transaction(campaign) as tx:
            thread = tx.thread(watched)
            if thread.failures or thread.last_step == tx.row.last_step:
                return False
            return bool(tx.loose_fragments(watched.scene) or tx.game.scene(watched.scene).fight)

    def _visit(self, campaign: Campaign, watched: WatchedThread, *, only_refresh: bool = False) -> Visit:
        """Whatever goes wrong with one thread stops no other."""
        if not self.keep_going() or (watched.not_before and watched.not_before > self.clock()):
            return Visit.IDLE
        try:
            return self._poll_and_deliver(campaign, watched, only_refresh)
        except Exception:
            if campaign.raises_bugs:
                raise
            # The database may be what failed, so the wait is kept in memory.
            watched.not_before = self.clock() + self.polling.fastest
            log.exception("%s: the poll of %s failed, and will be tried again", campaign.id, watched.url)
            return Visit.FAILED

    def _poll_and_deliver(self, campaign: Campaign, watched: WatchedThread, only_refresh: bool) -> Visit:
        def refresh_gm_thread() -> None:
            if gm_thread := campaign.thread_of(BACKSTAGE):
                self._visit(campaign, gm_thread, only_refresh=True)

        tick, readable = self._tick_of(campaign), False
        was_idle, watched.idle = watched.idle, None
        try:
            latest = watched.thread.read(was_idle.cursor if was_idle else self._cursor(tick, watched))
            if was_idle and not only_refresh:
                wait = self._wait(was_idle.posted_at)
                if idle.still_holds(tick, watched, was_idle, latest, wait):
                    return Visit.IDLE
            poll(tick, watched, latest, None if only_refresh else refresh_gm_thread)
            readable = watched.was_read = True
            if only_refresh:
                return Visit.BUSY
            if not (watched.is_gm_thread and campaign.capabilities.relay):
                self.deliver(tick, watched)
        except ForumError as error:
            with self.transaction(campaign) as tx:
                tx.thread(watched).unreadable = not readable
                faults.record(tx, watched, error, self.polling.fastest)
                is_fault = tx.thread(watched).fault is not None
            log.log(logging.ERROR if is_fault else logging.INFO, "%s: %s", campaign.id, error)
            return Visit.FAILED if is_fault else Visit.BUSY
        with self.transaction(campaign) as tx:
            thread = tx.thread(watched)
            faults.clear(thread)
            thread.next_poll = tx.now + self._wait(thread.posted_at)
            idle.take_snapshot(tx, watched, latest)
        return Visit.BUSY

    def _wait(self, posted_at: datetime | None) -> timedelta:
        quiet = self.clock() - posted_at if posted_at else timedelta.max
        return max(self.polling.fastest, min(quiet / EASING, self.polling.slowest))

    def _cursor(self, tick: Tick, watched: WatchedThread) -> list[int]:
        with tick.transaction() as tx:
            faults.refuse_known_bad_password(tx)
            if watched.known_id:
                return tx.thread(watched).cursor
        found = watched.thread.id  # a request, since all that is known is a link to one of its posts
        with tick.transaction() as tx:
            tx.remember(_link_key(watched), found)
            tx.session.delete(tx.thread(watched))
            watched.known_id = found
            return tx.thread(watched).cursor

    def _reload_sheets(self, campaign: Campaign) -> None:
        try:
            campaign.unadopted = campaign.changed_sheets() or campaign.unadopted
        except InputError as error:
            log.error("%s: %s", campaign.id, error)
            with self.transaction(campaign) as tx:
                tx.alarm(Phrase("fault.sheets", detail=str(error)))
        if campaign.unadopted:
            with self.transaction(campaign) as tx:
                tx.game.adopt(campaign.unadopted)
            campaign.unadopted = None


def _link_key(watched: WatchedThread) -> str:
    return f"thread {watched.link}"
