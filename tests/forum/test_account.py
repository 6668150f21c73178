"""Logging in, and behaving as a guest should."""

import logging

import httpx
import pytest

from pbp_assistant.forum import browser
from pbp_assistant.forum.base import Blocked, Doubtful, ForumError, LoginRefused
from tests.forum.mock_board import (
    PASSWORD,
    ROOT,
    SESSION,
    fields_of,
    login_form,
    page,
    phpbb_post,
    redirect,
    refresh,
    reply_form,
)


@pytest.fixture
def topic(web):
    return web.get(url__startswith=f"{ROOT}viewtopic.php").mock(page(phpbb_post(1)))


def test_the_served_login_form_goes_back_a_second_later(web, clock, open_thread, topic):
    open_thread().read([])

    assert fields_of(web["login"].calls.last) == {
        "username": "Dados",
        "password": PASSWORD,
        "passwrd": "",
        "f3a9": SESSION,
        "login": "Entrar",
        "autologin": "on",
    }
    assert clock.now > 1
    assert topic.calls.last.request.headers["User-Agent"].startswith("pbp-assistant/")


def test_a_guest_view_with_status_200_renews_the_login(web, open_thread, topic):
    thread = open_thread()
    topic.side_effect = [page(phpbb_post(1)), page(phpbb_post(1), menu=""), page(phpbb_post(1) + phpbb_post(2))]
    thread.read([])

    assert (len(thread.read([])), web["login"].call_count) == (2, 2)


def test_a_login_that_does_not_hold_is_an_error(open_thread, topic):
    topic.mock(page(phpbb_post(1), menu=""))
    with pytest.raises(Blocked, match=r"as to a guest.*login\.logged_in"):
        open_thread().read([])


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (login_form(f'<div class="error">«{PASSWORD}» no es la clave.</div>'), "no es la clave"),
        (login_form('<input name="confirm_code">'), "CAPTCHA"),
        (redirect("recordar"), "refused the login of Dados"),
    ],
)
def test_a_refused_password_is_sent_once_and_never_shown(web, open_thread, answer, said):
    thread = open_thread()
    web["login"].mock(answer)
    web.get(url__regex=f"{ROOT}(recordar)?$").mock(page(menu=""))

    for attempt in (lambda: thread.read([]), lambda: thread.reply("Hola")):
        with pytest.raises(LoginRefused, match=said) as raised:
            attempt()
        assert PASSWORD not in str(raised.value)
    assert web["login"].call_count == 1


def test_mybbs_thank_you_page_is_a_login(web, open_thread):
    thread = open_thread("mybb")
    web["login"].mock(refresh("index.php"))
    web.get(ROOT).mock(page())
    form = web.get(f"{ROOT}newreply.php?tid=7").mock(reply_form())
    thread.check_can_reply()

    assert form.call_count == 1


def test_smfs_login_flood_is_waited_out(web, clock, open_thread):
    thread = open_thread("smf")
    web["login"].side_effect = [page('<div id="login_WaitTime_broken"></div>', 403, menu=""), redirect("portada")]
    web.get(url__startswith=f"{ROOT}index.php?action=post").mock(reply_form())
    thread.check_can_reply()

    assert (web["login"].call_count, clock.now > 2) == (2, True)


def test_a_login_cut_off_is_neither_a_refusal_nor_a_doubtful_reply(web, open_thread, topic):
    thread = open_thread()
    web["login"].side_effect = [httpx.ReadTimeout(""), redirect("portada")]
    with pytest.raises(ForumError) as raised:
        thread.reply("Hola")

    assert not isinstance(raised.value, Blocked | Doubtful)
    assert len(thread.read([])) == 1


@pytest.mark.parametrize(
    ("form", "said"),
    [
        (login_form('<div class="g-recaptcha"></div>'), "CAPTCHA"),
        (page("Un momento…", 403, menu="", **{"cf-mitigated": "challenge"}), "challenge page"),
        (page("Portada"), r"login\.password"),
        (login_form(action="https://otro.example/entrar"), "outside"),
        (login_form(action="http://foro.example/rol/entrar"), "outside"),
        (login_form(action="https://foro.example:8443/rol/entrar"), "outside"),
        (redirect("https://foro.example.otro.example/"), "outside"),
    ],
)
def test_the_password_is_withheld(web, open_thread, form, said):
    thread = open_thread()
    web["form"].mock(form)
    with pytest.raises(Blocked, match=said):
        thread.read([])
    assert [call.request.method for call in web.calls] == ["GET"]


