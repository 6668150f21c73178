"""The store, used from several threads at once."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from threading import Barrier

import pytest

from pbp_assistant.game.events import Event, fold
from pbp_assistant.game.journal import Step
from pbp_assistant.store import campaigns
from pbp_assistant.store.database import CampaignSession, Database
from pbp_assistant.store.states import events_after


def journal(session):
    return campaigns.journal(CampaignSession(session, "faro", datetime.now(UTC)), lambda step: "")


def add_one(session):
    earlier = journal(session).document.get("count", 0)
    journal(session).append(Step("1", events=[Event(("count",), earlier, earlier + 1)]))


@pytest.fixture(params=["file", "memory"])
def database(request, tmp_path):
    database = Database.open(tmp_path / "pbp.sqlite3") if request.param == "file" else Database.in_memory()
    with database.transaction() as session:
        campaigns.add(session, "faro", "pp", "", "")
    return database


def test_no_write_is_lost_and_one_threads_rollback_is_no_others(database):
    def write(number):
        with database.transaction() as session:
            add_one(session)
            if number % 3 == 0:
                raise ZeroDivisionError

    with ThreadPoolExecutor(4) as pool:
        faults = [type(each.exception()) for each in [pool.submit(write, number) for number in range(60)]]
    assert faults == [ZeroDivisionError, type(None), type(None)] * 20
    with database.transaction(read_only=True) as session:
        assert journal(session).document == fold(events_after(session, "faro", 0)) == {"count": 40}


@pytest.mark.parametrize("database", ["file"], indirect=True)
def test_a_reader_waits_for_no_writer_and_sees_nothing_uncommitted(database):
    meeting = Barrier(2, timeout=10)

    def write():
        with database.transaction() as session:
            add_one(session)
            meeting.wait()
            meeting.wait()

    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(write)
        meeting.wait()
        with database.transaction(read_only=True) as session:
            seen = journal(session).document
        meeting.wait()
        writer.result()
    with database.transaction(read_only=True) as session:
        assert (seen, journal(session).document) == ({}, {"count": 1})
