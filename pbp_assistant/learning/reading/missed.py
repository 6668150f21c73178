"""Looks for posts that a profile would pass over, by other signs than the profile's own `post.each`."""

import re
from collections.abc import Iterator

from bs4 import Tag

from pbp_assistant.forum.post_parts import author_of, number_of
from pbp_assistant.forum.profile import PostParts
from pbp_assistant.forum.selecting import element_text, matches, select_all, select_first
from pbp_assistant.learning.reading.example import letters
from pbp_assistant.learning.reading.selectors import lineage, steps

_NO_POSTS = ("script", "style", "form", "nav", "select", "button", "template", "a", "h1", "h2", "h3", "head")
_PROSE = 60
"""The fewest characters in a row that are taken for someone's writing."""


def missed_post(page: Tag, parts: PostParts) -> str | None:
    """The start of the first thing that looks like a post and is not read."""
    selected = select_all(page, parts.each)
    posts = [post for post in selected if not matches(post, parts.skip)]
    if not posts:
        return None
    rows = (post.find_next_sibling() for post in selected)
    read = {*map(id, selected), *(id(row) for row in rows if row and matches(row, parts.continues))}
    holders = {id(up) for post in selected for up in post.parents}
    rest = [
        child
        for holder in (page, *page.find_all(True))
        if id(holder) in holders and not any(id(up) in read for up in lineage(holder))
        for child in holder.find_all(True, recursive=False)
        if id(child) not in read and id(child) not in holders and child.name != "head"
    ]
    signs = (
        _with_text_and_name([*rest, *_beside_texts(posts, parts)], parts),
        _numbered_alike(rest, posts),
        _numbered_between(rest, posts, parts),
        _opening(page, rest, posts),
    )
    return next((element_text(element)[:80] for found in signs for element in found), None)


def _beside_texts(posts: list[Tag], parts: PostParts) -> Iterator[Tag]:
    """The parts of each post that are not read as its text. A forum that shows a tree keeps the replies there."""
    for post in posts:
        if (body := select_first(post, parts.body)) and not select_first(post, parts.each):
            yield from (part for step in steps(post, body) for part in step.find_next_siblings())


def _numbered_between(rest: list[Tag], posts: list[Tag], parts: PostParts) -> Iterator[Tag]:
    """Rows among the posts with a number of their own, whatever else they lack."""
    numbers = {number_of(post, parts) for post in posts}
    for block in rest:
        is_alike = any(block.parent is post.parent and block.name == post.name for post in (posts[0], posts[-1]))
        if is_alike and number_of(block, parts) not in {*numbers, None, 0} and element_text(block):
            yield block


def _with_text_and_name(rest: list[Tag], parts: PostParts) -> Iterator[Tag]:
    """Elements that have both a post's text and an author, where the two are found by name and not by place."""
    for block in rest if ":scope" not in parts.body + "".join(parts.author) else ():
        for body in select_all(block, parts.body):
            near = [up for up in lineage(body)[1:5] if up is block or any(over is block for over in up.parents)]
            if element_text(body) and any(author_of(up, parts) for up in near):
                yield body


def _numbered_alike(rest: list[Tag], posts: list[Tag]) -> Iterator[Tag]:
    """Elements with an id like those of the posts, but another number."""
    marks = [str(element["id"]) for post in posts for element in (post, *select_all(post, "[id]")) if element.get("id")]
    numbers = {number for mark in marks for number in re.findall(r"\d+", mark)}
    shapes = {re.sub(r"\d+", "0", str(post.get("id", ""))) for post in posts}
    for block in rest:
        for element in (block, *select_all(block, "[id]")):
            mark = str(element.get("id", ""))
            own = {number for number in re.findall(r"\d+", mark) if int(number[:18])}
            if own - numbers and re.sub(r"\d+", "0", mark) in shapes and element_text(element):
                yield element


def _opening(page: Tag, rest: list[Tag], posts: list[Tag]) -> Iterator[Tag]:
    """The post that opens a thread may share no markup with its replies. Forums describe the page by its words."""
    meta = select_first(page, 'meta[property="og:description"], meta[name="description"]')
    words = letters(str(meta.get("content", "")))[:_PROSE] if meta else ""
    if len(words) < _PROSE // 2 or words in letters(element_text(posts[0])):
        return
    title = letters(element_text(select_first(page, "title") or posts[0]))
    before = {id(element) for element in posts[0].find_all_previous(True)}
    for block in rest if words not in title else ():
        if id(block) in before and block.name not in _NO_POSTS and words in letters(element_text(block)):
            holders = [each for each in (block, *block.find_all(True)) if words in letters(element_text(each))]
            if any(select_first(up, "a[href*=user], a[href*=member], a[href*=profile]") for up in holders[-4:]):
                yield holders[-1]
