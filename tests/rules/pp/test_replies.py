"""What the table reads."""

import pytest

from tests.rules.pp.playing import thread

BRAWL = "DJ: [combate Alondra contra Doctora]"
SAME = "El resultado no cambia."


def test_a_hidden_attack_says_who_attacked_and_who_fell_and_no_more():
    attack = "Nuria: [ataque Grito a Hurón, con todo, oculta]"
    played = thread("DJ: [combate Alondra contra Hurón, Sereno]", attack, Alondra="8d=7", Hurón="6d=0")
    assert "Alondra ataca a Hurón\n#1 Alondra · tirada oculta\n#2 Hurón · tirada oculta\nHurón cae." in played.last
    assert [word for word in ("Grito", "con todo", "de daño") if word in played.last] == []
    assert "con Grito, con todo" in played.gm
    assert "Hurón vuelve a estar en pie" in played.then("DJ: [corregir 1 -7]").last


def test_the_fall_of_someone_who_is_not_fighting_can_be_hidden():
    assert "Hurón cae" not in thread("DJ: [ajustar Hurón salud 0, oculta]").thread


@pytest.mark.parametrize(
    ("spend", "rolls", "is_same"),
    [("repetir", "6d=1", True), ("repetir", "6d=4", False), ("audacia 2", "2d=0", True), ("audacia 2", "2d=1", False)],
)
def test_a_spend_on_an_attack_says_when_it_changes_nothing(spend, rolls, is_same):
    posts = (BRAWL, "Nuria: [ataque Grito a Doctora]", f"Nuria: [{spend}]")
    assert (SAME in thread(*posts, Alondra=f"6d=3 {rolls}", Doctora="4d=1").last) == is_same


@pytest.mark.parametrize(
    ("check", "rolls", "is_same"),
    [
        ("Sigilo dif 9", "4d=1 4d=2", True),
        ("Sigilo dif 1", "4d=1 4d=2", False),
        ("Sigilo", "4d=1 4d=2", False),
        ("2d6+1 dif 12", "12 34", True),
    ],
)
def test_so_does_one_on_a_check(check, rolls, is_same):
    assert (SAME in thread(f"Nuria: [tirada {check}]", "Nuria: [repetir]", Alondra=rolls).last) == is_same


def test_that_is_not_told_of_a_hidden_roll():
    played = thread("Nuria: [tirada Sigilo dif 9, oculta]", "Nuria: [repetir]", Alondra="4d=1 4d=2")
    assert (SAME in played.thread, SAME in played.gm) == (False, True)


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("es", ["Matones entran", "Matones intentan apresar al Yunque", "Fuerza del Yunque", "Matones salen"]),
        ("en", ["Matones join ", "Matones try to hold El Yunque", "Matones leave "]),
    ],
)
def test_words_agree_with_names(language, expected):
    extra = [{"name": "El Yunque", "kind": "hero"}, {"name": "Matones", "kind": "minions", "threat": 3, "count": 4}]
    posts = ["[combate Yunque contra Sereno] [entra Matones con Sereno]", "[como Yunque: paso] [como Sereno: paso]"]
    posts += ["[como Matones: presa Yunque]", "[sale Matones]"]
    played = thread(*(f"DJ: {post}" for post in posts), extra=extra, language=language)
    assert [text for text in expected if text not in played.thread] == []
