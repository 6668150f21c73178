"""The full poll of one thread: take in what changed, play, and watch the deadline."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial

from pbp_assistant.forum.base import Post
from pbp_assistant.game import deadlines, turns
from pbp_assistant.game.journal import Role
from pbp_assistant.service import decider, faults, game_queries
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.service.delivery import outbox
from pbp_assistant.service.intake import ingest, restore, scenes
from pbp_assistant.service.intake.changes import END_OF_THREAD, Changes, FetchedPosts, compare, posts_to_recheck, reread
from pbp_assistant.service.tick import Tick
from pbp_assistant.service.transaction import CampaignTransaction
from pbp_assistant.store import campaigns, facts, replies, seen_posts, threads

CURSOR_LENGTH = 5


def stored_cursor(tick: Tick, watched: WatchedThread) -> list[int]:
    """Where to read a thread from. If only a link to one of its posts is known, this first asks the forum its id."""
    with tick.transaction(read_only=True) as tx:
        faults.refuse_known_bad_password(tx)
        if watched.known_id:
            return threads.state(tx, watched.id).cursor
    found = watched.thread.id
    with tick.transaction() as tx:
        facts.remember(tx.session, watched.link_key, found)
        threads.forget(tx, watched.id)
        watched.known_id = found
        tx.campaign.added_scenes = {}  # so that they are listed anew, in case this thread is one of them
        return threads.state(tx, found).cursor


def take_in(
    tick: Tick, watched: WatchedThread, latest: Sequence[Post], refresh_gm_thread: Callable[[], None] | None
) -> None:
    """Play what has changed in a thread whose last pages have just been read.

    Without `refresh_gm_thread` this is that refresh, and waiting orders are read again whatever the news.
    """
    is_bot = tick.campaign.is_bot
    first = latest[0].id if latest else END_OF_THREAD
    fetched = FetchedPosts({post.id: post for post in latest if not is_bot(post)}, [(first, END_OF_THREAD)])
    if watched.closed_at:
        _take_in_closed(tick, watched, latest, fetched)
        return
    with tick.transaction() as tx:
        _record_read(tx, watched, latest)
        changes, thread = compare(tx, watched, fetched), threads.state(tx, watched.id)
        has_news = changes or thread.last_step != campaigns.last_step(tx) or deadlines.is_due(tx.game, watched.scene)
        needs_orders = has_news or not refresh_gm_thread
        waiting = sorted(game_queries.posts_with_waiting_orders(tx.game, watched.id)) if needs_orders else []
        to_recheck: list[int] = []
        if pages := decider.pages_to_recheck(thread, tx.now):
            to_recheck = posts_to_recheck(tx, watched)
            threads.update(tx, watched.id, rechecked_at=tx.now)
        has_private_orders = game_queries.has_orders_from_elsewhere(tx.game, watched.scene, watched.id)
    earlier = [*reread(watched, fetched, waiting, len(waiting)), *reread(watched, fetched, to_recheck, pages)]
    if len(fetched.ranges) > 1:
        fetched.posts = {post.id: post for post in earlier if not is_bot(post)} | fetched.posts
        with tick.transaction() as tx:
            outbox.confirm(tx, watched, earlier)
            changes = compare(tx, watched, fetched)
            seen_posts.mark_rechecked(tx, watched.id, fetched.posts)
    cursor = sorted({*thread.cursor, *(post.id for post in latest if not post.queued)})[-CURSOR_LENGTH:]
    has_posts = changes or cursor != thread.cursor
    if not has_news and not has_posts:
        return
    if has_private_orders and refresh_gm_thread:
        refresh_gm_thread()
    _take_changes(tick, watched, changes, latest)
    _play_on(tick, watched)
    if has_posts:
        with tick.transaction() as tx:
            # What follows a closing has not been taken in, and must be found again if the scene is reopened.
            threads.update(tx, watched.id, cursor=thread.cursor if watched.closed_at else cursor, posted_at=tx.now)


def _take_in_closed(tick: Tick, watched: WatchedThread, latest: Sequence[Post], fetched: FetchedPosts) -> None:
    """Only the GM's word to reopen counts. The other posts stay unseen, for the catching up that follows it."""
    with tick.transaction() as tx:
        _record_read(tx, watched, latest)
        changes = compare(tx, watched, fetched)
        threads.update(tx, watched.id, rechecked_at=tx.now, last_step=campaigns.last_step(tx))
    _take_changes(tick, watched, changes, latest)


