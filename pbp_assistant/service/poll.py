"""One poll of one thread that has been read: take in what changed, play, watch the deadline."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from math import inf

from sqlalchemy import select, update

from pbp_assistant.forum.base import Post
from pbp_assistant.game import deadlines, turns
from pbp_assistant.service import faults, ingest, outbox, reading, restore
from pbp_assistant.service.campaign import Place
from pbp_assistant.service.desk import Desk, Moment
from pbp_assistant.service.reading import Changes, Reading
from pbp_assistant.store.tables import PostRow

CURSOR_LENGTH = 5
DOWNTIME = timedelta(minutes=90)
"""A longer gap between two reads is time that the players get back."""


def poll(moment: Moment, place: Place, latest: Sequence[Post], refresh_backstage: Callable[[], None] | None) -> None:
    """Without `refresh_backstage` this is the refresh, and waiting orders are read again whatever the news."""
    campaign = moment.campaign
    read = Reading()
    read.add([post for post in latest if not campaign.is_bot(post)], latest[0].id if latest else 2**62, inf)
    with moment.desk() as desk:
        _note_read(desk, place, latest)
        changes = reading.compare(desk, place, read)
        thread = desk.thread(place)
        cursor = thread.cursor
        stirred = bool(changes) or thread.last_step != desk.row.last_step or deadlines.is_due(desk.game, place.scene)
        waiting = reading.waiting_posts(desk, place) if stirred or not refresh_backstage else set()
        watched, pages = reading.posts_to_look_at(desk, place)
        from_elsewhere = any(o.thread not in (None, place.id) for o in desk.game.scene(place.scene).orders.values())
    earlier = reading.reread(place, read, sorted(waiting), len(waiting)) + reading.reread(place, read, watched, pages)
    if len(read.stretches) > 1:
        read.posts = {post.id: post for post in earlier if not campaign.is_bot(post)} | read.posts
        with moment.desk() as desk:
            outbox.confirm(desk, place, earlier)
            changes = reading.compare(desk, place, read)
            looked = update(PostRow).filter_by(campaign=campaign.id, thread=place.id).where(PostRow.id.in_(read.posts))
            desk.session.execute(looked.values(looked_at=desk.now))
    if not stirred and not changes and _cursor(cursor, latest) == cursor:
        return
    if from_elsewhere and refresh_backstage:
        refresh_backstage()
    _take_in(moment, place, changes)
    _play_on(moment, place)
    with moment.desk() as desk:
        thread = desk.thread(place)
        thread.cursor = _cursor(cursor, latest)
        if changes or thread.cursor != cursor:
            thread.posted_at = desk.now


def _cursor(cursor: list[int], latest: Sequence[Post]) -> list[int]:
    return sorted({*cursor, *(post.id for post in latest if not post.queued)})[-CURSOR_LENGTH:]


def _note_read(desk: Desk, place: Place, latest: Sequence[Post]) -> None:
    thread = desk.thread(place)
    if thread.floor is None:
        thread.floor, thread.looked_at = max((post.id for post in latest), default=0), desk.now
        restore.begin(desk, place, latest)
    outbox.confirm(desk, place, latest)
    newest = thread.cursor[-1] if thread.cursor else 0
    restore.catch_up(desk, place, [post for post in latest if post.id >= newest])
    stopped = desk.now - (thread.read_at or desk.now)
    if (thread.unreadable or stopped > DOWNTIME) and not desk.game.scene(place.scene).paused_at:
        with desk.game.step(place.scene) as table:
            deadlines.postpone(table, stopped, remind_now=True)
    thread.read_at, thread.unreadable = desk.now, False


def _take_in(moment: Moment, place: Place, changes: Changes) -> None:
    """Edits first, so that an order is played as it last stood."""
    for post_id in changes.deleted:
        with faults.contained(moment, place) as desk:
            ingest.take_deletion(desk, place, post_id)
    for post in (*changes.edited, *changes.new):
        with faults.contained(moment, place, post.url, partial(ingest.set_aside, place=place, post=post)) as desk:
            ingest.take_post(desk, place, post, is_latest=_is_latest(desk, place, post, changes.new))
            if post in changes.new:
                turns.advance(desk.game, place.scene)


def _is_latest(desk: Desk, place: Place, post: Post, new: Sequence[Post]) -> bool:
    theirs = select(PostRow.id).filter_by(campaign=desk.campaign.id, thread=place.id, author=post.author)
    later = desk.session.scalar(theirs.where(PostRow.id > post.id, PostRow.fingerprint.is_not(None)).limit(1))
    return not later and not any(other.author == post.author and other.id > post.id for other in new)


def _play_on(moment: Moment, place: Place) -> None:
    with faults.contained(moment, place) as desk:
        turns.advance(desk.game, place.scene)
        # Nobody is late for a deadline that they have not been able to read.
        if not desk.thread(place).deadline_fragment:
            deadlines.watch(desk.game, place.scene)
            turns.advance(desk.game, place.scene)
        desk.thread(place).last_step = desk.row.last_step
