"""The rule text's worked examples, each on its own, since their figures do not chain."""

import pytest

from pbp_assistant.rules.spu.figures import damage_dice
from tests.rules.spu.playing import damage, play, sizes, totals

FIGHT = "DJ: [combate Uno contra Dos]"


def pair(first=None, second=None, **keys):
    base = {"bcat": 1, "attributes": dict.fromkeys(["FUE", "DIN", "INT", "VOL", "SUE"], 3)}
    return [
        base | {"name": "Uno", "player": "Eva", "combat": first or {}} | keys,
        base | {"name": "Dos", "combat": second or {}},
    ]


def test_a_check_may_swap_its_attribute_for_one_that_an_essence_justifies():
    cast = pair(domains={"DSOC": 2}, attributes={"FUE": 1, "DIN": 1, "INT": 2, "VOL": 5, "SUE": 1})
    played = play("Eva: [tirada INT+DSOC] [tirada VOL+DSOC]", cast=cast, Uno="34 34")
    assert totals(played) == [11, 14]


def test_a_three_and_a_two_are_a_combat_roll_of_five():
    played = play(FIGHT, cast=pair(), Uno="32", Dos="32")
    assert played.last.count("2d6: 3 2 → 5") == 2


def test_initiative_eight_and_six_on_a_five_act_at_thirteen_and_eleven():
    played = play(FIGHT, cast=pair({"initiative": 8}, {"initiative": 6}), Uno="32", Dos="32")
    assert "Uno (13) › Dos (11)" in played.last


def test_a_non_lethal_attack_of_twelve_on_an_eight_just_meets_defense_eighteen():
    cast = pair({"attack": 12}, {"defense": 18})
    played = play(FIGHT, "Eva: [ataque a Dos, no letal]", cast=cast, Uno="44", Dos="12")
    assert "Ataque 12 + tirada 8 − 2 = 18 contra Defensa 18: acierta" in played.last


@pytest.mark.parametrize(("option", "total", "dice"), [("", 15, 2), (", ambiental", 17, 3)])
def test_a_non_lethal_impact_of_twelve_on_a_five(option, total, dice):
    cast = pair({"attack": 20, "impact": 12}, effects=[{"kind": "environment", "to": "impact"}])
    played = play(FIGHT, f"Eva: [ataque a Dos, no letal{option}]", cast=cast, Uno="32", Dos="12")
    assert f"= {total}: {dice} dados" in played.last
    assert sizes(played, "Uno") == [2, dice]


def test_nine_damage_against_resistance_seven_leaves_two():
    cast = pair({"attack": 20, "impact": 12}, {"physical_resistance": 7})
    assert damage(play(FIGHT, "Eva: [ataque a Dos]", cast=cast, Uno="32 432", Dos="12"), "Dos") == 2


def test_the_impact_table_at_both_ends_of_every_row():
    rows = [(-5, 10), (11, 16), (17, 22), (23, 26), (27, 30), (31, 34), (35, 37), (38, 40), (41, 99)]
    assert [(damage_dice(low), damage_dice(high)) for low, high in rows] == [(n, n) for n in range(1, 10)]