def test_no_session_id_reaches_a_message_or_the_log(web, open_thread, topic, caplog):
    caplog.set_level(logging.DEBUG)
    topic.mock(redirect(f"caido?sid={SESSION}"))
    web.get(url__startswith=f"{ROOT}caido").respond(502)
    with pytest.raises(ForumError, match="HTTP 502") as raised:
        open_thread().read([])

    assert SESSION not in str(raised.value) + caplog.text


@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_is_obeyed_without_sleeping(clock, open_thread, topic, status):
    thread = open_thread(username=None)
    topic.side_effect = [httpx.Response(status, headers={"Retry-After": "120"}), page(phpbb_post(1))]
    for wait in (120, 60):
        with pytest.raises(ForumError) as raised:
            thread.read([])
        assert (raised.value.retry_after, topic.call_count) == (wait, 1)
        clock.now += 60
    assert len(thread.read([])) == 1


@pytest.mark.parametrize(
    ("header", "wait"), [("Fri, 01 Jan 2100 00:00:00 GMT", browser.MAX_RETRY_AFTER), ("pronto", 60), ("9" * 400, 21600)]
)
def test_retry_after_may_be_a_date_or_nonsense(open_thread, topic, header, wait):
    topic.respond(429, headers={"Retry-After": header})
    with pytest.raises(ForumError) as raised:
        open_thread(username=None).read([])
    assert raised.value.retry_after == wait


def test_the_pause_is_shared_by_every_site_on_a_host(clock, open_thread, topic):
    for _ in range(3):
        open_thread(username=None, pause=2).read([])
    assert clock.now == 4


def test_endless_answers_are_cut_off(open_thread, topic):
    thread = open_thread(username=None)
    topic.respond(200, content=b" " * (browser.MAX_BYTES + 1))
    with pytest.raises(ForumError, match="larger than"):
        thread.read([])

    topic.side_effect = lambda request: redirect(str(request.url))
    with pytest.raises(ForumError, match="in a circle"):
        thread.read([])


@pytest.mark.parametrize(
    "words",
    [
        "<b>Invalid</b> login\n credentials",
        "Datos de acceso no válidos",
        '<input type="password">Your password is incorrect',
    ],
)
def test_a_403_that_blames_the_password_is_not_tried_again(web, open_thread, words):
    thread = open_thread()
    web.get(ROOT).mock(page(menu=""))
    web["login"].mock(page(f"<h2>403</h2><p>{words}</p>", 403, menu=""))
    for _ in range(2):
        with pytest.raises(LoginRefused):
            thread.read([])
    assert web["login"].call_count == 1


FORBIDDEN = httpx.Response(403, text="Forbidden")


@pytest.mark.parametrize(
    ("route", "answer"),
    [
        ("form", FORBIDDEN),
        ("login", FORBIDDEN),
        ("login", page('<input type="password"><p hidden>Contraseña incorrecta</p>', 403, menu="")),
        ("login", page('<input type="password"><p class="d-none">Wrong password</p>', 403, menu="")),
        ("login", httpx.Response(406, text="Not Acceptable")),
        ("login", page('<div class="error">La sesión ha caducado.</div>', 403, menu="")),
        ("login", page("Un momento…", 403, menu="", **{"cf-mitigated": "challenge"})),
    ],
)
def test_a_403_at_login_offers_relay_and_the_password_is_tried_again(web, open_thread, topic, route, answer):
    thread = open_thread()
    web.get(ROOT).mock(page(menu=""))
    working = web[route].return_value
    web[route].mock(answer)
    with pytest.raises(Blocked, match="relay: yes") as raised:
        thread.read([])
    assert not isinstance(raised.value, LoginRefused)

    web[route].mock(working)
    assert len(thread.read([])) == 1


def test_a_403_that_gives_the_form_back_with_an_error_is_a_wrong_password(web, open_thread):
    thread = open_thread()
    web["login"].mock(httpx.Response(403, content=login_form('<p class="error">Clave incorrecta.</p>').content))
    with pytest.raises(LoginRefused, match="Clave incorrecta"):
        thread.read([])


@pytest.mark.parametrize("username", ["Dados", None])
@pytest.mark.parametrize(("front", "is_the_site"), [(FORBIDDEN, True), (page(), False)])
def test_a_site_that_refuses_the_bot_is_told_from_one_forbidden_thread(
    web, open_thread, topic, username, front, is_the_site
):
    topic.mock(FORBIDDEN)
    web.get(ROOT).mock(front)
    with pytest.raises(Blocked, match="HTTP 403") as raised:
        open_thread(username=username).read([])
    assert ("User-Agent" in str(raised.value)) == is_the_site
