"""Reads HTML, as a forum serves it, into spans."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement

from pbp_assistant.posts.leftover_bbcode import with_leftover_zones
from pbp_assistant.posts.spans import LIVE_ZONES, MAX_DEPTH, Span, Zone

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "summary"}
_BLOCKS = {"p", "div", "br", "li", "tr", "blockquote", "pre", "dd", "dt", "details", *_HEADINGS}
_INVISIBLE = {"script", "style", "template"}
_ZONES = {
    "blockquote": Zone.QUOTE,
    "code": Zone.CODE,
    "pre": Zone.CODE,
    "s": Zone.STRUCK,
    "del": Zone.STRUCK,
    "strike": Zone.STRUCK,
}
_BOLD = re.compile(r"font-weight\s*:\s*(bold|[6-9]00)", re.IGNORECASE)
_ITALIC = re.compile(r"font-style\s*:\s*(italic|oblique)", re.IGNORECASE)
_SPACES = re.compile(r"[\t\r\n\f][ \t\r\n\f]*| [ \t\r\n\f]+")  # any run but a lone space


@dataclass(frozen=True)
class Theme:
    """The CSS classes and smilies with which one forum marks up its posts."""

    bold_classes: frozenset[str] = frozenset()
    italic_classes: frozenset[str] = frozenset()
    zone_classes: Mapping[str, Zone] = field(default_factory=dict)
    smilies: Mapping[str, str] = field(default_factory=dict)
    """An image's alt text, to what was typed, where the two differ."""


PLAIN_HTML = Theme()


class _Format(NamedTuple):
    bold: bool
    italic: bool
    zone: Zone


def read_html(body: str | Tag, theme: Theme = PLAIN_HTML, zone: Zone = Zone.PROSE) -> tuple[Span, ...]:
    root = BeautifulSoup(body, "html.parser") if isinstance(body, str) else body
    runs = groupby((piece for piece in _formatted_texts(root, theme, zone) if piece[0]), key=itemgetter(1))
    spans = [Span(_tidy_breaks("".join(text for text, _ in run)), *formatting) for formatting, run in runs]
    return with_leftover_zones(spans)


def _formatted_texts(root: Tag, theme: Theme, zone: Zone) -> Iterator[tuple[str, _Format]]:
    # A stack of our own, because markup can nest deeper than Python recurses.
    pending: list[tuple[PageElement | None, _Format, int]] = [(root, _Format(False, False, zone), 0)]
    while pending:
        node, formatting, depth = pending.pop()
        if node is None:
            yield "\n", formatting
        elif type(node) is NavigableString:
            yield str(node) if formatting.zone is Zone.CODE else _SPACES.sub(" ", node), formatting
        elif isinstance(node, Tag) and node.name not in _INVISIBLE:
            if node.name == "hr":
                yield "\n", _format_inside(node, formatting, theme)
            elif node.name in _BLOCKS:
                yield "\n", formatting
                pending.append((None, formatting, depth))
            else:
                yield _replacement_text(node, theme), formatting
            if node.contents:
                inside = _format_inside(node, formatting, theme)
                if depth > MAX_DEPTH and inside.zone in LIVE_ZONES:
                    inside = inside._replace(zone=Zone.TOO_DEEP)
                pending += [(child, inside, depth + 1) for child in reversed(node.contents)]


def _replacement_text(element: Tag, theme: Theme) -> str:
    """Return the text that stands for an element itself: a picture's code, or the space between cells."""
    if element.name == "img":
        alt = str(element.get("alt", ""))
        # A picture's name is no word of the post, so it is written as a smiley's code.
        return theme.smilies.get(alt) or (f" :{'_'.join(alt.split())}: " if alt.replace(" ", "").isalpha() else alt)
    return " " if element.name in ("td", "th") else ""


def _format_inside(element: Tag, formatting: _Format, theme: Theme) -> _Format:
    bold = formatting.bold or element.name in ("b", "strong")
    italic = formatting.italic or element.name in ("i", "em")
    zone = _ZONES.get(element.name)
    if element.attrs:
        classes = " ".join(element.get_attribute_list("class")).split()
        style = str(element.get("style", ""))
        bold = bold or bool(_BOLD.search(style) or theme.bold_classes.intersection(classes))
        italic = italic or bool(_ITALIC.search(style) or theme.italic_classes.intersection(classes))
        if zone is Zone.QUOTE and any("spoiler" in name.lower() for name in classes):
            zone = None  # a spoiler that borrows a quote's looks holds the author's own words
        zone = next((theme.zone_classes[name] for name in classes if name in theme.zone_classes), zone)
        if "line-through" in style.lower():
            zone = zone or Zone.STRUCK
    # Whatever is inside a quote is quoted, and a notes box cannot bring inert text to life.
    if zone is None or formatting.zone is Zone.QUOTE or (zone is Zone.NOTES and formatting.zone is not Zone.PROSE):
        zone = formatting.zone
    return _Format(bold, italic, zone)


def _tidy_breaks(text: str) -> str:
    first, *rest = text.split("\n")
    if not rest:
        return text
    middle = filter(None, (line.strip(" ") for line in rest[:-1]))
    return "\n".join([first.rstrip(" "), *middle, rest[-1].lstrip(" ")])
