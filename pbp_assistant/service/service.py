"""The tick. What is due comes from the database, so a late or repeated tick does no harm."""

import logging
import secrets
from collections.abc import Callable, Sequence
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
from pbp_assistant.service import calm, faults, mailing, outbox
from pbp_assistant.service.campaign import Campaign, Place
from pbp_assistant.service.desk import Moment
from pbp_assistant.service.digest import by_gm
from pbp_assistant.service.poll import poll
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
    deliver: Callable[[Moment, Place], None] = outbox.deliver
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
            with self.moment(campaign).desk() as desk:
                if sheets is not None:
                    desk.game.adopt(sheets)
                for place in campaign.places:
                    place.known_id = place.known_id or desk.fact(_link_key(place))
                    desk.thread(place)

    def moment(self, campaign: Campaign) -> Moment:
        return Moment(self.database, campaign, self.clock(), self.clock)

    def tick(self, *, every_thread: bool = False) -> bool:
        """True if nothing failed."""
        with self.database.engine.begin() as connection:
            due = {(row.campaign, row.id) for row in connection.execute(_DUE, {"now": self.clock()})}
        visits: list[Visit] = []
        for campaign in self.campaigns:
            if places := [place for place in campaign.places if every_thread or (campaign.id, place.id) in due]:
                visits += self._serve(campaign, places)
        return self._see_to_mail() and Visit.FAILED not in visits

    def _see_to_mail(self) -> bool:
        now = self.clock()
        for address, campaigns in by_gm(self.campaigns).items():
            if self.digest_time and self.mailer and address and self._next_digests.get(address, now) <= now:
                self._next_digests[address] = mailing.queue_digest(self.database, campaigns, self.digest_time, now)
        if not self.mailer:
            return True
        return mailing.send_queued(self.database, self.mailer, now, self.polling.fastest, self.keep_going)

    def _serve(self, campaign: Campaign, places: list[Place]) -> list[Visit]:
        self._reload_sheets(campaign)
        # The GM's private orders go in first, except at start: only a scene can show that a backup was restored.
        starting = not all(place.was_read for place in campaign.scenes)
        visits = [self._visit(campaign, place) for place in sorted(places, key=lambda p: p.backstage == starting)]
        if Visit.BUSY not in visits and Visit.FAILED not in visits:
            return visits
        backstage = campaign.place_of(BACKSTAGE)
        if backstage:
            for place in (*campaign.scenes, backstage):
                if self._is_woken(campaign, place):
                    visits.append(self._visit(campaign, place))
        if campaign.mails_secrets:
            with self.moment(campaign).desk() as desk:
                outbox.mail_secrets(desk)
        return visits

    def _is_woken(self, campaign: Campaign, place: Place) -> bool:
        """Whether another thread has just given this one something to do."""
        with self.moment(campaign).desk() as desk:
            thread = desk.thread(place)
            if thread.failures or thread.last_step == desk.row.last_step:
                return False
            return bool(desk.loose_fragments(place.scene) or desk.game.scene(place.scene).fight)

    def _visit(self, campaign: Campaign, place: Place, *, only_refresh: bool = False) -> Visit:
        """Whatever goes wrong with one thread stops no other."""
        if not self.keep_going() or (place.not_before and place.not_before > self.clock()):
            return Visit.IDLE
        try:
            return self._poll_and_deliver(campaign, place, only_refresh)
        except Exception:
            if campaign.raises_bugs:
                raise
            # The database may be what failed, so the wait is kept in memory.
            place.not_before = self.clock() + self.polling.fastest
            log.exception("%s: the poll of %s failed, and will be tried again", campaign.id, place.thread.url)
            return Visit.FAILED

    def _poll_and_deliver(self, campaign: Campaign, place: Place, only_refresh: bool) -> Visit:
        def refresh_backstage() -> None:
            if backstage := campaign.place_of(BACKSTAGE):
                self._visit(campaign, backstage, only_refresh=True)

        moment, readable = self.moment(campaign), False
        was_calm, place.calm = place.calm, None
        try:
            latest = place.thread.read(was_calm.cursor if was_calm else self._cursor(moment, place))
            if was_calm and not only_refresh:
                wait = self._wait(was_calm.posted_at)
                if calm.holds(moment, place, was_calm, latest, wait):
                    return Visit.IDLE
            poll(moment, place, latest, None if only_refresh else refresh_backstage)
            readable = place.was_read = True
            if only_refresh:
                return Visit.BUSY
            if not (place.backstage and campaign.manners.relay):
                self.deliver(moment, place)
        except ForumError as error:
            with self.moment(campaign).desk() as desk:
                desk.thread(place).unreadable = not readable
                faults.record(desk, place, error, self.polling.fastest)
                is_fault = desk.thread(place).fault is not None
            log.log(logging.ERROR if is_fault else logging.INFO, "%s: %s", campaign.id, error)
            return Visit.FAILED if is_fault else Visit.BUSY
        with self.moment(campaign).desk() as desk:
            thread = desk.thread(place)
            faults.clear(thread)
            thread.next_poll = desk.now + self._wait(thread.posted_at)
            calm.settle(desk, place, latest)
        return Visit.BUSY

    def _wait(self, posted_at: datetime | None) -> timedelta:
        quiet = self.clock() - posted_at if posted_at else timedelta.max
        return max(self.polling.fastest, min(quiet / EASING, self.polling.slowest))

    def _cursor(self, moment: Moment, place: Place) -> list[int]:
        with moment.desk() as desk:
            faults.refuse_known_bad_password(desk)
            if place.known_id:
                return desk.thread(place).cursor
        found = place.thread.id  # a request, since all that is known is a link to one of its posts
        with moment.desk() as desk:
            desk.remember(_link_key(place), found)
            desk.session.delete(desk.thread(place))
            place.known_id = found
            return desk.thread(place).cursor

    def _reload_sheets(self, campaign: Campaign) -> None:
        try:
            campaign.unadopted = campaign.changed_sheets() or campaign.unadopted
        except InputError as error:
            log.error("%s: %s", campaign.id, error)
            with self.moment(campaign).desk() as desk:
                desk.alarm(Phrase("fault.sheets", detail=str(error)))
        if campaign.unadopted:
            with self.moment(campaign).desk() as desk:
                desk.game.adopt(campaign.unadopted)
            campaign.unadopted = None


def _link_key(place: Place) -> str:
    return f"thread {place.link}"
