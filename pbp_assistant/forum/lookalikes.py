"""Finds what looks like a post where the profile has found none, so that no post is dropped in silence."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from string import digits

from bs4 import Tag

from pbp_assistant.forum.post_parts import account_of, author_of, is_in_text_of, number_of
from pbp_assistant.forum.profile import Profile
from pbp_assistant.forum.selecting import select_all


def missed_post(
    rest: Tag, holders: Sequence[Tag], posts: Sequence[Tag], ids: Sequence[int], profile: Profile
) -> Tag | None:
    """Look for a post in the `rest` of a page, where `posts` have been taken out of their `holders`."""
    parts = profile.post
    for suspect in (*_with_a_posts_id(rest, posts), *_with_text_and_author(rest, holders, profile)):
        skipped = parts.skip and suspect.css.closest(parts.skip)
        if not skipped and number_of(suspect, parts) not in ids and suspect.get_text(strip=True):
            return suspect
    return None


def has_permalinks(page: Tag) -> bool:
    """Whether the page links to a numbered part of itself, as a thread does in any theme."""
    anchors = {element.get("id") or element.get("name") for element in page.find_all(True)}
    targets = (str(link["href"]).partition("#")[2] for link in select_all(page, "a[href]"))
    return any(target[-1:].isdecimal() and target in anchors for target in targets)


def _with_a_posts_id(rest: Tag, posts: Sequence[Tag]) -> Iterator[Tag]:
    """Beside <div id="p11">, a <div id="p12"> is a post whatever it holds."""
    stems = {_stem(post) for post in posts} - {None}
    return (element for element in rest.descendants if isinstance(element, Tag) and _stem(element) in stems)


def _with_text_and_author(rest: Tag, holders: Sequence[Tag], profile: Profile) -> Iterator[Tag]:
    """An advert can have a text and an author too, but it has no number, and no account of the forum.

    A poll or a sidebar can name members, but it does so inside its text.
    """
    parts = profile.post
    beside_posts = set(map(id, holders))
    around_posts = beside_posts | {id(outer) for holder in holders for outer in holder.parents}
    seen = set()
    for body in select_all(rest, parts.body):
        blocks = list(takewhile(lambda block: id(block) not in around_posts, body.parents))
        if not blocks or id(blocks[-1]) in seen:
            continue
        whole = blocks[-1]
        seen.add(id(whole))
        if (author := author_of(whole, parts)) and not is_in_text_of(author, whole, parts):
            by_member = account_of(whole, author, parts) or not profile.shows_accounts
            if numbered := next((block for block in blocks if number_of(block, parts)), None):
                yield numbered
            elif by_member and id(whole.parent) in beside_posts:
                yield whole


def _stem(element: Tag) -> tuple[str, str] | None:
    name = str(element.get("id", ""))
    return (element.name, name.rstrip(digits)) if name[-1:].isdecimal() else None
