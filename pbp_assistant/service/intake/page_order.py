"""Posts that do not come where their ids would put them.

MyBB publishes a draft at the end of its thread, under the id that it got when it was saved. A post that a moderator
approves appears among older ones, perhaps pages back, and pushes every later post one place on.
"""

from collections.abc import Collection, Sequence
from datetime import timedelta
from itertools import filterfalse

from pbp_assistant.forum.base import Post
from pbp_assistant.forum.dates import written_at
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.service.intake.changes import FetchedPosts
from pbp_assistant.service.tick import Tick
from pbp_assistant.service.transaction import CampaignTransaction
from pbp_assistant.store import layouts, seen_posts, threads
from pbp_assistant.store.records import Layout

PAGES_BACK = 10
"""How far back a post is looked for when the pages have shifted."""


def note_places(tx: CampaignTransaction, watched: WatchedThread, posts: Sequence[Post], known: Collection[int]) -> None:
    """Store the places of posts that follow one another. Those after the last known one have only just appeared."""
    layout, thread = layouts.load(tx, watched.id), threads.state(tx, watched.id)
    end_of_past, earlier = (thread.ignore_up_to or 0, 0), dict(layout.places)
    last_known = max((index for index, post in enumerate(posts) if post.id in known), default=len(posts))
    before = (0, 0)

    def is_dated_since_last_read(post: Post) -> bool:
        date = written_at(post.date, tx.now, tx.renderer.zone)
        return bool(date and thread.read_at and date + timedelta(minutes=1) >= thread.read_at)

    for index, post in enumerate(posts):
        place = layout.place(post.id)
        if place > end_of_past:
            is_displaced = place < before
        else:
            # A draft from before the bot's time is news, and an old post that is moved here is not.
            is_displaced = index > last_known and (place < before or is_dated_since_last_read(post))
        if is_displaced:
            anchor, count = max(before, end_of_past)
            if place <= end_of_past:
                layout.past_parts.pop(post.id, None)
            place = layout.places[post.id] = (anchor, count + 1)
        before = max(before, place)
    if layout.places != earlier:
        layouts.save(tx, watched.id, layout)


def known_posts(tx: CampaignTransaction, watched: WatchedThread) -> Collection[int]:
    """The cursor, unless a restore or a reopening has since made what follows it part of the past."""
    thread = threads.state(tx, watched.id)
    return thread.cursor if layouts.load(tx, watched.id).ignored_up_to == thread.ignore_up_to else ()


def find_repeated_post(tick: Tick, watched: WatchedThread, latest: Sequence[Post]) -> None:
    """Posts that seem to have gone from under a page's first one may be on an earlier page, under that same post."""
    if len(latest) < 2 or not latest[0].opens_page:
        return
    with tick.transaction(read_only=True) as tx:
        layout = layouts.load(tx, watched.id)
        if layout.repeated_post or latest[0].id in layout.places:
            return
        between = seen_posts.fingerprints(tx, watched.id, latest[0].id + 1, latest[1].id - 1)
    if missing := [post for post, fingerprint in between.items() if fingerprint and post not in layout.places]:
        page = [post.id for post in watched.thread.reread(missing[-1])]
        if missing[-1] in page and page[0] == latest[0].id and latest[1].id not in page:
            with tick.transaction() as tx:
                layout = layouts.load(tx, watched.id)
                layout.repeated_post = page[0]
                layout.page_starts = sorted({*layout.page_starts, page[1]} - {page[0]}, key=layout.place)
                layouts.save(tx, watched.id, layout)


def from_first_shift(tick: Tick, watched: WatchedThread, latest: list[Post]) -> list[Post]:
    """If the pages no longer begin where they did, give the posts from the last page that still does."""
    if not latest or not latest[0].opens_page or watched.closed_at:
        return latest
    with tick.transaction(read_only=True) as tx:
        layout = layouts.load(tx, watched.id)
    starts = layout.page_starts
    if not starts or _page_starts(layout, latest)[:1] == starts[-1:]:
        return latest
    for start in reversed(starts[1:-1]):
        if _page_starts(layout, watched.thread.follow_link(start)) == [start]:
            return watched.thread.read([start])
    return watched.thread.read(starts[:1])


def note_played(tx: CampaignTransaction, watched: WatchedThread, latest: Sequence[Post], fetched: FetchedPosts) -> None:
    """Call it once these posts have all been played, so that a shift is looked into again after a crash."""
    layout = layouts.load(tx, watched.id)
    layout.ignored_up_to = threads.state(tx, watched.id).ignore_up_to
    layout.queued = [
        *filterfalse(fetched.covers, layout.queued),
        *(post.id for post in fetched.posts.values() if post.queued),
    ]
    if opening := _page_starts(layout, latest):
        earlier = [start for start in layout.page_starts if layout.place(start) < layout.place(opening[0])]
        layout.page_starts = [*earlier, *opening][-PAGES_BACK - 1 :]
    layouts.save(tx, watched.id, layout)


def _page_starts(layout: Layout, posts: Sequence[Post]) -> list[int]:
    own = [post for post in posts if post.id != layout.repeated_post]
    return [post.id for post in own if post.opens_page or (post is own[0] and posts[0].opens_page)]
