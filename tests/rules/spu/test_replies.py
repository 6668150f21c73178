"""What the table reads."""

import pytest

from tests.rules.spu.playing import DUEL, ogre, play

SAME = "El resultado no cambia."


def test_a_hidden_attack_says_who_attacked_and_who_fell_and_no_more():
    attack = "Eva: [ataque a Ogro, tecnica unica, no letal, oculta]"
    played = play("DJ: [ajustar Ogro daño +19]", DUEL, attack, Ana="44 666", Ogro="12 12")
    assert "Ana ataca a Ogro\n#3 Ana · tirada oculta" in played.last
    assert "Ogro cae inconsciente" in played.last
    assert [word for word in ("chispas", "no letal", "Impacto") if word in played.last] == []


def test_a_hidden_spend_that_fells_someone_says_so():
    posts = ("DJ: [ajustar Ogro daño +19]", DUEL, "Eva: [ataque a Ogro]", "Eva: [epica repetir el daño, oculta]")
    assert "Ogro cae inconsciente" in play(*posts, Ana="44 11 66", Ogro="12 12").last


@pytest.mark.parametrize(
    ("posts", "rolls", "is_same"),
    [
        (["Eva: [tirada INT+DTEC dif 15]", "Eva: [epica repetir]"], "12 23", True),
        (["Eva: [tirada INT+DTEC dif 15]", "Eva: [epica repetir]"], "12 56", False),
        (["Eva: [tirada INT+DTEC]", "Eva: [epica bono]"], "12", False),
        (["Eva: [tirada 2d6 dif 12]", "Eva: [epica repetir]"], "12 34", True),
        ([DUEL, "Eva: [epica repetir]"], "34 25", True),
        ([DUEL, "Eva: [epica bono]"], "34", False),
        ([DUEL, "Eva: [ataque a Ogro]", "Eva: [epica mejorar el daño]"], "44 66 3", True),
        ([DUEL, "Eva: [ataque a Ogro]", "Eva: [epica mejorar el daño]"], "44 22 3", False),
        ([DUEL, "Eva: [accion saltar, FUE+DFIS dif 15]", "Eva: [epica mejorar]"], "44 3", False),
        ([DUEL, "Eva: [accion saltar, FUE+DFIS dif 15]", ogre("epica empeorar a Ana")], "44", True),
    ],
)
def test_a_spend_says_when_it_changes_nothing(posts, rolls, is_same):
    played = play(*posts, Ana=rolls, Ogro="12")
    assert (played.reasons, SAME in played.last) == ("", is_same)


def test_one_who_fights_on_with_no_health_is_not_shown_at_nought():
    played = play("DJ: [ajustar Ana daño +18] [ajustar Ana daño mental +22]", DUEL, "Eva: [estado] [ficha]")
    assert "Ana: aún en pie, con 18 de daño (Salud 18)" in played.last
    assert (" 0/18" in played.last, " 0/22" in played.last) == (False, False)
