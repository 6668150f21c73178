from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from pbp_assistant.forum.dates import written_at
from pbp_assistant.forum.page import read_page
from pbp_assistant.forum.profile import load_profile
from pbp_assistant.forum.site import Site
from pbp_assistant.posts.spans import text_of
from tests.forum.mock_board import phpbb_post

ROOT = "https://foro.example/rol/"
THREADS = {
    "phpbb": "viewtopic.php?t=1",
    "mybb": "showthread.php?tid=1",
    "smf": "index.php?topic=1.0",
    "machina": "forum/a-1/topic/b-1/",
    "umbria": "partida/faro/uno",
}
URL = f"{ROOT}viewtopic.php?f=2&t=12"


@pytest.mark.parametrize(
    ("profile", "typed", "url"),
    [
        ("phpbb", "http://www.foro.example/rol/viewtopic.php?f=2&t=012&start=20&sid=ab#p3", "viewtopic.php?t=12"),
        ("phpbb", "viewtopic.php?p=40#p40", "viewtopic.php?p=40#p40"),
        ("mybb", "foro.example/rol/thread-12-page-2.html", "showthread.php?tid=12&mode=linear"),
        ("smf", f"{ROOT}index.php/topic,12.msg40.html", "index.php?topic=12.0"),
        ("machina", f"{ROOT}forum/a-1/topic/c-12", "forum/a-1/topic/c-12/"),
        ("phpbb", "https://otro.example/rol/viewtopic.php?t=12", None),
        ("phpbb", "https://foro.example:8443/rol/viewtopic.php?t=12", None),
        ("phpbb", "https://foro.example/otro/viewtopic.php?t=12", None),
        ("phpbb", f"{ROOT}viewforum.php?f=12", None),
        ("machina", f"{ROOT}forum/a?b-1/topic/c-12/", None),
        ("umbria", f"{ROOT}partida/../..", None),
        ("umbria", f"{ROOT}partida/faro/%2e%2e", None),
    ],
)
def test_an_address_from_a_post_is_rebuilt_on_the_boards_own_root(profile, typed, url):
    with Site(load_profile(profile), ROOT + THREADS[profile], None, None) as site:
        found = site.find(typed)
    assert (found and found[0].url) == (url and ROOT + url)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (f'[escena <a href="{URL}">https://foro.example/rol/vie ... t=12</a>]', f"[escena {URL}]"),
        (f'[<b>escena</b> <a href="{URL}">viewtopic.php?t=12</a>]', f"[escena {URL}]"),
        (f'[scene <a href="{URL}%5D">https://foro.example/rol/vie...t=12]</a>', f"[scene {URL}]"),
        (f'[escena <a href="{URL}">El puerto</a>]', f"[escena {URL}]"),
        (f'[Escena 2] <a href="{URL}">https://foro...t=12</a>', "[Escena 2] https://foro...t=12"),
    ],
)
def test_a_shortened_link_is_spelt_out_only_in_a_scenes_tag(html, text):
    [post] = read_page(f"<html>{phpbb_post(1, html)}</html>".encode(), load_profile("phpbb"))
    assert text_of(post.spans).strip() == text


@pytest.mark.parametrize(
    ("shown", "meant"),
    [
        ("2027-01-02T18:38:57+00:00", "2027-01-02 19:38"),
        ("12-22-2026, 06:38 PM", "2026-12-22 18:38"),
        ("03/01/2027, 21:15", "2027-01-03 21:15"),
        ("01-03-2027, 12:05 AM (Last modified: 01-04-2027, 09:00 AM)", "2027-01-03 00:05"),
        ("Today at 10:11 AM", "2027-01-04 10:11"),
        ("Ayer a las 22:10:05", "2027-01-03 22:10"),
        ("By:  on Dec. 23, 2026, 6 p.m.", "2026-12-23 18:00"),
        ("Por:  el 2 de enero de 2027 a las 05:18", "2027-01-02 05:18"),
        ("Ene 02, 2027, 06:31 PM", "2027-01-02 18:31"),
        ("hace un rato", None),
        ("31-31-2026", None),
        ("", None),
    ],
)
def test_dates(shown, meant):
    zone = ZoneInfo("Europe/Madrid")
    found = written_at(shown, datetime(2027, 1, 4, 12, tzinfo=UTC), zone)
    assert (found and f"{found.astimezone(zone):%Y-%m-%d %H:%M}") == meant


def test_a_relative_date_is_read_from_its_title_and_does_not_make_the_post_another():
    def post(date):
        head = (
            f'<div class="author_information"><b class="largetext">Ana</b></div><span class="post_date">{date}</span>'
        )
        html = f'<html><div class="post" id="post_1">{head}<div class="post_body">Hola</div></div></html>'
        return read_page(html.encode(), load_profile("mybb"))[0]

    early, late = post('<span title="12-24-2026">Yesterday</span>, 03:51 PM'), post("1 hour ago")
    assert (early.date, hash(early)) == ("12-24-2026, 03:51 PM", hash(late))
