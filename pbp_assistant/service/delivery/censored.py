"""Saying again, in figures, a proof or a key that the forum's word censor has spoilt beyond guessing."""

from collections.abc import Iterator

from pbp_assistant.dice.censorship import likely_originals
from pbp_assistant.dice.receipts import KEY, read_keys_as_shown, read_receipts, restated_line
from pbp_assistant.forum.base import Post
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.posts.spans import unquoted_text
from pbp_assistant.render.markup import to_text
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.service.transaction import CampaignTransaction
from pbp_assistant.store import replies
from pbp_assistant.store.records import MessageState
from pbp_assistant.store.tables import MessageRow


def restate(tx: CampaignTransaction, watched: WatchedThread, message: MessageRow, post: Post) -> None:
    """Compare a message with the post that shows it, and queue what `pbp verify` could not read there."""
    spoilt = (
        restated_line(name, code)
        for name, code, shown in _codes(message, unquoted_text(post.spans))
        if code not in shown and code not in likely_originals(shown, len(code))
    )
    # The GM's thread only repeats the scenes' rolls, and is not for checking. A reply may be pasted twice.
    if not watched.is_gm_thread and message.state != MessageState.DELIVERED and (lines := list(spoilt)):
        replies.add_fragment(tx, watched.scene, tx.renderer.text(Phrase("censor.restated")), receipts=lines)


def _codes(message: MessageRow, text: str) -> Iterator[tuple[str, str, str]]:
    """Yield the name of each proof and key in a message, the code that was sent, and what the forum shows."""
    shown = {receipt.cause: receipt.as_shown for receipt in read_receipts(text) if receipt.entries}
    for receipt in read_receipts(to_text(message.body)) if shown else ():
        if receipt.proof and receipt.cause in shown:
            yield receipt.cause, receipt.proof, shown[receipt.cause]
    if message.key and (keys := read_keys_as_shown(text)):
        yield KEY, message.key, keys[-1]
