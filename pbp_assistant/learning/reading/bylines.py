"""Finds the author's name and the date in each post."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

from bs4 import Tag

from pbp_assistant.forum.dates import written_at
from pbp_assistant.forum.post_parts import date_of
from pbp_assistant.forum.profile import PostParts
from pbp_assistant.forum.selecting import element_text, select_first
from pbp_assistant.learning.reading.example import Sighting, letters
from pbp_assistant.learning.reading.selectors import is_inside, labels, steps, within

_LONGEST_NAME = 60
_NAME = re.compile(r"name|author|autor|nombre|nick|user|poster", re.IGNORECASE)
_JOINED = re.compile(r"joined|regist|inscri", re.IGNORECASE)


@dataclass(frozen=True)
class Byline:
    selector: str
    names: tuple[str, ...]
    """What it reads in each post."""
    is_loose: bool
    """The name shares its element with others, such as a rank, which must be dropped."""


def find_byline(post: Tag, posts: list[Tag], bodies: list[Tag], sighting: Sighting) -> Byline | None:
    found: dict[Byline, tuple[bool, ...]] = {}
    for name in sighting.names[:4]:
        is_loose = letters(name.get_text()) != sighting.author
        wrappers = [name] if is_loose else [up for up in steps(post, name) if letters(up.get_text()) == sighting.author]
        outer = None
        for element in wrappers:
            for selector in (each for each in within(post, element) if select_first(post, each) is element):
                if outer and not _stays_inside(selector, outer, posts):
                    continue
                if byline := read_byline(selector, posts, bodies, is_loose=is_loose):
                    outer = selector if _NAME.search(labels(element)) and ":" not in selector else outer
                    # A guest's name has no link, and a place in the markup moves when a badge is added.
                    needs_link = bool(re.search(r"(?:^| )a\b", selector))
                    found[byline] = (":" not in selector, not needs_link, bool(_NAME.search(labels(element))))
                    break
    linked = [{element_text(link) for link in each.find_all("a")} for each in posts]
    votes = Counter(byline.names for byline in found)

    def merit(byline: Byline) -> tuple[int, ...]:
        names = byline.names
        as_links = sum(name in links for name, links in zip(names, linked, strict=True))
        return len(set(names)) > 1, not byline.is_loose, as_links, votes[names], -sum(map(len, names)), *found[byline]

    return max(found, key=merit, default=None)


def _stays_inside(selector: str, outer: str, posts: list[Tag]) -> bool:
    """Where a guest's name has no link, the selector of a member's may find some other link."""
    pairs = ((select_first(post, selector), select_first(post, outer)) for post in posts)
    return all(inner and holder and is_inside(inner, holder) for inner, holder in pairs)


def read_byline(selector: str, posts: list[Tag], bodies: list[Tag], *, is_loose: bool) -> Byline | None:
    """None unless the selector finds a name in every post."""
    names = []
    for post, body in zip(posts, bodies, strict=True):
        element = select_first(post, selector)
        if element is None or is_inside(element, body):
            return None
        name = " ".join("".join(element.find_all(string=True, recursive=not is_loose)).split())
        if not 0 < len(name) <= _LONGEST_NAME:
            return None
        names.append(name)
    return Byline(selector, tuple(names), is_loose)


def date_selector(posts: list[Tag], bodies: list[Tag], names: Sequence[str]) -> str | None:
    """The dates of posts rise down the page. The day on which each author joined does not, or never changes."""
    post, found = posts[0], {}
    for element in post.find_all(True):
        if is_inside(element, bodies[0]) or is_inside(bodies[0], element) or not _may_hold_date(element):
            continue
        selector = next(each for each in within(post, element) if select_first(post, each) is element)
        dates = [date for each in posts if (date := _date(each, selector))]
        rises = 2 * len(dates) > len(posts) and all(one <= other for one, other in pairwise(dates))
        is_authors = len(set(dates)) <= len(set(names)) and not any(date.hour or date.minute for date in dates)
        if rises and not is_authors and not _JOINED.search(f"{labels(element.parent or element)} {element}"):
            found[selector] = (len(dates), element.has_attr("datetime"), -len(element_text(element)))
    return max(found, key=found.__getitem__, default=None)


def _may_hold_date(element: Tag) -> bool:
    titles = (str(child.get("title", "")) for child in (element, *element.find_all(True, recursive=False)))
    shown = " ".join([str(element.get("datetime", "")), element_text(element), *titles])
    return len(shown) < 250 and bool(re.search(r"\d\d", shown))


def _date(post: Tag, selector: str) -> datetime | None:
    shown = date_of(post, PostParts(each="*", author=("*",), body="*", date=selector))
    return written_at(shown, datetime.now(UTC), ZoneInfo("UTC"))
