"""Learns how a thread goes on from one page to the next."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from bs4 import Tag

from pbp_assistant.forum.address import without_session
from pbp_assistant.forum.later_page_signs import PAGER
from pbp_assistant.forum.page import Page
from pbp_assistant.forum.selecting import element_text, select_all
from pbp_assistant.learning.reading.addresses import IN_QUERY, PAGE_KEYS, literal, query_of
from pbp_assistant.learning.reading.sample import Sample
from pbp_assistant.learning.reading.selectors import by_name, labels, lineage, tag_of

# Page 1 is where a thread's plain address leads, so a link to it must not pass for a later page.
_OFFSET = r"(?!1\b)(?P<offset>\d+)"
_ANY_QUERY = rf"(?<=/)[^/?]*{IN_QUERY}"
USUAL_NEXT = "link[rel~=next], a[rel~=next]"
USUAL_PATTERNS = (rf"{_ANY_QUERY}({PAGE_KEYS})={_OFFSET}", rf"(?<=/)(p|page[-/]?){_OFFSET}/?\?")
"""For a forum whose pager has not been seen."""

_NEXT = re.compile(r"next|siguiente", re.IGNORECASE)


@dataclass(frozen=True)
class Pager:
    is_shown: bool
    pattern: str | None
    """It captures `offset`."""
    next: str | None


def find_pager(sample: Sample, page: Page) -> Pager:
    """`page` is the sample with its posts taken out, so that no link of a player's is in it."""
    profile, thread = page.profile, page.profile.thread_id(sample.url)

    def target(link: Tag) -> str:
        return without_session(sample.resolve(str(link["href"])))

    numbered = [link for link in select_all(page.soup, "a[href]") if _page_number(link)]
    ours = [link for link in numbered if profile.thread_id(target(link)) == thread and "#" not in link["href"][:1]]
    turns = [(target(link), _page_number(link)) for link in ours]
    marked = [
        (selector, link) for selector, link in _next_links(page.soup) if profile.thread_id(target(link)) == thread
    ]
    patterns = (_offset_pattern(url, number, thread or "") for url, number in turns if number > 1)
    guessed = (_offset_pattern(target(link), None, thread or "") for _, link in marked)
    pattern = next(filter(None, (*patterns, *guessed)), None)
    # phpBB 2 marks the next *thread* as next, with this thread's id in the link.
    pages = {url for url, _ in turns}
    onward = (s for s, link in marked if target(link) in pages or _offset_pattern(target(link), None, thread or ""))
    # A button may stay on the last page and lead back to it, so numbers are safer.
    onward = (selector for selector in onward if pattern is None or selector.endswith("[rel~=next]"))
    in_pager = [link for link in numbered if any(PAGER.search(labels(up)) for up in lineage(link)[:4])]
    if pattern is None and any(number == 1 and url != sample.url for url, number in turns):
        pattern = _offset_pattern(sample.url, None, thread or "")  # this is the last of two pages
    others = [link for link in (*in_pager, *ours) if target(link) != sample.url or str(link["href"]).startswith("#")]
    return Pager(bool(pattern) or any(_page_number(link) > 1 for link in others), pattern, next(onward, None))


def link_selector(sample: Sample, page: Page) -> str | None:
    """A selector of the link to the page after this one, which `page` has found by its offset."""

    def offset(url: str) -> int | None:
        address = page.profile.locate(url)
        return address.offset if address else None

    def leads_on(element: Tag) -> bool:
        link = element.find("a") or element
        return offset(sample.resolve(str(link.get("href", "")))) == offset(page.next_url or "")

    selectors = [selector for selector, _ in _next_links(page.soup)]
    for link in sorted(filter(leads_on, select_all(page.soup, "a[href]")), key=_page_number):
        item = link if link.parent is None or len(link.parent.find_all(True, recursive=False)) > 1 else link.parent
        if not _page_number(link):
            selectors += [*by_name(link), *by_name(item), *(f"{name}:last-child" for name in by_name(item))]
        elif current := item.find_previous_sibling():
            marks = by_name(current)
            if current.name != item.name and item.parent:  # a bare <b> among the links
                marks += [f"{holder} > {tag_of(current)}" for holder in by_name(item.parent)]
            selectors += [f"{mark} + {tag_of(item)}:not([href^=javascript])" for mark in marks]
    return next((each for each in selectors if set(map(leads_on, select_all(page.soup, each))) == {True}), None)


def _page_number(link: Tag) -> int:
    found = re.fullmatch(r"(?:page |página )?(\d{1,5})", element_text(link), re.IGNORECASE)
    return int(found[1]) if found else 0


def _next_links(page: Tag) -> Iterator[tuple[str, Tag]]:
    for link in select_all(page, "link[rel~=next][href], a[rel~=next][href]"):
        yield f"{link.name}[rel~=next]", link
    for link in select_all(page, "a[href]"):
        for element in lineage(link)[:2]:
            yield from ((selector, link) for selector in by_name(element) if _NEXT.search(selector))


def _offset_pattern(url: str, number: int | None, thread: str) -> str | None:
    """The pattern of what, in the link to page `number`, tells it from the others."""
    pairs = {key: int(value) for key, value in query_of(url).items() if value.isdecimal() and int(value)}
    named = (key for key in pairs if re.fullmatch(PAGE_KEYS, key, re.IGNORECASE))
    fitting = (key for key, value in pairs.items() if value == number and str(value) != thread and key != "f")
    if key := next(named, None) or next(fitting, None):
        counts_from_nought = number is not None and pairs[key] == number - 1
        return rf"{_ANY_QUERY}{key}=" + (r"(?P<offset>\d+)" if counts_from_nought else _OFFSET)
    split = urlsplit(url)
    _, _, after = f"{split.path}?{split.query}".rpartition(thread) if len(thread) > 3 else ("", "", f"{split.path}?")
    if found := re.search(r"([/-](?:page|pagina|seite|pg|t?p)[/_-]?)\d+(?=[/?.])", after, re.IGNORECASE):
        within = r"[^/?]*" if found[1].startswith("-") else ""
        return rf"(?<=/){within}{literal(found[1].removeprefix('/'))}{_OFFSET}(?=[/?.])"
    if found := re.match(r"([._,-]|p)\d+\b", after):
        return rf"(?<=/)[^/?]*\d{literal(found[1])}{_OFFSET}(?=(\.\w+)?/?\?)"
    return None
