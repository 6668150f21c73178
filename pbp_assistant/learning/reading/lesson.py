"""Learns a profile from a page, step by step, and notes what could not be learnt."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from pbp_assistant.forum.base import Post
from pbp_assistant.forum.dates import written_at
from pbp_assistant.forum.profile import Profile, load_profile
from pbp_assistant.forum.selecting import select_all, select_first
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.learning.reading.addresses import Shape, own_addresses, post_shape, shape_of
from pbp_assistant.learning.reading.bodies import signature_box
from pbp_assistant.learning.reading.checks import check_numbers, links_to_posts_work, read_whole, walk
from pbp_assistant.learning.reading.draft import Draft
from pbp_assistant.learning.reading.engines import engine_of
from pbp_assistant.learning.reading.example import Example, letters, sightings
from pbp_assistant.learning.reading.layout import layouts
from pbp_assistant.learning.reading.pager import USUAL_NEXT, USUAL_PATTERNS, find_pager, link_selector
from pbp_assistant.learning.reading.rows import with_second_rows
from pbp_assistant.learning.reading.sample import Sample
from pbp_assistant.learning.reading.visit import Visit
from pbp_assistant.posts.spans import Zone, unquoted_text

_MOST_LAYOUTS = 6


@dataclass
class Lesson:
    sample: Sample
    draft: Draft
    posts: list[Post] = field(default_factory=list)
    doubts: list[Phrase] = field(default_factory=list)
    """What the GM should know that the profile lacks, or has only guessed."""
    pages_read: int = 0
    """How many pages were read from the forum itself with the finished profile."""

    @property
    def engine(self) -> str | None:
        return self.draft.settings.get("extend")


def learn_reading(sample: Sample, example: Example, visit: Visit | None = None) -> Lesson:
    """With a `visit`, the profile is also tried on the thread's other pages."""
    engine = engine_of(sample)
    lesson = Lesson(sample, Draft({"extend": engine} if engine else {"markup": markup_of(sample.html)}))
    shape = _learn_address(lesson, example)
    _learn_posts(lesson, example)
    if example.signature:
        _leave_out_signature(lesson, example.signature)
    if shape:
        _learn_pager(lesson)
    else:
        _mend_next_link(lesson)
    page = lesson.sample.read_with(lesson.draft.load())
    if page.unfollowed_pager:
        raise Refusal("learn.no_paging")
    if "post" in lesson.draft.settings:
        check_numbers(page, is_alone=visit is None)
    link = _learn_post_link(lesson, shape) if shape else None
    if visit:
        _try_on_forum(lesson, visit, link)
    lesson.doubts += _doubts(lesson, lesson.draft.load())
    return lesson


def markup_of(html: str) -> str:
    markdown = len(re.findall("markdown", html, re.IGNORECASE))
    return "markdown" if markdown > len(re.findall("bb_?code", html, re.IGNORECASE)) else "bbcode"


def _learn_address(lesson: Lesson, example: Example) -> Shape | None:
    sample = lesson.sample
    if lesson.engine:
        urls = filter(load_profile(lesson.engine).thread_id, own_addresses(sample))
        lesson.sample = replace(sample, url=next(urls, sample.url))
        return None
    for url in own_addresses(sample):
        if shape := shape_of(url, sample.html):
            lesson.sample = replace(sample, url=url)
            lesson.draft = lesson.draft.changed(addresses={"patterns": list(shape.patterns), "first": shape.first})
            return shape
    sightings(sample.soup, example)  # on a page that is no thread, this refusal says more
    raise Refusal("learn.no_address")


def _learn_posts(lesson: Lesson, example: Example) -> None:
    sample, known = lesson.sample, load_profile(lesson.engine).post if lesson.engine else None
    if known:
        with suppress(Refusal):
            if example.is_among(posts := read_whole(sample, lesson.draft.load()).posts):
                lesson.posts = posts
                return
    found = layouts(sample.soup, sightings(sample.soup, example), known)
    if wider := with_second_rows(sample, example, found[0] if found else None):
        found.insert(0, wider)
    refusals = [] if found else [Refusal("learn.no_layout")]
    # One that reads fewer posts than another is known to drop some.
    for layout in [each for each in found if len(each.posts) == len(found[0].posts)][:_MOST_LAYOUTS]:
        try:
            if not layout.places:
                raise Refusal("learn.no_numbers")
            draft = lesson.draft.changed(post=layout.settings(known))
            posts = read_whole(sample, draft.load()).posts
            if not example.is_among(posts):
                raise Refusal("learn.no_layout")
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            lesson.draft, lesson.posts = draft, posts
            return
    raise refusals[0]


