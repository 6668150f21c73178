"""A post as runs of text, each with the formatting that matters to tags and style."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise


class Zone(StrEnum):
    """The kind of text that a span is in, which decides whether its tags are played and its style is judged."""

    PROSE = "prose"
    NOTES = "notes"  # out of character: tags count here, style does not
    QUOTE = "quote"
    CODE = "code"
    STRUCK = "struck"
    SEAM = "seam"  # where the forum joined a later reply onto the post
    TOO_DEEP = "too_deep"  # nested past MAX_DEPTH: the post's tags are refused


MAX_DEPTH = 500
LIVE_ZONES = (Zone.PROSE, Zone.NOTES, Zone.TOO_DEEP)


@dataclass(frozen=True, slots=True)
class Span:
    """A run of text with one formatting. Line and paragraph breaks are "\\n" in it."""

    text: str
    bold: bool = False
    italic: bool = False
    zone: Zone = Zone.PROSE


def text_of(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def unquoted_text(spans: Iterable[Span]) -> str:
    """Return the text with a line break in place of each quote."""
    return "".join("\n" if span.zone is Zone.QUOTE else span.text for span in spans)


def cut_at(spans: Iterable[Span], places: Sequence[int]) -> Iterator[tuple[int, Span]]:
    """Cut spans at these rising places in their text. Each piece comes with how many of the places are behind it."""
    start = 0
    for span in spans:
        end = start + len(span.text)
        passed = bisect_right(places, start)
        edges = [start, *places[passed : bisect_left(places, end)], end]
        for behind, (left, right) in enumerate(pairwise(edges), passed):
            yield behind, replace(span, text=span.text[left - start : right - start])
        start = end
