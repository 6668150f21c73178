"""One transaction on one campaign. Each step of the game leaves here its share of replies, mail and digest."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from markupsafe import Markup
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from pbp_assistant.dice.receipts import receipt_lines
from pbp_assistant.game import views
from pbp_assistant.game.game import Game
from pbp_assistant.game.journal import Role, Step
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.state import BACKSTAGE
from pbp_assistant.render.markup import to_html, to_text
from pbp_assistant.service.campaign import Campaign, WatchedThread
from pbp_assistant.store.database import Database
from pbp_assistant.store.journal import SqlJournal
from pbp_assistant.store.tables import CampaignRow, FactRow, FragmentRow, MailRow, NoticeRow, ThreadRow

ASIDE = "aside"
"""The role of a fragment that rides on a reply and never causes one."""


class Section(StrEnum):
    """The digest's, in its order."""

    FOR_GM = "for_gm"
    LATE = "late"
    ALTERED = "altered"
    HIDDEN = "hidden"
    FAULT = "fault"
    STYLE = "style"


@dataclass(frozen=True)
class Tick:
    """A campaign, its database and the time: all that opening a transaction takes."""

    database: Database
    campaign: Campaign
    now: datetime
    clock: Callable[[], datetime]
    """For what must be timed across a slow request."""

    @contextmanager
    def transaction(self) -> Iterator["CampaignTransaction"]:
        with self.database.transaction() as session:
            tx = CampaignTransaction(session, self.campaign, self.now)
            yield tx
            tx.report_broken_templates()


