"""The GM's digest: one mail for all of that GM's campaigns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from markupsafe import Markup
from sqlalchemy import select
from sqlalchemy.orm import Session

from pbp_assistant.game.phrases import Phrase, Text
from pbp_assistant.mail import Letter
from pbp_assistant.render.markup import to_html, to_marked_text, to_text
from pbp_assistant.service.campaign import Campaign
from pbp_assistant.service.mail.overview import Entry, TableView, standing_matters, table_view
from pbp_assistant.service.transaction import CampaignTransaction, Section
from pbp_assistant.store.tables import NoticeRow

MAX_ENTRIES = 30
"""Per section. Older ones are counted, and stay in `pbp log`."""


@dataclass(frozen=True)
class Digest:
    letter: Letter
    notices: list[NoticeRow]

    def mark_sent(self) -> None:
        for notice in self.notices:
            notice.sent = True


def by_gm(campaigns: Sequence[Campaign]) -> dict[str, list[Campaign]]:
    grouped: dict[str, list[Campaign]] = {}
    for campaign in campaigns:
        grouped.setdefault(campaign.gm_email or "", []).append(campaign)
    return grouped


def write_digest(session: Session, campaigns: Sequence[Campaign], now: datetime) -> Digest | None:
    """In the language and templates of the first campaign. None if there is nothing to say."""
    transactions = [CampaignTransaction(session, campaign, now) for campaign in campaigns]
    notices: list[NoticeRow] = []
    entries: list[tuple[Campaign, Entry]] = []
    tables: list[tuple[Campaign, TableView]] = []
    for tx in transactions:
        unsent = select(NoticeRow).filter_by(sent=False, campaign=tx.campaign.id).order_by(NoticeRow.id)
        own = session.scalars(unsent).all()
        notices += own
        found: list[Entry] = [(Section(notice.section), Markup(notice.text), notice.url) for notice in own]
        for watched in tx.campaign.threads:
            found += standing_matters(tx, watched)
            if fault := tx.thread(watched).fault:
                found.append((Section.FAULT, Markup(fault), watched.url))
        entries += [(tx.campaign, entry) for entry in dict.fromkeys(found)]
        tables += [(tx.campaign, view) for watched in tx.campaign.scenes if (view := table_view(tx, watched))]
    if not entries and not any(view.pending for _, view in tables):
        return None
    renderer = campaigns[0].renderer
    counts = {section.value: sum(entry[0] is section for _, entry in entries) for section in Section}
    subject = renderer.plain(Phrase("digest.subject", campaigns=[campaign.name for campaign in campaigns], **counts))

    def page(name: str, convert: Callable[[str], str], convert_style: Callable[[str], str]) -> str:
        def say(text: Text) -> str:
            return convert(renderer.text(text))

        def say_style(text: Text) -> str:
            return convert_style(renderer.text(text))

        sections = [_section(s, entries, say_style if s is Section.STYLE else say) for s in Section if counts[s]]
        views = [_table(campaign, view, say) for campaign, view in tables]
        return renderer.page(name, {"date": now.astimezone(renderer.zone), "sections": sections, "tables": views})

    text, html = page("digest.txt.j2", to_text, to_marked_text), page("digest.html.j2", to_html, to_html)
    transactions[0].report_broken_templates()
    return Digest(Letter(campaigns[0].gm_email or "", subject, text, html, now), notices)


def _section(section: Section, entries: list[tuple[Campaign, Entry]], say: Callable[[Text], str]) -> dict[str, Any]:
    own = [(campaign, text, url) for campaign, (its, text, url) in entries if its is section]
    shown = [{"campaign": campaign.name, "text": say(text), "url": url} for campaign, text, url in own[-MAX_ENTRIES:]]
    title = say(Phrase(f"digest.section.{section}"))
    return {"kind": section.value, "title": title, "entries": shown, "omitted": len(own) - len(shown)}


def _table(campaign: Campaign, view: TableView, say: Callable[[Text], str]) -> dict[str, Any]:
    fighters = [fighter | {"notes": list(map(say, fighter["notes"]))} for fighter in view.fighters]
    turn = say(view.turn) if view.turn else ""
    return {"campaign": campaign.name, "title": say(view.title), "url": view.url, "fighters": fighters, "turn": turn}
