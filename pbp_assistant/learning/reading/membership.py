"""Learns from the forum itself: first as a guest and then, given the bot's account, as a member."""

from dataclasses import replace
from typing import Any

from pbp_assistant.forum.address import insecure, resolve_link
from pbp_assistant.forum.profile import LoginForm, load_profile
from pbp_assistant.forum.selecting import select_first
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.learning.reading.engines import engine_of
from pbp_assistant.learning.reading.example import Example
from pbp_assistant.learning.reading.lesson import Lesson, learn_reading, markup_of
from pbp_assistant.learning.reading.member_forms import find_login, find_reply, member_mark
from pbp_assistant.learning.reading.sample import Sample
from pbp_assistant.learning.reading.visit import Visit

_USUAL_NOTICES = (".alert-danger", ".alert-error", ".alert-warning", ".errorlist", ".error")
_CAUTIOUS_FLOOD = "15s"


def learn_from_forum(url: str, example: Example, account: tuple[str, str] | None) -> Lesson:
    """`account` is the bot's name and password. Nothing is posted."""
    with Visit(url) as visit:
        sample = visit.fetch(visit.url)
        # A closed board answers with its login page, which is at another address.
        engine = engine_of(replace(sample, url=visit.url)) or engine_of(sample)
        login = None if engine else find_login(sample, visit)
        if account:
            sample = _as_member(visit, engine, login, *account)
        try:
            lesson = learn_reading(sample, example, visit)
        except Refusal as refusal:
            raise _explained(refusal, sample, visit) from None
        lesson.draft = lesson.draft.changed(login=not lesson.engine and login)
        if account:
            _learn_member_pages(lesson, visit, account[0])
        return lesson


def _explained(refusal: Refusal, sample: Sample, visit: Visit) -> Refusal:
    """Words that are not in a page may be behind its login."""
    if refusal.phrase.key != "learn.no_words":
        return refusal
    asks = sample.url != visit.url and select_first(sample.soup, "input[type=password]")
    if not visit.is_member and (asks or sample.status in (401, 403)):
        return Refusal("learn.closed")
    return Refusal("learn.http_error", status=sample.status) if sample.status >= 400 else refusal


def _as_member(visit: Visit, engine: str | None, login: dict[str, Any] | None, name: str, password: str) -> Sample:
    if insecure(visit.url):
        raise Refusal("learn.insecure")
    profile = load_profile(engine) if engine else None
    form = profile.login if profile else LoginForm.model_validate(login) if login else None
    if form is None:
        raise Refusal("learn.no_login_form")
    address = profile.locate(visit.url) if profile else None
    visit.log_in(form, address.root if address else resolve_link(visit.url, "/"), name, password)
    return visit.fetch(visit.url)


def _learn_member_pages(lesson: Lesson, visit: Visit, name: str) -> None:
    profile = lesson.draft.load()
    page = lesson.sample.read_with(profile)
    if not page.shows_login:
        if (mark := member_mark(page.soup)) is None:
            raise Refusal("learn.not_logged_in", account=name)
        lesson.draft = lesson.draft.changed(login={"logged_in": mark})
    thread = profile.locate(lesson.sample.url)
    if lesson.engine or thread is None or not (found := find_reply(lesson.sample, page.soup, thread, visit)):
        return
    reply, html = found
    notices = ", ".join(notice for notice in _USUAL_NOTICES if not select_first(page.soup, notice))
    lesson.draft = lesson.draft.changed(
        markup=markup_of(html),
        page=notices and {"notice": notices},
        reply=reply | {"url": reply["url"] or profile.addresses.first},
        waits={"flood": _CAUTIOUS_FLOOD},
    )
    lesson.doubts.append(Phrase("learn.doubt.reply", field=reply["text"]))
