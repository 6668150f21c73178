"""The tick. What is due comes from the database, so a late or repeated tick does no harm."""

import logging
import secrets
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from pbp_assistant.config import Polling
from pbp_assistant.errors import InputError
from pbp_assistant.forum.base import ForumError
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.schedule import Weekly
from pbp_assistant.game.state import BACKSTAGE
from pbp_assistant.mail import Letter, Mailer, MailError
from pbp_assistant.service import faults, outbox
from pbp_assistant.service.campaign import Campaign, Place
from pbp_assistant.service.desk import Desk, Moment
from pbp_assistant.service.digest import by_gm, write_digest
from pbp_assistant.service.poll import poll
from pbp_assistant.store.database import Database
from pbp_assistant.store.tables import CampaignRow, FactRow, FragmentRow, MailRow, ThreadRow

EASING = 4
"""The wait between polls is the time since the last post, divided by this."""
LONGEST_MAIL_WAIT = timedelta(hours=1)

log = logging.getLogger(__name__)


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
    _polled: set[tuple[str, str]] = field(default_factory=set)
    _not_before: dict[tuple[str, str], datetime] = field(default_factory=dict)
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
        well = True
        due = self._due()
        for campaign in self.campaigns:
            places = [place for place in campaign.places if every_thread or (campaign.id, place.id) in due]
            if places:
                well &= self._serve(campaign, places)
        self._write_digests()
        return self.send_mail() and well

    def _due(self) -> set[tuple[str, str]]:
        with self.database.transaction() as session:
            due = select(ThreadRow.campaign, ThreadRow.id).where(ThreadRow.next_poll <= self.clock())
            return {(row.campaign, row.id) for row in session.execute(due)}

    def _serve(self, campaign: Campaign, places: list[Place]) -> bool:
        self._reload_sheets(campaign)
        # The GM's private orders go in first, except at start: only a scene can show that a backup was restored.
        starting = any((campaign.id, place.id) not in self._polled for place in campaign.scenes)
        queue = sorted(places, key=lambda place: place.backstage == starting)
        well = all([self._visit(campaign, place) for place in queue])  # noqa: C419
        with self.database.transaction() as session:
            loose = select(FragmentRow.scene).filter_by(message=None, campaign=campaign.id).distinct()
            unsent = set(session.scalars(loose))
        backstage = campaign.place_of(BACKSTAGE)
        if backstage:
            for place in self._woken(campaign, unsent):
                well &= self._visit(campaign, place)
        if BACKSTAGE in unsent and (not backstage or campaign.manners.relay):
            with self.moment(campaign).desk() as desk:
                outbox.mail_secrets(desk)
        return well

    def _woken(self, campaign: Campaign, unsent: set[str]) -> list[Place]:
        """The threads that another thread has just given something to do."""
        with self.moment(campaign).desk() as desk:
            healthy = [place for place in campaign.places if not desk.thread(place).failures]
            behind = [place for place in healthy if desk.thread(place).last_step != desk.row.last_step]
            woken = [p for p in behind if p.scene in unsent or desk.game.scene(p.scene).fight]
        return sorted(woken, key=lambda place: place.backstage)

    def _visit(self, campaign: Campaign, place: Place, *, only_refresh: bool = False) -> bool:
        """Whatever goes wrong with one thread stops no other."""
        key = (campaign.id, place.id)
        if not self.keep_going() or self._not_before.get(key, self.clock()) > self.clock():
            return True
        try:
            return self._poll_and_deliver(campaign, place, only_refresh)
        except Exception:
            if campaign.raises_bugs:
                raise
            # The database may be what failed, so the wait is kept in memory.
            self._not_before[key] = self.clock() + self.polling.fastest
            log.exception("%s: the poll of %s failed, and will be tried again", campaign.id, place.thread.url)
            return False

    def _poll_and_deliver(self, campaign: Campaign, place: Place, only_refresh: bool) -> bool:
        def refresh_backstage() -> None:
            if backstage := campaign.place_of(BACKSTAGE):
                self._visit(campaign, backstage, only_refresh=True)

        moment, readable = self.moment(campaign), False
        try:
            self._identify(moment, place)
            poll(moment, place, None if only_refresh else refresh_backstage)
            readable = True
            self._polled.add((campaign.id, place.id))
            if only_refresh:
                return True
            if not (place.backstage and campaign.manners.relay):
                self.deliver(moment, place)
        except ForumError as error:
            with self.moment(campaign).desk() as desk:
                desk.thread(place).unreadable = not readable
                faults.record(desk, place, error, self.polling.fastest)
                is_fault = desk.thread(place).fault is not None
            log.log(logging.ERROR if is_fault else logging.INFO, "%s: %s", campaign.id, error)
            return not is_fault
        with self.moment(campaign).desk() as desk:
            faults.clear(desk.thread(place))
            desk.thread(place).next_poll = desk.now + self._wait(desk, place)
        return True

    def _wait(self, desk: Desk, place: Place) -> timedelta:
        posted_at = desk.thread(place).posted_at
        quiet = desk.now - posted_at if posted_at else timedelta.max
        return max(self.polling.fastest, min(quiet / EASING, self.polling.slowest))

    def _identify(self, moment: Moment, place: Place) -> None:
        if place.known_id is None:
            with moment.desk() as desk:
                faults.refuse_known_bad_password(desk)
            key = _link_key(place)
            placeholder, found = place.id, place.thread.id
            with moment.desk() as desk:
                desk.remember(key, found)
                desk.session.delete(desk.session.get_one(ThreadRow, (moment.campaign.id, placeholder)))
            place.known_id = found

    def _reload_sheets(self, campaign: Campaign) -> None:
        try:
            sheets = campaign.changed_sheets()
        except InputError as error:
            log.error("%s: %s", campaign.id, error)
            with self.moment(campaign).desk() as desk:
                desk.alarm(Phrase("fault.sheets", detail=str(error)))
            return
        if sheets is not None:
            with self.moment(campaign).desk() as desk:
                desk.game.adopt(sheets)

    def _write_digests(self) -> None:
        now = self.clock()
        for address, campaigns in by_gm(self.campaigns).items():
            if not self.digest_time or not address or self._next_digests.get(address, now) > now:
                continue
            with self.database.transaction() as session:
                last = session.get(FactRow, f"digest {address}")
                since = datetime.fromisoformat(last.value) if last else now
                due = self.digest_time.next_after(since, campaigns[0].renderer.zone)
                if due <= now and (digest := write_digest(session, campaigns, now)):
                    letter = asdict(digest.letter)
                    session.add(MailRow(made_at=letter.pop("date"), next_try=now, **letter))
                    digest.mark_sent()
                if due <= now or not last:
                    session.merge(FactRow(key=f"digest {address}", value=now.isoformat()))
            self._next_digests[address] = due

    def send_mail(self) -> bool:
        if not self.mailer:
            return True
        with self.database.transaction() as session:
            due = select(MailRow).where(MailRow.next_try <= self.clock(), MailRow.to != "").order_by(MailRow.id)
            letters = session.scalars(due).all()
        for row in letters:
            fault = None
            try:
                self.mailer.send(Letter(row.to, row.subject, row.text, row.html, row.made_at))
            except MailError as error:
                log.error("%s", error)
                fault = str(error)
            wait = min(self.polling.fastest * 2 ** min(row.attempts, 20), LONGEST_MAIL_WAIT)
            row.attempts, row.fault, row.next_try = row.attempts + 1, fault, self.clock() + wait if fault else None
            with self.database.transaction() as session:
                session.merge(row)
            if fault or not self.keep_going():
                return not fault
        return True


def _link_key(place: Place) -> str:
    return f"thread {place.thread.url}"
