"""A campaign on the real forum and a real mail server, with a clock that the test can move."""

import json
import shutil
import socket
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from pbp_assistant.config import Config
from pbp_assistant.forum.profile import load_profile
from pbp_assistant.forum.site import Site
from pbp_assistant.game.events import fold
from pbp_assistant.posts.spans import text_of
from pbp_assistant.service.setup import Setup
from pbp_assistant.store.database import Database
from pbp_assistant.store.states import events_after
from tests.forking import run_pbp
from tests.rehearsing import SEED
from tests.table import CAST


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Inbox:
    def __init__(self, **options):
        self.letters = []
        self.is_down = False
        self.port = free_port()
        self._server = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=60, **options)

    async def handle_DATA(self, server, session, envelope):
        if self.is_down:
            return "451 Try later"
        self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop()

    def texts(self, subject=""):
        letters = [letter for letter in self.letters if subject in letter["Subject"]]
        return [letter.get_body("plain").get_content().replace("\r\n", "\n") for letter in letters]


class Club:
    def __init__(self, board, folder, inbox, profile="machina"):
        self.board, self.folder, self.inbox = board, folder, inbox
        self.thread = self.new_thread()
        self.ahead = timedelta()
        self.service = None
        self._reader = Site(load_profile(profile), self.thread, "Pablo", board.users["Pablo"])
        shutil.copy(CAST, folder / "sheets.yaml")
        (folder / "password").write_text(board.users["Dados"] + "\n", encoding="utf-8")
        (folder / "data").mkdir()
        (folder / "data/faro.seed").write_text(SEED)
        self.campaign = {
            "name": "El faro",
            "system": "pp",
            "gm": "DJ",
            "gm_email": "dj@club.test",
            "forum": {"profile": profile, "username": "Dados", "password_file": "password"},
            "threads": [self.thread],
            "sheets": "sheets.yaml",
        }
        self.config = {
            "digest": "off",
            "mail": {"host": "127.0.0.1", "port": inbox.port, "security": "none", "from": "bot@club.test"},
            "campaigns": {"faro": self.campaign},
        }

    def new_thread(self, text="Empieza la historia."):
        return self.board.new_thread("DJ", "El faro", text)

    def write_config(self):
        path = self.folder / "config.yaml"
        path.write_text(json.dumps(self.config, ensure_ascii=False, indent=1), encoding="utf-8")
        return path

    def start(self):
        """Also a restart."""
        self.stop()
        config = Config.load(self.write_config())
        self._setup = Setup(config, Database.open(config.database_path), online=True)
        self.service = self._setup.service()
        self.service.clock = lambda: datetime.now(UTC) + self.ahead
        return self.poll()

    def stop(self):
        if self.service:
            self.service.database.close()
            for site in self._setup.sites.values():
                site.close()
        self.service = None

    def close(self):
        self.stop()
        self._reader.close()

    @property
    def watched(self):
        return self.service.campaigns[0].threads[0]

    def poll(self, **later):
        self.ahead += timedelta(**later)
        return self.service.tick(every_thread=True)

    def wait(self, hours):
        for _ in range(hours):
            self.poll(hours=1)

    def post(self, author, text, thread=None, poll=True):
        post = self.board.post(author, thread or self.thread, text)
        if poll:
            self.poll()
        return post

    def replies(self, thread=None):
        posts = self._reader.thread(thread or self.thread).read_all()
        return [text_of(post.spans).strip() for post in posts if post.author == "Dados"]

    def state(self):
        with self.service.transaction(self.service.campaigns[0]) as tx:
            assert tx.game.journal.document == fold(events_after(tx.session, "faro", 0))
            return tx.game.journal.document

    def pbp(self, *arguments):
        self.write_config()
        return run_pbp(arguments, self.folder)
