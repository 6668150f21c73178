"""The short marks by which the bot knows its own replies, whoever pasted them and whichever backup is running.

A reference is a name and a tag on it that only the holder of the campaign's secret can compute.
A reply ends with its closing reference. One that a person pastes also starts with an opening one.
"""

import hmac
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from pbp_assistant.posts.spans import Span, Zone, text_of, unquoted_text

_MARK = re.compile(r"ref:([0-9a-f]{8})([0-9a-f]{6})")


class References:
    """Makes and recognises one campaign's references."""

    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    def closing(self, *sources: object) -> str:
        return self._mark(self._digest("name", *sources)[:8], "closing")

    def opening(self, closing: str) -> str:
        return self._mark(closing[4:12], "opening")

    def closings_in(self, spans: Sequence[Span]) -> list[str]:
        """The closing references in a post, outside quotes, since whoever quotes a reply copies its reference."""
        marks = _MARK.finditer(unquoted_text(spans))
        return [mark[0] for mark in marks if mark[0] == self._mark(mark[1], "closing")]

    def without_replies(self, spans: Sequence[Span]) -> tuple[Span, ...]:
        """The post, with each pasted reply in it made as inert as a quote."""
        text = text_of(spans)
        cuts = [0]  # by turns, where live text and pasted text start
        for mark in _MARK.finditer(text):
            if mark.start() >= cuts[-1] and mark[0] == self._mark(mark[1], "opening"):
                closing = self._mark(mark[1], "closing")
                end = text.find(closing, mark.end())
                cuts += [mark.start(), len(text) if end < 0 else end + len(closing)]
        return tuple(_muted(spans, cuts[1:])) if len(cuts) > 1 else tuple(spans)

    def _mark(self, name: str, side: str) -> str:
        return f"ref:{name}{self._digest(side, name)[:6]}"

    def _digest(self, *parts: object) -> str:
        return hmac.new(self._secret, repr(parts).encode(), "sha256").hexdigest()


def _muted(spans: Sequence[Span], cuts: list[int]) -> Iterator[Span]:
    start = 0
    for span in spans:
        end = start + len(span.text)
        passed = bisect_right(cuts, start)
        edges = [start, *cuts[passed : bisect_left(cuts, end)], end]
        for turn, (left, right) in enumerate(pairwise(edges), passed):
            zone = Zone.CODE if turn % 2 and span.zone is not Zone.SEAM else span.zone
            yield replace(span, text=span.text[left - start : right - start], zone=zone)
        start = end
