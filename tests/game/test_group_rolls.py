"""Rolling for several characters, and `todos`."""

import pytest

from tests.table import private, table

PARTY = ["Lince", "Roca Viva", "Brasa", "Ancla"]


def rolled(played):
    return [(roll["by"], len(roll["faces"])) for roll in played["rolls"]]


def test_each_rolls_its_own_pool_a_player_may_spend_and_one_undo_takes_all_back():
    dice = {"Lince": [[4, 1, 1, 1], [6]]}
    played = table("DJ: [todos tiran Percepción dif 2]", "Marta: [audacia 1]", dice=dice)
    assert rolled(played) == [*zip(PARTY, (4, 2, 4, 1), strict=True), ("Lince", 1)]
    assert played["checks"][0]["total"] == 3
    assert "#1, #2, #3, #4." in table("DJ: [todos tiran Fuerza] [deshacer]").last


def test_other_wordings():
    wordings = {
        "tirad todos Percepción": PARTY,
        "tirada de percepción para todos, dificultad 2": PARTY,
        "everyone rolls 2d6+1": PARTY,
        "todos menos Roca tiran Agilidad": ["Lince", "Brasa", "Ancla"],
        "Lince y Roca tiran Fuerza con -1d": PARTY[:2],
        "Brasa and Ogro roll 1d20 vs 10": ["Brasa", "Ogro"],
        "todos tiran de la cuerda": [],
        "Lince y Roca tiran la puerta con fuerza": [],
    }
    played = table(*(f"DJ: [{wording}]" for wording in wordings))
    assert (played.reasons, [by for by, _ in rolled(played)]) == ("", [n for names in wordings.values() for n in names])


def test_the_unconscious_are_skipped_and_said_to_be():
    played = table("DJ: [marcar Roca inconsciente]", "DJ: [todos tiran Percepción]")
    assert "Roca Viva" not in dict(rolled(played))
    assert "Roca Viva está inconsciente y no tira" in played.last


def test_hidden_and_private_rolls_tell_the_table_no_result():
    played = table(private("[todos tiran Voluntad]"), "DJ: [todos tiran Percepción dif 2, oculta]")
    assert played.thread.count("tirada oculta") == 4
    assert not {"Percepción", "Voluntad", "éxito"} & set(played.thread.split())
    assert played.gm.count("tira Voluntad") == 4


@pytest.mark.parametrize(
    ("post", "reason"),
    [("Marta: [todos tiran Percepción]", "solo del DJ"), ("DJ: [Lince y Roca tiran Sigilo]", "No encuentro «Sigilo»")],
)
def test_a_refused_roll_rolls_for_nobody(post, reason):
    played = table(post)
    assert (reason in played.reasons, played["rolls"]) == (True, [])


def test_todos_is_the_players_characters_who_can_take_part():
    played = table("DJ: [ajustar Ancla salud 0] [combate Lince contra Ogro] [entra todos]")
    assert (played.reasons, set(played["waiting_for"])) == ("", {"Lince", "Roca Viva", "Brasa", "Ogro"})
    played = played.then("DJ: [sale todos menos Brasa]")
    assert set(played["waiting_for"]) == {"Brasa", "Ogro"}
    played = played.then("DJ: [fin] [combate todos contra Rata]")
    assert "Lince, Roca Viva y Brasa contra Rata" in played.last


def test_a_roll_against_everyone_is_not_theirs():
    played = table("DJ: [como Ogro: tirada Agilidad contra todos]")
    assert (played["rolls"], len(played["refusals"])) == ([], 1)


def test_an_area_attack_on_everyone_strikes_each_rival():
    played = table("DJ: [combate Lince, Roca contra Ogro] [como Ogro: ataque Fuerza a todos, área] [como todos: paso]")
    assert "Ogro ataca a Lince y Roca Viva" in played.last
