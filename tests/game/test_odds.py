"""[probabilidad] at the table: what it answers, what it keeps to itself, and that it plays nothing."""

import pytest

from pbp_assistant.game.verbs.odds import MAX_ODDS
from tests.odds import DUEL, SEVENS
from tests.rules.engine import new_game
from tests.rules.pp.playing import cast
from tests.rules.spu.playing import CAST
from tests.table import FIGHT, private, table

BRAWL = "DJ: [combate Alondra, Basalto contra Hurón, Sicarios, Esfinge]"


def asked(text, *before, sheets=None, by="Nuria", language="es"):
    """Whatever the answer, the game must be as it was."""
    played = new_game("pp", sheets or cast(), {}, language=language).then(BRAWL, *before)
    after = played.then(f"{by}: [{text}]")
    assert [after[key] == played[key] for key in ("rolls", "characters", "waiting_for")] == [True] * 3
    assert after.game.scene("1").last_roll == len(played["rolls"])
    return "\n".join(after.posts[len(played.posts) :])


@pytest.mark.parametrize(
    ("order", "told"),
    [
        ("tirada Intelecto dif 0", "Probabilidad de éxito de Alondra: 87,5 %"),
        ("tirada Intelecto dif 5", "éxito de Alondra: 0,5 %"),
        ("tirada Intelecto dif 6", "éxito de Alondra: 0 %"),
        ("tirada Intelecto dif 0, auto", "éxito de Alondra: 100 %"),
        ("tirada Intelecto", "Éxitos de Alondra: 2 de media (de 0 a 6)\n1+: 87,5 % · 2+: 62,5 %"),
        ("tirada 2d6 dif 7", "Para sumar los dados, pon 2d6+0"),
        ("tirada 2d6+0 dif 7", "Probabilidad de éxito: 58,3 % (7 o más con 2d6)"),
        ("tirada 1d20 dif 11, ventaja", "éxito: 75 %"),
        ("tirada 1d16 dif 16", "éxito: 6,3 %"),
        ("tirada 2x1d20 dif 11", "alguna: 75 % · todas: 25 %"),
        ("tirada 1d20 dif 1", "éxito: 100 %"),
        ("tirada 1d20 dif 21", "éxito: 0 %"),
        ("tirada 200d1000kh1 dif 2", "éxito: más del 99,9 %"),
        ("tirada 50d10 dif 500", "éxito: menos del 0,1 %"),
        ("tirada 200d6 dif 399", "éxito de Alondra: menos del 0,1 %"),
        ("ataque Grito a Hurón", "acierte a Hurón: 42,3 %\nDaño: 1 de media (de 0 a 12)"),
        ("ataque Grito a Hurón, audacia 2", "De que Hurón caiga: "),
        ("ataque Grito a Sicarios, área", "Esbirros abatidos: 2,7 de media (de 0 a 6)"),
        ("agarrar a Hurón", "Éxito total: 1,9 %"),
        ("ataque Grito a Hurón, audacia 9", "Eso cuesta 9 de Audacia"),
        ("ataque Grito a Hurón, si llueve", "No sé cómo cuenta «si llueve»"),
        ("paso", "no tira dados"),
        ("deshacer", "Dime de qué tirada"),
        ("tirada 200d1000", "demasiadas combinaciones"),
    ],
)
def test_what_is_answered(order, told):
    assert told in asked(f"probabilidad {order}")


def test_a_challenge_has_four_outcomes_in_english():
    assert asked("odds roll Intelecto vs 2", language="en").splitlines()[:2] == [
        "Chance of success for Alondra: 33.3%",
        "Narrates alone: 3.2% · Narrates, and the opponent embellishes: 30.1% · Only embellishes: 54.2% · "
        "The opponent narrates alone: 12.5%",
    ]


ATTACK = "[probabilidad ataque Grito a Hurón]"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("qué probabilidad tengo de darle al Hurón con el grito?", ATTACK),
        ("odds of hitting the Hurón", ATTACK),
        ("how likely am I to hit Hurón?", ATTACK),
        ("ataque Grito a Hurón, probabilidad", ATTACK),
        ("ataque Grito a Hurón (probabilidad)", ATTACK),
        ("ataco al Hurón con el grito, ¿qué posibilidades tengo?", ATTACK),
        ("si ataco al Hurón con Grito qué provabilidad hay", ATTACK),
        ("probabilidad ataque Grito a Hurón si gasto 2 de audacia", "[probabilidad ataque Grito a Hurón, audacia 2]"),
        ("ataque Grito a Hurón, ¿qué probabilidad tengo si gasto 1 de audacia?", "Grito a Hurón, audacia 1]"),
        ("probabilidad Agilidad dif 2", "[probabilidad tirada Agilidad dif 2]"),
        ("tirada 1d20 dif 15 ¿qué probabilidad tengo?", "[probabilidad tirada 1d20, dif 15]"),
        ("chance to get at least 12 on 3d8", "[probabilidad tirada 3d8, dif 12]"),
        ("probabilidad de ganar a Hurón en Agilidad", "[probabilidad tirada Agilidad contra Hurón]"),
        ("probabilidad ataque Gritto a Hurón", ATTACK),
        ("¿qué probabilidades tengo?", "Dime de qué tirada"),
    ],
)
def test_a_question_in_other_words_is_never_played(typed, meant):
    assert meant in asked(typed)


@pytest.mark.parametrize("prose", ["odds and ends", "Probabilidad de lluvia: 80%", "¿hay posibilidades de que llueva?"])
def test_prose_gets_no_answer(prose):
    assert asked(prose) == ""


