"""HTML, as a forum serves it, to spans."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby

from bs4 import BeautifulSoup, NavigableString, PageElement, Tag

from pbp_assistant.posts.spans import Span, Zone

_BLOCKS = {"p", "div", "br", "hr", "li", "tr", "blockquote", "pre", "dd", "dt", "h1", "h2", "h3", "h4", "h5", "h6"}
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
_SPACES = re.compile(r"[ \t\r\n\f]+")


@dataclass(frozen=True)
class Theme:
    """How one forum marks up what plain HTML has elements for."""

    bold_classes: frozenset[str] = frozenset()
    italic_classes: frozenset[str] = frozenset()
    zone_classes: Mapping[str, Zone] = field(default_factory=dict)
    smilies: Mapping[str, str] = field(default_factory=dict)
    """An image's alt text, to what was typed, where the two differ."""


PLAIN_HTML = Theme()


def read_html(body: str | Tag, theme: Theme = PLAIN_HTML, zone: Zone = Zone.PROSE) -> tuple[Span, ...]:
    root = BeautifulSoup(body, "html.parser") if isinstance(body, str) else body
    spans: list[Span] = []
    # A stack of our own, because markup can nest deeper than Python recurses.
    pending: list[tuple[PageElement | None, Span]] = [(root, Span("", zone=zone))]
    while pending:
        node, look = pending.pop()
        if node is None:
            spans.append(_styled("\n", look))
        elif type(node) is NavigableString:
            spans.append(_styled(str(node) if look.zone is Zone.CODE else _SPACES.sub(" ", node), look))
        elif isinstance(node, Tag) and node.name not in _UNSEEN:
            if node.name in _BLOCKS:
                spans.append(_styled("\n", look))
                pending.append((None, look))
            spans.append(_styled(_stands_for(node, theme), look))
            inside = _look_inside(node, look, theme)
            pending.extend((child, inside) for child in reversed(node.contents))
    return _joined(spans)


def _styled(text: str, look: Span) -> Span:
    return Span(text, look.bold, look.italic, look.zone)


def _stands_for(element: Tag, theme: Theme) -> str:
    if element.name == "img":
        alt = str(element.get("alt", ""))
        return theme.smilies.get(alt, alt)
    return " " if element.name in ("td", "th") else ""


def _look_inside(element: Tag, look: Span, theme: Theme) -> Span:
    classes = " ".join(element.get_attribute_list("class")).split()
    style = str(element.get("style", ""))
    bold = element.name in ("b", "strong") or _BOLD.search(style) or theme.bold_classes.intersection(classes)
    italic = element.name in ("i", "em") or _ITALIC.search(style) or theme.italic_classes.intersection(classes)
    zone = next((theme.zone_classes[name] for name in classes if name in theme.zone_classes), _ZONES.get(element.name))
    if "line-through" in style.lower():
        zone = zone or Zone.STRUCK
    # Whatever is inside a quote is quoted, and a notes box cannot bring inert text to life.
    if zone is None or look.zone is Zone.QUOTE or (zone is Zone.NOTES and look.zone is not Zone.PROSE):
        zone = look.zone
    return Span("", look.bold or bool(bold), look.italic or bool(italic), zone)


def _joined(spans: list[Span]) -> tuple[Span, ...]:
    runs = groupby((span for span in spans if span.text), key=lambda span: (span.bold, span.italic, span.zone))
    return tuple(Span(_tidy_breaks("".join(span.text for span in run)), *look) for look, run in runs)


def _tidy_breaks(text: str) -> str:
    first, *rest = text.split("\n")
    if not rest:
        return text
    middle = filter(None, (line.strip(" ") for line in rest[:-1]))
    return "\n".join([first.rstrip(" "), *middle, rest[-1].lstrip(" ")])
