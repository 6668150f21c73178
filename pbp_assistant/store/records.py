"""Plain values that the queries give and take, so that their callers need no table rows."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from pydantic import BaseModel, ConfigDict, Field


@dataclass(frozen=True, slots=True)
class ThreadState:
    """How far the bot has got with a thread. `ThreadRow` explains the fields."""

    ignore_up_to: int | None = None
    cursor: list[int] = field(default_factory=list)
    last_step: int = 0
    read_at: datetime | None = None
    posted_at: datetime | None = None
    rechecked_at: datetime | None = None
    round_opened_at: datetime | None = None
    next_poll: datetime | None = None
    stopped_since: datetime | None = None
    failures: int = 0
    fault: str | None = None
    fault_since: datetime | None = None
    fault_mailed_to: str | None = None
    published_key: str | None = None
    deadline_fragment: int | None = None


Place = tuple[int, int]
"""Sorts posts as their thread shows them. (80, 0) is post 80, and (80, 1) a post with a lower id that follows it."""


class Layout(BaseModel):
    """How a thread's posts lie on its pages, as far as their ids do not tell."""

    model_config = ConfigDict(defer_build=True)

    places: dict[int, Place] = Field(default_factory=dict)
    """Of the posts that are not where their ids would put them."""
    page_starts: list[int] = Field(default_factory=list)
    """The first post of each of the last pages."""
    queued: list[int] = Field(default_factory=list)
    """Posts that await moderation. Only a moderator's account sees them, and for it their approval shifts no page."""
    repeated_post: int | None = None
    """The opening post, on a board that shows it at the top of every page."""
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


@dataclass(frozen=True, slots=True)
class SeenPost:
    """A post as it was last read. `PostRow` explains the fields."""

    id: int
    author: str
    url: str
    seen_at: datetime
    fingerprint: str | None = None
    parts: int = 0
    showing: list[str] = field(default_factory=list)
    tags: list[dict[str, Any]] = field(default_factory=list)
    first_thread: str | None = None


@dataclass(frozen=True, slots=True)
class TimeGiven:
    """What the GM's last [plazo] left the players, and the fragment that says so."""

    fragment: int
    length: timedelta
    is_extension: bool


class MessageState(StrEnum):
    READY = "ready"
    SENDING = "sending"  # it may or may not have been stored
    ACCEPTED = "accepted"  # the forum said yes, so it is never sent again
    HELD = "held"  # the GM has been told
    RELAYED = "relayed"  # the GM is to paste it
    DELIVERED = "delivered"
    DROPPED = "dropped"


UNDER_WAY = (MessageState.READY, MessageState.SENDING, MessageState.ACCEPTED)
WITH_THE_GM = (MessageState.HELD, MessageState.RELAYED)


class Section(StrEnum):
    """The sections of the GM's digest, in their order."""

    FOR_GM = "for_gm"
    LATE = "late"
    ALTERED = "altered"
    HIDDEN = "hidden"
    FAULT = "fault"
    STYLE = "style"
    NOTES = "notes"