def _leave_out_signature(lesson: Lesson, words: str) -> None:
    if not any(letters(words) in letters(unquoted_text(post.spans)) for post in lesson.posts):
        return
    parts = lesson.draft.load().post
    bodies = (select_first(post, parts.body) for post in select_all(lesson.sample.soup, parts.each))
    if not (box := signature_box(list(filter(None, bodies)), words)):
        raise Refusal("learn.no_signature", words=words)
    lesson.draft = lesson.draft.changed(post={"ignore": ", ".join(filter(None, (parts.ignore, box)))})
    lesson.posts = read_whole(lesson.sample, lesson.draft.load()).posts


def _learn_pager(lesson: Lesson) -> None:
    sample, profile = lesson.sample, lesson.draft.load()
    pager = find_pager(sample, sample.read_with(profile))
    if pager.is_shown and not (pager.pattern or pager.next):
        raise Refusal("learn.no_paging")
    if pager.next:
        lesson.draft = lesson.draft.changed(page={"next": pager.next})
    if pager.pattern or not pager.next:
        lesson.draft = _with_patterns(lesson.draft, *([pager.pattern] if pager.pattern else USUAL_PATTERNS))
    if not (pager.pattern or pager.next):
        lesson.doubts.append(Phrase("learn.doubt.paging"))
        # On a thread of one page, whatever is marked as next is another thread.
        if not select_first(sample.soup, USUAL_NEXT):
            lesson.draft = lesson.draft.changed(page={"next": USUAL_NEXT})


def _mend_next_link(lesson: Lesson) -> None:
    """A skin may have renamed the link to the next page.

    Offsets cannot stand in for it, since an engine's addresses of the last page and of a post do not show theirs.
    """
    sample, profile = lesson.sample, lesson.draft.load()
    page = sample.read_with(profile)
    if page.next_url or not profile.thread_id(sample.url):
        return
    if not (pattern := find_pager(sample, page).pattern):
        return
    by_offset = sample.read_with(_with_patterns(lesson.draft, pattern).load())
    if by_offset.next_url:
        if not (selector := link_selector(sample, by_offset)):
            raise Refusal("learn.no_paging")
        lesson.draft = lesson.draft.changed(page={"next": selector})


def _with_patterns(draft: Draft, *more: str) -> Draft:
    return draft.changed(addresses={"patterns": [*(each.pattern for each in draft.load().addresses.patterns), *more]})


def _learn_post_link(lesson: Lesson, shape: Shape) -> str | None:
    """Teach the profile to know a link to a post, and return its template. That is kept only once it has been tried."""
    sample, profile = lesson.sample, lesson.draft.load()
    thread = profile.locate(sample.url)
    if thread is None or thread.thread_id is None:
        raise Refusal("learn.no_address")
    canonical = select_first(sample.soup, "link[rel=canonical][href]")
    if canonical and profile.thread_id(sample.resolve(str(canonical["href"]))) == thread.thread_id:
        lesson.draft = lesson.draft.changed(page={"link": "link[rel=canonical]"})
    if not (link := post_shape(sample, thread, shape, lesson.posts[-1].id)):
        return None
    lesson.draft = _with_patterns(lesson.draft, link[0])
    return link[1]


def _try_on_forum(lesson: Lesson, visit: Visit, post_link: str | None) -> None:
    profile = lesson.draft.load()
    if (thread := profile.locate(lesson.sample.url)) is None or thread.thread_id is None:
        return
    pages = walk(visit, profile, thread)
    if "post" in lesson.draft.settings:
        check_numbers(pages[0], is_alone=False)
    read = {post_id for page in pages for post_id in page.ids}
    if pages[-1].next_url is None and not read.issuperset(post.id for post in lesson.posts):
        raise Refusal("learn.no_paging")
    lesson.pages_read = len(pages)
    # Only a later page shows whether the thread can be followed from where such a link leads.
    if post_link and len(pages) > 1:
        draft = lesson.draft.changed(addresses={"post": post_link})
        lesson.draft = draft if links_to_posts_work(visit, draft.load(), thread, pages) else lesson.draft


def _doubts(lesson: Lesson, profile: Profile) -> list[Phrase]:
    posts, doubts = lesson.posts, []
    accounts = [post.author_id for post in posts if post.author_id]
    if not accounts:
        doubts.append(Phrase("learn.doubt.accounts"))
    elif not all(account.isdecimal() for account in accounts):
        doubts.append(Phrase("learn.doubt.renames"))
    if "post" not in lesson.draft.settings:
        return doubts
    if not any(written_at(post.date, datetime.now(UTC), ZoneInfo("UTC")) for post in posts):
        doubts.append(Phrase("learn.doubt.dates"))
    if not any(span.zone is Zone.QUOTE for post in posts for span in post.spans):
        doubts.append(Phrase("learn.doubt.quotes"))
    return doubts
