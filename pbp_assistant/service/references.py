"""The short marks by which the bot knows its own replies, whoever pasted them and whichever backup is running.

A reference is a name and a tag on it that only the holder of the campaign's secret can compute.
A reply ends with its closing reference. One that a person pastes also starts with an opening one.
"""

import hmac
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from pbp_assistant.dice.censorship import may_spell_a_word
from pbp_assistant.posts.spans import Span, Zone, cut_at, unquoted_text

_MARK = re.compile(r"ref:([0-9a-f]{8})([0-9a-f]{6})")


class References:
    """Makes and recognises one campaign's references."""

    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    def closing(self, *sources: object) -> str:
        """A new reference, in which a forum's word censor will find nothing to replace."""
        marks = (self._mark(self._digest("name", attempt, *sources)[:8], "closing") for attempt in count())
        return next(mark for mark in marks if not may_spell_a_word(mark + self.opening(mark)))

    def opening(self, closing: str) -> str:
        return self._mark(closing[4:12], "opening")

    def code(self, *sources: object) -> str:
        """A word for the GM to type, which shows that they have read the bot's mail."""
        return f"pbp-{self._digest('code', *sources)[:10]}"

    def closings_in(self, spans: Sequence[Span]) -> list[str]:
        """The closing references in a post, outside quotes, since whoever quotes a reply copies its reference."""
        return [mark[0] for mark in self.closing_marks(unquoted_text(spans))]

    def closing_marks(self, text: str) -> list[re.Match[str]]:
        return [mark for mark in _MARK.finditer(text) if mark[0] == self._mark(mark[1], "closing")]

    def pasted_in(self, text: str) -> list[tuple[int, int]]:
        """Where each reply that has its opening reference starts and ends."""
        ranges = [(0, 0)]
        for mark in _MARK.finditer(text):
            if mark.start() >= ranges[-1][1] and mark[0] == self._mark(mark[1], "opening"):
                closing = self._mark(mark[1], "closing")
                end = text.find(closing, mark.end())
                ranges.append((mark.start(), len(text) if end < 0 else end + len(closing)))
        return ranges[1:]

    def _mark(self, name: str, side: str) -> str:
        return f"ref:{name}{self._digest(side, name)[:6]}"

    def _digest(self, *parts: object) -> str:
        return hmac.new(self._secret, repr(parts).encode(), "sha256").hexdigest()


def muted(spans: Sequence[Span], ranges: Iterable[tuple[int, int]]) -> tuple[Span, ...]:
    """The spans with these ranges of their text made as inert as a quote."""
    cuts: list[int] = []  # by turns, where inert text and live text start
    for start, end in sorted(ranges):
        if cuts and start <= cuts[-1]:
            cuts[-1] = max(cuts[-1], end)
        else:
            cuts += [start, end]
    return tuple(_cut(spans, cuts) if cuts else spans)


def _cut(spans: Sequence[Span], cuts: list[int]) -> Iterator[Span]:
    for turn, piece in cut_at(spans, cuts):
        yield replace(piece, zone=Zone.CODE) if turn % 2 and piece.zone is not Zone.SEAM else piece
