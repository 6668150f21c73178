"""Noticing that the forum has gone further than the database, as it has after a backup is restored."""

import re
from collections.abc import Sequence

from sqlalchemy import select

from pbp_assistant.dice.receipts import Receipt, read_receipts
from pbp_assistant.forum.base import Post
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.posts.spans import unquoted_text
from pbp_assistant.service import outbox
from pbp_assistant.service.campaign import Place
from pbp_assistant.service.desk import Desk
from pbp_assistant.store.tables import MessageRow


def catch_up(desk: Desk, place: Place, posts: Sequence[Post]) -> None:
    """If replies were posted that the journal lacks, answer nothing again that came before them."""
    unknown = [(post, refs) for post in posts if (refs := _unknown_references(desk, place, post))]
    forgotten = [post for post, _ in unknown]
    if not forgotten:
        return
    for other in desk.campaign.places:
        # The GM's private orders are answered in the scene. Post ids rise across the whole board.
        if (other is place or other.backstage) and (thread := desk.thread(other)).floor is not None:
            thread.floor = max(thread.floor, forgotten[-1].id)
    for fragment in desk.loose_fragments(place.scene):
        desk.session.delete(fragment)
    for reference in dict.fromkeys(ref for _, refs in unknown for ref in refs):
        sent = {"reference": reference, "part": 1, "body": "", "last_fragment": 0, "state": outbox.State.DELIVERED}
        desk.session.add(MessageRow(campaign=desk.campaign.id, thread=place.id, made_at=desk.now, **sent))
    desk.thread(place).deadline_fragment = None
    _stop_and_tell(desk, place, _receipts(forgotten))


def begin(desk: Desk, place: Place, posts: Sequence[Post]) -> None:
    """On a thread's first read. Rolls of the bot's in its past mean that a whole database was lost."""
    campaign = desk.campaign
    relayed = campaign.manners.relay
    own = [p for p in posts if campaign.is_bot(p) or (relayed and p.author == campaign.house.gm)]
    if receipts := _receipts(own):
        _stop_and_tell(desk, place, receipts)


def _unknown_references(desk: Desk, place: Place, post: Post) -> list[str]:
    references = dict.fromkeys(outbox.references_in(desk, place, post))
    return [ref for ref in references if not desk.session.scalar(select(MessageRow.id).filter_by(reference=ref))]


def _receipts(posts: Sequence[Post]) -> list[Receipt]:
    return [receipt for post in posts for receipt in read_receipts(unquoted_text(post.spans))]


def _stop_and_tell(desk: Desk, place: Place, receipts: Sequence[Receipt]) -> None:
    with desk.game.step(place.scene) as table:
        for receipt in receipts:
            cause = re.sub(r"\.h\d+$", "", receipt.cause)
            if not table.journal.is_spent(cause):
                table.spend_cause(cause)
            table.scene.last_roll = max(table.scene.last_roll, *receipt.numbers)
            if shell := re.match(r"s(\d+)", cause):
                table.state.last_shell_order = max(table.state.last_shell_order, int(shell[1]))
        if not place.backstage:
            table.scene.orders = {}
            table.scene.paused_at = table.scene.paused_at or desk.now
    desk.alarm(Phrase("fault.restored"), place.thread.url)
