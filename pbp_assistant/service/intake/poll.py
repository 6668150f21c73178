"""One poll of one thread that has been read: take in what changed, play, watch the deadline."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from math import inf

from sqlalchemy import select, update

from pbp_assistant.forum.base import Post
from pbp_assistant.game import deadlines, turns
from pbp_assistant.service import faults
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.service.delivery import outbox
from pbp_assistant.service.intake import ingest, restore
from pbp_assistant.service.intake.changes import Changes, Reading, compare, posts_to_look_at, reread, waiting_posts
from pbp_assistant.service.transaction import CampaignTransaction, Tick
from pbp_assistant.store.tables import PostRow

CURSOR_LENGTH = 5
DOWNTIME = timedelta(minutes=90)
"""A longer gap between two reads is time that the players get back."""


def poll(
    tick: Tick, watched: WatchedThread, latest: Sequence[Post], refresh_gm_thread: Callable[[], None] | None
) -> None:
    """Without `refresh_gm_thread` this is the refresh, and waiting orders are read again whatever the news."""
    campaign = tick.campaign
    read = Reading()
    read.add([post for post in latest if not campaign.is_bot(post)], latest[0].id if latest else 2**62, inf)
    with tick.transaction() as tx:
        _note_read(tx, watched, latest)
        changes = compare(tx, watched, read)
        thread = tx.thread(watched)
        cursor = thread.cursor
        stirred = bool(changes) or thread.last_step != tx.row.last_step or deadlines.is_due(tx.game, watched.scene)
        waiting = waiting_posts(tx, watched) if stirred or not refresh_gm_thread else set()
        recent, pages = posts_to_look_at(tx, watched)
        from_elsewhere = any(o.thread not in (None, watched.id) for o in tx.game.scene(watched.scene).orders.values())
    earlier = reread(watched, read, sorted(waiting), len(waiting)) + reread(watched, read, recent, pages)
    if len(read.stretches) > 1:
        read.posts = {post.id: post for post in earlier if not campaign.is_bot(post)} | read.posts
        with tick.transaction() as tx:
            outbox.confirm(tx, watched, earlier)
            changes = compare(tx, watched, read)
            looked = (
                update(PostRow).filter_by(campaign=campaign.id, thread=watched.id).where(PostRow.id.in_(read.posts))
            )
            tx.session.execute(looked.values(looked_at=tx.now))
    if not stirred and not changes and _cursor(cursor, latest) == cursor:
        return
    if from_elsewhere and refresh_gm_thread:
        refresh_gm_thread()
    _take_in(tick, watched, changes)
    _play_on(tick, watched)
    with tick.transaction() as tx:
        thread = tx.thread(watched)
        thread.cursor = _cursor(cursor, latest)
        if changes or thread.cursor != cursor:
            thread.posted_at = tx.now


def _cursor(cursor: list[int], latest: Sequence[Post]) -> list[int]:
    return sorted({*cursor, *(post.id for post in latest if not post.queued)})[-CURSOR_LENGTH:]


def _note_read(tx: CampaignTransaction, watched: WatchedThread, latest: Sequence[Post]) -> None:
    thread = tx.thread(watched)
    if thread.floor is None:
        thread.floor, thread.looked_at = max((post.id for post in latest), default=0), tx.now
        restore.begin(tx, watched, latest)
    outbox.confirm(tx, watched, latest)
    newest = thread.cursor[-1] if thread.cursor else 0
    restore.catch_up(tx, watched, [post for post in latest if post.id >= newest])
    stopped = tx.now - (thread.read_at or tx.now)
    if (thread.unreadable or stopped > DOWNTIME) and not tx.game.scene(watched.scene).paused_at:
        with tx.game.step(watched.scene) as table:
            deadlines.postpone(table, stopped, remind_now=True)
    thread.read_at, thread.unreadable = tx.now, False


def _take_in(tick: Tick, watched: WatchedThread, changes: Changes) -> None:
    """Edits first, so that an order is played as it last stood."""
    for post_id in changes.deleted:
        with faults.contained(tick, watched) as tx:
            ingest.take_deletion(tx, watched, post_id)
    for post in (*changes.edited, *changes.new):
        with faults.contained(tick, watched, post.url, partial(ingest.set_aside, watched=watched, post=post)) as tx:
            ingest.take_post(tx, watched, post, is_latest=_is_latest(tx, watched, post, changes.new))
            if post in changes.new:
                turns.advance(tx.game, watched.scene)


def _is_latest(tx: CampaignTransaction, watched: WatchedThread, post: Post, new: Sequence[Post]) -> bool:
    theirs = select(PostRow.id).filter_by(campaign=tx.campaign.id, thread=watched.id, author=post.author)
    later = tx.session.scalar(theirs.where(PostRow.id > post.id, PostRow.fingerprint.is_not(None)).limit(1))
    return not later and not any(other.author == post.author and other.id > post.id for other in new)


def _play_on(tick: Tick, watched: WatchedThread) -> None:
    with faults.contained(tick, watched) as tx:
        turns.advance(tx.game, watched.scene)
        # Nobody is late for a deadline that they have not been able to read.
        if not tx.thread(watched).deadline_fragment:
            deadlines.watch(tx.game, watched.scene)
            turns.advance(tx.game, watched.scene)
        tx.thread(watched).last_step = tx.row.last_step
