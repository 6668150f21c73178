"""Queries on notices, which are the lines of the GM's next digest."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import delete, select, update

from pbp_assistant.store.database import CampaignSession
from pbp_assistant.store.records import Section
from pbp_assistant.store.tables import NoticeRow


@dataclass(frozen=True, slots=True)
class Notice:
    id: int
    section: Section
    text: str
    url: str | None


def add(db: CampaignSession, section: Section, text: str, url: str | None, step: int | None) -> None:
    db.session.add(NoticeRow(campaign=db.campaign_id, section=section, text=text, url=url, at=db.now, step=step))


def unsent(db: CampaignSession) -> list[Notice]:
    rows = db.session.scalars(select(NoticeRow).filter_by(sent=False, campaign=db.campaign_id).order_by(NoticeRow.id))
    return [Notice(row.id, Section(row.section), row.text, row.url) for row in rows]


def mark_sent(db: CampaignSession, notices: Collection[int]) -> None:
    for notice in notices:  # one by one, since SQLite limits the values in a statement
        db.session.execute(update(NoticeRow).filter_by(id=notice).values(sent=True))


def withdraw_for_steps(db: CampaignSession, steps: Collection[int]) -> None:
    db.session.execute(delete(NoticeRow).filter_by(sent=False).where(NoticeRow.step.in_(steps)))


def withdraw_for_post(db: CampaignSession, section: Section, url: str) -> None:
    db.session.execute(delete(NoticeRow).filter_by(sent=False, campaign=db.campaign_id, section=section, url=url))
