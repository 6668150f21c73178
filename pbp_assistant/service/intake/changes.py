"""Finding which posts of a thread are new, edited or deleted, and which earlier pages to read for that."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from pbp_assistant.forum.base import Post
from pbp_assistant.game.state import PendingSheet
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.service.intake.edits import Status
from pbp_assistant.service.intake.ingest import fingerprint
from pbp_assistant.service.transaction import CampaignTransaction
from pbp_assistant.store import seen_posts, threads

TIME_TO_MEND = timedelta(days=7)
"""How long an earlier page is watched for the sake of a refused tag."""
END_OF_THREAD = 2**62
"""An id above that of any post."""


@dataclass
class FetchedPosts:
    """The posts that one poll has read, without the bot's own."""

    posts: dict[int, Post]
    ranges: list[tuple[int, int]]
    """Ranges of ids in which a post that is not here is surely deleted."""

    def covers(self, post_id: int) -> bool:
        return post_id in self.posts or any(first <= post_id <= last for first, last in self.ranges)


@dataclass
class Changes:
    new: list[Post] = field(default_factory=list)
    edited: list[Post] = field(default_factory=list)
    deleted: list[int] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.new or self.edited or self.deleted)


def compare(tx: CampaignTransaction, watched: WatchedThread, fetched: FetchedPosts) -> Changes:
    """What differs between the posts just fetched and those that the database has seen."""
    ignore_up_to = threads.state(tx, watched.id).ignore_up_to or 0
    seen: dict[int, str | None] = {}
    for first, last in fetched.ranges:
        seen |= seen_posts.fingerprints(tx, watched.id, first, last)
    changes = Changes(deleted=[post_id for post_id, known in seen.items() if known and post_id not in fetched.posts])
    for post_id, post in sorted(fetched.posts.items()):
        if post_id <= ignore_up_to or post.queued:
            continue
        if post_id not in seen:
            changes.new.append(post)
        elif seen[post_id] != fingerprint(post):
            changes.edited.append(post)
    return changes


def posts_to_recheck(tx: CampaignTransaction, watched: WatchedThread) -> list[int]:
    """The posts in which an edit would matter: those of pending sheets, this round's, and recent refused ones."""
    opened = threads.state(tx, watched.id).round_opened_at if tx.game.scene(watched.scene).fight else None
    recent = [
        post.id
        for post in seen_posts.seen_since(tx, watched.id, min(opened or tx.now, tx.now - TIME_TO_MEND))
        if (opened and post.seen_at >= opened) or any(tag["status"] == Status.REFUSED for tag in post.tags)
    ]
    pending = map(PendingSheet.model_validate, tx.game.journal.document.get("pending_sheets", {}).values())
    return list(dict.fromkeys([*recent, *(each.post_id for each in pending if each.thread == watched.id)]))


def reread(watched: WatchedThread, fetched: FetchedPosts, post_ids: Collection[int], pages: int) -> Sequence[Post]:
    """Fetch at most this many of the pages that hold these posts, add their ranges, and give what they held."""
    found: list[Post] = []
    for post_id in post_ids:
        if pages and not fetched.covers(post_id):
            pages -= 1
            page = watched.thread.reread(post_id)
            ids = [post.id for post in page]
            if post_id not in ids:
                fetched.ranges.append((post_id, post_id))
            if ids:
                fetched.ranges.append((min(ids), max(ids)))
            found += page
    return found
