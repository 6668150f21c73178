"""The service on a forum with no accounts, where one scene and the GM's thread are recorded and one scene is not."""

import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from pbp_assistant.cli.learn_reply import learn_reply
from pbp_assistant.config import Config
from pbp_assistant.service.setup import Setup
from pbp_assistant.store.database import Database
from tests.club import Inbox
from tests.learning.late_editor import PASSWORD, LateEditor
from tests.learning.recorder import record
from tests.table import CAST

DOCK, CRYPT, PRIVATE = "7", "8", "9"


class Table:
    def __init__(self, forum, inbox, folder):
        self.forum, self.inbox, self.path = forum, inbox, folder / "config.yaml"
        self.ahead = timedelta()
        scenes = f"{forum.root}/partida/faro"
        (folder / "clave").write_text(PASSWORD, encoding="utf-8")
        shutil.copy(CAST, folder / "sheets.yaml")
        self.path.write_text(
            f"""digest: off
mail: {{host: 127.0.0.1, port: {inbox.port}, security: none, from: bot@club.test}}
campaigns:
  faro:
    system: pp
    gm: Director
    gm_email: dj@club.test
    sheets: sheets.yaml
    forum: {{profile: umbria, username: Dados, password_file: clave}}
    threads: [{scenes}/muelle, {scenes}/cripta]
    gm_thread: {scenes}/director
""",
            encoding="utf-8",
        )
        for scene in ("muelle", "director"):
            (har := folder / "x.har").write_text(json.dumps(record(forum, scene)), encoding="utf-8")
            learn_reply(har, language="es", config=self.path, campaign=None, marker="pbpprueba", yes=True)
        self.start()

    def start(self):
        self.config = Config.load(self.path)
        self.setup = Setup(self.config, Database.open(self.config.database_path), online=True)
        self.service = self.setup.service()
        self.service.clock = lambda: datetime.now(UTC) + self.ahead
        self.poll()

    def stop(self):
        self.service.database.close()
        for site in self.setup.sites.values():
            site.close()

    def poll(self):
        self.ahead += timedelta(minutes=5)
        self.service.tick(every_thread=True)

    def post(self, scene, author, text):
        """Gives the posts that follow it."""
        self.forum.add(scene, author, text)
        count = len(self.forum.posts)
        self.poll()
        self.poll()
        return self.forum.posts[count:]


@pytest.fixture
def table(tmp_path):
    with LateEditor() as forum, Inbox() as inbox:
        table = Table(forum, inbox, tmp_path)
        yield table
        table.stop()


def test_each_thread_gets_one_reply_its_own_way_and_the_bot_never_answers_itself(table):
    # The help is full of tags, and in the private thread any post speaks for the GM.
    for scene, author in ((DOCK, "Marta"), (PRIVATE, "Director")):
        assert [(post["scene"], post["by"]) for post in table.post(scene, author, "[ayuda]")] == [(scene, "Dados")]
    assert table.inbox.texts() == []

    assert table.post(CRYPT, "Marta", "[tirada 1d20]") == []
    [letter] = table.inbox.texts("para pegar")
    assert "#1 1d20" in letter


def test_after_the_database_is_lost_rolls_go_on_from_those_that_the_bot_posted(table):
    table.post(DOCK, "Marta", "[tirada 1d20]")
    table.stop()
    table.config.database_path.unlink()
    table.start()

    assert "#2 1d6" in table.post(DOCK, "Marta", "[tirada 1d6]")[-1]["text"]


def test_a_reply_that_the_forum_takes_and_does_not_show_is_not_sent_again(table):
    held = []
    table.forum.store = held.append
    table.post(DOCK, "Marta", "[tirada 1d20]")

    assert len(held) == 1
    assert "no aparece en el hilo" in "".join(table.inbox.texts())
