"""Finds the posts in a page's HTML, and reads each into a Post."""

from collections.abc import Iterable

from bs4 import Tag

from pbp_assistant.forum.address import without_session
from pbp_assistant.forum.base import Blocked, Post
from pbp_assistant.forum.links import spell_out_links
from pbp_assistant.forum.profile import Profile, Source
from pbp_assistant.forum.selecting import element_text, matches, select_all, select_first
from pbp_assistant.posts.html import Theme, read_html
from pbp_assistant.posts.spans import Span, Zone


class PostReader:
    def __init__(self, profile: Profile, url: str, page_name: str) -> None:
        self._parts = parts = profile.post
        self._url = url
        self._page_name = page_name
        self._address = profile.locate(url)
        self._link = profile.addresses.post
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
            if outer is None or not self._is_in_text_of(element, outer):
                posts[id(element)] = element
            elif self.id_of(element) <= self.id_of(outer):
                element.name = "blockquote"  # an earlier post, pasted with its markup
            else:
                raise Blocked(
                    f"{self._page_name}: the HTML of post {self.id_of(outer)} takes in another post, so it is not "
                    "clear who wrote what. Edit that post and remove its formatting."
                )
        return [element.extract() for element in posts.values()]

    def id_of(self, element: Tag) -> int:
        number = self._value(element, self._parts.id)
        if not (number and number.isdecimal()):
            raise Blocked(
                f"{self._page_name}: the profile's post.each, '{self._parts.each}', matches an element whose id "
                "does not end in a post's number. Make the selector narrower."
            )
        return int(number)

    def read(self, element: Tag, post_id: int) -> Post | None:
        """Read a post's element, or return None if it is the placeholder of a deleted post."""
        parts = self._parts
        if matches(element, parts.deleted):
            return None
        # With the text out of the way, nothing that a player writes can pass for the name or for a mark.
        spans = self._extract_text(element, post_id)
        queued = bool(matches(element, parts.queued) or select_first(element, parts.queued))
        private = bool(parts.private and parts.private.search(element_text(element)))
        date = _date_shown(select_first(element, parts.date))
        author = select_first(element, parts.author)
        if author is None:
            raise self._missing_part_error("author", parts.author, post_id)
        name = " ".join(self._without_ignored(author).get_text().split())
        if parts.private and private:
            name = parts.private.split(name)[0].strip(" -–—·|([")
        link = select_first(author, "a") or author
        account = parts.author_id.search(str(link.get("href", ""))) if parts.author_id else None
        account_id = account[1] if account else self._value(element, parts.account)
        return Post(post_id, name, account_id, spans, self._url_of(element, post_id), private, queued, date)

    def _value(self, post: Tag, sources: Iterable[Source]) -> str | None:
        for source in sources:
            for element in select_all(post, source.element) if source.element else [post]:
                found = source.pattern.search(str(element.get(source.attribute, "")))
                if found and found[1] and not self._is_in_text_of(element, post):
                    return found[1]
        return None

    def _extract_text(self, element: Tag, post_id: int) -> tuple[Span, ...]:
        body = select_first(element, self._parts.body)
        notes = select_all(element, self._parts.notes)[-1:]
        texts = [(text, Zone.NOTES) for text in notes if not any(up.name == "blockquote" for up in text.parents)]
        if body:
            texts.insert(0, (body, Zone.PROSE))
        if not texts:
            raise self._missing_part_error("body", self._parts.body, post_id)
        for text, _ in texts:
            spell_out_links(self._without_ignored(text).extract())
        return tuple(span for text, zone in texts for span in read_html(text, self._theme, zone))

    def _without_ignored(self, element: Tag) -> Tag:
        for unwanted in select_all(element, self._parts.ignore):
            unwanted.extract()
        return element

    def _is_in_text_of(self, element: Tag, post: Tag) -> bool:
        if element is post:
            return False
        texts = (select_first(post, self._parts.body), select_first(post, self._parts.notes))
        return any(parent is text for parent in element.parents for text in texts)

    def _url_of(self, element: Tag, post_id: int) -> str:
        if self._address and self._link:
            return self._address.url(self._link, post=post_id)
        return f"{without_session(self._url)}#{element.get('id') or post_id}"

    def _missing_part_error(self, key: str, selector: str, post_id: int) -> Blocked:
        return Blocked(
            f"{self._page_name}: the profile's post.{key}, '{selector}', matches nothing in post {post_id}. "
            "If the forum's theme has changed, the profile must change with it."
        )


def _date_shown(element: Tag | None) -> str:
    """Beside "an hour ago", a title has the date. A link in it is the author's name."""
    if element is None or element.get("datetime"):
        return str(element["datetime"]) if element else ""
    parts = (part for part in element.children if not isinstance(part, Tag) or part.name != "a")
    return "".join(str((isinstance(part, Tag) and part.get("title")) or part.get_text()) for part in parts).strip()
