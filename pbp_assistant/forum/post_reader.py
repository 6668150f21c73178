"""Finds the posts in a page's HTML, and reads each into a Post."""

import re
from collections.abc import Mapping, Sequence

from bs4 import Tag

from pbp_assistant.forum.address import without_session
from pbp_assistant.forum.base import Blocked, Post
from pbp_assistant.forum.links import spell_out_links
from pbp_assistant.forum.lookalikes import missed_post
from pbp_assistant.forum.post_parts import account_of, author_of, date_of, is_in_text_of, number_of
from pbp_assistant.forum.profile import Profile
from pbp_assistant.forum.selecting import abridged, element_text, matches, select_all, select_first
from pbp_assistant.game.phrases import Phrase, Text
from pbp_assistant.posts.html import Theme, read_html
from pbp_assistant.posts.spans import Span, Zone

_CURE = Phrase("page.cure")


class PostReader:
    def __init__(self, profile: Profile, url: str, page_name: Text) -> None:
        self._profile = profile
        self._parts = parts = profile.post
        self._url = url
        self._page_name = page_name
        self._address = profile.locate(url)
        self._holders: list[Tag] = []
        self._theme = Theme(
            frozenset(name for name, look in parts.classes.items() if look == "bold"),
            frozenset(name for name, look in parts.classes.items() if look == "italic"),
            {name: Zone(look) for name, look in parts.classes.items() if look not in ("bold", "italic")},
            parts.smilies,
        )

    def extract_posts(self, page: Tag) -> list[Tag]:
        """Take the posts out of a page, and out of one another where an unclosed element has nested them."""
        posts: dict[int, Tag] = {}
        for element in select_all(page, self._parts.each):
            if matches(element, self._parts.skip):
                continue
            outer = next((parent for parent in element.parents if id(parent) in posts), None)
            if outer is None or not is_in_text_of(element, outer, self._parts):
                posts[id(element)] = element
            elif (number_of(element, self._parts) or 0) <= self._id_of(outer):
                element.name = "blockquote"  # an earlier post, pasted with its markup
            else:
                raise Blocked(Phrase("page.nested_post", page=self._page_name, post=self._id_of(outer)))
        self._join_second_rows(posts)
        self._holders = [element.parent for element in posts.values() if element.parent]
        return [element.extract() for element in posts.values()]

    def ids(self, elements: Sequence[Tag], rest: Tag) -> list[int]:
        """Number the extracted posts, having made sure that the `rest` of the page holds no other."""
        ids = [self._id_of(element) for element in elements]
        if missed := missed_post(rest, self._holders, elements, ids, self._profile):
            raise self._unreadable("page.missed_post", missed)
        return ids

    def posts(self, elements: Sequence[Tag], ids: Sequence[int]) -> list[Post]:
        posts: dict[int, Post] = {}
        previous = None
        for element, post_id in zip(elements, ids, strict=True):
            if matches(element, self._parts.deleted):
                previous = None
                continue
            previous = self._read(element, post_id, previous, opens_page=not posts)
            if posts.setdefault(post_id, previous) != previous:
                raise Blocked(Phrase("page.same_number", page=self._page_name, post=post_id, cure=_CURE))
        return list(posts.values())

    def _join_second_rows(self, posts: Mapping[int, Tag]) -> None:
        if self._parts.continues is None:
            return
        pairs = [(post, post.find_next_sibling()) for post in posts.values()]
        halves = [(post, row) for post, row in pairs if row and matches(row, self._parts.continues)]
        for post, row in halves:
            if id(row) not in posts:
                post.append(row)

    def _id_of(self, element: Tag) -> int:
        number = number_of(element, self._parts)
        if number is None:
            raise self._unreadable("page.no_number", element)
        return number

    def _read(self, element: Tag, post_id: int, previous: Post | None, opens_page: bool) -> Post:
        parts = self._parts
        # With the text out of the way, nothing that a player writes can pass for the name or for a mark.
        spans = self._extract_text(element, post_id)
        queued = bool(matches(element, parts.queued) or select_first(element, parts.queued))
        private = bool(parts.private and parts.private.search(element_text(element)))
        date = date_of(element, parts)
        if author := author_of(element, parts):
            name = " ".join(self._without_ignored(author).get_text().split())
            account = account_of(element, author, parts)
        elif previous and matches(element, parts.same_author):
            name, account = previous.author, previous.author_id
        else:
            raise self._missing_part("author", ", ".join(parts.author), post_id)
        if parts.private and private:
            name = parts.private.split(name)[0].strip(" -–—·|([")
        return Post(post_id, name, account, spans, self._url_of(element, post_id), private, queued, date, opens_page)

    def _extract_text(self, element: Tag, post_id: int) -> tuple[Span, ...]:
        body = select_first(element, self._parts.body)
        notes = select_all(element, self._parts.notes)[-1:]
        texts = [(text, Zone.NOTES) for text in notes if not any(up.name == "blockquote" for up in text.parents)]
        if body:
            texts.insert(0, (body, Zone.PROSE))
        if not texts:
            raise self._missing_part("body", self._parts.body, post_id)
        for text, _ in texts:
            text.name = "div"  # some engines hold a post's own words in a <blockquote>
            for quote in select_all(text, self._parts.quote):
                quote.name = "blockquote"
            spell_out_links(self._without_ignored(text).extract())
        if body and self._parts.signature:
            _drop_signature(body, self._parts.signature)
        return tuple(span for text, zone in texts for span in read_html(text, self._theme, zone))

    def _without_ignored(self, element: Tag) -> Tag:
        for unwanted in select_all(element, self._parts.ignore):
            unwanted.extract()
        return element

    def _url_of(self, element: Tag, post_id: int) -> str:
        if self._address and (link := self._profile.addresses.post):
            return self._address.url(link, post=post_id)
        return f"{without_session(self._url)}#{element.get('id') or post_id}"

    def _unreadable(self, key: str, element: Tag) -> Blocked:
        words = element_text(select_first(element, self._parts.body) or element)[:60]
        return Blocked(Phrase(key, page=self._page_name, selector=abridged(self._parts.each), words=words, cure=_CURE))

    def _missing_part(self, part: str, selector: str, post_id: int) -> Blocked:
        values = {"part": part, "selector": abridged(selector), "post": post_id}
        return Blocked(Phrase("page.missing_part", page=self._page_name, cure=_CURE, **values))


def _drop_signature(body: Tag, rule: re.Pattern[str]) -> None:
    """Remove the last line that is the `rule`, and all that follows it."""
    lines = [text for text in body.strings if rule.fullmatch(text.strip())]
    if lines:
        for node in [*lines[-1].next_elements, lines[-1]]:
            node.extract()
