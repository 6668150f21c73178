"""Proposes CSS selectors for an element, out of what other posts are likely to share with it."""

import re
from collections.abc import Iterator

from bs4 import Tag
from bs4.element import PageElement

_PLAIN = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
# Stripes, states and ranks differ from post to post, even where those of one page happen to agree.
_PASSING = re.compile(
    r"\d\d|(?:row|bg|alt|col)_?\d|^(?:has|is|no|with)[-_A-Z]|^(?:alt|windowbg\d?)$|colou?red|colou?r-"
    r"|(?:^|[-_])(?:odd|even|first|last|new|old|unread|read|online|offline|staff|admin|mod|group|rank|role|male|female"
    r"|owner|starter|selected|active|clearfix)(?:$|[-_])",
    re.IGNORECASE,
)
_LABELS = ("component", "itemprop", "data-role", "role")


def lineage(element: Tag) -> list[Tag]:
    """The element and those that hold it, from the inside out."""
    return [element, *element.parents]


def is_inside(node: PageElement, holder: Tag) -> bool:
    # Beautiful Soup's == compares markup, by which two posts' parts can be equal.
    return node is holder or any(up is holder for up in node.parents)


def plain_classes(element: Tag) -> list[str]:
    """Those that a selector can name with no escapes."""
    return list(filter(_PLAIN.fullmatch, str(element.get("class", "")).split()))


def labels(element: Tag) -> str:
    """The names that the theme gives an element, in which to look for a hint of what it is."""
    return " ".join(str(element.get(key, "")) for key in ("id", "class", *_LABELS))


def steady_classes(element: Tag) -> list[str]:
    return [name for name in plain_classes(element) if not _PASSING.search(name)]


def numbered_id(element: Tag) -> str:
    """`[id^="post-"]` for an element whose id is `post-345`, and "" for one with no such id."""
    found = re.fullmatch(r"([A-Za-z_-]+)\d+[A-Za-z_-]*", str(element.get("id", "")))
    return f'[id^="{found[1]}"]' if found else ""


def by_name(element: Tag) -> list[str]:
    """Selectors that go by the element's own labels."""
    marks = [f'[{key}="{element[key]}"]' for key in _LABELS if re.fullmatch(r"[\w/ -]+", str(element.get(key, "")))]
    marks += [f"[{key}]" for key in ("data-username", "data-author") if element.has_attr(key)]
    marks += [f".{name}" for name in steady_classes(element)[:5]]
    return [tag_of(element) + mark for mark in (*marks, numbered_id(element)) if mark]


def by_holder(element: Tag) -> list[str]:
    """Selectors of the element's parent, by way of the nearest holders that have a name."""
    found: list[str] = []
    way: list[str] = []
    for holder in list(element.parents)[:5]:
        own = str(holder.get("id", ""))
        names = [f"#{own}"] if re.fullmatch(r"[A-Za-z][A-Za-z_-]*", own) else by_name(holder)[:1]
        found += [" > ".join([name, *way]) for name in names]
        way.insert(0, tag_of(holder))
    return found[:2]


def tag_of(element: Tag) -> str:
    return element.name if _PLAIN.fullmatch(element.name) else "*"


def within(post: Tag, element: Tag) -> Iterator[str]:
    """Selectors by which to find the element inside its post, the sturdiest first."""
    own = by_name(element)
    yield from own
    path = steps(post, element)
    for depth, holder in enumerate(reversed(path[:-1]), 1):
        for outer in by_name(holder)[:2] if depth <= 3 else ():
            yield from (f"{outer} {inner}" for inner in own[:2])
            yield " > ".join([outer, *map(tag_of, path[-depth:])])
    for child in element.find_all(True, recursive=False, limit=3):
        yield from (f"{tag_of(element)}:has(> {inner})" for inner in by_name(child)[:1])
    yield " > ".join([":scope", *(f"{tag_of(step)}:nth-of-type({_place(step)})" for step in path)])


def steps(holder: Tag, element: Tag) -> list[Tag]:
    """The way down from the holder to the element, without the holder."""
    line = lineage(element)
    return line[: next(depth for depth, up in enumerate(line) if up is holder)][::-1]


def _place(element: Tag) -> int:
    return 1 + len(element.find_previous_siblings(element.name))
