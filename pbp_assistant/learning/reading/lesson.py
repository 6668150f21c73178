"""Learns a profile from a page, step by step, and notes what could not be learnt."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from pbp_assistant.forum.base import Post
from pbp_assistant.forum.dates import written_at
from pbp_assistant.forum.profile import Profile, load_profile
from pbp_assistant.forum.selecting import select_first
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.learning.reading.addresses import Shape, own_addresses, post_shape, shape_of
from pbp_assistant.learning.reading.checks import links_to_posts_work, read_whole, walk
from pbp_assistant.learning.reading.draft import Draft
from pbp_assistant.learning.reading.engines import engine_of
from pbp_assistant.learning.reading.example import Example, sightings
from pbp_assistant.learning.reading.layout import layouts
from pbp_assistant.learning.reading.numbers import counts_up
from pbp_assistant.learning.reading.pager import USUAL_PATTERNS, find_pager
from pbp_assistant.learning.reading.rows import with_second_rows
from pbp_assistant.learning.reading.sample import Sample
from pbp_assistant.learning.reading.visit import Visit
from pbp_assistant.posts.spans import Zone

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
    _learn_pager(lesson)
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


def _learn_pager(lesson: Lesson) -> None:
    sample, profile = lesson.sample, lesson.draft.load()
    page = sample.read_with(profile)
    pager = find_pager(sample, page)
    if lesson.engine and (page.next_url or not profile.thread_id(sample.url)):
        return
    if pager.is_shown and not (pager.pattern or pager.next or lesson.engine):
        raise Refusal("learn.no_paging")
    more = [pager.pattern] if pager.pattern else [] if pager.next or lesson.engine else USUAL_PATTERNS
    patterns = [*(pattern.pattern for pattern in profile.addresses.patterns), *more]
    draft = lesson.draft.changed(addresses=more and {"patterns": patterns}, page=pager.next and {"next": pager.next})
    if not lesson.engine or sample.read_with(draft.load()).next_url:
        lesson.draft = draft
    if not (lesson.engine or pager.pattern or pager.next):
        lesson.doubts.append(Phrase("learn.doubt.paging"))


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
    patterns = [*(pattern.pattern for pattern in profile.addresses.patterns), link[0]]
    lesson.draft = lesson.draft.changed(addresses={"patterns": patterns})
    return link[1]


def _try_on_forum(lesson: Lesson, visit: Visit, post_link: str | None) -> None:
    profile = lesson.draft.load()
    if (thread := profile.locate(lesson.sample.url)) is None or thread.thread_id is None:
        return
    pages = walk(visit, profile, thread)
    read = {post_id for page in pages for post_id in page.ids}
    if pages[-1].next_url is None and not read.issuperset(post.id for post in lesson.posts):
        raise Refusal("learn.no_paging")
    lesson.pages_read = len(pages)
    if post_link:
        draft = lesson.draft.changed(addresses={"post": post_link})
        lesson.draft = draft if links_to_posts_work(visit, draft.load(), thread, pages) else lesson.draft


def _doubts(lesson: Lesson, profile: Profile) -> list[Phrase]:
    posts, doubts = lesson.posts, []
    ids, accounts = [post.id for post in posts], [post.author_id for post in posts if post.author_id]
    if not accounts:
        doubts.append(Phrase("learn.doubt.accounts"))
    elif not all(account.isdecimal() for account in accounts):
        doubts.append(Phrase("learn.doubt.renames"))
    if "post" not in lesson.draft.settings:
        return doubts
    if not any(written_at(post.date, datetime.now(UTC), ZoneInfo("UTC")) for post in posts):
        doubts.append(Phrase("learn.doubt.dates"))
    if not lesson.engine:
        if not any(span.zone is Zone.QUOTE for post in posts for span in post.spans):
            doubts.append(Phrase("learn.doubt.quotes"))
        if counts_up(ids) and ids[0] <= 1:
            doubts.append(Phrase("learn.doubt.numbers"))
    return doubts
