"""How a thread's posts lie on its pages, as far as their ids do not tell."""

from pydantic import BaseModel, ConfigDict, Field

from pbp_assistant.store import facts
from pbp_assistant.store.database import CampaignSession

Place = tuple[int, int]
"""Sorts posts as their thread shows them. (80, 0) is post 80, and (80, 1) a post with a lower id that follows it."""


class Layout(BaseModel):
    model_config = ConfigDict(defer_build=True)

    places: dict[int, Place] = Field(default_factory=dict)
    """Of the posts that are not where their ids would put them."""
    page_starts: list[int] = Field(default_factory=list)
    """The first post of each of the last pages."""
    ignored_up_to: int | None = None
    """Where the thread's past ended when its cursor was last moved."""
    last_post: int | None = None
    """The only one into which the forum can merge a reply."""
    final_parts: dict[int, int] = Field(default_factory=dict)
    """How many parts a post had when another came after it, until those have been played."""
    past_parts: dict[int, int] = Field(default_factory=dict)
    """How many parts of a post are from before the bot's time."""

    def place(self, post_id: int) -> Place:
        return self.places.get(post_id, (post_id, 0))


def load(db: CampaignSession, thread: str) -> Layout:
    return Layout.model_validate_json(facts.recall(db.session, _key(db, thread)) or "{}")


def save(db: CampaignSession, thread: str, layout: Layout) -> None:
    facts.remember(db.session, _key(db, thread), layout.model_dump_json(exclude_defaults=True))


def _key(db: CampaignSession, thread: str) -> str:
    return f"layout {db.campaign_id} {thread}"
