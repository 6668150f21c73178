"""Reads the keys, receipts and faces in each post."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from zoneinfo import ZoneInfo

from pbp_assistant.audit.mending import Mender
from pbp_assistant.audit.view import View
from pbp_assistant.dice.receipts import Receipt, Shown, read_keys, read_receipts, read_shown
from pbp_assistant.forum.base import Post
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.posts.spans import Span, Zone, text_of, unquoted_text
from pbp_assistant.render.language import LANGUAGES
from pbp_assistant.render.renderer import Renderer

_REFERENCE = re.compile(r"ref:([0-9a-f]{8})[0-9a-f]{6}")


@dataclass(frozen=True)
class DicePost:
    """A post, with whatever keys, receipts and faces it shows outside quotes."""

    post: Post
    text: str
    keys_and_receipts: Sequence[str | Receipt]
    """Keys and receipts, in order: a forum may have merged replies from both sides of a change of key."""
    shown: Sequence[Shown]

    @property
    def keys(self) -> list[str]:
        return [item for item in self.keys_and_receipts if isinstance(item, str)]

    @property
    def receipts(self) -> list[Receipt]:
        return [item for item in self.keys_and_receipts if isinstance(item, Receipt)]

    @property
    def is_part_of_reply(self) -> bool:
        """Whether the post is one part of a reply that was too long for one."""
        return bool(_part_heading().search(self.text))

    @property
    def is_relayed(self) -> bool:
        return bool(_relayed_ranges(self.text))

    @property
    def is_merged(self) -> bool:
        """Whether the forum has joined later replies onto the post."""
        return any(span.zone is Zone.SEAM for span in self.post.spans)

    def label_of(self, number: int) -> str:
        found = re.search(rf"#{number}\s([^#:\n]+)\s\d+d\d+:", self.text)
        return found[1].strip() if found else ""


@cache
def _part_heading() -> re.Pattern[str]:
    headings = (Renderer(each, ZoneInfo("UTC")).plain(Phrase("post.part", number=0, of=0)) for each in LANGUAGES)
    return re.compile("|".join(re.escape(heading).replace("0", r"\d+") for heading in headings))


def read_dice_posts(view: View, accepted_keys: Sequence[str]) -> list[DicePost]:
    """Read every post in view, with what a word censor did to its keys and proofs undone."""
    texts = {post.id: unquoted_text(post.spans) for post in view.posts.values()}
    lines = [(post, line, read_receipts(line)) for post in view.posts.values() for line in texts[post.id].splitlines()]
    receipts = [receipt for _, _, its in lines for receipt in its]
    # Whoever shows a receipt is the bot or fails as a stranger, so nobody else can spoil the mending unnoticed.
    rollers = {view.account_of(post) for post, _, its in lines if its}
    mender, keys_by_line = Mender(), []
    for post, line, _ in reversed(lines):
        if is_a_roller := view.account_of(post) in rollers:
            mender.note_restated(line)
        keys_by_line.append(mender.keys_in(line, receipts) if is_a_roller else read_keys(line))
    keys = dict.fromkeys([*accepted_keys, *(key for found in keys_by_line for key in found)])
    codes: dict[int, list[str | Receipt]] = {post: [] for post in texts}
    for (post, _, its), its_keys in zip(lines, reversed(keys_by_line), strict=True):
        codes[post.id] += [*its_keys, *(mender.receipt(receipt, keys) for receipt in its)]
    return [DicePost(view.posts[post], text, codes[post], read_shown(text)) for post, text in texts.items()]


def spans_outside_replies(post: Post) -> list[Span]:
    """Return the spans of a post by the bot or its relayer, with replies marked as code: they echo tags."""
    text = text_of(post.spans)
    replies = _relayed_ranges(text) or ([(0, len(text))] if _REFERENCE.search(unquoted_text(post.spans)) else [])
    zones = [span.zone for span in post.spans for _ in span.text]
    for start, end in replies:
        zones[start:end] = [Zone.CODE] * (end - start)
    runs = groupby(zip(text, zones, strict=True), key=lambda pair: pair[1])
    return [Span("".join(letter for letter, _ in run), zone=zone) for zone, run in runs]


def _relayed_ranges(text: str) -> list[tuple[int, int]]:
    """Find the start and end of each relayed reply, which lies between two references of the same name."""
    starts: dict[str, int] = {}
    ranges = []
    for mark in _REFERENCE.finditer(text):
        if mark[1] in starts:
            ranges.append((starts.pop(mark[1]), mark.end()))
        else:
            starts[mark[1]] = mark.start()
    return ranges
