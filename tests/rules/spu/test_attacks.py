import pytest

from tests.rules.spu.playing import BRAWL, DUEL, changed, damage, epic, ogre, play, sizes


@pytest.mark.parametrize(
    ("options", "dice", "dealt"),
    [
        ("", "12", 0),
        ("", "22 12", 0),
        (", +1", "12 44", 5),
        (", +1 al impacto, +2 al daño máximo", "44 666", 10),
        (", no letal", "23", 0),
        (", no letal", "45 66", 6),
        (", no letal 2", "45 66", 2),
        (", no letal, máximo 0", "45 66", 0),
        (", non-lethal up to 5", "45 33", 3),
        (", apuntado 1 al impacto", "44 333", 6),
        (", apuntado 5 al impacto", "44", 0),
        (", apuntado 1 al impacto y 3 al daño máximo", "44 666", 11),
        (", aimed 1 to impact, aimed 3 to max damage", "44 666", 11),
        (", tecnica unica", "33 666", 8),
        (", mil chispas", "11 33", 3),
        (", Técnica única ¡Mil chispas!, bono adaptable al impacto", "22 222", 3),
        (", adaptable ataque", "11 6", 3),
        (", buenaventura", "16 6 222", 3),
        (", epica mejorar", "12 6 222", 3),
        (", epica bono", "12 33", 3),
        (", épica bono temporal +2 al ataque", "12 33", 3),
        (", epica bono al impacto", "34 222", 3),
        (", epica repetir si fallo", "12 45 222", 3),
        (", repetir si fallo", "12 45 222", 3),
        (", epica repetir, si fallo", "44 33", 3),
    ],
)
def test_options(options, dice, dealt):
    slow = changed("Ogro", combat={"initiative": 0})
    played = play(DUEL, f"Eva: [ataque a Ogro{options}]", cast=slow, Ana=dice, Ogro="12")
    assert damage(played, "Ogro") == dealt
    assert sizes(played, "Ana") == list(map(len, dice.split()))


@pytest.mark.parametrize(("cap", "dealt"), [("after_resistance", 8), ("before_resistance", 5)])
def test_both_readings_of_max_damage(cap, dealt):
    assert damage(play(DUEL, "Eva: [atacar Ogro]", Ana="44 66", Ogro="12", rules={"damage_cap": cap}), "Ogro") == dealt


@pytest.mark.parametrize("tag", ["ataque a Ogro, mental", "ataque mental al Ogro"])
def test_a_mental_attack_meets_mental_resistance(tag):
    played = play(DUEL, f"Eva: [{tag}]", Ana="44 33", Ogro="12")
    assert (damage(played, "Ogro", "mental"), damage(played, "Ogro")) == (4, 0)


def test_a_campaign_can_limit_aiming():
    assert "como mucho 1" in play(DUEL, "Eva: [ataque a Ogro, apuntado 2 al impacto]", rules={"max_aim": 1}).reasons


def test_tied_enemies_strike_from_the_same_state_and_both_may_fall():
    wounds = "DJ: [ajustar Ana daño +18] [ajustar Ogro daño +20]"
    played = play(wounds, DUEL, "Eva: [ataque a Ogro]", ogre("ataque a Ana"), Ana="34 33 12", Ogro="45 44 12")
    assert (damage(played, "Ana"), damage(played, "Ogro"), played["round"]) == (24, 23, None)
    assert [played["characters"][name]["out"] for name in ("Ana", "Ogro")] == [True, True]


@pytest.mark.parametrize("order", [1, -1])
def test_a_defense_taken_at_the_same_time_comes_too_late(order):
    turns = ["Eva: [defensa total]", ogre("ataque a Ana")][::order]
    assert damage(play(DUEL, *turns, Ana="23", Ogro="33 33"), "Ana") == 4


def combine(first, second, **dice):
    posts = (f"Leo: [ataque a Ogro{first}]", f"Eva: [ataque a Ogro{second}]")
    return play(BRAWL, *posts, **{"Ana": "33", "Ogro": "12"} | dice)


def test_the_opening_tells_tied_allies_that_they_may_combine():
    assert "Ana y Beto empatan" in play(BRAWL, Ana="33", Beto="44", Ogro="12").last


@pytest.mark.parametrize(
    ("first", "second", "attack", "impact", "dealt"),
    [("", "", 18, 17, 9), (" al impacto", " al daño maximo", 16, 18, 10), ("", " al daño maximo", 16, 17, 11)],
)
def test_a_combined_attack_takes_the_best_figures_and_a_point_from_each(first, second, attack, impact, dealt):
    played = combine(f", combinado{first}", f", combinado{second}", Beto="44 666")
    assert f"= {attack} contra Defensa" in played.last
    assert f"= {impact}: 3 dados" in played.last
    assert (damage(played, "Ogro"), sizes(played, "Ana")) == (dealt, [2])


