"""Loading and saving a thread's layout."""

from pbp_assistant.store import facts
from pbp_assistant.store.database import CampaignSession
from pbp_assistant.store.records import Layout


def load(db: CampaignSession, thread: str) -> Layout:
    return Layout.model_validate_json(facts.recall(db.session, _key(db, thread)) or "{}")


def save(db: CampaignSession, thread: str, layout: Layout) -> None:
    facts.remember(db.session, _key(db, thread), layout.model_dump_json(exclude_defaults=True))


def _key(db: CampaignSession, thread: str) -> str:
    return f"layout {db.campaign_id} {thread}"
