"""CSS selectors, which a profile may have left out."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import soupsieve
from bs4 import Tag

_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_BRACKETED = re.compile(r"\[[^][]*\]|\([^()]*\)")
_NAME_AND_CLASS = re.compile(r"([\w-]*)(?:\.([\w-]+))?")
_UNUSUAL = re.compile(r"[\\|&]|/\*|:scope|:root", re.IGNORECASE)


def every(root: Tag, selector: str | None) -> list[Tag]:
    return list(_select(root, selector)) if selector else []


def first(root: Tag, selector: str | None) -> Tag | None:
    return next(_select(root, selector), None) if selector else None


def matches(element: Tag, selector: str | None) -> bool:
    return selector is not None and soupsieve.match(selector, element)


def words(element: Tag) -> str:
    return " ".join(element.get_text(" ").split())


class _Subject(NamedTuple):
    """What one alternative of a selector demands of the element itself, with "" for anything."""

    name: str
    css_class: str
    sufficient: bool


def _select(root: Tag, selector: str) -> Iterator[Tag]:
    """As soupsieve selects, but asking it only about likely elements: it is a poll's main cost after parsing."""
    subjects = _subjects(selector)
    if subjects is None:
        yield from soupsieve.iselect(selector, root)
        return
    for element in root.descendants:
        if isinstance(element, Tag):
            for name, css_class, sufficient in subjects:
                if name in ("", element.name) and (not css_class or _has_class(element, css_class)):
                    if sufficient or soupsieve.match(selector, element):
                        yield element
                    break


def _has_class(element: Tag, css_class: str) -> bool:
    classes = element.attrs.get("class", "")
    return css_class in (classes.split() if isinstance(classes, str) else classes)


@cache
def _subjects(selector: str) -> list[_Subject] | None:
    """None if some alternative demands neither a name nor a class."""
    outline, removed = _QUOTED.sub("", selector), 1
    if _UNUSUAL.search(outline):
        return None
    while removed:
        outline, removed = _BRACKETED.subn("*", outline)
    subjects = []
    for alternative in map(str.strip, outline.split(",")):
        found = _NAME_AND_CLASS.match(re.split(r"[\s>+~]", alternative)[-1])
        if not found or not found[0]:
            return None
        subjects.append(_Subject(found[1].lower(), found[2] or "", found[0] == alternative))
    return subjects
