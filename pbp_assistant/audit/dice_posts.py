"""Reads the keys, receipts and faces in each post, and finds which accounts post for the bot."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from zoneinfo import ZoneInfo

from pbp_assistant.audit.causes import read_cause
from pbp_assistant.audit.view import View
from pbp_assistant.dice.proofs import is_valid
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

    @classmethod
    def of(cls, post: Post) -> "DicePost":
        text = unquoted_text(post.spans)
        keys_and_receipts: list[str | Receipt] = []
        for line in text.splitlines():
            keys_and_receipts += [*read_keys(line), *read_receipts(line)]
        return cls(post, text, keys_and_receipts, read_shown(text))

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

    def label_of(self, number: int) -> str:
        found = re.search(rf"#{number}\s([^#:\n]+)\s\d+d\d+:", self.text)
        return found[1].strip() if found else ""


@cache
def _part_heading() -> re.Pattern[str]:
    headings = (Renderer(each, ZoneInfo("UTC")).plain(Phrase("post.part", number=0, of=0)) for each in LANGUAGES)
    return re.compile("|".join(re.escape(heading).replace("0", r"\d+") for heading in headings))


def find_bots(view: View, dice_posts: Sequence[DicePost], accepted_keys: Collection[str]) -> list[str]:
    """Name the accounts that post for the bot.

    They are whoever first published a key, and whoever has pasted a reply that only the seed's holder could have
    written.
    """
    members = [each for each in dice_posts if not view.is_guest(each.post)]
    with_key = (each for each in members if any(key in accepted_keys or not accepted_keys for key in each.keys))
    first = next(with_key, None) or next((each for each in members if each.keys_and_receipts), None)
    if first is None:
        return []
    bots = [first.post.author]
    keys = {*accepted_keys, *(key for each in members if each.post.author == bots[0] for key in each.keys)}
    public: set[str | None] = set()
    for each in dice_posts:
        if each.post.author not in bots and not view.is_guest(each.post) and _relayed_ranges(each.text):
            fresh = [receipt for receipt in each.receipts if receipt.proof not in public]
            if any(_proves(keys, receipt) for receipt in fresh):
                bots.append(each.post.author)
        public |= {receipt.proof for receipt in each.receipts}
    return bots


def _proves(keys: Collection[str], receipt: Receipt) -> bool:
    return bool(read_cause(receipt.cause)) and any(is_valid(key, receipt.cause, receipt.proof or "") for key in keys)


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
