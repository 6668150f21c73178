"""Finds, in a page, the post that the GM names by its author and its first words."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from bs4 import Tag
from bs4.element import NavigableString

from pbp_assistant.forum.base import Post
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.learning.reading.selectors import is_inside, lineage
from pbp_assistant.posts.spans import unquoted_text
from pbp_assistant.words import fold, likely

_UNSEEN = ("script", "style", "template", "textarea", "title", "option")
_MOST_PLACES = 12


def letters(text: str) -> str:
    """What is left of a text without case, accents, punctuation and spaces."""
    return _alphanumeric(text) or "".join(text.split())


def _alphanumeric(text: str) -> str:
    return re.sub(r"[\W_]+", "", fold(text))


@dataclass(frozen=True)
class Example:
    author: str
    words: str
    signature: str | None = None
    """The first words of a signature that would be read as part of a post."""

    def is_among(self, posts: list[Post]) -> bool:
        """A smiley is read as a word that the GM did not see, so others may stand between the GM's."""
        own = (post for post in posts if letters(post.author) == letters(self.author))
        return any(_has_in_order(letters(unquoted_text(post.spans)), self.words.split()) for post in own)


def _has_in_order(text: str, words: list[str]) -> bool:
    for word in (_alphanumeric(word) for word in words):
        if word not in text:
            return False
        text = text.partition(word)[2] if word else text
    return True


@dataclass(frozen=True)
class Sighting:
    """A place where the words stand near the name."""

    text: Tag
    author: str
    """The name's letters."""
    names: list[Tag]
    holder: Tag
    """The smallest element that holds both."""


def sightings(page: Tag, example: Example) -> list[Sighting]:
    """The words may also be in a title or a quote, so there can be several. The likeliest comes first."""
    nodes = [node for node in page.find_all(string=True) if _is_seen(node)]
    texts = list(_holders(nodes, letters(example.words)))
    if not texts:
        raise Refusal("learn.no_words", words=example.words)
    names = _names(nodes, letters(example.author))
    if not names:
        short = [" ".join(node.split()) for node in nodes if len(node) < 80]
        raise Refusal("learn.no_author", author=example.author, guess=likely(example.author, short))
    found = []
    for text in texts[:_MOST_PLACES]:
        others = [name for name in names if not is_inside(name, text)]
        for holder in text.parents:
            if near := [name for name in others if is_inside(name, holder)]:
                found.append(Sighting(text, letters(example.author), near, holder))
                # A mention or a quote's heading in the text itself can be nearer than the author's name.
                others = [name for name in others if not is_inside(name, holder)]
                if sum(each.text is text for each in found) == 2:
                    break
    return sorted(found, key=lambda each: any(re.fullmatch(r"a|h\d", up.name) for up in lineage(each.text)[:2]))


def _is_seen(node: NavigableString) -> bool:
    return bool(node.strip()) and node.parent is not None and node.parent.name not in _UNSEEN


def _holders(nodes: list[NavigableString], words: str) -> Iterator[Tag]:
    """The smallest element round each place where the words stand, however formatting has split them."""
    pieces = [_alphanumeric(str(node)) for node in nodes]
    ends = list(accumulate(map(len, pieces)))
    for found in re.finditer(re.escape(words), "".join(pieces)) if words else ():
        first, last = nodes[bisect_right(ends, found.start())], nodes[bisect_right(ends, found.end() - 1)]
        yield next(up for up in first.parents if is_inside(last, up))


def _names(nodes: list[NavigableString], name: str) -> list[Tag]:
    """The innermost elements that spell the name, which some skins colour letter by letter."""
    found: dict[int, Tag] = {}
    for node in nodes:
        if len(node) < 200 and name.startswith(letters(str(node))):
            whole = next((up for up in list(node.parents)[:4] if letters(up.get_text()) == name), None)
            if holder := whole or (letters(str(node)) == name and node.parent):
                found[id(holder)] = holder
    return list(found.values())
