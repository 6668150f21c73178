"""Which profile and login read an address."""

import json

import pytest

from pbp_assistant.cli.sources import read_source
from pbp_assistant.errors import InputError
from pbp_assistant.forum import site

BOARD = "https://foro.test/rol/"
POST = {"each": "li", "author": "b", "body": "p"}


class Opened(Exception):
    """Raised in place of the first request."""


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Gives the address, the login and the size of reply of the profile with which an address would be read."""

    def campaign(name, profile, thread):
        (tmp_path / name).write_text(f"clave de {name}")
        forum = {"profile": profile, "username": name, "password_file": name}
        return {"system": "pp", "gm": "DJ", "forum": forum, "threads": thread}

    addresses = {"patterns": r"hilo/(?P<thread>\d+)", "first": "hilo/{thread}"}
    (tmp_path / "a.yaml").write_text("{extend: phpbb, max_bytes: 1001}")
    (tmp_path / "b.yaml").write_text("{extend: phpbb, max_bytes: 1002}")
    (tmp_path / "c.yaml").write_text(
        json.dumps({"markup": "html", "max_bytes": 1003, "addresses": addresses, "post": POST})
    )
    campaigns = {
        "broken": campaign("Nadie", "missing.yaml", f"{BOARD}viewtopic.php?t=9"),
        "a": campaign("Ana", "a.yaml", f"{BOARD}viewtopic.php?t=1"),
        "b": campaign("Beto", "b.yaml", f"{BOARD}viewtopic.php?t=2") | {"gm_thread": f"{BOARD}viewtopic.php?t=3"},
        "c": campaign("Cora", "c.yaml", "https://otro.test/hilo/4"),
    }
    (tmp_path / "config.yaml").write_text(json.dumps({"campaigns": campaigns}))

    def stop(profile, url, username, password):
        raise Opened(url, username, password, profile.max_bytes)

    def open_address(url, forum=None):
        with pytest.raises(Opened) as caught:
            read_source(url, forum, tmp_path / "config.yaml", whole_thread=True)
        return caught.value.args

    monkeypatch.setattr(site, "Site", stop)
    return open_address


@pytest.mark.parametrize(
    ("url", "name", "size"),
    [
        (f"{BOARD}viewtopic.php?t=1", "Ana", 1001),
        (f"{BOARD}viewtopic.php?f=5&t=2&start=10", "Beto", 1002),
        (f"{BOARD}viewtopic.php?t=3", "Beto", 1002),
        (f"{BOARD}viewtopic.php?t=77", "Ana", 1001),
        ("https://otro.test/hilo/4", "Cora", 1003),
    ],
)
def test_a_thread_is_read_as_its_campaign_reads_it(opened, url, name, size):
    assert opened(url) == (url, name, f"clave de {name}", size)


def test_a_login_goes_to_the_board_as_the_config_spells_it(opened):
    assert opened("http://WWW.foro.test/rol/viewtopic.php?t=2")[:2] == (f"{BOARD}viewtopic.php?t=2", "Beto")


@pytest.mark.parametrize("forum", [None, "phpbb"])
@pytest.mark.parametrize(
    "root",
    [
        "https://foro.test/",
        "https://foro.test/rol/otro/",
        "https://foro.test:8443/rol/",
        "https://foro.test.otro.test/rol/",
        "https://ajeno.test/foro.test/rol/",
    ],
)
def test_another_site_gets_no_login(opened, root, forum):
    assert opened(f"{root}viewtopic.php?t=1", forum)[1:3] == (None, None)


def test_an_unknown_forum_points_to_learning_it(tmp_path):
    with pytest.raises(InputError, match="pbp learn"):
        read_source("https://otro.test/hilo/4", None, tmp_path / "config.yaml", whole_thread=True)
