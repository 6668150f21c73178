"""Finds which of the numbers in a post's markup is the post's own, and which is its author's account."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from bs4 import Tag

from pbp_assistant.forum.selecting import select_all
from pbp_assistant.learning.reading.selectors import is_inside, tag_of

_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,18}(?![0-9])")
_BARE = r"^(\d+)$"
_LEAD = re.compile(r"[A-Za-z][A-Za-z_-]*[\"=/:.#( _-]{0,3}$")
_NAMED_ACCOUNT = re.compile(r"\b(?:users?|u|members?|profile|perfil|usuarios?|miembros?|author)/")
_POST = re.compile(r"post|msg|msj|mess|mensaje|comment|reply|entry|(?<![a-z])(?:p|pid)(?![a-z])", re.IGNORECASE)
_ACCOUNT = re.compile(
    r"user|member|membre|miembro|usuario|profile|perfil|author|autor|poster|(?<![a-z])(?:u|uid)(?![a-z])", re.IGNORECASE
)
_OTHER = re.compile(r"index|position|count|time|date|page|start|offset|avatar|rank|sid=|token|hash", re.IGNORECASE)


@dataclass(frozen=True)
class Place:
    """Where a value is written in every post: one item of a profile's `post.id` or `post.account`."""

    element: str | None
    attribute: str
    pattern: str

    def value_in(self, post: Tag, body: Tag) -> str | None:
        for element in select_all(post, self.element) if self.element else [post]:
            found = re.search(self.pattern, str(element.get(self.attribute, "")))
            if found and (element is body or not is_inside(element, body)):
                return found[1]
        return None

    def as_setting(self) -> dict[str, Any]:
        setting = {"element": self.element, "attribute": self.attribute, "pattern": self.pattern}
        return {key: value for key, value in setting.items() if value}

    @property
    def hint(self) -> str:
        return f"{self.attribute} {self.pattern}".replace(r"\d", "").replace(r"\b", "")


def post_numbers(posts: list[Tag], bodies: list[Tag]) -> Place | None:
    """The place that gives each post a number of its own. A post's place in its thread is the last resort."""
    found = {}
    for place in _places(posts[0], bodies[0]):
        if _OTHER.search(place.hint) or (_ACCOUNT.search(place.hint) and not _POST.search(place.hint)):
            continue
        values = [place.value_in(post, body) for post, body in zip(posts, bodies, strict=True)]
        numbers = tuple(int(value) for value in values if value)
        if len(set(numbers)) == len(posts) and _may_number_posts(place, numbers):
            found[place] = numbers
    votes = Counter(found.values())

    def merit(place: Place) -> tuple[bool, ...]:
        numbers = found[place]
        is_most_written = votes[numbers] == max(votes.values())
        return not counts_up(numbers), is_most_written, place.element is None, place.attribute in ("id", "name")

    return max(found, key=merit, default=None)


def _may_number_posts(place: Place, numbers: Sequence[int]) -> bool:
    """Themes number other things too, as in `tab1` and `tab2`."""
    is_furniture = counts_up(numbers) and numbers[0] <= 1 and place.pattern != _BARE
    return bool(_POST.search(place.hint)) or (place.attribute in ("id", "name", "data-id") and not is_furniture)


def counts_up(numbers: Sequence[int]) -> bool:
    return all(later == earlier + 1 for earlier, later in pairwise(numbers))


def accounts(
    posts: list[Tag], bodies: list[Tag], author: str, names: Sequence[str], numbered_at: Sequence[Place]
) -> Place | None:
    """The place that gives one value to each name. A guest has none. A number outlasts a rename, so it goes first."""
    shown = {}
    # Where nobody has posted twice, a post's own number gives one value to each name too.
    numbers = [[place.value_in(post, body) for post, body in zip(posts, bodies, strict=True)] for place in numbered_at]
    places = (
        place for post, body in list(zip(posts, bodies, strict=True))[:4] for place in _account_places(post, body)
    )
    anywhere = list(dict.fromkeys(places))
    # Elsewhere in a guest's post there may be a link to whoever edited it or liked it.
    on_name = [replace(place, element=f"{author}, {author} a") for place in anywhere if place.element]
    for place in dict.fromkeys((*on_name, *anywhere)):
        values = [place.value_in(post, body) for post, body in zip(posts, bodies, strict=True)]
        if values in numbers:
            continue
        pairs = {(name, value) for name, value in zip(names, values, strict=True) if value and value != "0"}
        if len(pairs) == len(dict(pairs)) == len({value for _, value in pairs}) and 2 * len(pairs) >= len(set(names)):
            shown[place] = len(pairs)
    return max(shown, key=lambda place: (is_number(place), shown[place]), default=None)


def is_number(place: Place) -> bool:
    return r"(\d+)" in place.pattern


def _account_places(post: Tag, body: Tag) -> Iterator[Place]:
    yield from (place for place in _places(post, body) if _ACCOUNT.search(place.hint) and "count" not in place.hint)
    for link in select_all(post, "a[href]"):
        if not is_inside(link, body) and (folder := _NAMED_ACCOUNT.search(str(link["href"]))):
            selector = f'a[href*="{folder[0]}"]'
            yield Place(selector, "href", rf"\b{folder[0]}(?:[^/?#]*\.)?(\d+)(?:[/?#]|$)")
            yield Place(selector, "href", rf"\b{folder[0]}(\d+)[-/]")
            yield Place(selector, "href", rf"\b{folder[0]}([^/?#]+)")


def _places(post: Tag, body: Tag) -> list[Place]:
    """Every place outside the post's text where a number is written."""
    places = []
    for element in [post, *post.find_all(True)]:
        if element is not body and is_inside(element, body):
            continue
        for attribute, value in element.attrs.items():
            if attribute in ("id", "name", "class", "href") or re.fullmatch(r"data-[a-z_-]+", attribute):
                selector = None if element is post else f"{tag_of(element)}[{attribute}]"
                places += [Place(selector, attribute, pattern) for pattern in _patterns(str(value)[:300])]
    return list(dict.fromkeys(places))


def _patterns(value: str) -> Iterator[str]:
    for number in _NUMBER.finditer(value):
        if number[0] == value:
            yield _BARE
        elif lead := _LEAD.search(value[: number.start()]):
            yield r"\b" + re.sub(r"([.(])", r"\\\1", lead[0]) + r"(\d+)"
        elif value[: number.start()].endswith("#"):
            yield r"#(\d+)$"
