"""Works out, from the one post that the GM names, how all the posts of a page are laid out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from bs4 import Tag

from pbp_assistant.forum.profile import PostParts
from pbp_assistant.forum.selecting import matches, select_all, select_first
from pbp_assistant.learning.reading.bodies import body_selector, text_settings
from pbp_assistant.learning.reading.bylines import Byline, date_selector, find_byline, read_byline
from pbp_assistant.learning.reading.example import Sighting
from pbp_assistant.learning.reading.numbers import Place, accounts, post_numbers
from pbp_assistant.learning.reading.selectors import by_holder, by_name, is_inside, lineage, numbered_id, steps, tag_of

_LEVELS = 7
"""How far out from the name and the words the post's own element is looked for."""
_POST = re.compile(r"post|message|mensaje|comment|reply", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    each: str
    body: str
    byline: Byline
    places: tuple[Place, ...]
    """Where the post's number is. It is empty if the posts have none."""
    posts: list[Tag]
    bodies: list[Tag]
    continues: str | None = None

    @cached_property
    def account(self) -> Place | None:
        return accounts(self.posts, self.bodies, self.byline.selector, self.byline.names, self.places)

    def settings(self, known: PostParts | None) -> dict[str, Any]:
        """The profile's `post` section, or what it changes in the engine's usual one."""
        settings: dict[str, Any] = {
            "each": self.each,
            "continues": self.continues,
            "id": [place.as_setting() for place in self.places],
            "author": self.byline.selector,
            "account": self.account and [self.account.as_setting()],
            "date": date_selector(self.posts, self.bodies, self.byline.names),
            "body": self.body,
        }
        settings |= text_settings(self.bodies, self.byline.names, known)
        if self.byline.is_loose:
            settings["ignore"] += f", {self.byline.selector} > *"
        if known:
            for key in ("ignore", "quote"):
                settings[key] = ", ".join(filter(None, (getattr(known, key), settings[key])))
        return {key: value for key, value in settings.items() if value and value != getattr(known, key, None)}


def layouts(page: Tag, sightings: list[Sighting], known: PostParts | None) -> list[Layout]:
    """Every way found to read the page, that which reads most posts first. `known` is the engine's usual one."""
    found: list[Layout] = []
    usual = [known.each] if known else []

    @cache
    def selected(each: str) -> list[Tag]:
        return [one for one in select_all(page, each) if not (known and matches(one, known.skip))]

    for sighting in sightings:
        for post in lineage(sighting.holder)[:_LEVELS]:
            # Whatever holds two posts is a list of them.
            if post.name in ("body", "html") or post.parent is None or any(_is_list(post, one) for one in found):
                break
            tried = set()
            for each in (*usual, *post_selectors(post, [sighting.names[0], sighting.text])):
                posts = selected(each)
                key = tuple(map(id, posts))
                if key not in tried and id(post) in key and (len(posts) > 1 or known) and not _are_nested(posts):
                    tried.add(key)
                    layout = layout_of(each, post, posts, sighting, known)
                    found += [_with_odd_ones(page, layout)] if layout else []
    return sorted(found, key=lambda layout: _merit(layout, known), reverse=True)


def _is_list(element: Tag, layout: Layout) -> bool:
    return bool(layout.places) and sum(is_inside(post, element) for post in layout.posts) > 1


def _merit(layout: Layout, known: PostParts | None) -> tuple[int, ...]:
    is_usual = known is not None and layout.each == known.each
    has_own_number = all(place.element is None for place in layout.places)
    is_plain = "," not in layout.each, ":" not in layout.each, ":" not in layout.byline.selector + layout.body
    return bool(layout.places), len(layout.posts), -len(layout.places), is_usual, has_own_number, *is_plain


def post_selectors(post: Tag, parts: list[Tag]) -> Iterator[str]:
    """The loosest come first, so that a later post which looks different is a fault, and is not passed over."""
    tag, numbered = tag_of(post), numbered_id(post)
    named = sorted(by_name(post), key=lambda selector: (not _POST.search(selector), len(selector)))
    named = [selector for selector in named if _POST.search(selector)] or named
    if len(numbered) > len('[id^="p"]'):
        yield tag + numbered
    yield from named
    yield from (selector + numbered for selector in named if numbered and numbered not in selector)
    yield from (f"{tag}[{key}]" for key in post.attrs if re.fullmatch(r"data-[a-z-]*id", key))
    placed = by_holder(post)
    yield from (f"{place} > {selector}" for place in placed[:1] for selector in named[:2])
    for part in parts:
        for inner in [names[0] for step in steps(post, part) if (names := by_name(step))][:2]:
            yield from (f"{outer}:has({inner})" for outer in (*named[:1], tag, *(f"{p} > {tag}" for p in placed)))


def _are_nested(posts: list[Tag]) -> bool:
    ids = set(map(id, posts))
    return any(id(up) in ids for post in posts for up in post.parents)


def layout_of(each: str, post: Tag, posts: list[Tag], sighting: Sighting, known: PostParts | None) -> Layout | None:
    body = body_selector(post, posts, sighting.text, sighting.names[0], known.body if known else None)
    if body is None:
        return None
    bodies = [select_all(one, body)[0] for one in posts]
    byline = find_byline(post, posts, bodies, sighting)
    if byline is None:
        return None
    numbers = post_numbers(posts, bodies)
    return Layout(each, body, byline, (numbers,) if numbers else (), posts, bodies)


def _with_odd_ones(page: Tag, layout: Layout) -> Layout:
    """Take in the posts whose wrapper is of another kind, as the one that opens a thread often is."""
    for body in select_all(page, layout.body) if layout.places and ":scope" not in layout.body else ():
        if any(is_inside(body, post) for post in layout.posts):
            continue
        apart = [up for up in body.parents if not any(is_inside(post, up) for post in layout.posts)]
        wider = (_joined(page, layout, up, each) for up in apart[:_LEVELS] for each in by_name(up)[::-1])
        layout = next(filter(None, wider), layout)
    return layout


def _joined(page: Tag, layout: Layout, odd: Tag, selector: str) -> Layout | None:
    if select_first(odd, layout.byline.selector) is None:
        return None
    each = f"{layout.each}, {selector}"
    posts = select_all(page, each)
    bodies = [body for post in posts if (body := select_first(post, layout.body))]
    if _are_nested(posts) or len(posts) != len(bodies):
        return None
    if not (byline := read_byline(layout.byline.selector, posts, bodies, is_loose=layout.byline.is_loose)):
        return None
    lacking = [n for n, post in enumerate(posts) if not any(p.value_in(post, bodies[n]) for p in layout.places)]
    place = post_numbers([posts[n] for n in lacking], [bodies[n] for n in lacking]) if lacking else None
    if lacking and place is None:
        return None
    places = (*layout.places, place) if place else layout.places
    return replace(layout, each=each, places=places, posts=posts, bodies=bodies, byline=byline)
