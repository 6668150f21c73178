import pytest
from pydantic import ValidationError

from pbp_assistant.rules.pp.settings import Rules
from pbp_assistant.rules.pp.sheet import PpSheet
from tests.rehearsing import play
from tests.rules.pp.playing import ROOT, cast

TRAITS = {"Might": "4", "DUREZA": "5d", "Voluntad": "6", "percepcion": "3", "Agilidad": "2", "Intelecto": "7"}


def sheet(**keys):
    return PpSheet.model_validate({"name": "Prueba", "kind": "hero", "traits": TRAITS} | keys)


def test_health_and_initiative_follow_from_the_abilities():
    assert (sheet().full_health, sheet(kind="foe").full_health, sheet().base_initiative) == (6, 3, 10)
    assert (sheet(kind="foe", health="9").full_health, sheet(initiative="0").base_initiative) == (9, 0)


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        ({}, 10),
        ({"traits": TRAITS | {"Ciencia": "12"}, "powers": {"Vuelo": "12"}}, 10),
        ({"powers": {"Coraza": {"rank": "11", "defense": "passive"}}, "bonus_resolve": "1"}, 3),
        ({"powers": {"Láser": {"rank": "14", "attack": "physical"}}}, 0),
        ({"resolve": "0"}, 0),
        ({"kind": "villain"}, 0),
    ],
)
def test_starting_resolve_is_twice_the_gap_to_the_cap(keys, points):
    assert sheet(**keys).starting_resolve(Rules()) == points


@pytest.mark.parametrize(
    ("keys", "cure"),
    [
        ({"kind": "minions"}, "need 'threat' and 'count'"),
        ({"kind": "minions", "threat": "3", "count": "2"}, "only a threat and a count"),
        ({"kind": "minions", "traits": {}, "threat": "3", "count": "7"}, "6"),
        ({"traits": {"Durezza": "4"}}, "did you mean Dureza"),
        ({"threat": "3"}, "only minions"),
        ({"traits": {"Fuerza": "3", "Might": "4"}}, "already has this trait"),
        ({"powers": {"Láser": {"rank": "3", "atack": "mental"}}}, "Did you mean 'attack'"),
    ],
)
def test_a_wrong_sheet_names_its_cure(keys, cure):
    with pytest.raises(ValidationError, match=cure):
        sheet(**keys)


def test_a_stored_sheet_reads_back_the_same():
    for written in cast():
        read = PpSheet.model_validate(written)
        assert PpSheet.model_validate(read.model_dump(mode="json", exclude_none=True)) == read


def test_the_sample_sheets_play_as_they_stand():
    posts = ["DJ: [combate Cometa, Roble contra Ogro, Trasgos]", "Ana: [ficha] [ataque Plasma a Ogro]"]
    played = play("pp", ROOT / "pbp_assistant/rules/pp/samples/characters.yaml", posts)
    assert (played["refusals"], len(played["rolls"])) == ([], 2)
    assert "Plasma 10d · ataque físico" in played.last
