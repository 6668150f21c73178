"""Each way in which a forum answers a reply. The pages are in Spanish, as the outcome must not depend on words."""

import httpx
import pytest

from pbp_assistant.forum.base import Blocked, Doubtful, ForumError, Queued
from pbp_assistant.forum.forms import fill_form, find_form
from pbp_assistant.forum.page import Page
from pbp_assistant.forum.profile import load_profile
from tests.forum.mock_board import (
    REPLIES,
    ROOT,
    fields_of,
    html,
    login_form,
    page,
    phpbb_post,
    redirect,
    refresh,
    reply_form,
)

STORED = {
    "phpbb": redirect("viewtopic.php?p=50#p50"),
    "mybb": refresh("showthread.php?tid=7&pid=50#pid50"),
    "smf": redirect("index.php?topic=7.new#new"),
}
REFUSED = reply_form("Hola", '<p class="error">No puedes publicar tan pronto.</p>')


@pytest.fixture
def answering(web, open_thread):
    def prepared(engine, *answers):
        web.get(ROOT + REPLIES[engine], name="reply form").mock(reply_form())
        web.get(url__startswith=f"{ROOT}viewtopic.php", name="topic").mock(page(phpbb_post(50)))
        web.get(f"{ROOT}index.php?topic=7.new", name="landing").mock(page())
        web.post(url__startswith=f"{ROOT}enviar", name="send").mock(side_effect=answers)
        return open_thread(engine)

    return prepared


def failure_of(thread):
    with pytest.raises(ForumError) as raised:
        thread.reply("Hola")
    return raised.value


@pytest.mark.parametrize(
    ("engine", "extra"),
    [
        ("phpbb", {"post": "Submit", "disable_smilies": "on"}),
        ("mybb", {"postoptions[disablesmilies]": "1"}),
        ("smf", {"ns": "NS", "goback": "1"}),
    ],
)
def test_the_served_form_goes_back_with_the_text_and_no_smilies(web, answering, engine, extra):
    answering(engine, STORED[engine]).reply("Íñigo: 8) & más")
    [call] = web["send"].calls

    assert call.request.url.query == b"a=1;b=2"
    served = {"subject": "Re: El faro", "c07e": "firma", "sig": "on", "icon": "b"}
    assert fields_of(call) == {**served, **extra, "message": "Íñigo: 8) & más"}


def test_repeated_fields_all_go_back_and_omitted_ones_do_not():
    inside = '<input type="hidden" name="auth[]" value="a"><input type="hidden" name="auth[]" value="b">'
    served = Page(reply_form(inside=inside).content, load_profile("phpbb"), ROOT)
    sent = fill_form(served, find_form(served, "message"), {"message": "Hola"}, omit=["subject", "sig", "icon"])

    assert sent.body == b"c07e=firma&auth%5B%5D=a&auth%5B%5D=b&message=Hola"


def test_a_redirect_with_a_passing_notice_is_a_refusal(web, answering):
    thread = answering("smf", STORED["smf"])
    web["landing"].side_effect = [page('<div class="errorbox">Tema cerrado.</div>'), page()]
    with pytest.raises(Blocked, match="Tema cerrado"):
        thread.reply("Hola")


@pytest.mark.parametrize("landing", [page('<div class="errorbox">Foro en obras.</div>'), httpx.Response(500)])
def test_a_standing_notice_or_a_fault_after_a_redirect_is_no_refusal(web, answering, landing):
    thread = answering("smf", STORED["smf"])
    web["landing"].mock(landing)
    thread.reply("Hola")

    assert web["send"].call_count == 1


def test_a_form_goes_back_in_its_pages_encoding(web, answering):
    thread = answering("smf", STORED["smf"])
    web["reply form"].respond(content=reply_form().content, content_type="text/html; charset=iso-8859-1")
    thread.reply("ñ→")

    assert b"message=%F1%26%238594%3B" in web["send"].calls.last.request.content


