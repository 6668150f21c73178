"""Seeded fights of random orders, through real play."""

import random

import pytest

from tests.rules.spu.playing import CAST, play

PLAYERS = {"Ana": "Eva", "Beto": "Leo", "Ogro": "DJ", "Sombra": "DJ"}
SHEETS = [sheet | {"combat": {}} if sheet["name"] == "Sombra" else sheet for sheet in CAST]
ACTIONS = ["ataque a {rival}"] * 5 + ["ataque a {rival}, combinado", "ataque a {rival}, mental, no letal 4"]
ACTIONS += ["paso", "defensa total", "ataque total", "preparar", "proteger {ally}", "accion salta, DIN+DBAT dif 13"]
SPENDS = ["epica repetir", "epica mejorar si fallo", "epica bono", "epica bono defensa", "epica bono iniciativa"]
SPENDS += ["epica repetir si caigo", "epica empeorar si me hieren", "epica empeorar a {rival}", "buenaventura"]
SPENDS += ["tecnica unica", "especialidad", "adaptable defensa", "ambiental impacto", "epica mejorar, #{roll}"]
MEDDLING = ["corregir {roll} +3", "corregir {roll} -4", "deshacer", "ajustar {ally} daño +9", "ajustar {ally} epica +2"]
MEDDLING += ["marcar {ally} desprevenido", "marcar {ally} indefenso", "desmarcar {ally} inconsciente", "sale {ally}"]
MEDDLING += ["desmarcar {ally} indefenso", "entra {ally}", "ajustar {ally} salud +9"]
FIGHT = "DJ: [tratamiento] [combate Ana, Beto contra Ogro, Sombra]"


def random_post(chance, played):
    if played["round"] is None:
        return FIGHT
    name = chance.choice(played["waiting_for"] * 3 + list(PLAYERS))
    sides = [["Ana", "Beto"], ["Ogro", "Sombra"]]
    ours, theirs = sides if name in sides[0] else sides[::-1]
    chance.shuffle(theirs)
    values = {
        "rival": " o ".join(theirs),
        "ally": ours[ours[0] == name],
        "roll": len(played["rolls"]) - chance.randrange(4),
    }
    action, spend = chance.choice(ACTIONS), chance.choice(SPENDS)
    tags = chance.choice([[action]] * 3 + [[f"{action}, {spend}"], [spend], [action, chance.choice(ACTIONS)], []])
    if not tags:
        return f"DJ: [{chance.choice(MEDDLING).format(**values)}]"
    return f"{PLAYERS[name]}: " + " ".join(f"[como {name}: {tag.format(**values)}]" for tag in tags)


def kept(played):
    return played["characters"], played["round"], played["waiting_for"]


@pytest.mark.parametrize("seed", range(4))
def test_any_orders_leave_every_figure_within_bounds(seed):
    chance = random.Random(seed)
    played = play(FIGHT, cast=SHEETS, seed=seed, language=["es", "en"][seed % 2])
    for _ in range(40):
        played = played.then(random_post(chance, played))
        for sheet in SHEETS:
            character = played["characters"][sheet["name"]]
            assert 0 <= character["epic"] <= int(sheet["attributes"]["SUE"])
            assert min(character["physical_damage"], character["mental_damage"]) >= 0
            assert not (character["out"] and sheet["name"] in played["waiting_for"])
    assert "Sombra 2d6" not in played.thread


@pytest.mark.parametrize("seed", range(3))
def test_a_correction_and_its_opposite_leave_the_damage_as_it_was(seed):
    chance = random.Random(seed)
    played = play("DJ: [combate Ana contra Ogro]", Ana=f"6{chance.randint(2, 5)}", Ogro="12").then(
        "Eva: [ataque a Ogro]"
    )
    for _ in range(4):
        roll, change = chance.choice([1, 3]), chance.choice([-9, -4, -1, 2, 8])
        assert kept(played.then(f"DJ: [corregir {roll} {change:+}] [corregir {roll} {-change:+}]")) == kept(played)
