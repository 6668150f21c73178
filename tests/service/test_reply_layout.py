"""How the fragments of one reply are put together."""

import pytest

from tests.table import FIGHT, table

LAST_TURNS = "DJ: [como Lince: paso] [como Roca: paso] [como Ogro: paso]"


def test_a_reply_opens_with_whose_turn_it_is_only_while_someone_is_awaited():
    played = table("DJ: [combate Roca contra Ogro] [como Ogro: paso]")
    assert played.last.startswith("Ahora le toca a Roca Viva.\n\n¡Combate!")
    assert "toca" not in played.then("DJ: [fin]").last


def test_a_short_reply_says_it_only_once():
    assert table(FIGHT, "DJ: [plazo +2h]").last.count("toca a") == 1


@pytest.mark.parametrize(
    "posts",
    [
        [f"{FIGHT} [estado]"],
        [FIGHT, "DJ: [ajustar Ogro salud -1] [estado] [estado]"],
        [FIGHT, f"{LAST_TURNS} [estado]"],
    ],
)
def test_the_standings_are_shown_once(posts):
    assert table(*posts).last.count("Ogro ▰") == 1


def test_status_does_not_repeat_the_opening_of_a_round():
    assert table(FIGHT, f"{LAST_TURNS} [estado]").last.count("Página 2") == 1


def test_standings_that_have_moved_since_the_summary_are_shown_again():
    played = table(
        "Marta: [siempre: ataque Fuerza a Ogro, +12d, auto]", FIGHT, LAST_TURNS.replace("[como Lince: paso] ", "")
    )
    assert played.last.count("Lince ▰") == 2


def test_the_refusals_of_a_post_are_one_block():
    [block] = [block for block in table("Marta: [tirada 900d6] [tirada 1d1]").last.split("\n\n") if "900d6" in block]
    assert "[tirada 1d1]" in block


def test_a_refused_player_gets_one_tag_and_is_not_told_twice():
    played = table(FIGHT, "Marta: [atque Fuerza a Ogro]")
    assert "[ataque Fuerza a Ogro]" in played.last
    assert ("Marta, por ejemplo" in played.last, "ninguna orden" in played.last) == (False, False)
    assert "Marta, en tu mensaje" in played.then("DJ: [estado]").last