@pytest.mark.parametrize(
    ("engine", "answer"),
    [
        ("phpbb", reply_form("Hola", '<div id="ppr49">Alguien se adelantó.</div>')),
        ("smf", reply_form("Hola", '<dd id="error_list">Hay una respuesta nueva.</dd>')),
        ("phpbb", login_form()),
        ("phpbb", redirect("ucp.php?mode=login&redirect=x")),
        ("mybb", page('<input type="password" name="quick_password">', menu="")),
        ("phpbb", httpx.Response(403)),
    ],
)
def test_a_reply_that_was_not_stored_is_sent_with_a_fresh_form(web, answering, engine, answer):
    answering(engine, answer, STORED[engine]).reply("Hola")
    assert (web["reply form"].call_count, web["send"].call_count) == (2, 2)


def test_a_busy_thread_is_left_for_later(answering):
    assert type(failure_of(answering("phpbb", *[reply_form("Hola")] * 3))) is ForumError


@pytest.mark.parametrize(
    "answer",
    [
        httpx.ReadTimeout(""),
        httpx.RemoteProtocolError("cut"),
        httpx.Response(502),
        httpx.Response(200),
        httpx.Response(200, content=reply_form("Hola").content[:-14]),
        httpx.Response(200, content=html("Hecho.")),
        reply_form("", phpbb_post(50)),
        redirect("portada"),
        redirect("https://otro.example/viewtopic.php?p=50"),
    ],
)
def test_a_reply_that_may_be_stored_is_never_repeated(web, answering, answer):
    assert type(failure_of(answering("phpbb", answer))) is Doubtful
    assert web["send"].call_count == 1


@pytest.mark.parametrize("answer", [httpx.ConnectError("refused"), httpx.Response(429)])
def test_a_reply_that_never_arrived_is_not_doubtful(answering, answer):
    assert type(failure_of(answering("phpbb", answer))) is ForumError


@pytest.mark.parametrize(
    ("engine", "answer"),
    [
        ("phpbb", refresh("viewtopic.php?t=7")),
        ("mybb", refresh("showthread.php?tid=7")),
        ("phpbb", redirect("viewtopic.php?p=51")),
    ],
)
def test_a_moderation_queue_is_recognised(answering, engine, answer):
    assert type(failure_of(answering(engine, answer))) is Queued


def test_a_fault_after_the_reply_is_stored_is_no_failure(web, answering):
    thread = answering("phpbb", STORED["phpbb"])
    web["topic"].respond(500)
    thread.reply("Hola")

    assert (web["send"].call_count, web["topic"].call_count) == (1, 1)


def test_known_flood_control_is_raised_before_any_request(web, clock, answering):
    thread = answering("mybb", STORED["mybb"], STORED["mybb"])
    thread.reply("Uno")
    requests = len(web.calls)
    clock.now += 20

    assert (failure_of(thread).retry_after, len(web.calls)) == (41, requests)
    clock.now += 41
    thread.reply("Dos")
    assert web["send"].call_count == 2


def test_smfs_flood_timer_is_not_restarted_by_an_early_try(web, clock, answering):
    thread = answering("smf", page('<div id="post_WaitTime_broken"></div>', 403))

    assert failure_of(thread).retry_after == 6
    clock.now += 3
    assert (failure_of(thread).retry_after, web["send"].call_count) == (3, 1)


def test_a_refusal_is_taken_for_flood_control_until_waiting_fails_to_cure_it(clock, answering):
    thread = answering("phpbb", *[REFUSED] * 6)
    for wait in (16, 61):
        assert failure_of(thread).retry_after == wait
        clock.now += wait + 1

    with pytest.raises(Blocked, match="No puedes publicar tan pronto"):
        thread.reply("Hola")


def test_a_locked_thread_is_reported_in_the_forums_words(web, answering):
    locked = page('<div id="message"><p>Este tema está cerrado.</p></div>')
    thread = answering("phpbb", locked)
    with pytest.raises(Blocked, match="está cerrado"):
        thread.reply("Hola")

    web["reply form"].mock(locked)
    with pytest.raises(Blocked, match="está cerrado"):
        thread.check_can_reply()


def test_a_captcha_on_the_reply_form_is_reported(web, answering):
    thread = answering("mybb")
    web["reply form"].mock(reply_form(inside='<input name="imagestring">'))
    with pytest.raises(Blocked, match="CAPTCHA"):
        thread.reply("Hola")


def test_a_guest_does_not_post(open_thread):
    with pytest.raises(Blocked, match="no login is configured"):
        open_thread(username=None).reply("Hola")
