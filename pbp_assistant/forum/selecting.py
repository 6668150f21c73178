"""CSS selectors that a profile may have left out."""

import soupsieve
from bs4 import Tag


def every(root: Tag, selector: str | None) -> list[Tag]:
    return soupsieve.select(selector, root) if selector else []


def first(root: Tag, selector: str | None) -> Tag | None:
    return soupsieve.select_one(selector, root) if selector else None


def matches(element: Tag, selector: str | None) -> bool:
    return selector is not None and soupsieve.match(selector, element)


def words(element: Tag) -> str:
    return " ".join(element.get_text(" ").split())
