"""Fights of random orders, legal or not, through the real table."""

import random

import pytest

from pbp_assistant.rules.pp.sheet import PpSheet
from tests.rules.pp.playing import cast, thread

FIGHTERS = {
    "Alondra": ["Grito", "Agilidad", "Fuerza"],
    "Basalto": ["Fuerza"],
    "Doctora Niebla": ["Ácido", "Pesadilla", "Sopor"],
    "Hurón": ["Fuerza", "Agilidad"],
    "Sicarios": ["Amenaza"],
    "Esfinge": ["Zarpa"],
}
OPTIONS = [
    *["con todo", "carga", "area", "empujon", "en equipo", "aporrear", "auto", "efecto", "oculta", "-6d"],
    *["audacia 1 si fallo", "repetir si fallo", "audacia 1 si me hieren", "repetir si caigo", "defensa pasiva"],
]
ACTIONS = [
    *["ataque {trait} a {other}", "ataque {trait} a {other}, {option}", "ataque {trait} a {other}, {option}"] * 2,
    *["truco {trait} a {other}", "truco Agilidad a {other}, frenar", "presa {other}", "agarrar {other}", "liberarse"],
    *["proteger {other}", "provocar {other} hacia {third}", "defensa total", "mover a lejano", "mover a {other}"],
]
AT_ONCE = [
    *["audacia 1", "repetir", "audacia 1, #{roll}", "empujon", "explotar", "convertir en truco", "iniciativa"],
    *["recuperarse", "sacrificio", "dar 1 audacia a {other}", "soltar", "esperar tras {other}", "tirada {trait} dif 2"],
]
BY_THE_GM = [
    *["corregir {roll} +3", "corregir {roll} -3", "deshacer", "ajustar {other} audacia +2", "ajustar {other} salud +3"],
    *["marcar {other} desprevenido", "marcar {other} ventaja", "marcar {other} normal"],
]
FULL = {sheet["name"]: PpSheet.model_validate(sheet).full_health for sheet in cast()}


def random_post(draw, played):
    def fill(forms, name):
        other, third = draw.sample([fighter for fighter in FIGHTERS if fighter != name], 2)
        trait, roll = draw.choice(FIGHTERS[name]), max(1, len(played["rolls"]) - draw.randrange(3))
        return draw.choice(forms).format(trait=trait, other=other, third=third, option=draw.choice(OPTIONS), roll=roll)

    name, anyone = (played["waiting_for"] or list(FIGHTERS))[0], draw.choice(list(FIGHTERS))
    tags = [f"como {name}: {fill(ACTIONS, name)}" for _ in range(draw.choice([1, 1, 2]))]
    tags += [f"como {anyone}: {fill(AT_ONCE, anyone)}", fill(BY_THE_GM, anyone)][: draw.randrange(3)]
    return "DJ: " + " ".join(f"[{tag}]" for tag in tags)


def play_at_random(seed, posts):
    draw = random.Random(seed)
    rules = {"adversity": seed % 3 == 0, "minion_bonus": seed % 3 == 1}
    start = "DJ: [combate Alondra, Basalto, Hurón contra Doctora, Sicarios, Esfinge]"
    played = thread(start, rules=rules, seed=seed, language=["es", "en"][seed % 2])
    for _ in range(posts):
        earlier, played = played, played.then(random_post(draw, played))
        for name, character in played["characters"].items():
            left = character.get("count", character["health"])
            assert character["resolve"] >= 0
            assert 0 <= left <= FULL[name]
            assert left or character["out"]
            if character["out"] and earlier["characters"][name]["out"]:
                news = "\n".join(played.posts[len(earlier.posts) :])
                rose = "vuelve a estar en pie" in news or "is up again" in news or "deshace" in news or "undoes" in news
                assert rose or not any(f"{name} {verb}" in news for verb in ("ataca", "attack", "intenta", "tries"))
    assert "Ónice" not in played.thread
    return played


@pytest.mark.parametrize("seed", range(4))
def test_random_fights_keep_their_bounds_and_every_page_ends(seed):
    played = play_at_random(seed, posts=15)
    page = played["round"]
    for _ in range(2 * len(FIGHTERS)):
        if page and played["round"] == page:
            played = played.then(f"DJ: [como {played['waiting_for'][0]}: paso]")
    assert played["round"] is None or played["round"] > page
