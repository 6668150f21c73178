"""What a profile must do on a page before it is written. Each check refuses with its reason."""

from contextlib import suppress
from itertools import pairwise

from pbp_assistant.forum.address import Address, without_session
from pbp_assistant.forum.base import ForumError
from pbp_assistant.forum.page import Page
from pbp_assistant.forum.profile import Profile
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.learning.reading.missed import missed_post
from pbp_assistant.learning.reading.numbers import counts_up
from pbp_assistant.learning.reading.sample import Sample
from pbp_assistant.learning.reading.visit import Visit

_MOST_PAGES = 3


def read_whole(sample: Sample, profile: Profile) -> Page:
    """Read a page as the bot would, and make sure that it shows no other post."""
    try:
        page = sample.read_with(profile)
        ids = [post.id for post in page.posts]
    except ForumError as error:
        raise Refusal("learn.unreadable", fault=error.text) from None
    if (text := missed_post(sample.soup, profile.post)) is not None:
        raise Refusal("learn.would_drop", text=text, count=len(ids))
    if len(set(ids)) < len(ids):
        raise Refusal("learn.no_numbers")
    falls = sum(later < earlier for earlier, later in pairwise(ids))
    # A MyBB draft is out of order too, but only one post here and there.
    if falls and 3 * falls >= len(ids) and not (profile.extend and falls < len(ids) - 1):
        raise Refusal("learn.out_of_order")
    return page


def check_numbers(page: Page, *, is_alone: bool) -> None:
    """The bot needs one series of numbers for the whole board, and not each post's place in its thread.

    Only a thread's first page tells the two apart. A page `is_alone` if no other will be seen.
    """
    address = page.profile.locate(page.url)
    is_later = address is not None and address.offset > 0
    if page.ids[0] <= 1 or (is_alone and is_later and counts_up(page.ids)):
        raise Refusal("learn.numbers_restart", first=page.ids[0])


def walk(visit: Visit, profile: Profile, thread: Address) -> list[Page]:
    """Read the thread's first few pages from the forum, by the profile's own addresses."""
    pages: list[Page] = []
    url: str | None = thread.url(profile.addresses.first)
    while url and len(pages) < _MOST_PAGES:
        page = read_whole(visit.fetch(url), profile)
        seen = {post_id for earlier in pages for post_id in earlier.ids}
        # Some forums repeat the opening post on every page.
        if seen.issuperset(page.ids) or len(seen.intersection(page.ids)) > 1:
            raise Refusal("learn.pages_repeat", url=url)
        if page.unfollowed_pager:
            raise Refusal("learn.no_paging")
        pages.append(page)
        # On the last page, a spent button may lead to the page itself.
        url = None if without_session(page.next_url or "") == page.url else page.next_url
    return pages


def links_to_posts_work(visit: Visit, profile: Profile, thread: Address, pages: list[Page]) -> bool:
    """Whether the link to a post gives the post's page, and one from which the thread can be followed."""
    with suppress(ForumError):
        for page in (pages[0], pages[-1]):
            linked = visit.fetch(thread.url(profile.addresses.post or "", post=page.ids[-1])).read_with(profile)
            names_thread = profile.thread_id(linked.url) or profile.thread_id(linked.canonical_url or "")
            if linked.ids != page.ids or not names_thread or _onward(linked) != _onward(page):
                return False
        return True
    return False


def _onward(page: Page) -> int | None:
    address = page.profile.locate(page.next_url or "")
    return address.offset if address else None
