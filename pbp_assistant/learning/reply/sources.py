"""The answers that a post's values may have come from, each with the request that would fetch it again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from bs4 import Tag

from pbp_assistant.forum.answer import Answer, hidden_fields
from pbp_assistant.forum.base import ForumError
from pbp_assistant.forum.page import Page
from pbp_assistant.forum.profile import Profile
from pbp_assistant.forum.recording import Spot
from pbp_assistant.forum.selecting import select_all
from pbp_assistant.learning.reply.finding import Posting
from pbp_assistant.learning.reply.har import Exchange
from pbp_assistant.learning.reply.places import Path, Place, markup_in, places_in

MAX_FETCHED = 8

Fetch = Callable[[Exchange], Page | None]
"""Repeats a request as the bot, if it can be repeated without a token."""


@dataclass(eq=False)
class Source:
    exchange: Exchange
    answer: Answer
    is_exact: bool
    """It is the very answer that the browser had. Another has the same places, with other tokens in them."""
    take: dict[str, Spot] = field(default_factory=dict)
    form: Spot | None = None
    is_needed: bool = False

    @cached_property
    def places(self) -> list[Place]:
        return list(places_in(self.answer))

    @cached_property
    def forms(self) -> list[tuple[Path, Tag]]:
        forms = ((path, form) for path, part in markup_in(self.answer) for form in select_all(part.soup, "form"))
        return [(path, form) for path, form in forms if hidden_fields(form)]


def sources_of(posting: Posting, page: Exchange, profile: Profile, fetch: Fetch) -> list[Source]:
    """Chrome forgets a page's answers on leaving it, so those that are missing are asked for again."""
    sources, fetched = [], 0
    latest = {(each.method, each.url, each.body): each for each in posting.loads}
    for exchange in [page, *(each for each in posting.loads if each in latest.values())]:
        if answer := _recorded(exchange, profile):
            sources.append(Source(exchange, answer, is_exact=not (exchange is page and posting.was_previewed)))
        elif exchange.method == "GET" and exchange.kind != "script" and fetched < MAX_FETCHED:
            fetched += 1
            if fresh := fetch(exchange):
                sources.append(Source(exchange, Answer(fresh.text, fresh.soup), is_exact=False))
    return sources


def _recorded(exchange: Exchange, profile: Profile) -> Answer | None:
    if exchange.answer is None:
        return None
    if exchange.kind != "page":
        return Answer(exchange.answer)
    with suppress(ForumError):  # a browser may keep only the start of a long page
        page = Page(exchange.answer.encode(errors="replace"), profile, exchange.url, charset="utf-8")
        return Answer(page.text, page.soup)
    return None
