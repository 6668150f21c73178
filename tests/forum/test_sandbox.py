"""What takes a moderator's hand, on the real sandbox forum."""

import re

import httpx
import pytest

from pbp_assistant.forum.base import Blocked
from pbp_assistant.forum.profile import load_profile
from pbp_assistant.forum.site import Site
from pbp_assistant.posts.spans import text_of


@pytest.fixture
def url(board):
    return board.new_thread("DJ", "La escalera", "Empieza.")


@pytest.fixture
def thread(board, url):
    with Site(load_profile("machina"), url, "Dados", board.users["Dados"]) as site:
        yield site.thread(url)


def test_edits_and_deletions_are_seen(board, url, thread):
    edited, deleted = board.post("Marta", url, "Salta."), board.post("Lucía", url, "Corre.")
    board.edit("Marta", url, edited, "Vuela.")
    board.delete("Lucía", url, deleted)

    assert [text_of(post.spans).strip() for post in thread.reread(deleted)] == ["Empieza.", "Vuela."]


def test_an_expired_login_loses_no_reply(board, thread):
    thread.read([])
    board.expire_logins()
    thread.reply("Sigo aquí.")

    assert [post.author for post in thread.read([])] == ["DJ", "Dados"]


def test_a_locked_thread_takes_no_reply(board, url, thread):
    board.lock(url)
    with pytest.raises(Blocked, match="not locked"):
        thread.reply("Hola")


def test_the_sandbox_is_closed_to_guests(url):
    with Site(load_profile("machina"), url, None, None) as site, pytest.raises(Blocked, match="a login form"):
        site.thread(url).read([])


def test_the_sandbox_loads_nothing_from_outside(board):
    with httpx.Client(base_url=board.url, follow_redirects=True, trust_env=False) as guest:
        links = re.findall(r'(?:src|href)="((?!data:)[^"]+)"', guest.get("/").text)
        assert all(re.match("/(?!/)", link) for link in links)
        assert {guest.get(link).status_code for link in links} == {200}
