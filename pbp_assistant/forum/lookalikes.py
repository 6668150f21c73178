"""Finds what looks like a post where the profile has found none, so that no post is dropped in silence."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from string import digits

from bs4 import Tag

from pbp_assistant.forum.address import resolve_link
from pbp_assistant.forum.post_parts import account_of, author_of, number_of
from pbp_assistant.forum.profile import Profile
from pbp_assistant.forum.selecting import select_all

_REACH = 8
"""How many elements may lie between a post and its text."""
_LAST_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,18}$")


def missed_post(rest: Tag, posts: Sequence[Tag], ids: Sequence[int], profile: Profile) -> Tag | None:
    """Look for a post in the `rest` of a page, from which `posts` have been taken out."""
    parts = profile.post
    suspects = (*_with_a_posts_id(rest, posts), *_with_text_and_author(rest, profile))
    for suspect in suspects:
        skipped = parts.skip and suspect.css.closest(parts.skip)
        if not skipped and number_of(suspect, parts) not in ids and suspect.get_text(strip=True):
            return suspect
    return None


def links_to_own_posts(page: Tag, url: str, profile: Profile) -> bool:
    """Whether the page has a permalink to a numbered part of itself, as a thread has in any theme."""
    anchors = {_last_number(element.get("id") or element.get("name")) for element in page.find_all(True)} - {None}
    for link in select_all(page, "a[href]"):
        href = str(link["href"])
        address = profile.locate(resolve_link(url, href))
        if _last_number(href.partition("#")[2]) in anchors or (address and address.post_id in anchors):
            return True
    return False


def _with_a_posts_id(rest: Tag, posts: Sequence[Tag]) -> Iterator[Tag]:
    """Beside <div id="p11">, a <div id="p12"> is a post whatever it holds."""
    stems = {_stem(post) for post in posts} - {None}
    return (element for element in rest.descendants if isinstance(element, Tag) and _stem(element) in stems)


def _with_text_and_author(rest: Tag, profile: Profile) -> Iterator[Tag]:
    """An advert can have a text and an author too, but it has neither a number nor an account."""
    parts = profile.post
    for body in select_all(rest, parts.body):
        blocks = list(takewhile(lambda block: block.name != "body", islice(body.parents, _REACH)))
        for block in blocks:
            if author := author_of(block, parts):
                numbered = next((outer for outer in blocks if number_of(outer, parts)), None)
                if numbered or account_of(block, author, parts) or not profile.shows_accounts:
                    yield numbered or block
                break


def _stem(element: Tag) -> tuple[str, str] | None:
    name = str(element.get("id", ""))
    return (element.name, name.rstrip(digits)) if name[-1:].isdecimal() else None


def _last_number(text: object) -> int | None:
    found = _LAST_NUMBER.search(str(text or ""))
    return int(found[0]) if found else None