def test_either_ally_brings_effects_to_a_combined_attack():
    assert "Ataque 8 + tirada 8 + 3 + 2 = 21" in combine(", combinado", ", combinado, tecnica unica", Beto="44").last


def test_an_attack_that_nobody_joins_is_an_ordinary_one():
    played = combine(", combinado al daño maximo", "", Beto="44 666", Ana="33 22")
    assert damage(played, "Ogro") == 9 + 1


def test_a_combined_attack_is_judged_again_through_either_roll():
    played = combine(", combinado", ", combinado", Ana="12", Beto="23 55", Ogro="11")
    assert damage(played, "Ogro") == 7
    played = played.then("DJ: [corregir 2 -5]")
    assert damage(played, "Ogro") == 7
    assert damage(played.then("DJ: [corregir 1 -2]"), "Ogro") == 0


def test_holding_the_action_breaks_a_tie():
    played = play(BRAWL, "Eva: [esperar tras Beto] [ataque a Ogro, combinado]", Ana="33", Beto="44", Ogro="12")
    assert "no empata" in played.reasons


def test_two_actions_cost_a_point_and_share_the_roll():
    played = play(
        DUEL, "Eva: [ataque a Ogro] [epica multiaccion] [ataque a Ogro, tecnica unica]", Ana="44 33 222", Ogro="12"
    )
    assert (damage(played, "Ogro"), epic(played, "Ana")) == (6, 3)


def test_two_actions_need_the_point():
    assert "Multiacción" in play(DUEL, "Eva: [ataque a Ogro] [defensa total]", cast=changed("Ana", epic=0)).reasons


def test_a_reroll_before_any_turn_changes_the_order():
    played = play(DUEL, "Eva: [epica repetir]", Ana="12 55", Ogro="44")
    assert played["waiting_for"] == ["Ana", "Ogro"]


def test_once_turns_have_begun_a_reroll_serves_only_the_attack():
    played = play(BRAWL, "Leo: [paso]", "Eva: [epica repetir]", Ana="12 55 222", Beto="65", Ogro="44")
    assert played["waiting_for"] == ["Ogro", "Ana"]
    assert damage(played.then(ogre("paso"), "Eva: [ataque a Ogro]"), "Ogro") == 3


def test_a_late_spend_turns_a_miss_into_a_hit_and_an_undo_takes_it_back():
    played = play(DUEL, "Eva: [ataque a Ogro]", "Eva: [epica repetir]", Ana="12 44 55", Ogro="11")
    assert (damage(played, "Ogro"), played["waiting_for"]) == (7, ["Ogro"])
    played = played.then("DJ: [deshacer]")
    assert (damage(played, "Ogro"), epic(played, "Ana")) == (0, 4)


def test_in_the_next_round_a_spend_must_name_the_old_attack():
    played = play(DUEL, "Eva: [ataque a Ogro]", ogre("paso"), "Eva: [epica bono, #1]", Ana="12 44 55", Ogro="11 11")
    assert damage(played, "Ogro") == 7


def test_amending_keeps_the_damage_dice_and_rolls_only_those_missing():
    played = play(DUEL, "Eva: [ataque a Ogro]", "DJ: [corregir 1 +1]", Ana="44 33 2", Ogro="12")
    assert (damage(played, "Ogro"), sizes(played, "Ana")) == (5, [2, 2, 1])
    steps = [("1 -1", 3), ("3 +2", 5), ("1 -5", 0), ("1 +6", 7)]
    assert [damage(played.then(f"DJ: [corregir {change}]"), "Ogro") for change, _ in steps] == [n for _, n in steps]


def test_amending_a_combat_roll_before_any_turn_changes_the_order():
    assert play(DUEL, "DJ: [corregir 1 +5]", Ana="12", Ogro="44")["waiting_for"] == ["Ana", "Ogro"]


@pytest.mark.parametrize(("points", "dealt"), [(5, 6), (6, 0)])
def test_the_whole_team_pays_for_one_allys_aim(points, dealt):
    aimed = f"Leo: [ataque a Ogro, combinado, apuntado {points} al impacto]"
    played = play(BRAWL, aimed, "Eva: [ataque a Ogro, combinado]", Ana="33", Beto="44 333", Ogro="12")
    assert damage(played, "Ogro") == dealt
