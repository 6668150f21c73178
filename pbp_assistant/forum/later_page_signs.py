"""Tells, as a reader would and whatever the profile says, that a thread goes on past a page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from urllib.parse import unquote, urlsplit

from bs4 import Tag

from pbp_assistant.forum.address import Address, resolve_link, without_session
from pbp_assistant.forum.profile import Profile
from pbp_assistant.forum.selecting import element_text, select_all

_NUMBER = re.compile(r"\W*(\d{1,5})\W*")
_COUNT = re.compile(r"\b(?:p[aá]gina|page) (\d{1,5}) (?:de|of) (\d{1,5})\b", re.IGNORECASE)
_NEXT = re.compile(r"\W*(?:(?:p[aá]gina )?siguiente(?: p[aá]gina)?|next(?: page)?)\W*", re.IGNORECASE)
_CURRENT = re.compile(r"(?<![a-z])(?:activ[eoa]|current|actual|selected)", re.IGNORECASE)
PAGER = re.compile(r"pagin|pager|page-?nav|page-?link|pages", re.IGNORECASE)
_BREADCRUMB = re.compile("pagination_breadcrumb")
_SPENT = re.compile("disabled", re.IGNORECASE)
_ANOTHER_THREAD = re.compile(r"[=/]next", re.IGNORECASE)


def sign_of_later_page(rest: Tag, url: str, profile: Profile) -> str | None:
    """The words that show it, in the `rest` of a page whose posts have been taken out.

    A false alarm stops a game, so calendars, ratings and the pagers of other threads must not count.
    """
    address = profile.locate(url)
    if address is None or address.thread_id is None:
        return None
    here = _Here(without_session(url), address, profile)
    return next(chain(_higher_numbers(rest, here), _next_links(rest, here), _page_counts(rest)), None)


@dataclass(frozen=True)
class _Here:
    url: str
    address: Address
    profile: Profile

    @property
    def is_first(self) -> bool:
        return self.url == self.address.url(self.profile.addresses.first)

    def target(self, control: Tag) -> str:
        """It is "" for a control that works by script, or leads back to this page."""
        link = without_session(resolve_link(self.url, str(control.get("href", ""))))
        return link if link.startswith("http") and link != self.url else ""

    def stays_in_thread(self, control: Tag) -> bool:
        return self.profile.thread_id(self.target(control) or self.url) == self.address.thread_id

    def may_turn_page(self, control: Tag) -> bool:
        if not (link := self.target(control)):
            return _is_marked(control, PAGER, depth=4)
        if self.profile.thread_id(link):
            return self.stays_in_thread(control) and not self.address.offset  # offsets that work have ruled it out
        if _is_marked(control, _BREADCRUMB, depth=2):  # MyBB's pager of the list of threads
            return False
        split, thread = urlsplit(link), re.escape(unquote(self.address.parts["thread"]))
        return bool(re.search(rf"(?<!\d){thread}(?!\d)", unquote(f"{split.path}?{split.query}")))


def _higher_numbers(rest: Tag, here: _Here) -> Iterator[str]:
    """This page's number is no link, or is marked, and the one after it is a link."""
    for (number, one), (following, other) in pairwise(_numbers(rest)):
        if following == number + 1 > 1 and (onward := _control(other)) and here.may_turn_page(onward):
            own = _control(one)
            is_own_link = own and number == 1 and here.is_first and here.stays_in_thread(own)
            if own is None or is_own_link or _is_marked(one, _CURRENT, depth=3):
                yield f"{number} {following}"


def _next_links(rest: Tag, here: _Here) -> Iterator[str]:
    # On a later page, a spent button may still lead somewhere.
    for link in select_all(rest, "a[href]") if here.is_first else ():
        is_next = _NEXT.fullmatch(element_text(link)) and not _ANOTHER_THREAD.search(str(link["href"]))
        if is_next and here.target(link) and here.may_turn_page(link) and not _is_marked(link, _SPENT, depth=2):
            yield element_text(link)


def _page_counts(rest: Tag) -> Iterator[str]:
    counts = _COUNT.finditer(" ".join(rest.get_text(" ").split()))
    return (count[0] for count in counts if int(count[1]) < int(count[2]))


def _numbers(rest: Tag) -> Iterator[tuple[int, Tag]]:
    for text in rest.strings:
        if len(text) < 200 and (found := _NUMBER.fullmatch(text)) and text.parent and "#" not in text:
            yield int(found[1]), text.parent


def _control(element: Tag) -> Tag | None:
    around = (element, *list(element.parents)[:2])
    return next((up for up in around if up.name == "button" or up.has_attr("href") or up.has_attr("onclick")), None)


def _is_marked(element: Tag, mark: re.Pattern[str], depth: int) -> bool:
    around = (element, *element.parents)[:depth]
    labels = (f"{up.get('class', '')} {up.get('id', '')} {'current' * up.has_attr('aria-current')}" for up in around)
    return any(map(mark.search, labels))
