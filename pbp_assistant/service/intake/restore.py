"""Noticing that the forum has gone further than the database, as it has after a backup is restored."""

import re
from collections.abc import Sequence

from pbp_assistant.dice.receipts import Receipt, read_receipts, read_shown
from pbp_assistant.forum.base import Post
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.posts.spans import unquoted_text
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.service.delivery import outbox
from pbp_assistant.service.notify import report_fault
from pbp_assistant.service.transaction import CampaignTransaction
from pbp_assistant.store import facts, replies, threads

_COPIED = "copy of "
"""With a forgotten reference after it, the fact that a post of the GM's has been seen to hold it."""


def notice_restored_backup(tx: CampaignTransaction, watched: WatchedThread, posts: Sequence[Post]) -> None:
    """If replies were posted that the journal lacks, answer nothing again that came before them."""
    # A reference counts in the first post that has it, since the GM may have copied it after giving more orders.
    unknown = {ref: post for post in reversed(posts) for ref in _unknown_references(tx, watched, post)}
    forgotten = sorted(set(unknown.values()), key=lambda post: post.id)
    if not forgotten:
        return
    for other in tx.campaign.threads:
        # The GM's private orders are answered in the scene. Post ids rise across the whole board.
        if (other is watched or other.is_gm_thread) and (past := threads.state(tx, other.id).ignore_up_to) is not None:
            threads.update(tx, other.id, ignore_up_to=max(past, forgotten[-1].id))
    replies.take_back_unsent(tx, watched.id)
    replies.discard(tx, replies.loose_fragments(tx, watched.scene))
    for reference, post in unknown.items():
        if _may_be_a_copy(tx, post):
            facts.remember(tx.session, _COPIED + reference, "seen")
        else:
            replies.add_delivered(tx, watched.id, reference)
    threads.update(tx, watched.id, deadline_fragment=None)
    _pause_and_tell_gm(tx, watched, _receipts(forgotten))
    # A long reply may have been cut short between a roll and its receipt. The private thread shows the scenes' rolls.
    shown = [roll.number for post in forgotten for roll in read_shown(unquoted_text(post.spans))]
    if shown and not watched.is_gm_thread:
        with tx.game.step(watched.scene) as table:
            table.scene.last_roll = max(table.scene.last_roll, *shown)


def notice_lost_database(tx: CampaignTransaction, watched: WatchedThread, posts: Sequence[Post]) -> None:
    """If a thread that is read for the first time already has rolls of the bot's, go on from their numbers."""
    # A reply that this database knows has been moved here from another thread.
    strange = [post for post in replies_among(tx, posts) if not _is_known(tx, watched, post)]
    if receipts := _receipts(strange):
        _pause_and_tell_gm(tx, watched, receipts)


def replies_among(tx: CampaignTransaction, posts: Sequence[Post]) -> list[Post]:
    """The bot's posts, and by relay those of the GM's that have its rolls."""
    campaign = tx.campaign
    relayed = campaign.capabilities.relay
    if not (relayed or campaign.capabilities.accounts):  # the bot posts as a character, of any name
        return [p for p in posts if _receipts([p])]
    return [
        p
        for p in posts
        if campaign.is_bot(p) or (relayed and campaign.author_of(p) == campaign.game_config.gm and _receipts([p]))
    ]


def _is_known(tx: CampaignTransaction, watched: WatchedThread, post: Post) -> bool:
    return bool(outbox.references_in(tx, watched, post)) and not _unknown_references(tx, watched, post)


def _unknown_references(tx: CampaignTransaction, watched: WatchedThread, post: Post) -> list[str]:
    references = dict.fromkeys(outbox.references_in(tx, watched, post))
    unknown = [ref for ref in references if not replies.knows_reference(tx, ref)]
    return [ref for ref in unknown if not (_may_be_a_copy(tx, post) and facts.recall(tx.session, _COPIED + ref))]


def _may_be_a_copy(tx: CampaignTransaction, post: Post) -> bool:
    """The reply itself may then be in another thread, where it has yet to be noticed."""
    forum = tx.campaign.capabilities
    return forum.accounts and not (forum.relay or tx.campaign.is_bot(post))


def _receipts(posts: Sequence[Post]) -> list[Receipt]:
    return [receipt for post in posts for receipt in read_receipts(unquoted_text(post.spans))]


def _pause_and_tell_gm(tx: CampaignTransaction, watched: WatchedThread, receipts: Sequence[Receipt]) -> None:
    with tx.game.step(watched.scene) as table:
        for receipt in receipts:
            cause = re.sub(r"\.h\d+$", "", receipt.cause)
            if not table.journal.is_spent(cause):
                table.spend_cause(cause)
            table.scene.last_roll = max(table.scene.last_roll, *receipt.numbers)
            if shell := re.match(r"s(\d+)", cause):
                table.state.last_shell_order = max(table.state.last_shell_order, int(shell[1]))
        if not watched.is_gm_thread:
            table.scene.waiting = {}
            table.scene.paused_at = table.scene.paused_at or tx.now
    report_fault(tx, Phrase("fault.restored"), watched.url)
