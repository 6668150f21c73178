"""The odds of each system's orders, against the real code of play."""

from collections import Counter
from dataclasses import replace
from itertools import product
from math import prod

import icepool
import pytest

from pbp_assistant.game.system import System
from pbp_assistant.rules.pp import pages, pool_odds, pools
from pbp_assistant.rules.spu.system import Seapunk
from tests.odds import BRAWL, CASES, DUEL, SEVENS, Case

FACES = {1: 1 / 2, 4: 1 / 3, 6: 1 / 6}
"""The three kinds of face in Prowlers & Paragons."""


class MoreDice(Exception):
    pass


class GivenDice:
    def __init__(self, faces):
        self.left = faces

    def throw(self, cause, index, count, sides, by):
        if len(self.left) < count:
            raise MoreDice(count)
        faces, self.left = self.left[:count], self.left[count:]
        return faces, ""


def by_every_play(case, faces=()):
    try:
        return Counter(dict.fromkeys(case.play(GivenDice(faces)), prod(map(FACES.get, faces))))
    except MoreDice as more:
        return sum((by_every_play(case, faces + each) for each in product(FACES, repeat=more.args[0])), Counter())


def success(case):
    return sum(chance for result, chance in case.odds.parts[0].results.items() if result.success)


def weak(name):
    return {"name": name, "kind": "villain", "traits": {"Agilidad": 1, "Dureza": 1}, "health": 2}


WEAK = [weak("Uno"), weak("Otro") | {"traits": {"Agilidad": 2, "Dureza": 1}}]
FRAY = "[combate Alondra contra Uno, Otro]"
GUARDED = [FRAY, "[como Otro: proteger a Uno]"]
SMALL = [
    Case("pp", "como Alondra: tirada Sigilo dif 1, -5d, audacia 1 si fallo, repetir si fallo"),
    Case("pp", "como Alondra: tirada Sigilo dif 1, -2d, repetir", rules={"keep_better_reroll": False}),
    Case("pp", "como Alondra: ataque Grito a Uno y Otro, área, -7d, audacia 1 si fallo", [FRAY], extra=WEAK),
    Case("pp", "como Alondra: ataque Grito a Uno, -5d, repetir si fallo", GUARDED, extra=WEAK),
]


@pytest.mark.parametrize("case", SMALL, ids=lambda case: case.order)
def test_small_pools_have_exactly_the_odds_of_playing_every_face(case):
    assert by_every_play(case) == pytest.approx(case.expected(), abs=1e-12)


@pytest.mark.parametrize("spends", ["explotar, repetir si fallo", "audacia 1, explotar si fallo"])
def test_so_do_exploding_sixes(spends, monkeypatch):
    for module in (pools, pool_odds):
        monkeypatch.setattr(module, "MAX_EXPLOSIONS", 2)
    monkeypatch.setattr(pages, "_form_teams", lambda table, team: team[0].mark("teamed", other=table.present()["Uno"]))
    case = Case("pp", f"como Alondra: ataque Grito a Uno, en equipo, -7d, {spends}", [FRAY], extra=WEAK)
    assert by_every_play(case) == pytest.approx(case.expected(), abs=1e-12)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.order)
def test_every_chance_is_within_four_standard_errors_of_500_seeded_plays(case):
    assert case.worst_gap(500)[0] < 4


def test_an_attack_has_the_odds_of_another_library():
    die = icepool.Die([0, 0, 0, 1, 1, 2])
    damage = (6 @ die - 4 @ die).clip(0, None)
    case = Case("pp", "como Alondra: ataque Grito a Doctora", [BRAWL])
    assert {result.amount: chance for result, chance in case.odds.parts[0].results.items()} == pytest.approx(
        {amount: float(damage.probability(amount)) for amount in damage}
    )


def test_a_fighter_who_has_acted_goes_by_a_new_combat_roll():
    """Ataque 9 needs a 4 against Defensa 13."""
    case = Case("spu", "como Ana: ataque a Ogro", [DUEL], dice=SEVENS)
    assert success(case) == pytest.approx(1)
    assert success(replace(case, before=[DUEL, "[como Ana: paso]"])) == pytest.approx(33 / 36)


def test_a_dodge_that_is_worn_this_page_is_fresh_for_an_attack_on_the_next():
    case = Case("pp", "como Alondra: ataque Grito a Hurón", [BRAWL])
    assert success(replace(case, before=[BRAWL, "[como Alondra: ataque Grito a Hurón, -9d]"])) == success(case)


def test_a_system_with_no_hook_gets_the_same_odds_by_playing_every_face(monkeypatch):
    case = Case("spu", "como Ana: tirada INT+DTEC dif 15")
    expected = case.expected()
    monkeypatch.setattr(Seapunk, "odds", System.odds)
    assert replace(case).expected() == pytest.approx(expected)
    assert success(case) == pytest.approx(15 / 36)