@pytest.mark.parametrize(
    "order",
    [
        "ataco al Hurón con Grito contra toda probabilidad",
        "tiro Intelecto para calcular las probabilidades",
        "tirada 1d100 probabilidad de lluvia",
        "tiro Control de Probabilidad dif 2",
    ],
)
def test_an_order_that_only_mentions_odds_is_played(order):
    sheets = [cast()[0] | {"powers": cast()[0]["powers"] | {"Control de Probabilidad": 3}}, *cast()[1:]]
    assert new_game("pp", sheets if "Control" in order else cast(), {}).then(BRAWL, f"Nuria: [{order}]")["rolls"]


def test_a_faulty_question_does_not_hold_the_turn_beside_it():
    played = new_game("pp", cast(), {}).then(BRAWL, "Nuria: [probabilidad de acertar] [ataque Grito a Hurón]")
    assert len(played["refusals"]) == 1
    assert played["rolls"]


def test_a_post_may_ask_only_so_often():
    played = new_game("pp", cast(), {}).then("Nuria: " + "[probabilidad tirada 1d20 dif 11]" * (MAX_ODDS + 1))
    assert played.thread.count("50 %") == MAX_ODDS
    assert f"caben {MAX_ODDS} preguntas" in played.reasons


@pytest.mark.parametrize("order", ["ataque Grito a Esfinge, repetir si fallo", "tirada Voluntad contra Esfinge"])
def test_the_answer_about_a_hidden_npc_does_not_depend_on_its_figures(order):
    def answer(rank):
        *others, sphinx = cast()
        sphinx = sphinx | {"traits": {"Voluntad": rank, "Dureza": rank}, "powers": {}}
        return asked(f"probabilidad {order}", sheets=[*others, sphinx])

    assert answer(1) == answer(12)
    assert "%" not in answer(1)


def test_an_npc_that_the_table_has_not_met_is_as_good_as_hidden():
    assert "solo se la digo al DJ" in asked("probabilidad tirada Voluntad contra Doctora Niebla")


@pytest.mark.parametrize(
    "secret",
    [
        "DJ: [como Hurón: paso, defensa Dureza, oculta]",
        "DJ: [como Hurón: defensa Dureza, oculta]",
        "DJ: [como Hurón: siempre: paso, defensa Dureza]",
        "DJ: [como Sicarios: proteger a Hurón, oculta]",
    ],
)
def test_what_the_players_have_not_read_leaves_their_odds_alone(secret):
    assert asked(ATTACK[1:-1], secret) == asked(ATTACK[1:-1])


def test_a_waiting_order_that_they_have_read_counts():
    assert asked(ATTACK[1:-1], "DJ: [como Hurón: paso, defensa Dureza]") != asked(ATTACK[1:-1])


def test_a_rivals_reserve_is_left_out():
    def answer(*before):
        question = "Eva: [probabilidad ataque a Ogro, -3]"
        played = new_game("spu", CAST, SEVENS).then(f"DJ: {DUEL}", *before, question)
        assert not played.reasons
        return played.last

    assert "acierte a Ogro: 100 %" in answer()
    assert answer("DJ: [como Ogro: paso, epica bono si me hieren]") == answer()
    assert answer("DJ: [como Ogro: epica empeorar si me hieren]") == answer()


def test_the_gm_gets_hidden_odds_by_either_way_and_no_reveal_tells_them():
    played = table(
        private("Notas."), "DJ: [combate Lince contra Sombra]", "Marta: [probabilidad ataque Fuerza a Sombra]"
    )
    [answer] = [line for line in played.gm.splitlines() if "Lince acierte a Sombra" in line]
    played = played.then(private("[probabilidad de que Lince acierte a Sombra con Fuerza]"))
    played = played.then("DJ: [como Sombra: probabilidad ataque Zarpa a Lince]", "DJ: [revelar Sombra]")
    assert played.gm.count(answer) == 2
    assert "Sombra acierte a Lince" in played.gm
    assert "%" not in played.thread
    assert played["rolls"] == []


def test_a_question_leaves_the_next_roll_and_the_undo_as_they_were():
    before = table(FIGHT, "Marta: [ataque Fuerza a Ogro]")
    after = before.then("Marta: [probabilidad ataque Fuerza a Ogro]", "DJ: [deshacer]", "Marta: [tirada 1d20]")
    assert after["characters"]["Ogro"]["health"] == 60
    assert "Lince" in after["waiting_for"]
    assert "#3 1d20" in after.last.replace("\u00a0", " ")


def test_what_the_gm_asks_in_private_stays_there_even_if_it_names_a_thread():
    before = table(private("Notas."), FIGHT)
    after = before.then(private("[como Ogro: probabilidad ataque Fuerza a Lince, hilo 1]"))
    assert "Ogro acierte a Lince: 30,3" in after.gm
    assert after.posts == before.posts


def test_a_player_in_the_private_thread_learns_no_more_than_in_public():
    played = table(private("Notas."), {"by": "Marta", "thread": "gm", "text": "[odds roll Fuerza against Sombra]"})
    assert "solo se la digo al DJ" in played.gm
    assert "%" not in played.gm


@pytest.mark.parametrize("asked", ["más de 10 en 1d20", "menos de 30 en 1d100", "3 éxitos con Agilidad"])
def test_odds_of_anything_but_beating_a_difficulty_are_not_guessed_at(asked):
    [refusal] = table(f"Marta: [probabilidad de sacar {asked}]")["refusals"]
    assert ("superar una dificultad" in refusal["reason"], refusal["suggestion"]) == (True, None)
