"""What a refused or repeated order is told."""

import pytest

from tests.table import FIGHT, edit, private, table, wait

SLIP = "Marta: [ataco al Ogor con Fuerza]"


def suggestions(played):
    return [refusal["suggestion"] for refusal in played["refusals"]]


def test_a_yes_plays_the_suggestion_once_and_only_for_its_account():
    played = table(FIGHT, SLIP)
    assert (suggestions(played), "responde [sí]" in played.last) == (["[ataque Fuerza a Ogro]"], True)
    assert "entre corchetes" in played.then("Marta: Sí.").last
    assert played.then("Íñigo: [sí]")["rolls"] == []
    played = played.then("Marta: [Sí, eso]")
    assert ([roll["by"] for roll in played["rolls"]], "Entendido como" in played.last) == (["Lince", "Ogro"], True)
    assert "nada que siga pendiente" in played.then("Marta: [sí]").last


def test_a_later_order_ends_a_suggestion_but_a_question_does_not():
    assert len(table(FIGHT, SLIP, "Marta: [estado]", "Marta: [vale]")["rolls"]) == 2
    assert len(table(FIGHT, SLIP, "Marta: [tirada 1d4]", "Marta: [sí]")["rolls"]) == 1


def test_a_suggestion_ends_with_its_post_or_with_time():
    for ending in ({"delete": 1}, wait("73h")):
        assert table("Marta: [tirda Fuerza]", ending, "Marta: [sí]")["rolls"] == []


def test_mending_a_post_after_a_yes_plays_nothing_more():
    played = table("Marta: [tirda Fuerza]", "Marta: [sí]", edit(1, "[tirada Fuerza]"))
    assert (len(played["rolls"]), "no la repito" in played.last) == (1, True)


def test_a_turn_played_by_a_yes_is_not_mended_after_a_later_order_is_deleted():
    rest = "DJ: [como Lince: paso] [como Ogro: paso]"
    posts = ["Íñigo: [ataco al Ogor con Fuerza]", "Íñigo: [sí]", rest, "Íñigo: [defensa total]", {"delete": 5}]
    assert len(table(FIGHT, *posts, edit(2, "[ataco al Ogro con Fuerza]"), rest)["rolls"]) == 2


def test_an_order_can_be_mended_once_those_that_replaced_it_are_deleted():
    posts = ["Íñigo: [defensa total]", "Íñigo: [paso]", "Íñigo: [acción grito]", {"delete": 3}, {"delete": 4}]
    assert "Roca Viva" not in table(FIGHT, *posts, edit(2, "[ataque Fuerza a Ogro]"))["waiting_for"]


def test_a_yes_that_waits_outlasts_an_edit_of_its_post():
    posts = ["Íñigo: [ataco al Ogor con Fuerza]", "Íñigo: [sí] [acción grito]", edit(3, "[sí] [acción rujo]")]
    played = table(FIGHT, *posts, "Marta: [paso]", "DJ: [como Ogro: paso]")
    assert ("ataca a Ogro" in played.last, "rujo" in played.last) == (True, True)


@pytest.mark.parametrize(
    ("post", "rolls"),
    [
        ("[golpea al Ogro con rabia] [ataque Fuerza a Ogro]", 2),
        ("[Ataque] [ataque Fuerza a Ogro]", 2),
        ("[Percepción] [tirada Percepción dif 2]", 1),
        ("[Ataque] [le pego al Ogro en los morros]", 2),
        ("[Lince golpea al Ogro] [acción: pido ayuda]", 2),
        ("[Percepción] [tirada Agilidad]", 2),
        ("[golpea al Ogro] [ataque Fuerza a Ogro o Roca]", 2),
        ("[Ataque] [presa a Ogro]", 2),
        ("[me acerco al Ogro] [ataco]", 2),
        ("[golpeo al Ogro] [ataque Fuerza a Ogro]", 4),
    ],
)
def test_a_heading_or_a_stage_direction_beside_an_order_is_not_a_second_one(post, rolls):
    assert len(table(FIGHT, f"Marta: {post}")["rolls"]) == rolls


def test_a_word_that_may_be_for_both_halves_of_a_bracket_is_asked_about():
    played = table(FIGHT, "Marta: [si falto, ataco al Ogro y protejo a Roca]")
    assert (len(played["refusals"]), played["waiting_for"][0]) == (1, "Lince")


def test_a_suggestion_carries_the_rest_of_its_turn():
    played = table(FIGHT, f"{SLIP} [acción grito]")
    assert suggestions(played) == ["[ataque Fuerza a Ogro] [acción grito]"]
    assert "actúa: grito" in played.then("Marta: [sí]").last
    assert suggestions(table(FIGHT, f"{SLIP} [audacia 2]")) == ["[ataque Fuerza a Ogro] [audacia 2]"]


def test_a_turn_accepted_by_a_post_that_is_deleted_can_still_be_mended():
    posts = ["Íñigo: [ataco al Ogor con Fuerza]", "Íñigo: [sí]", {"delete": 3}, edit(2, "[ataco al Ogro con Fuerza]")]
    assert "Roca Viva" not in table(FIGHT, *posts)["waiting_for"]


