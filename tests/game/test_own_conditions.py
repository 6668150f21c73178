"""The GM's own conditions, and effects each round."""

import pytest

from tests.table import FIGHT, health, private, table

DUEL = "DJ: [combate Lince contra Ogro]"
ROUND = "DJ: [como Lince: paso] [como Ogro: paso]"


def sizes(played):
    assert played.reasons == ""
    return [len(roll["faces"]) for roll in played["rolls"]]


def test_a_modifier_falls_on_its_trait_and_shows_until_it_is_removed():
    rolls = "Marta: [tirada Agilidad] [tirada Fuerza] [ficha]"
    played = table("DJ: [marcar Lince resbalando, -2d Agilidad]", rolls)
    assert "(5 −2 resbalando)" in played.last
    assert "Marcas: resbalando (−2d Agilidad)" in played.last
    assert sizes(played.then("DJ: [desmarcar Lince resbalando]", rolls)) == [3, 4, 5, 4]


def test_with_no_trait_it_spares_defences_and_with_one_it_does_not():
    blows = "DJ: [como Lince: ataque Fuerza a Ogro] [como Ogro: ataque Fuerza a Lince]"
    played = table(DUEL, "DJ: [marcar Lince mareado, -1d]", blows)
    assert sizes(played)[::3] == [3, 5]
    assert sizes(played.then("DJ: [marcar Lince mareado, -1d Agilidad]", blows))[4::3] == [4, 4]


def test_a_length_runs_out_or_ends_with_the_fight_and_a_condition_with_none_stays():
    marks = "DJ: [marcar Lince ciego, 2 rondas] [marcar Lince cojo] [marcar Lince sordo, 9 rondas]"
    played = table(marks, DUEL, ROUND)
    assert "ciego (1 ronda)" in played.then("Marta: [estado]").last
    played = played.then(ROUND)
    assert "ya no tiene la marca: ciego" in played.last
    assert played.then("DJ: [fin]", "Marta: [ficha]").last.count("Marcas: cojo\n") == 1


def test_the_systems_states_keep_their_rules_and_a_near_miss_is_asked_about():
    played = table("DJ: [marcar Lince ko]", "DJ: [marcar Roca inconciente]")
    assert (played["characters"]["Lince"]["out"], played["characters"]["Roca Viva"]["out"]) == (True, False)
    played = played.then("DJ: [sí] [desmarcar Lince inconsciente]")
    assert (played["characters"]["Lince"]["out"], played["characters"]["Roca Viva"]["out"]) == (False, True)


def test_a_faulty_mark_lists_every_fault_and_changes_nothing():
    played = table("DJ: [marcar Lince mojado, -2d Agilidaz, 0 rondas, -99d] [marcar Lince y Rocx mojados] [estado]")
    assert all(fault in played.reasons for fault in ("«Agilidaz»", "de 1 a 99", "de 1 a 20", "«Rocx»"))
    assert "· mojado" not in played.thread
    assert "10 marcas" in table("DJ: " + "".join(f"[marcar Lince marca{n}]" for n in range(11))).reasons


def test_a_private_mark_names_no_stranger_and_no_hidden_figure():
    played = table(private("[marcar Rata furiosa] [marcar Rata desprevenida]"), "DJ: [combate Lince contra Sombra]")
    played = played.then(private("[marcar Sombra ardiendo, -7d Zarpa]"), "Marta: [estado]")
    assert "ardiendo" in played.thread
    assert [word for word in ("Rata", "−7", "Zarpa") if word in played.thread or word not in played.gm] == []


def test_an_effect_is_made_once_a_round_and_is_undone_with_the_turn_that_ended_it():
    played = table(DUEL, "DJ: [Lince pierde 2 de salud cada ronda]")
    assert health(played, "Lince") == 10
    played = played.then(ROUND, ROUND)
    assert health(played, "Lince") == 6
    played = played.then("DJ: [cada ronda] [deshacer]")
    assert health(played, "Lince") == 8
    played = played.then("DJ: [como Ogro: paso]", "DJ: [cada ronda: quitar 1]", ROUND)
    assert (played.reasons, health(played, "Lince"), played["round"]) == ("", 6, 4)


def test_a_fall_by_poison_ends_the_fight_and_the_effect_with_it():
    played = table(DUEL, "DJ: [cada ronda: ajustar Ogro salud -60] [cada ronda: ajustar Lince salud -1]", ROUND)
    assert (played["round"], played["characters"]["Ogro"]["out"], health(played, "Lince")) == (None, True, 10)
    assert health(played.then("DJ: [ajustar Ogro salud 9]", DUEL, ROUND), "Ogro") == 9


def test_a_private_effect_on_a_hidden_npc_gives_no_figure_away():
    played = table("DJ: [combate Lince contra Sombra]", private("[cada ronda: ajustar Sombra salud -17]"))
    played = played.then("DJ: [como Lince: paso] [como Sombra: paso] [cada ronda]")
    assert (health(played, "Sombra"), "-17" in played.thread, "→ 26" in played.thread) == (26, False, False)


def test_a_players_each_round_is_still_a_standing_order():
    played = table(DUEL, "Marta: [cada ronda: paso] [cada ronda: ajustar Lince salud +1]")
    assert ("Lince pasa" in played.thread, "solo del DJ" in played.reasons) == (True, True)


def test_an_effect_with_a_length_stops_and_one_who_is_spared_leaves_it_for_the_rest():
    orders = "[cada ronda: ajustar todos salud -1, dos rondas] [cada ronda: quitar Roca]"
    before = table(FIGHT)
    played = before.then(f"DJ: {orders} [como Ogro: siempre: paso] [como Roca: siempre: paso]", *["Marta: [paso]"] * 3)
    assert played["round"] == 4
    assert [health(before, name) - health(played, name) for name in ("Lince", "Roca Viva")] == [2, 0]


@pytest.mark.parametrize("whom", ["Ratas", "las ratas", "Rata"])
def test_copies_are_marked_by_their_plural_or_their_template(whom):
    played = table("DJ: [combate Lince contra Rata x2]", f"DJ: [marcar {whom} a ciegas hasta el final del combate]")
    assert played.last.count("a ciegas (hasta el fin del combate).") == 2
    assert "ciegas" not in played.then("DJ: [fin] [ficha Rata 1]").last.partition("Rata 1 (")[2]


def test_a_penalty_on_attacks_spares_other_rolls():
    played = table(FIGHT, "DJ: [marcar Lince cegada, -2d al ataque]", "Marta: [tirada Fuerza]")
    assert "−2 cegada" not in played.last
    assert "−2 cegada" in played.then("Marta: [ataque Fuerza a Ogro]").last
