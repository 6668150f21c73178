"""Playing one change of a thread, and then what follows in a scene."""

from collections.abc import Collection
from datetime import datetime, timedelta

from pbp_assistant.forum.base import Post
from pbp_assistant.game import deadlines, turns
from pbp_assistant.game.intake import TagResult
from pbp_assistant.game.journal import Role
from pbp_assistant.service import decider
from pbp_assistant.service.accounts import strangers
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.service.intake import ingest, moves, scenes
from pbp_assistant.service.intake.changes import Change, is_past
from pbp_assistant.service.intake.reading import Reading, give_time_back
from pbp_assistant.service.transaction import CampaignTransaction
from pbp_assistant.store import facts, replies, seen_posts, threads

_TOLD = "told"


def take(tx: CampaignTransaction, reading: Reading, change: Change) -> Collection[TagResult]:
    """Gives what came of the tags that it ran. Another thread's read may have overtaken it since it was found."""
    watched, post = reading.watched, change.post
    if post is None:
        if seen_posts.find(tx, watched.id, change.id):
            ingest.take_deletion(tx, watched, change.id)
        return []
    moves.follow(tx, watched, [post])
    if is_past(tx, watched, post):
        return []
    post = strangers.identify(tx, watched, post)
    if tx.campaign.is_bot(post):  # this very post has shown which account is the bot's
        return []
    if watched.closed_at:
        threads.update(tx, watched.id, posted_at=tx.now)  # so that it is read until its answer has gone
    if not watched.was_read and change.is_new and (date := scenes.date_of(reading.tick, post)):
        tx.host.written_at = date + timedelta(minutes=1)  # forums leave out the seconds
    is_latest, unanswered = _is_authors_latest(tx, reading, post), _unanswered_from(tx, reading, post)
    return ingest.take_post(tx, watched, post, is_latest=is_latest, unanswered_from=unanswered)


def _is_authors_latest(tx: CampaignTransaction, reading: Reading, post: Post) -> bool:
    place = reading.fetched.layout.place(post.id)
    new = (each.post for each in reading.changes if each.post and each.is_new and each.place > place)
    if any(tx.campaign.author_of(other) == post.author for other in new):
        return False
    return not any(
        each.fingerprint for each in seen_posts.later_by_author(tx, reading.watched.id, post.author, post.id)
    )


def _unanswered_from(tx: CampaignTransaction, reading: Reading, post: Post) -> int | None:
    """The first post whose answer this one's author cannot have read, if the bot's reply is unsent or crossed it."""
    watched, latest, place = reading.watched, reading.latest, reading.fetched.layout.place
    if any(fragment.role == Role.OPENING for fragment in replies.unsent_fragments(tx, watched.id, watched.scene)):
        return 0
    own = [each.id for each in latest if tx.campaign.is_bot(each)]
    if not own or place(own[-1]) < place(post.id):
        return None
    return max([place(latest[0].id)[0], *(reply for reply in own if place(reply) < place(post.id))])


def is_deadline_due(tx: CampaignTransaction, watched: WatchedThread) -> bool:
    """Nobody is late for a deadline that they have not read, or where they cannot post or be answered."""
    if watched.thread.is_locked or not deadlines.is_due(tx.game, watched.scene):
        return False
    return not threads.state(tx, watched.id).deadline_fragment and not replies.never_sent(tx, watched.id)


def is_time_up(tx: CampaignTransaction, watched: WatchedThread) -> bool:
    deadline = tx.game.scene(watched.scene).deadline
    return deadline is not None and deadline.due <= tx.now and is_deadline_due(tx, watched)


def play_on(tx: CampaignTransaction, reading: Reading, *, watch_deadline: bool) -> None:
    watched = reading.watched
    turns.advance(tx.game, watched.scene)
    if not watch_deadline or not is_deadline_due(tx, watched):
        return
    if is_time_up(tx, watched) and any(f.role == Role.REFUSAL for f in replies.loose_fragments(tx, watched.scene)):
        # Someone has had to wait for this read to learn that their order needs mending.
        give_time_back(tx, watched, reading.unwatched)
        reading.unwatched = timedelta()
    deadlines.watch(tx.game, watched.scene)
    turns.advance(tx.game, watched.scene)


def tell_of_held_turns(tx: CampaignTransaction, watched: WatchedThread, lost_posts: Collection[int]) -> None:
    """Say once that the fight waits for orders that cannot be read, if their thread is lost or the wait lasts."""
    waiting, key = tx.game.scene(watched.scene).waiting, f"held turns {tx.campaign.id} {watched.id}"
    held, earlier = (
        [who for who, turn in waiting.items() if turn.post in tx.game.unread_posts],
        facts.recall(tx.session, key),
    )
    if not held:
        if earlier:
            facts.forget(tx.session, key)
    elif earlier != _TOLD:
        since = min(datetime.fromisoformat(earlier), tx.now) if earlier else tx.now
        is_time = tx.now - since >= decider.PATIENCE or any(waiting[who].post in lost_posts for who in held)
        facts.remember(tx.session, key, _TOLD if is_time else since.isoformat())
        if is_time:
            with tx.game.step(watched.scene) as table:
                table.say("fault.order_unread", names=held)
