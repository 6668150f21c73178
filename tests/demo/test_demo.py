"""The whole loop: scripted players, django-machina, the daemon and aiosmtpd."""

import os
import re
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import httpx
import pytest

from pbp_assistant.demo import sandbox
from pbp_assistant.demo.players import Players
from pbp_assistant.demo.stories import STORIES
from pbp_assistant.errors import PbpError

DEMO = [sys.executable, "-m", "pbp_assistant", "demo"]


@pytest.fixture
def options(tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path), "PYTHONUTF8": "1"}
    return {"env": environment, "encoding": "utf-8", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}


def test_the_demo_plays_both_fights_to_their_end(tmp_path, options):
    done = subprocess.run(DEMO, timeout=600, **options)

    assert done.returncode == 0, done.stdout
    supers, pirates, digest = re.split("Seapunk Unleashed:|The GM's daily mail", done.stdout)
    assert "#1 Zumbido 8d6" in supers
    assert "Nota de estilo" in supers
    assert "Recordatorio" in pirates
    assert "Fin del combate" in supers
    assert "Fin del combate" in pirates
    assert "[fin]" not in done.stdout, "the fights no longer end by the dice within the posts written for them"
    assert "Mi abuelo conducía" in digest
    assert "Salitre (Nuria)" in digest
    assert not list(tmp_path.iterdir())


def test_served_it_shows_the_mail_and_stops_leaving_nothing(tmp_path, options):
    with subprocess.Popen([*DEMO, "--serve"], start_new_session=True, **options) as served:
        try:
            said = ""
            while "Ctrl-C" not in said and (line := served.stdout.readline()):
                said += line
            assert "Ctrl-C" in said, said
            forum, *threads, mail = re.findall(r"http://\S+", said)
            assert {urlsplit(url).hostname for url in (forum, mail)} == {"127.0.0.1"}
            with httpx.Client(trust_env=False, follow_redirects=True, timeout=120) as browser:
                digest = browser.post(mail).text
                inbox = browser.get(mail).text
        finally:
            served.terminate()
            last_words = served.communicate(timeout=120)[0]

    assert len(threads) == len(STORIES)
    # Only the visitor's characters are awaited.
    assert re.findall(r"<b>(\w+)</b> \((\w+)\)", digest) == [("Libélula", "Nuria"), ("Salitre", "Nuria")]
    assert 'href="/1"' in inbox
    assert (served.returncode, last_words.strip()) == (0, "Stopped.")
    assert not list(tmp_path.iterdir())
    with pytest.raises(ProcessLookupError):
        os.killpg(served.pid, 0)
    with pytest.raises(httpx.ConnectError):
        httpx.get(forum, trust_env=False)


def test_a_bot_that_dies_fails_the_demo():
    with sandbox.open_sandbox() as running:
        running.daemon.send_signal(signal.SIGKILL)
        with pytest.raises(PbpError, match=r"(?s)The bot has stopped.*Its log:.*INFO"):
            Players(running, STORIES[0]).open_fight()


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "aiosmtpd", None)
    with pytest.raises(PbpError, match=re.escape("pip install '.[demo]'")), sandbox.open_sandbox():
        pass