def _record_read(tx: CampaignTransaction, watched: WatchedThread, latest: Sequence[Post]) -> None:
    thread = threads.state(tx, watched.id)
    if thread.ignore_up_to is None:
        threads.update(tx, watched.id, ignore_up_to=max((post.id for post in latest), default=0), rechecked_at=tx.now)
        restore.notice_lost_database(tx, watched, latest)
    outbox.confirm(tx, watched, latest)
    newest = thread.cursor[-1] if thread.cursor else 0
    restore.notice_restored_backup(tx, watched, [post for post in latest if post.id >= newest])
    downtime = decider.time_to_give_back(thread, tx.now)
    if downtime is not None and not tx.game.scene(watched.scene).paused_at:
        with tx.game.step(watched.scene) as table:
            deadlines.postpone(table, downtime, remind_now=True)
    threads.update(tx, watched.id, read_at=tx.now, unreadable=False)


def _take_changes(tick: Tick, watched: WatchedThread, changes: Changes, latest: Sequence[Post]) -> None:
    """Take each post in its own transaction. Edits go first, so that an order is played as it last stood."""
    for post_id in changes.deleted:
        with faults.contained(tick, watched) as tx:
            ingest.take_deletion(tx, watched, post_id)
    for post in (*changes.edited, *changes.new):
        if (was_closed := watched.closed_at) and not scenes.may_reopen(tick, watched, post):
            continue
        visits = scenes.visit_addresses(tick, watched, post)
        with faults.contained(tick, watched, post.url, partial(ingest.skip_post, watched=watched, post=post)) as tx:
            tx.host.visits = visits
            if was_closed:
                threads.update(tx, watched.id, posted_at=tx.now)
            if not watched.was_read and post in changes.new and (date := scenes.date_of(tick, post)):
                tx.host.written_at = date + timedelta(minutes=1)  # forums leave out the seconds
            is_latest, unanswered = (
                _is_authors_latest(tx, watched, post, changes.new),
                _unanswered_from(tx, watched, post, latest),
            )
            ingest.take_post(tx, watched, post, is_latest=is_latest, unanswered_from=unanswered)
            if post in changes.new:
                turns.advance(tx.game, watched.scene)
        if was_closed and not watched.closed_at:
            return


def _is_authors_latest(tx: CampaignTransaction, watched: WatchedThread, post: Post, new: Sequence[Post]) -> bool:
    if any(other.author == post.author and other.id > post.id for other in new):
        return False
    return not seen_posts.has_later_post(tx, watched.id, post.author, post.id)


def _unanswered_from(tx: CampaignTransaction, watched: WatchedThread, post: Post, latest: Sequence[Post]) -> int | None:
    """The first post whose answer this one's author cannot have read, if the bot's reply is unsent or crossed it."""
    if any(fragment.role == Role.OPENING for fragment in replies.loose_fragments(tx, watched.scene)):
        return 0
    own = [each.id for each in latest if tx.campaign.is_bot(each)]
    if not own or own[-1] < post.id:
        return None
    return max([latest[0].id, *(reply for reply in own if reply < post.id)])


def _play_on(tick: Tick, watched: WatchedThread) -> None:
    with faults.contained(tick, watched) as tx:
        turns.advance(tx.game, watched.scene)
        # Nobody is late for a deadline that they have not been able to read.
        if not threads.state(tx, watched.id).deadline_fragment:
            deadlines.watch(tx.game, watched.scene)
            turns.advance(tx.game, watched.scene)
        threads.update(tx, watched.id, last_step=campaigns.last_step(tx))
