"""Fights that the first release left half played go on as they would have there."""

import json
from pathlib import Path

import pytest

from pbp_assistant.rehearsal.script import Step
from pbp_assistant.store.database import Database
from tests.rehearsing import Played, play
from tests.store.test_database import without_blanks
from tests.table import private

FIGHTS = Path(__file__).parents[2] / "fixtures/databases/0001/fights"


def reopened(system, characters, posts, database, **script):
    """A rehearsal whose threads hold these posts, and whose database has already played them."""
    rehearsal = play(system, characters, [{"by": "DJ", "text": "", "thread": "gm"}], **script).rehearsal
    rehearsal.threads["gm"].posts.clear()
    rehearsal.posted = len(posts)
    for number, post in enumerate(map(Step.model_validate, posts), 1):
        rehearsal.threads[post.thread].add(number, post.by, post.text)
    rehearsal.open(Database.in_memory(database))
    return Played(rehearsal)


def fight(system):
    kept = json.loads((FIGHTS / f"{system}.json").read_text(encoding="utf-8"))
    rules = {"halve_once": True} if system == "pp" else {}  # that release's default
    return reopened(system, kept["characters"], kept["before"], FIGHTS / f"{system}.sqlite3", rules=rules), kept[
        "after"
    ]


@pytest.mark.parametrize("system", ["pp", "spu"])
def test_waiting_orders_spends_corrections_secrets_and_undo_give_the_same_dice_and_figures(system):
    played, after = fight(system)
    for expected in after:
        earlier, played = len(played["rolls"]), played.then(expected["post"])
        rolls = [" ".join([roll["by"], roll["cause"], *map(str, roll["faces"])]) for roll in played["rolls"][earlier:]]
        found = {key: played[key] for key in ("round", "waiting_for", "characters")}
        assert found | {"post": expected["post"], "rolls": rolls, "refused": len(played["refusals"])} == expected


@pytest.mark.parametrize("system", ["pp", "spu"])
def test_the_migrated_state_lacks_only_the_defaults_of_later_fields(system):
    rehearsal = fight(system)[0].rehearsal
    with rehearsal.service.transaction(rehearsal.campaign) as tx:
        table = tx.game.trial("1")
        assert all(table.seat(character).name_in_file for character in table.everyone())
        assert without_blanks(table.dump()) == without_blanks(tx.game.journal.document)


def test_the_defaults_that_the_first_private_order_writes_do_not_bury_it():
    played = fight("pp")[0].then(private("[ajustar Alondra audacia +3]"))
    turn = " ".join(f"[como {name}: paso]" for name in played["waiting_for"])
    played = played.then(f"DJ: {turn}")
    undone = played.then(private("[deshacer]"))
    assert undone["refusals"] == played["refusals"]
    assert undone["characters"]["Alondra"]["resolve"] == played["characters"]["Alondra"]["resolve"] - 3


def test_an_order_given_in_private_before_the_upgrade_is_undone_from_there():
    played = fight("pp")[0]
    undone = played.then({"by": "DJ", "text": "[deshacer]", "thread": "gm"})
    assert "deshace la orden «ajustar»" in undone.last


def test_an_order_from_before_the_upgrade_follows_its_target_through_a_rename():
    orders = " ".join(f"[como {name}: paso]" for name in ("Alondra", "Doctora", "Granito", "Esfinge"))
    assert "Sicarios atacan a Granito" in fight("pp")[0].then(f"DJ: [renombrar Basalto: Granito] {orders}").last
