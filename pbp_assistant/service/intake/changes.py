"""Deciding which pages of a thread to fetch, and what in them is new, changed or gone."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from sqlalchemy import select

from pbp_assistant.forum.base import Post
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.service.intake.edits import Status
from pbp_assistant.service.intake.ingest import fingerprint
from pbp_assistant.service.transaction import CampaignTransaction
from pbp_assistant.store.tables import PostRow

LOOK_EVERY = timedelta(hours=1)
TIME_TO_MEND = timedelta(days=7)
"""How long an earlier page is watched for the sake of a refused tag."""
QUIET_AFTER = timedelta(days=1)
PAGES_PER_LOOK = 5


@dataclass
class Reading:
    posts: dict[int, Post] = field(default_factory=dict)
    stretches: list[tuple[int, float]] = field(default_factory=list)
    """Ranges of ids in which a post that is not here is surely deleted."""

    def add(self, posts: Sequence[Post], first: int, last: float) -> None:
        self.posts |= {post.id: post for post in posts}
        self.stretches.append((first, last))

    def covers(self, post_id: int) -> bool:
        return post_id in self.posts or any(first <= post_id <= last for first, last in self.stretches)


@dataclass
class Changes:
    new: list[Post] = field(default_factory=list)
    edited: list[Post] = field(default_factory=list)
    deleted: list[int] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.new or self.edited or self.deleted)


def compare(tx: CampaignTransaction, watched: WatchedThread, reading: Reading) -> Changes:
    floor = tx.thread(watched).floor or 0
    seen: dict[int, str | None] = {}
    for first, last in reading.stretches:
        rows = select(PostRow.id, PostRow.fingerprint).filter_by(campaign=tx.campaign.id, thread=watched.id)
        rows = rows.where(PostRow.id >= first, PostRow.id <= min(last, 2**62))
        seen |= {row.id: row.fingerprint for row in tx.session.execute(rows)}
    changes = Changes(deleted=[post_id for post_id, known in seen.items() if known and post_id not in reading.posts])
    for post_id, post in sorted(reading.posts.items()):
        if post_id <= floor or post.queued:
            continue
        if post_id not in seen:
            changes.new.append(post)
        elif seen[post_id] != fingerprint(post):
            changes.edited.append(post)
    return changes


def waiting_posts(tx: CampaignTransaction, watched: WatchedThread) -> set[int]:
    """Those of this thread whose orders wait, in any scene."""
    orders = (order for scene in tx.game.threads for order in tx.game.scene(scene).orders.values())
    return {order.post for order in orders if order.thread == watched.id and order.post}


def posts_to_look_at(tx: CampaignTransaction, watched: WatchedThread) -> tuple[list[int], int]:
    """For the hourly look: the posts worth watching, longest unseen first, and how many pages to spend on them."""
    thread = tx.thread(watched)
    if thread.looked_at and tx.now - thread.looked_at < LOOK_EVERY:
        return [], 0
    thread.looked_at = tx.now
    opened = thread.round_opened_at if tx.game.scene(watched.scene).fight else None
    rows = select(PostRow).filter_by(campaign=tx.campaign.id, thread=watched.id).where(PostRow.fingerprint.is_not(None))
    rows = rows.where(PostRow.seen_at >= min(opened or tx.now, tx.now - TIME_TO_MEND))
    recent = [
        row.id
        for row in tx.session.scalars(rows.order_by(PostRow.looked_at, PostRow.id))
        if (opened and row.seen_at >= opened) or any(tag["status"] == Status.REFUSED for tag in row.tags)
    ]
    quiet = not thread.posted_at or tx.now - thread.posted_at > QUIET_AFTER
    return recent, 1 if quiet else PAGES_PER_LOOK


def reread(watched: WatchedThread, reading: Reading, post_ids: Collection[int], pages: int) -> list[Post]:
    """Add the pages of these posts to the reading, and give back what they held."""
    found: list[Post] = []
    for post_id in post_ids:
        if pages and not reading.covers(post_id):
            pages -= 1
            page = watched.thread.reread(post_id)
            ids = [post.id for post in page]
            if post_id not in ids:
                reading.add([], post_id, post_id)
            if ids:
                reading.stretches.append((min(ids), max(ids)))
            found += page
    return found