class CampaignTransaction:
    def __init__(self, session: Session, campaign: Campaign, now: datetime) -> None:
        self.session = session
        self.campaign = campaign
        self.renderer = campaign.renderer
        self.now = now
        self.row = session.get_one(CampaignRow, campaign.id)
        journal = SqlJournal(session, self.row, now, self._announce)
        self.game = Game(campaign.house, journal, campaign.dice, now, [watched.id for watched in campaign.scenes])

    def thread(self, watched: WatchedThread) -> ThreadRow:
        row = self.session.get(ThreadRow, (self.campaign.id, watched.id))
        if row is None:
            row = ThreadRow(campaign=self.campaign.id, id=watched.id, cursor=[], next_poll=self.now)
            self.session.add(row)
            self.session.flush()
        return row

    def loose_fragments(self, scene: str) -> list[FragmentRow]:
        loose = select(FragmentRow).filter_by(message=None, campaign=self.campaign.id, scene=scene)
        return list(self.session.scalars(loose.order_by(FragmentRow.id)))

    def characters_of(self, account: str) -> list[str]:
        return sorted(name for name, seat in self.row.state.get("seats", {}).items() if seat.get("player") == account)

    def fact(self, key: str) -> str | None:
        return row.value if (row := self.session.get(FactRow, key)) else None

    def remember(self, key: str, value: str) -> None:
        self.session.merge(FactRow(key=key, value=value))

    def add_fragment(self, scene: str, body: str, role: str = Role.OTHER, step: Step | None = None) -> FragmentRow:
        row = FragmentRow(campaign=self.campaign.id, scene=scene, role=role, body=body, receipts=[])
        row.moves_standings = False
        if step:
            row.round, row.post, row.url = step.round, step.post, step.url
        self.session.add(row)
        self.session.flush()
        return row

    def notice(self, section: Section, text: Phrase | Markup, url: str | None, step: int | None = None) -> None:
        row = NoticeRow(campaign=self.campaign.id, section=section, url=url, at=self.now, step=step)
        row.text = self.renderer.text(text)
        self.session.add(row)

    def mail(self, subject: Phrase, body: Phrase | Markup, to: str | None = None, paste: str | None = None) -> None:
        """To the GM, unless `to` is given. `paste` is text that must reach the reader exactly as it is."""
        said = self.renderer.text(body)
        page = {"body": to_html(said), "paste": paste, "paste_is_html": self.campaign.capabilities.markup == "html"}
        letter = MailRow(
            to=to or self.campaign.gm_email or "",
            subject=f"[{self.campaign.name}] {self.renderer.plain(subject)}",
            text="\n\n".join(filter(None, [to_text(said), paste])),
            html=self.renderer.page("letter.html.j2", page),
            made_at=self.now,
            next_try=self.now,
        )
        self.session.add(letter)

    def alarm(self, what: Phrase, url: str | None = None) -> None:
        """Tell the GM of a fault now, and again in the digest."""
        self.mail(Phrase("mail.fault"), Phrase("mail.with_link", text=what, url=link(url)))
        self.notice(Section.FAULT, what, url)

    def report_broken_templates(self) -> None:
        while self.renderer.broken:
            name, problem = self.renderer.broken.popitem()
            key = f"template {self.campaign.id} {name}"
            if self.fact(key) != problem:
                self.remember(key, problem)
                self.alarm(Phrase("fault.template", name=name, detail=problem))

    def _announce(self, step: Step, step_id: int) -> str:
        watched = self.campaign.thread_of(step.thread)
        url = step.url or (watched.url if watched else None)
        whole = self.renderer.result(line for line in step.lines if line.readers != "players")
        has_secrets = any(line.readers == "gm" for line in step.lines)
        if step.thread == BACKSTAGE:
            if whole:
                self.add_fragment(BACKSTAGE, whole, step.role, step).receipts = receipt_lines(step.rolls, unveiled=True)
        elif watched:
            public = self.renderer.result(line for line in step.lines if line.readers != "gm") if has_secrets else whole
            self._publish(watched, step, public)
            if has_secrets:
                secret = self.renderer.text(Phrase("secret", text=whole, url=link(url)))
                self.add_fragment(BACKSTAGE, secret, Role.OVERDUE if step.role is Role.OVERDUE else Role.OTHER, step)
        if any(roll.hidden for roll in step.rolls) and step.role is not Role.OPENING:
            self.notice(Section.HIDDEN, whole, url, step_id)
        for question in step.for_digest:
            self.notice(Section.FOR_GM, question, url, step_id)
        if step.undoes:
            self.session.execute(delete(NoticeRow).filter_by(sent=False).where(NoticeRow.step.in_(step.undoes)))
        return whole

    def _publish(self, watched: WatchedThread, step: Step, body: str) -> None:
        thread = self.thread(watched)
        if step.role is Role.OPENING:
            thread.round_opened_at = self.now
        if step.role is Role.REMINDER:
            self._remind_by_mail(watched)
        elif not body:
            return
        fragment = self.add_fragment(watched.scene, body, step.role, step)
        fragment.receipts = receipt_lines(step.rolls, unveiled=False) + receipt_lines(step.revealed, unveiled=True)
        fragment.moves_standings = any(_shows_in_standings(event.path) for event in step.events)
        deadline = self.game.scene(watched.scene).deadline
        if deadline and deadline.due == self.campaign.house.pace.due_from(self.now) and _sets_deadline(step):
            thread.deadline_fragment = fragment.id

    def _remind_by_mail(self, watched: WatchedThread) -> None:
        reminder = views.reminder(self.game.trial(watched.scene)) if self.campaign.remind_by_mail else None
        for account, address in self.campaign.remind_by_mail.items():
            if reminder and (theirs := [owed for owed in reminder.values["waiting"] if owed["player"] == account]):
                own = Phrase("reminder", **reminder.values | {"waiting": theirs})
                self.mail(Phrase("mail.reminder"), Phrase("mail.with_link", text=own, url=link(watched.url)), address)


def link(url: str | None) -> Markup:
    """As markup, since echoed text would lose the # of an anchor."""
    return Markup.escape(url or "")


def _shows_in_standings(path: tuple[str, ...]) -> bool:
    return (path[0] == "characters" and path[-1] != "open_rolls") or path[-2:-1] == ("fighters",)


def _sets_deadline(step: Step) -> bool:
    return any(event.path[-1] in ("deadline", "due") for event in step.events)
