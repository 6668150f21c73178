"""What an order counts for before its turn comes."""

import pytest

from tests.rules.spu.playing import BRAWL, DUEL, changed, damage, epic, ogre, play

BETO_DUEL = "DJ: [combate Beto contra Ogro]"
WARY = "Eva: [paso, epica bono si me hieren]"
BLOW = ogre("ataque a Ana")
HASTE = "Leo: [ataque a Ogro, ambiental iniciativa]"


def test_a_bonus_to_initiative_in_an_order_wins_this_round_and_not_the_next():
    played = play(BETO_DUEL, HASTE, Beto="33 33 33", Ogro="33 12")
    assert (damage(played, "Ogro"), played["waiting_for"]) == (3, ["Ogro"])
    assert "Iniciativa de Beto: 9 + 2 = 11" in played.last
    assert "próximo asalto" not in played.last
    assert "Iniciativa 3 + 6 = 9" in played.then(ogre("paso")).last


def test_the_place_that_a_waiting_order_won_is_kept_once_turns_begin():
    played = play(BRAWL, HASTE, "Eva: [paso]", Ana="66", Beto="33 33", Ogro="33")
    assert (damage(played, "Ogro"), played["waiting_for"]) == (3, ["Ogro"])


def test_a_bonus_to_initiative_can_make_the_tie_for_a_combined_attack():
    posts = ("Leo: [ataque a Ogro, combinado, ambiental iniciativa]", "Eva: [ataque a Ogro, combinado]")
    played = play(BRAWL, *posts, Ana="33", Beto="33 33", Ogro="12")
    assert (damage(played, "Ogro"), "Ataque Combinado de Beto y Ana" in played.last) == (3, True)


def test_a_choice_can_be_replaced_until_it_has_counted():
    posts = (BRAWL, "Eva: [paso, adaptable defensa]")
    other = "Eva: [ataque a Ogro, adaptable ataque]"
    dice = {"Ana": "11", "Beto": "33", "Ogro": "33"}
    assert not play(*posts, ogre("paso"), other, **dice)["refusals"]
    played = play(*posts, ogre("ataque a Ana"), **dice)
    assert damage(played, "Ana") == 0
    assert "ya está elegido" in played.then(other).reasons


@pytest.mark.parametrize("left", [0, 3])
@pytest.mark.parametrize(("ana", "posts"), [("12", (WARY, BLOW)), ("23", (WARY, BLOW)), ("23", (BLOW, WARY))])
def test_a_spend_against_being_hurt_is_made_once_from_a_waiting_or_simultaneous_order(ana, posts, left):
    played = play(DUEL, *posts, cast=changed("Ana", epic=left + 1), Ana=f"{ana} 12", Ogro="33 33 33")
    assert (damage(played, "Ana"), epic(played, "Ana"), played["round"]) == (0, left, 2)
    played = played.then(ogre("ataque a Ana"))
    assert (damage(played, "Ana"), epic(played, "Ana")) == (4, left)


def test_a_replaced_order_authorises_nothing():
    posts = (DUEL, WARY, "Eva: [paso]", ogre("ataque a Ana"))
    played = play(*posts, Ana="12", Ogro="33 33")
    assert (damage(played, "Ana"), epic(played, "Ana")) == (4, 4)


def test_a_spend_against_falling_counts_from_a_waiting_order():
    posts = ("DJ: [ajustar Beto daño +26]", BETO_DUEL, "Leo: [paso, epica repetir si caigo]", ogre("ataque a Beto"))
    played = play(*posts, cast=changed("Beto", combat={"endurance": 10}), Beto="12 12 66 66", Ogro="33 33")
    assert (played["round"], epic(played, "Beto")) == (2, 4)


def test_a_second_action_is_lost_if_a_simultaneous_blow_takes_the_last_point():
    posts = (DUEL, "Eva: [epica bono si me hieren]", ogre("ataque a Ana"), "Eva: [ataque a Ogro] [ataque a Ogro]")
    played = play(*posts, cast=changed("Ana", epic=1), Ana="23 33", Ogro="33")
    assert (damage(played, "Ana"), damage(played, "Ogro"), epic(played, "Ana"), played["round"]) == (0, 3, 0, 2)
    assert "pierde su segunda acción" in played.last
