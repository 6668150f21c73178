"""Opening, migrating and copying the database."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, StaticPool, create_engine, event
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import Session

from pbp_assistant.errors import PbpError
from pbp_assistant.store.tables import Base

MIGRATIONS = Path(__file__).parent / "migrations"
FORMATS = sorted(path.stem.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        # No implicit transactions: they would let DDL escape a rollback, and take the write lock too late.
        connection.isolation_level = None
        self._sqlite = connection
        self.engine: Engine = create_engine(
            "sqlite://",
            creator=lambda: connection,
            poolclass=StaticPool,
            json_serializer=partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
            hide_parameters=True,
        )
        event.listen(self.engine, "begin", _begin)

    @classmethod
    def open(cls, path: Path) -> "Database":
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            path.touch(mode=0o600)
            database = cls(_connect(path))
            database._sqlite.execute("PRAGMA journal_mode = WAL")
            database._migrate(path, backup=True)
        except (OSError, sqlite3.Error, DatabaseError) as error:
            raise _unusable(path, error) from None
        return database

    @classmethod
    def in_memory(cls, copy_of: Path | None = None) -> "Database":
        """For a rehearsal, or for a look that must change nothing."""
        database = cls(_connect(":memory:"))
        if copy_of and copy_of.exists():
            try:
                with closing(_connect(copy_of)) as source:
                    source.backup(database._sqlite)
            except sqlite3.Error as error:
                raise _unusable(copy_of, error) from None
            database._migrate(copy_of, backup=False)
        else:
            Base.metadata.create_all(database.engine)
            database._sqlite.execute("PRAGMA foreign_keys = ON")
        return database

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """Never hold one across a request: it locks out `pbp gm`."""
        with Session(self.engine, expire_on_commit=False) as session, session.begin():
            yield session

    def copy_to(self, path: Path) -> None:
        """A consistent copy, also while the daemon writes."""
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path)) as copy:
            self._sqlite.backup(copy)

    def close(self) -> None:
        self.engine.dispose()
        self._sqlite.close()

    def _format(self) -> str | None:
        if not self._sqlite.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
            return None
        return str(self._sqlite.execute("SELECT version_num FROM alembic_version").fetchone()[0])

    def _migrate(self, path: Path, *, backup: bool) -> None:
        found = self._format()
        if found and found not in FORMATS:
            raise PbpError(
                f"{path} was written by a newer pbp-assistant (format {found}). Upgrade this one to open it."
            )
        if found != FORMATS[-1]:
            from alembic import command  # slow to import, and seldom needed
            from alembic.config import Config

            if found and backup:
                self.copy_to(path.with_name(f"{path.name}.format-{found}"))
            config = Config()
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            with self.engine.begin() as connection:
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
        # Only now: with them on, a migration that rebuilds a table deletes the rows that point to it.
        self._sqlite.execute("PRAGMA foreign_keys = ON")


def _connect(path: Path | str) -> sqlite3.Connection:
    # The heartbeat runs in the scheduler's thread, one beat at a time.
    return sqlite3.connect(path, timeout=30, check_same_thread=False)


def _begin(connection: Connection, *_: Any) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _unusable(path: Path, error: Exception) -> PbpError:
    return PbpError(f"{path} cannot be opened ({error}). Check its folder's permissions, or restore a backup.")
