"""Opposed rolls, and the GM's own conditions."""

from dataclasses import replace

from pbp_assistant.audit.audit import audit
from pbp_assistant.audit.view import View
from tests import rehearsing
from tests.rules.spu.playing import CAST, DUEL, ogre, play, totals

OPPOSED = "Eva: [tirada DIN+DFIS contra INT+DTEC de Beto]"  # 6 against 7


def verdicts(played):
    assert played.reasons == ""
    return [(check["by"], check["total"], check["outcome"]) for check in played["checks"]]


def test_a_tie_goes_to_whoever_acts_and_either_side_can_change_the_winner():
    played = play(OPPOSED, Ana="43 2", Beto="33 54")
    assert (verdicts(played), "el empate" in played.last) == ([("Ana", 13, "success")], True)
    played = played.then("Leo: [épica repetir si fallo]")
    assert (verdicts(played), "Beto gana a Ana" in played.last) == ([("Ana", 13, "failure")], True)
    played = played.then("Eva: [épica mejorar]")
    assert verdicts(played) == [("Ana", 15, "failure")]
    assert verdicts(played.then("DJ: [corregir 2 -1]")) == [("Ana", 15, "success")]
    assert verdicts(played.then("DJ: [deshacer 3]")) == [("Ana", 13, "success")]


def test_a_spend_for_a_failure_is_made_only_if_the_rival_wins():
    order = "Eva: [tirada DIN+DFIS contra Ogro, épica repetir si fallo]"
    assert totals(play(order, Ana="12 56", Ogro="44")) == [17]
    assert totals(play(order, Ana="44 56", Ogro="12")) == [14]


def test_of_a_hidden_rival_the_players_learn_only_who_won():
    played = play("Eva: [tirada DIN+DFIS contra FUE+DBAT de Sombra]", "DJ: [corregir 1 +1]", Ana="12", Sombra="56")
    assert ("Sombra gana a Ana" in played.last, "= 19" in played.gm) == (True, True)
    assert [word for word in ("19", "11", "DBAT") if word in played.thread] == []
    assert "DBAT" not in play("Eva: [tirada DIN+DFIS contra INT+DTEC de Sombra]").reasons


def test_a_condition_is_a_number_on_the_rolls_that_add_its_trait():
    marks = "DJ: [marcar Ana resbalando, -2 DIN] [marcar Ana mareada, -1]"
    played = play(marks, "Eva: [tirada DIN+DFIS] [tirada INT+DTEC]", Ana="34 34")
    assert (totals(played), "−2 por «resbalando»" in played.last) == ([10, 13], True)
    assert "sin dados" in play("DJ: [marcar Ana resbalando, -2d]").reasons


def test_in_a_fight_one_with_no_trait_spares_defensa():
    def fight(mark):
        return play(f"DJ: [marcar Ana {mark}]", DUEL, "Eva: [ataque a Ogro]", ogre("ataque a Ana"), Ana="55", Ogro="12")

    dizzy, slipping = fight("mareada, -1").thread, fight("resbalando, -2 DIN").thread
    assert ("5 + 10 − 1 = 14" in dizzy, "= 18" in dizzy, "Defensa 14" in dizzy) == (True, True, True)
    assert ("= 17" in slipping, "14 − 2 = 12" in slipping) == (True, True)


def test_rolls_for_several_opposed_rolls_and_the_aguante_of_a_poisoned_fighter_verify():
    posts = ["DJ: [dar la mano a Ana] [Nota: Ana y Beto] [tirad todos DIN+DFIS]", OPPOSED]
    posts += [DUEL + " [cada ronda: ajustar Ogro daño +21]", "DJ: [como Ana: paso] [como Ogro: paso]"]
    played = rehearsing.play("spu", CAST, posts)
    assert "t1.p3.2.r1" in {roll["cause"] for roll in played["rolls"]}
    posts = [replace(post, id=post.id + 10 * (post.author == "pbp")) for post in played.rehearsal.threads["1"].posts]
    result = audit(View([sorted(posts, key=lambda post: post.id)], whole=True, thread="1"))
    assert (len(result.rolls), result.failures, result.notes) == (len(played["rolls"]), [], [])
