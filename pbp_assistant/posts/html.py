"""HTML, as a forum serves it, to spans."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement

from pbp_assistant.posts.spans import LIVE_ZONES, MAX_DEPTH, Span, Zone

_BLOCKS = {"p", "div", "br", "li", "tr", "blockquote", "pre", "dd", "dt", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSEEN = {"script", "style", "template"}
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
    """How one forum marks up what plain HTML has elements for."""

    bold_classes: frozenset[str] = frozenset()
    italic_classes: frozenset[str] = frozenset()
    zone_classes: Mapping[str, Zone] = field(default_factory=dict)
    smilies: Mapping[str, str] = field(default_factory=dict)
    """An image's alt text, to what was typed, where the two differ."""


PLAIN_HTML = Theme()


class _Look(NamedTuple):
    bold: bool
    italic: bool
    zone: Zone


def read_html(body: str | Tag, theme: Theme = PLAIN_HTML, zone: Zone = Zone.PROSE) -> tuple[Span, ...]:
    root = BeautifulSoup(body, "html.parser") if isinstance(body, str) else body
    runs = groupby((piece for piece in _pieces(root, theme, zone) if piece[0]), key=itemgetter(1))
    return tuple(Span(_tidy_breaks("".join(text for text, _ in run)), *look) for look, run in runs)


def _pieces(root: Tag, theme: Theme, zone: Zone) -> Iterator[tuple[str, _Look]]:
    # A stack of our own, because markup can nest deeper than Python recurses.
    pending: list[tuple[PageElement | None, _Look, int]] = [(root, _Look(False, False, zone), 0)]
    while pending:
        node, look, depth = pending.pop()
        if node is None:
            yield "\n", look
        elif type(node) is NavigableString:
            yield str(node) if look.zone is Zone.CODE else _SPACES.sub(" ", node), look
        elif isinstance(node, Tag) and node.name not in _UNSEEN:
            if node.name == "hr":
                yield "\n", _look_inside(node, look, theme)
            elif node.name in _BLOCKS:
                yield "\n", look
                pending.append((None, look, depth))
            else:
                yield _stands_for(node, theme), look
            if node.contents:
                inside = _look_inside(node, look, theme)
                if depth > MAX_DEPTH and inside.zone in LIVE_ZONES:
                    inside = inside._replace(zone=Zone.TOO_DEEP)
                pending += [(child, inside, depth + 1) for child in reversed(node.contents)]


def _stands_for(element: Tag, theme: Theme) -> str:
    if element.name == "img":
        alt = str(element.get("alt", ""))
        # A picture's name is no word of the post, so it is written as a smiley's code.
        return theme.smilies.get(alt) or (f" :{'_'.join(alt.split())}: " if alt.replace(" ", "").isalpha() else alt)
    return " " if element.name in ("td", "th") else ""


def _look_inside(element: Tag, look: _Look, theme: Theme) -> _Look:
    bold = look.bold or element.name in ("b", "strong")
    italic = look.italic or element.name in ("i", "em")
    zone = _ZONES.get(element.name)
    if element.attrs:
        classes = " ".join(element.get_attribute_list("class")).split()
        style = str(element.get("style", ""))
        bold = bold or bool(_BOLD.search(style) or theme.bold_classes.intersection(classes))
        italic = italic or bool(_ITALIC.search(style) or theme.italic_classes.intersection(classes))
        zone = next((theme.zone_classes[name] for name in classes if name in theme.zone_classes), zone)
        if "line-through" in style.lower():
            zone = zone or Zone.STRUCK
    # Whatever is inside a quote is quoted, and a notes box cannot bring inert text to life.
    if zone is None or look.zone is Zone.QUOTE or (zone is Zone.NOTES and look.zone is not Zone.PROSE):
        zone = look.zone
    return _Look(bold, italic, zone)


def _tidy_breaks(text: str) -> str:
    first, *rest = text.split("\n")
    if not rest:
        return text
    middle = filter(None, (line.strip(" ") for line in rest[:-1]))
    return "\n".join([first.rstrip(" "), *middle, rest[-1].lstrip(" ")])
