"""Checks each cause against the tag that it names, since whoever has the seed can prove any cause, ordered or not."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pbp_assistant.audit.causes import Cause
from pbp_assistant.audit.dice_posts import spans_outside_replies
from pbp_assistant.audit.findings import Failure, Finding, Note
from pbp_assistant.audit.ledger import Claim
from pbp_assistant.audit.view import View
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.refusing import ECHO_LENGTH
from pbp_assistant.game.vocabulary import Vocabulary
from pbp_assistant.posts.brackets import Bracket, find_brackets
from pbp_assistant.rules import SYSTEMS, vocabulary_of

_ROLLING_VERBS = {"roll", "attack", "all_out", "stunt", "hold", "grab", "escape", "reroll"}
"""The verbs that are sure to roll when they are played."""


@dataclass(frozen=True, slots=True)
class _Tag:
    typed: str
    verb: str | None


Tags = dict[tuple[int, int], _Tag]
"""A thread's tags, by post id and by number within the post."""


def check_orders(view: View, claims: Sequence[Claim], bots_posts: Collection[int]) -> Iterator[Finding]:
    named_in_view = Counter(claim.cause.thread for claim in claims if claim.cause.post in view.posts)
    thread = view.thread or next((name for name, _ in named_in_view.most_common(1)), None)
    own = [claim.cause for claim in claims if thread and claim.cause.thread == thread]
    brackets = {
        post.id: find_brackets(spans_outside_replies(post) if post.id in bots_posts else post.spans)
        for post in view.posts.values()
    }
    # The systems have different verbs, and so number a post's tags differently. The causes tell which is played.
    readings = (_tags(brackets, vocabulary_of(system)) for system in SYSTEMS)
    tags = max(readings, key=lambda reading: sum(_match_score(cause, reading) for cause in own))
    judged: set[str] = set()
    for claim in claims:
        if claim.cause.order not in judged:
            judged.add(claim.cause.order)
            yield from _check_claim(view, claim, thread, tags)
    rolled = {(cause.post, cause.tag) for cause in own}
    for (post_id, number), tag in tags.items():
        post = view.posts[post_id]
        if tag.verb in _ROLLING_VERBS and (post_id, number) not in rolled and not post.private:
            yield Finding(Note.NO_ROLL, post_id, account=post.author, tag=tag.typed[:ECHO_LENGTH])


def _check_claim(view: View, claim: Claim, thread: str | None, tags: Tags) -> Iterator[Finding]:
    cause = claim.cause
    about = {"cause": cause.order, "number": claim.receipt.numbers[0], "source": cause.post}
    if cause.replayed:
        yield Finding(Note.REPLAYED, claim.post, **about)
    if cause.post > claim.post or (cause.post in view.posts and cause.thread != thread):
        yield Finding(Failure.BAD_CAUSE, claim.post, "post", **about)
    elif cause.thread is None or (thread and cause.thread != thread):
        # The rounds of a fight begun in private are not private orders, each of them.
        if not cause.of_round:
            yield Finding(Note.PRIVATE_ORDER, claim.post, **about)
    elif cause.post in view.posts:
        if not _match_score(cause, tags):
            yield Finding(Note.NO_TAG, claim.post, **about)
    elif view.covers(cause.post):
        yield Finding(Note.NO_TAG, claim.post, "post", **about)


def _match_score(cause: Cause, tags: Tags) -> int:
    """Score how surely the tag that a cause names gave it, from 0 (no tag could have) to 2."""
    tag = tags.get((cause.post, cause.tag))
    if tag is None or (cause.of_round and tag.verb != "start_fight"):
        return 0
    return 2 if tag.verb in _ROLLING_VERBS else 1


def _tags(brackets: dict[int, list[Bracket]], vocabulary: Vocabulary) -> Tags:
    return {
        (post, number): _Tag(bracket.typed, _verb(bracket, vocabulary))
        for post, its in brackets.items()
        for number, bracket in enumerate(filter(vocabulary.is_tag, its), 1)
    }


def _verb(bracket: Bracket, vocabulary: Vocabulary) -> str | None:
    """Return a tag's verb, or None if the tag is misspelt."""
    with suppress(Refusal):
        if tag := vocabulary.read(bracket):
            return vocabulary.verb_of(tag).id
    return None
