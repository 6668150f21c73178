"""Finds elements by CSS selector. A selector that the profile leaves out matches nothing."""

from textwrap import shorten

from bs4 import Tag


def select_all(root: Tag, selector: str | None) -> list[Tag]:
    return root.select(selector) if selector else []


def select_first(root: Tag, selector: str | None) -> Tag | None:
    return root.select_one(selector) if selector else None


def matches(element: Tag, selector: str | None) -> bool:
    return selector is not None and element.css.match(selector)


def abridged(selector: str) -> str:
    """Enough of a selector to find it in its profile."""
    return shorten(selector, 100, placeholder=" …")


def element_text(element: Tag) -> str:
    """Return the element's text, with single spaces between its words."""
    return " ".join(element.get_text(" ").split())
