"""One order for several characters."""

import pytest

from tests.table import causes, edit, table

RATS = "DJ: [combate Lince contra Rata x3, Ogro]"


@pytest.mark.parametrize(
    ("order", "left"),
    [
        ("como Rata 1 y Rata 3: paso", {"Rata 2", "Ogro"}),
        ("como Rata 1, 2 y Ogro: paso", {"Rata 3"}),
        ("como Ratas: paso", {"Ogro"}),
        ("como las ratas y el Ogro: defensa total", set()),
        ("as NPCs: pass", set()),
        ("las ratas no hacen nada", {"Ogro"}),
        ("como Ratas: siempre: paso", {"Ogro"}),
    ],
)
def test_each_of_them_gets_the_order(order, left):
    played = table(RATS, f"DJ: [{order}]")
    assert (played["refusals"], set(played["waiting_for"])) == ([], {"Lince", *left})


def test_one_name_in_doubt_refuses_it_for_all():
    played = table(RATS, "DJ: [como Rata 1 y Rota 2: paso]")
    assert (len(played["refusals"]), len(played["waiting_for"])) == (1, 5)


def test_a_player_cannot_speak_for_a_group_of_the_gms():
    played = table(RATS, "Marta: [como Ratas: paso] [como Lince y Ogro: paso]")
    assert (len(played["refusals"]), len(played["waiting_for"])) == (2, 5)


def test_narration_about_a_group_gets_no_answer():
    assert table(RATS, "DJ: [las ratas rodean a Lince]")["replies"] == table(RATS, "DJ: Nada.")["replies"]


def test_each_rolls_dice_of_its_own_and_the_fallen_are_left_out():
    played = table(RATS, "DJ: [ajustar Rata 2 salud 0]", "DJ: [como Ratas: tirada Fuerza]")
    assert [roll["by"] for roll in played["rolls"]] == ["Rata 1", "Rata 3"]
    assert causes(played) == ["t1.p3.1", "t1.p3.2"]


def test_an_edit_after_one_has_fallen_plays_nothing_again():
    posts = [RATS, "DJ: [como Ratas: tirada Fuerza]", "DJ: [ajustar Rata 1 salud 0] [entra Rata x1]"]
    assert len(table(*posts, edit(2, "Chillaron. [como Ratas: tirada Fuerza]"))["rolls"]) == 3


@pytest.mark.parametrize(
    "post",
    [
        "[combate Lince contra Rata x2] [como Rata 1 y Rata 2: paso]",
        "[combate Lince contra Rata x2] [las ratas pasan]",
        "[crear Lobo: Fuerza 4] [combate Lince contra 2 Lobos] [como Lobos: defensa total]",
        "[crear Gólem: Fuerza 9] [combate Lince contra Gólem, Ogro] [el Gólem golpea a Lince y el Ogro pasa]",
    ],
)
def test_the_post_that_makes_them_can_give_their_orders(post):
    played = table(f"DJ: {post}")
    assert (played["refusals"], played["waiting_for"]) == ([], ["Lince"])
