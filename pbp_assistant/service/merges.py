"""MyBB adds a reply to the post before it, under a line, when both are by one author.

A player's own line looks the same. But a reply is only ever merged into the last post of a thread.
"""

from collections.abc import Sequence

from pbp_assistant.forum.base import Post
from pbp_assistant.posts.spans import Span, Zone
from pbp_assistant.service.transaction import CampaignTransaction
from pbp_assistant.store import layouts, threads

_MOST_UNPLAYED = 10


def parts_of(spans: Sequence[Span]) -> list[list[Span]]:
    """Split a post at its lines."""
    parts: list[list[Span]] = [[]]
    for span in spans:
        if span.zone is Zone.SEAM:
            parts.append([])
        else:
            parts[-1].append(span)
    return parts


def note_last_post(tx: CampaignTransaction, thread: str, latest: Sequence[Post]) -> None:
    """Call it after every read of a thread's end, so that no line added later can pass for a merge."""
    if not (last := next((post for post in reversed(latest) if not post.queued), None)):
        return
    layout, state = layouts.load(tx, thread), threads.state(tx, thread)
    earlier, end_of_past = layout.model_copy(deep=True), (state.ignore_up_to or 0, 0)
    # A database of an earlier release has only the cursor.
    last_id = layout.last_post or max(state.cursor, default=None)
    if was_last := next((post for post in latest if post.id == last_id), None):
        parts = len(parts_of(was_last.spans))
        if parts > layout.past_parts.get(was_last.id, parts) and layout.place(was_last.id) <= end_of_past:
            layout.places[was_last.id] = (end_of_past[0], 1)
        if parts > 1 and was_last.id != last.id:
            layout.final_parts = dict([*layout.final_parts.items(), (was_last.id, parts)][-_MOST_UNPLAYED:])
    if layout.place(last.id) <= end_of_past:
        layout.past_parts[last.id] = len(parts_of(last.spans))
    layout.last_post = last.id
    if layout != earlier:
        layouts.save(tx, thread, layout)


def claim_past(tx: CampaignTransaction, thread: str, post_id: int) -> int:
    """How many of a post's parts are from before the bot's time. It is told only once."""
    layout = layouts.load(tx, thread)
    if past := layout.past_parts.pop(post_id, 0):
        layouts.save(tx, thread, layout)
    return past


def claim(tx: CampaignTransaction, thread: str, post_id: int, parts: int) -> bool:
    """Whether a post can have grown to this many parts by merging. Once it is not the last, any change ends that."""
    layout = layouts.load(tx, thread)
    if final := layout.final_parts.pop(post_id, 0):
        layouts.save(tx, thread, layout)
    return post_id == layout.last_post or parts <= final
