"""A post that a moderator moves to another of the campaign's threads is still the same post.

Its number says so, since a board numbers all its posts in one series.
"""

from collections.abc import Collection
from dataclasses import replace

from pbp_assistant.forum.base import Post
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.service.intake.edits import Status, cause_of
from pbp_assistant.service.transaction import CampaignTransaction
from pbp_assistant.store import seen_posts
from pbp_assistant.store.records import SeenPost

_OF_A_TURN = (Status.WAITING, Status.WITHDRAWN, Status.LAPSED)


def follow(tx: CampaignTransaction, watched: WatchedThread, posts: Collection[Post]) -> None:
    """File under this thread those of its posts that were last seen in another."""
    by_id = {post.id: post for post in posts}
    for thread, seen in seen_posts.elsewhere(tx, watched.id, by_id):
        if seen.author == tx.campaign.author_of(by_id[seen.id]) and not seen_posts.find(tx, watched.id, seen.id):
            first = seen.first_thread or thread
            # With nothing played or waiting, it is simply this thread's, and can be mended to play here.
            is_bound = first != watched.id and _has_counted(tx, first, seen)
            seen_posts.forget(tx, thread, seen.id)
            moved = replace(seen, url=by_id[seen.id].url, first_thread=first if is_bound else None)
            seen_posts.save(tx, watched.id, moved)


def _has_counted(tx: CampaignTransaction, thread: str, seen: SeenPost) -> bool:
    return any(
        tag["status"] in (Status.PLAYED, *_OF_A_TURN)
        or tag.get("read_with")
        or tx.game.journal.is_spent(cause_of(thread, seen.id, tag["number"]))
        for tag in seen.tags
    )
