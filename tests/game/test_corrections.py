import re

import pytest

from tests.rehearsing import play
from tests.table import CAST, FIGHT, causes, health, private, second, table, wait

DUEL = "DJ: [combate Lince contra Ogro]"
ROUND = ("Marta: [ataque Fuerza a Ogro, audacia 1]", "DJ: [como Ogro: ataque Fuerza a Lince]")


def position(played):
    return played["characters"], played["round"], played["waiting_for"]


def test_undo_walks_back_through_every_position_to_before_the_fight():
    played, positions = table(), []
    for post in (DUEL, *ROUND, "DJ: [ajustar Ogro salud -3]", *ROUND, "DJ: [fin]"):
        positions.append(position(played))
        played = played.then(post)
    rolls = played["rolls"]
    while positions:
        played = played.then("DJ: [deshacer]")
        assert position(played) == positions.pop()
    assert (played["rolls"], played["refusals"]) == (rolls, [])
    assert "nada que deshacer" in played.then("DJ: [deshacer]").reasons


def test_undo_keeps_a_wound_taken_since_in_another_thread():
    played = table("DJ: [ajustar Ogro salud -5]", second("DJ", "[ajustar Ogro salud -2]"), "DJ: [deshacer]")
    assert health(played, "Ogro") == 58


def test_undo_keeps_the_orders_that_wait():
    played = table(FIGHT, "Íñigo: [paso]", "Marta: [paso]", "DJ: [deshacer]")
    assert played["waiting_for"] == ["Lince", "Ogro"]


def test_a_standing_order_played_again_has_new_dice():
    played = table("Marta: [siempre: ataque Fuerza a Ogro]", DUEL, "DJ: [deshacer]", "DJ: [deshacer]")
    assert causes(played)[::2] == ["t1.p2.1.r1.c1", "t1.p2.1.r1.c1.u1", "t1.p2.1.r1.c1.u2"]


def test_a_round_opened_again_has_new_dice():
    sheets = CAST.parents[2] / "pbp_assistant/rules/spu/samples/characters.yaml"
    first, second_name = list(play("spu", sheets, [])["characters"])[:2]
    passes = f"DJ: [como {first}: paso] [como {second_name}: paso]"
    played = play("spu", sheets, [f"DJ: [combate {first} contra {second_name}]", passes, "DJ: [deshacer]", passes])
    assert list(dict.fromkeys(causes(played))) == ["t1.p1.1.r1", "t1.p1.1.r2", "t1.p1.1.r2.u1"]


def test_amending_keeps_the_dice_and_can_itself_be_undone():
    played = table("Marta: [tirada 2d6+1 dif 9]", "DJ: [corregir #1 +2]", dice={"Lince": [[3, 3]]})
    assert (len(played["rolls"]), played["checks"][0]["total"], played["checks"][0]["outcome"]) == (1, 9, "success")
    played = played.then("DJ: [deshacer]", "DJ: [corregir 1 −1]")
    assert played["checks"][0]["total"] == 6


def test_an_undone_roll_cannot_be_amended():
    assert "se deshizo" in table("Marta: [tirada 1d20]", "DJ: [deshacer]", "DJ: [corregir 1 +1]").reasons


def test_a_hidden_roll_shows_only_its_number_until_revealed():
    played = table("Marta: [tirada 3d20, oculta, motivo: acechar]", wait("24h"), dice={"Lince": [[17, 13, 19]]})
    [roll] = played["rolls"]
    assert "t1.p1.1.h1 #1\n" in played.thread
    assert not any(secret in played.thread for secret in ("17 13 19", "→", "3d20", "acechar", roll["proof"]))
    assert played.gm.count("17 13 19") == 2, "at once, and in the digest"
    played = played.then("DJ: [revelar 1]")
    assert "17 13 19" in played.last
    assert f"t1.p1.1.h1 #1=1:3d20 {roll['proof']}" in played.last
    assert "nada que revelar" in played.then("DJ: [revelar 1]").reasons


def test_a_hidden_spend_stays_out_of_the_public_count_until_revealed():
    played = table("Marta: [tirada Fuerza dif 9, oculta, audacia 2 si fallo]", "Marta: [estado]")
    assert played["characters"]["Lince"]["resolve"] == 1
    assert "10/10 · Audacia 3" in played.last
    assert "10/10 · Audacia 1" in played.then("DJ: [revelar Lince]", "Marta: [estado]").last


