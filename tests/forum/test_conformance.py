"""What the bot needs of any board. It runs on the sandbox, or on a scratch thread of your own: see docs/forums.md."""

import os
import secrets
import time
from dataclasses import dataclass

import httpx
import pytest

from pbp_assistant.forum.base import Blocked, ForumError, LoginRefused
from pbp_assistant.forum.profile import Profile, load_profile, recognise
from pbp_assistant.forum.site import Site
from pbp_assistant.forum.thread import ForumThread
from pbp_assistant.posts.spans import Zone, text_of

STYLED = {
    "bbcode": "[b]—Alto.[/b] [i]Dudó.[/i]\n[quote]citado[/quote]\n[code]literal[/code]",
    "markdown": "**—Alto.** *Dudó.*\n\n> citado\n\n`literal`",
    "html": "<b>—Alto.</b> <i>Dudó.</i><blockquote>citado</blockquote><code>literal</code>",
}
LONGEST_PAGE = 50


@dataclass
class Table:
    profile: Profile
    url: str
    logins: dict[str, tuple[str, str]]
    sites: dict[str, Site]

    def thread(self, role="BOT", url=None) -> ForumThread:
        return self.sites[role].thread(url or self.url)

    def say(self, role, text=""):
        """Post, waiting out flood control as the outbox does, and read the post back as the bot."""
        mark = f"ref:{secrets.token_hex(4)}"
        for _ in range(4):
            try:
                self.thread(role).reply(f"{text}\n\n{mark}".strip())
                break
            except ForumError as error:
                if error.retry_after is None:
                    raise
                time.sleep(error.retry_after)
        [post] = [post for post in self.thread().read([]) if mark in text_of(post.spans)]
        assert text_of(post.spans).count(mark) == 1
        return post


@pytest.fixture(scope="module")
def table(request):
    if url := os.environ.get("PBP_BOARD_THREAD"):
        logins = {
            role: (os.environ[f"PBP_BOARD_{role}"], os.environ[f"PBP_BOARD_{role}_PASSWORD"])
            for role in ("BOT", "PLAYER")
        }
    else:
        board = request.getfixturevalue("board")
        url = board.new_thread("DJ", "El faro de Añaza", "Empieza la partida.")
        logins = {"BOT": ("Dados", board.users["Dados"]), "PLAYER": ("Íñigo", board.users["Íñigo"])}
    profile = load_profile(os.environ.get("PBP_BOARD_PROFILE") or recognise(url))
    sites = {role: Site(profile, url, *login) for role, login in logins.items()}
    yield Table(profile, url, logins, sites)
    for site in sites.values():
        site.close()


@pytest.fixture(scope="module")
def long_thread(table):
    """The posts of the thread, once it has more than one page."""
    for turn in range(LONGEST_PAGE):
        posts = table.thread().read_all()
        if len(posts) > len(table.thread().page(table.thread().url)):
            return posts
        table.say(("PLAYER", "BOT")[turn % 2], "Relleno.")
    raise AssertionError("the thread never reached a second page")


@pytest.fixture
def requests(monkeypatch):
    sent = []
    send = httpx.Client.send

    def spy(client, request, **options):
        sent.append(request)
        return send(client, request, **options)

    monkeypatch.setattr(httpx.Client, "send", spy)
    return sent


def test_a_players_post_keeps_its_author_and_formatting(table):
    post = table.say("PLAYER", STYLED[table.profile.markup])

    assert post.author == table.logins["PLAYER"][0]
    assert post.author_id
    assert not post.queued
    looks = {(span.text.strip(), span.bold, span.italic, span.zone) for span in post.spans}
    assert looks >= {
        ("—Alto.", True, False, Zone.PROSE),
        ("Dudó.", False, True, Zone.PROSE),
        ("citado", False, False, Zone.QUOTE),
        ("literal", False, False, Zone.CODE),
    }


def test_a_reply_arrives_as_written_and_a_second_follows_it(table):
    text = "Íñigo tira (2d6 + 8) :D → ▰▰▱ 5/8 · [tirada 1d20]"
    one = table.say("BOT", text)
    two = table.say("BOT", "Y otra cosa.")

    assert text in text_of(one.spans)
    assert (one.author, one.author_id) == (table.logins["BOT"][0], two.author_id)
    assert two.id > one.id or text in text_of(two.spans), "a second reply is a new post, or is merged into the first"


def test_checking_the_reply_form_posts_nothing(table, requests):
    before = table.thread().read([])
    requests.clear()
    table.thread().check_can_reply()

    assert {request.method for request in requests} == {"GET"}
    assert table.thread().read([]) == before


def test_reading_from_a_cursor_leaves_no_gap(table, long_thread):
    ids = [post.id for post in table.thread().read_all()]

    assert [post.id for post in table.thread().read(ids[:2])] == ids
    assert ids == sorted(set(ids))


def test_an_idle_poll_is_one_request(table, long_thread, requests):
    thread = table.thread()
    cursor = [post.id for post in thread.read([])]
    requests.clear()

    assert thread.read(cursor)[-1].id == cursor[-1]
    assert len(requests) == 1


def test_a_post_is_found_again_and_one_that_is_gone_is_not(table, long_thread):
    for post in (long_thread[1], long_thread[-1]):
        assert post.id in [found.id for found in table.thread().reread(post.id)]
    gone = long_thread[-1].id + 1_000_000
    assert table.thread().reread(gone) == table.thread().read([])


def test_a_link_to_a_post_names_its_thread(table, long_thread):
    assert table.thread(url=long_thread[-1].url).id == table.thread().id


def test_a_missing_thread_is_an_error(table):
    address = table.profile.locate(table.thread().url)
    with pytest.raises(Blocked, match="is not a thread"):
        table.thread(url=address.url(table.profile.addresses.first, thread=99_999_999)).read([])


def test_a_lost_login_is_renewed(table, requests):
    before = table.thread().read([])
    table.sites["BOT"]._account.browser.forget_cookies()
    requests.clear()

    assert table.thread().read([before[-1].id]) == before
    assert "POST" in [request.method for request in requests]


def test_a_refused_login_is_not_tried_again(table, requests):
    # A name that nobody has, so that no real account earns a CAPTCHA.
    with Site(table.profile, table.url, f"nadie{secrets.token_hex(4)}", "no-es-la-clave") as site:
        with pytest.raises(LoginRefused):
            site.log_in()
        requests.clear()
        with pytest.raises(LoginRefused):
            site.thread(table.url).read([])
    assert requests == []
