"""One run: set the table, play until the faults are spent, and reckon."""

import json
import random
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from sqlalchemy import create_engine, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from benchmarks.chaos.mailbox import Mailbox
from benchmarks.chaos.plan import Plan
from benchmarks.chaos.players import GM, PLAYERS, RULES, Players
from benchmarks.chaos.proxy import Proxy
from benchmarks.chaos.reckoning import BOT, Reckoning, state_of
from benchmarks.chaos.supervisor import Supervisor
from pbp_assistant.demo.board import Board
from pbp_assistant.forum.profile import load_profile
from pbp_assistant.forum.site import Site
from pbp_assistant.game.state import Scene
from pbp_assistant.store.database import Database
from pbp_assistant.store.records import UNDER_WAY, MessageState
from pbp_assistant.store.tables import FragmentRow, MailRow, MessageRow, ThreadRow

PASSWORD = "contraseña"
STUCK_SECONDS = 90
"""With no fault and no recovery for this long, the run ends and the daemon has failed."""


class Stuck(Exception):
    pass


class Run:
    def __init__(self, folder: Path, plan: Plan, seed: int) -> None:
        self._folder = folder
        self._plan = plan
        self._seed = seed
        self._daemon = Supervisor(folder / "config.yaml", plan)
        self._database = folder / "data" / "pbp.sqlite3"
        self._onlooker = create_engine(f"sqlite:///file:{self._database}?mode=ro&uri=true")
        self._reckoning = Reckoning()

    def play(self) -> Reckoning:
        users = dict.fromkeys([GM, *PLAYERS.values(), BOT], PASSWORD)
        with (
            Board(self._folder / "board", users) as board,
            Proxy(board.url, self._plan, self._daemon.kill) as proxy,
            Mailbox(self._plan) as mailbox,
        ):
            tables = [Players(system, board, self._seed) for system in RULES]
            self._write_config({t.system: t.url.replace(board.url, proxy.url) for t in tables}, mailbox.port)
            try:
                with self._daemon:
                    self._take_turns(tables)
            except Stuck as error:
                self._reckoning.lost.append(f"the rest of the game: {error}")
            self._reckon(tables, mailbox)
        return self._reckoning

    def _write_config(self, urls: dict[str, str], mail_port: int) -> None:
        forum = {"profile": "short.yaml", "username": BOT, "password_file": "password"}
        shared = {"gm": GM, "gm_email": "dj@mesa.test", "forum": forum}
        config = {
            "digest": "off",
            "polling": {"fastest": "0.2s", "slowest": "0.2s"},
            "mail": {"host": "127.0.0.1", "port": mail_port, "security": "none", "from": "bot@mesa.test"},
            "campaigns": {s: {"system": s, "threads": url, "sheets": f"{s}.yaml", **shared} for s, url in urls.items()},
        }
        # Short posts, so that many replies go in parts.
        documents = {"config": config, "short": {"extend": "machina", "max_bytes": 1200}}
        for name, document in (documents | {system: RULES[system].sheets for system in urls}).items():
            (self._folder / f"{name}.yaml").write_text(json.dumps(document, ensure_ascii=False), encoding="utf-8")
        (self._folder / "password").write_text(PASSWORD, encoding="utf-8")
        self._database.parent.mkdir()
        for system in urls:
            seed = random.Random(f"dice {system} {self._seed}").randbytes(32)
            self._database.with_name(f"{system}.seed").write_text(seed.hex(), encoding="ascii")

    def _take_turns(self, tables: Sequence[Players]) -> None:
        self._wait_for_answers(tables)
        while not self._plan.done:
            self._plan.next_turn()
            for table in tables:
                with Session(self._onlooker) as session:
                    state = state_of(session, table.system)
                names = {who: character["sheet"]["name"] for who, character in state["characters"].items()}
                fallen = {names[who] for who, character in state["characters"].items() if character["out"]}
                table.take_turn(Scene.model_validate(state["scenes"].get(table.thread, {})), names, fallen)
            self._wait_for_answers(tables)
        for table in tables:
            table.end_fight()
        self._wait_for_answers(tables)

    def _wait_for_answers(self, tables: Sequence[Players]) -> None:
        faults, since = self._plan.hits.total(), time.monotonic()
        while not self._is_settled(tables):
            if faults != self._plan.hits.total():
                faults, since = self._plan.hits.total(), time.monotonic()
            if self._daemon.crashed or time.monotonic() - since > STUCK_SECONDS:
                raise Stuck("the daemon ended by itself" if self._daemon.crashed else "the daemon did not recover")
            time.sleep(0.1)

    def _is_settled(self, tables: Sequence[Players]) -> bool:
        """On the way, it does what the GM is asked to do with a held reply."""
        try:
            with Session(self._onlooker) as session:
                threads = [session.get(ThreadRow, (table.system, table.thread)) for table in tables]
                # In the order in which work moves, so that none slips between two looks.
                loose = session.scalar(select(FragmentRow.id).filter_by(message=None))
                unsent = session.scalars(
                    select(MessageRow).where(MessageRow.state.in_([*UNDER_WAY, MessageState.HELD]))
                ).all()
                mail = session.scalar(select(MailRow.id).where(MailRow.next_try.is_not(None)))
        except OperationalError:  # the daemon has yet to make its tables
            return False
        for message in unsent:
            if message.state == MessageState.HELD:
                self._daemon.command("outbox", "--resend", message.reference)
                self._reckoning.counts["replies held after two doubtful tries, and resent by the GM"] += 1
        is_read = (row and row.cursor and row.cursor[-1] >= t.last_post for row, t in zip(threads, tables, strict=True))
        return all(is_read) and not (loose or unsent or mail)

    def _reckon(self, tables: Sequence[Players], mailbox: Mailbox) -> None:
        self._onlooker.dispose()
        self._reckoning.counts["starts of the daemon"] = self._daemon.starts
        with (
            closing(Database.open_read_only(self._database)) as database,
            database.transaction() as session,
            Site(load_profile("machina"), tables[0].url, GM, PASSWORD) as site,
        ):
            for table in tables:
                if table.tags:
                    self._reckoning.add_table(session, table, site.thread(table.url).read_all(), mailbox)
            self._reckoning.add_mail(session, mailbox)