def test_a_hidden_npc_gives_nothing_away_until_revealed():
    played = table(
        private("[combate Lince contra Sombra] [como Sombra: ataque Zarpa a Lince] [ajustar Sombra salud -4]"),
        "Marta: [ataque Fuerza a Sombra] [estado]",
        "DJ: [ficha Sombra] [como Sombra: tirada Nada] [corregir 2 +1] [deshacer]",
        "Marta: [ficha Sombra]",
    )
    assert not re.search("Manto|Zarpa|/43|39|Sombra \\(2\\)", re.sub(r"\w{14,}", "", played.thread))
    assert all(roll["proof"] not in played.thread for roll in played["rolls"] if roll["by"] == "Sombra")
    assert "Manto Negro" in played.gm
    played = played.then("DJ: [revelar Sombra] [estado]")
    assert "/43" in played.last
    assert all(roll["proof"] in played.last for roll in played["rolls"] if roll["by"] == "Sombra")


def test_an_npc_that_the_players_have_not_met_is_not_offered_as_a_name():
    played = table("Marta: [tirada Fuerza contra Zzz]", "Marta: [ficha Zzz]", "Marta: [como Zzz: paso]")
    assert len(played["refusals"]) == 3
    assert "Sombra" not in played.thread


def test_an_order_for_the_next_round_is_not_played_as_the_undone_turn():
    played = table(FIGHT, "Marta: [paso]", "DJ: [como Ogro: paso]", "Íñigo: [paso]", "Íñigo: [paso]", "DJ: [deshacer]")
    assert (played["round"], played["waiting_for"]) == (1, ["Roca Viva"])


def test_amending_away_the_last_blow_reopens_the_fight_and_can_be_undone():
    dice = {"Lince": [[4, 1, 1, 1]], "Rata": [[1, 1, 1]]}
    played = table("DJ: [combate Lince contra Rata]", "Marta: [ataque Fuerza a Rata]", "DJ: [corregir 1 -1]", dice=dice)
    assert (played["round"], played["waiting_for"]) == (1, ["Rata"])
    played = played.then("DJ: [deshacer]")
    assert (played["round"], health(played, "Rata")) == (None, 0)
    assert played.then("DJ: [deshacer]")["waiting_for"] == ["Lince", "Rata"]


def test_corrections_in_private_do_not_hit_a_public_roll_by_mistake():
    dice = {"Lince": [[9]], "DJ": [[3]]}
    played = table("Marta: [tirada 1d20]", private("[tirada 1d20]"), private("[corregir 1 +1]"), dice=dice)
    assert "1 o gm" in played.reasons
    played = played.then(private("[corregir 1 +2, hilo gm]"))
    assert [check["total"] for check in played["checks"]] == [9, 5]
    assert len(played.then(private("[deshacer] [deshacer]")).posts) == 1


def test_a_check_made_in_private_leaves_no_mark_in_public():
    played = table("Marta: [tirada Fuerza dif 9]", private("[como Lince: tirada Percepción dif 9, audacia 1]"))
    played = played.then("Marta: [audacia 1] [estado]")
    assert (played.reasons, played["characters"]["Lince"]["resolve"]) == ("", 1)
    assert "10/10 · Audacia 2" in played.last


def test_the_gms_own_words_and_unmet_npcs_stay_private():
    played = table(
        private("[ajustar Sombra salud -5, motivo: secreto]"),
        private("[combate Lince contra Ogro] [como Ogro: ataque Fuerza a Lince, si huye secreto, motivo: secreto]"),
        "Marta: [paso]",
    )
    assert (health(played, "Sombra"), played["round"]) == (38, 2)
    assert not re.search("Sombra|secreto", played.thread)


@pytest.mark.parametrize("rivals", ["Rata", "Rata, Ogro"])
def test_undo_brings_back_the_orders_that_the_blow_made_void(rivals):
    dice = {"Lince": [[6, 6, 6, 6]], "Rata": [[1, 1, 1]]}
    opening = f"DJ: [como Ogro: siempre: paso] [combate Lince, Roca contra {rivals}]"
    played = table(opening, "Íñigo: [ataque Fuerza a Rata]", "Marta: [ataque Fuerza a Rata]", dice=dice)
    played = played.then("DJ: [deshacer]" if rivals == "Rata" else "DJ: [deshacer 2]")
    assert played["waiting_for"] == ["Lince", "Rata"]


def test_the_digest_asks_nothing_about_what_was_undone():
    roll = "Marta: [tirada 1d6, si llueve]"
    assert "si llueve" in table(roll, wait("24h")).gm
    assert table(roll, "DJ: [deshacer]", wait("24h")).gm == ""
