"""Finds a thread's other pages by the offsets in its links, for forums that mark none of them as the next."""

from collections.abc import Iterable

from pbp_assistant.forum.address import board_name
from pbp_assistant.forum.profile import Profile


def later_pages(links: Iterable[str], url: str, profile: Profile) -> list[str]:
    """Return a link to each page of the thread at `url` that comes after it, in order."""
    here = profile.locate(url)
    if here is None or here.thread_id is None:
        return []
    pages: dict[int, str] = {}
    for link in links:
        there = profile.locate(link)
        if there and there.thread_id == here.thread_id and board_name(there.root) == board_name(here.root):
            pages.setdefault(there.offset, link.partition("#")[0])
    return [pages[offset] for offset in sorted(pages) if offset > here.offset]