def test_a_copy_of_the_suggestion_is_played_or_else_told_why_not():
    assert len(table(FIGHT, SLIP, "Marta: ［ataque Fuerza a Ogro］")["rolls"]) == 2
    played = table(FIGHT, SLIP, "Marta: <code>[ataque Fuerza a Ogro]</code>")
    assert (played["rolls"], "formato de código" in played.last) == ([], True)
    assert table("Marta: Se escribe <code>[tirada 2d6]</code>").posts == []


def test_nothing_is_suggested_that_would_be_refused_or_was_denied():
    played = table("Marta: [atque Fuerza a Ogro]", FIGHT, "Marta: [no ataco al Ogro con Fuerza]")
    assert suggestions(played) == [None, None]
    assert suggestions(table(FIGHT, "Marta: [tirada 500d6, motivo: 7 olas]")) == [None]


def test_the_refusals_of_a_post_are_one_block_and_no_yes_is_offered_for_several():
    played = table(FIGHT, "Marta: [tirda Fuerza] [tirda Agilidad]")
    assert suggestions(played) == ["[tirada Fuerza]", "[tirada Agilidad]"]
    block = next(block for block in played.last.split("\n\n") if "no puedo jugar" in block)
    assert ("Esto tampoco: [tirda Agilidad]" in block, "responde [sí]" in block) == (True, False)


@pytest.mark.parametrize(
    "post",
    [
        "Marta: [ficha O]",
        "Marta: [tirada Fuerza contra Ogr]",
        "Marta: [como Og: paso]",
        "Marta: [dar 1 audacia a Og]",
        "Marta: [tiro Fuerza contra el Orgo]",
        "DJ: [combate Lince contra Orgo]",
    ],
)
def test_no_public_reply_names_an_npc_whom_the_table_has_not_met(post):
    played = table(post)
    assert (len(played["refusals"]), "Ogro" in played.thread, "Sombra" in played.thread) == (1, False, False)


@pytest.mark.parametrize("post", ["Visita: [Sombra ataca]", "Marta: [Sombra ataca]", "DJ: [Sombra ataca a Lince]"])
def test_no_question_lists_a_hidden_sheet(post):
    played = table("DJ: [combate Lince contra Sombra]", post)
    assert (len(played["refusals"]), "Zarpa" in played.thread) == (1, False)


def test_an_npc_is_met_once_the_gm_names_it_in_public():
    ask = "Marta: [tirada Fuerza contra Ogr]"
    assert len(table(private("El Ogro duerme."), "Marta: ¿Y el Ogro?", ask)["rolls"]) == 0
    assert len(table("DJ: El Ogro bloquea el puente.", ask)["rolls"]) == 2
    assert "Sombra" not in table("DJ: Sombra y silencio. Cae la sombra.", "Marta: [ficha So]").thread


def test_the_gm_is_given_every_name_in_private():
    assert suggestions(table(private("[combate Lince contra Orgo]"))) == ["[combate Lince contra Ogro]"]


def test_a_turn_posted_twice_is_one_order_in_any_words_but_a_check_always_rolls():
    played = table(FIGHT, "Marta: [ataque Fuerza a Ogro]", "Marta: [le pego un puñetazo al ogro]")
    assert "no lo repito" in played.last
    played = played.then("Íñigo: [paso]", "DJ: [como Ogro: paso]")
    assert (len(played["rolls"]), "Lince" in played["waiting_for"]) == (2, True)
    assert len(played.then("Marta: [ataque Fuerza a Ogro]", *["Marta: [tirada 1d4]"] * 2)["rolls"]) == 6


def test_a_double_post_that_closes_the_round_is_one_order():
    played = table(FIGHT, "Marta: [paso]", "Íñigo: [paso]")
    for number in (4, 5):
        played.rehearsal.threads["1"].add(number, "DJ", "[como Ogro: ataque Fuerza a Lince]")
    played.rehearsal.posted = 5
    assert "Ogro" in played.then("Íñigo: Vaya.")["waiting_for"]


def test_a_bracket_with_two_orders_plays_both_once():
    both = "[el Ogro ataca a Lince con Fuerza y Roca pasa]"
    played = table(FIGHT, "Marta: [paso]", f"DJ: {both}", {"edit": 3, "text": f"Rugió. {both}"})
    assert (played["round"], [roll["cause"] for roll in played["rolls"]]) == (2, ["t1.p3.1"] * 2)
    assert len(played["waiting_for"]) == 3


def test_a_loose_order_is_mended_by_an_edit_and_a_change_of_prose_plays_nothing():
    played = table(FIGHT, SLIP, {"edit": 2, "text": "[le pego un puñetazo al Ogro]"})
    assert len(played.then({"edit": 2, "text": "Saltó. [le pego un puñetazo al Ogro]"})["rolls"]) == 2


def test_an_unknown_blow_is_asked_about_unless_the_order_is_beside_it():
    assert suggestions(table(FIGHT, "Marta: [despedazo al Ogro]")) == ["[ataque Fuerza a Ogro]"]
    beside = table(FIGHT, "Marta: [despedazo al Ogro] [ataque Fuerza a Ogro]")
    assert (beside["refusals"], len(beside["rolls"])) == ([], 2)


def test_a_spend_that_the_rules_refuse_is_not_turned_into_a_gift():
    assert suggestions(table("Marta: [gastaré 2 de audacia]")) == [None]
