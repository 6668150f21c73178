"""Pairs of rules, each with the figures that the two give together."""

import pytest

from tests.rules.spu.playing import BRAWL, DUEL, changed, damage, epic, ogre, play, sizes, totals

HIT = (DUEL, "Eva: [ataque a Ogro]")


def test_a_bonus_that_was_carried_over_and_used_cannot_be_moved_in_that_round():
    first_round = (DUEL, "Eva: [paso, adaptable ataque]", ogre("paso"))
    played = play(*first_round, "Eva: [ataque a Ogro]", Ana="44 44 11", Ogro="12 12")
    assert "Ataque 9 + tirada 8 + 2" in played.last
    assert "ya está elegido" in played.then("Eva: [adaptable defensa]").reasons


def test_an_environment_bonus_that_came_late_is_the_next_rounds_only_one():
    posts = ("DJ: [combate Beto contra Ogro]", ogre("paso"), "Leo: [defensa total, ambiental iniciativa]")
    played = play(*posts, "Leo: [ambiental iniciativa]", Beto="12 33", Ogro="44 34")
    assert ("Iniciativa 3 + 6 + 2 = 11" in played.thread, "13" in played.last) == (True, False)
    assert "ya está elegido" in played.then("Leo: [ambiental defensa]").reasons


@pytest.mark.parametrize(
    ("spend", "rolls", "dealt"),
    [
        ("Eva: [epica repetir el daño]", {"Ana": "44 12 45"}, 6),
        ("Eva: [epica mejorar, #3]", {"Ana": "44 12 4"}, 4),
        ("Eva: [epica bono #3]", {"Ana": "44 12"}, 2),
        ("Eva: [buenaventura, #3]", {"Ana": "44 12 6"}, 5),
        (ogre("epica empeorar #3"), {"Ana": "44 56", "Ogro": "12 3"}, 5),
    ],
)
def test_a_spend_that_names_the_damage_roll_changes_that_roll(spend, rolls, dealt):
    played = play(*HIT, spend, **{"Ogro": "12"} | rolls)
    assert (damage(played, "Ogro"), "tirada 8" in played.last) == (dealt, True)


def test_a_combined_attack_adds_the_effects_of_the_ally_who_rolled_worse():
    orders = ("Eva: [ataque a Ogro, combinado, tecnica unica]", "Leo: [ataque a Ogro, combinado, epica bono]")
    played = play(BRAWL, *orders, Ana="12", Beto="23", Ogro="11")
    assert "Ataque 8 + tirada 5 + 3 + 2 + 2 = 20" in played.last
    assert "Ataque 9 + tirada 9 + 3 + 2 + 2 = 25" in played.then("DJ: [corregir 1 +6]").last


def test_a_team_action_goes_by_its_best_member():
    assert totals(play("Eva: [tirada FUE+DFIS, en equipo con Beto y Ogro]", Ana="23")) == [5 + 9 + 3]
    assert totals(play("Leo: [roll VOL+DSOC, team with Ana]", Beto="23")) == [5 + 5 + 2]
    assert (
        "inconsciente" in play("DJ: [marcar Beto inconsciente]", "Eva: [tirada FUE+DFIS, en equipo con Beto]").reasons
    )


@pytest.mark.parametrize("order", ["a Ogro, FUE+DBAT", "con FUE+DBAT a Ogro", "a Ogro con Fuerza + Batalla"])
def test_an_attack_can_use_other_traits(order):
    played = play(DUEL, f"Eva: [ataque {order}, impacto FUE+DFIS]", Ana="44 66", Ogro="12")
    assert "Ataque 6 + tirada 8 = 14" in played.last
    assert (damage(played, "Ogro"), "FUE+DBAT" in played.gm) == (5, True)


def test_only_the_first_epic_effect_on_a_critical_is_free_and_it_needs_no_points():
    assert epic(play("Eva: [tirada INT+DTEC]", "Eva: [epica bono] [epica bono]", Ana="66"), "Ana") == 3
    played = play(DUEL, "Eva: [ataque a Ogro, epica bono]", cast=changed("Ana", epic=0), Ana="66", Ogro="12")
    assert (played.reasons, "aprovecha su Crítico" in played.last) == ("", True)


@pytest.mark.parametrize(
    ("levels", "rules", "bcat"), [("+1", {}, 2), ("+5", {}, 2), ("+3", {"bcat_by_level": [1, 2, 2, 3]}, 3)]
)
def test_a_level_up_raises_bcat_as_far_as_the_campaign_knows(levels, rules, bcat):
    played = play(f"DJ: [ajustar Ana nivel {levels}]", "Eva: [ficha]", rules=rules)
    assert f"BCAT {bcat} " in played.last
    assert "BCAT 1 " in played.then("DJ: [deshacer] [ficha Ana]").last


def test_the_roll_to_stay_conscious_is_made_in_every_fight():
    wounded = changed("Beto", combat={"endurance": 20})
    fight = "DJ: [combate Beto contra Ogro]"
    played = play("DJ: [ajustar Beto daño +27]", fight, "DJ: [fin]", fight, cast=wounded)
    assert played.thread.count("contra 15: éxito") == 3


def test_epic_throws_plain_dice_again_and_does_nothing_else_to_them():
    played = play("Eva: [tirada 1d8]", "Eva: [epica repetir]", "Eva: [epica mejorar]", Ana="7 2")
    assert ([check["total"] for check in played["checks"]], epic(played, "Ana")) == ([2], 3)
    assert "solo se pueden repetir" in played.reasons


def test_the_unconscious_are_struck_as_the_helpless_are():
    played = play(f"{BRAWL} [marcar Beto inconsciente]", ogre("ataque a Beto"), Ana="11", Ogro="23")
    assert "contra Defensa 12 − 7 = 5: acierta" in played.last


def test_a_fallen_player_is_told_what_to_spend_and_waking_resumes_the_fight():
    tough = changed("Ana", combat={"endurance": 10})
    played = play(DUEL, "DJ: [ajustar Ana daño +19]", cast=tough, Ana="33 12 66", Ogro="12")
    assert (played["round"], "[epica repetir]" in played.last, "[efecto Buenaventura]" in played.last) == (
        None,
        True,
        True,
    )
    woken = played.then("Eva: [epica repetir]")
    assert (woken["round"], woken["waiting_for"], sizes(woken, "Ana")) == (1, ["Ana", "Ogro"], [2, 2, 2])


def test_a_spend_after_the_fall_is_of_that_fight_and_deals_the_round():
    tough = changed("Ana", combat={"endurance": 10})
    posts = (DUEL, "Eva: [buenaventura]", "DJ: [ajustar Ana daño +19]", "Eva: [buenaventura]")
    played = play(*posts, cast=tough, Ana="33 3 12", Ogro="12").then("DJ: [desmarcar Ana inconsciente]", posts[-1])
    assert played.reasons.count("ya se ha usado") == 2
    posts = (f"{DUEL} [ajustar Ana epica -4]", "Eva: [preparar]", ogre("paso"), posts[2], "Eva: [epica repetir]")
    assert play(*posts, cast=tough, Ana="33 33 12 66", Ogro="12 12")["round"] == 2
    posts = ("DJ: [ajustar Ana daño +19] [desmarcar Ana inconsciente]", DUEL, "Eva: [epica repetir]")
    assert "Iniciativa 5 + 8 − 4" in play(*posts, cast=tough, Ana="12 12 66 44").last


@pytest.mark.parametrize("spend", ["buenaventura al daño", "effect fortune on the damage roll"])
def test_an_effect_can_name_the_damage_in_words(spend):
    assert damage(play(*HIT, "Eva: [tirada 1d6]", f"Eva: [{spend}]", Ana="44 12 3 6", Ogro="12"), "Ogro") == 5
    assert "propia etiqueta" in play(DUEL, "Eva: [ataque a Ogro, buenaventura al daño]").reasons


def test_the_surroundings_can_raise_an_attack_just_made():
    played = play(
        "DJ: [combate Beto contra Ogro]", "Leo: [ataque a Ogro]", "Leo: [ambiental impacto]", Beto="34 33 2", Ogro="12"
    )
    assert damage(played, "Ogro") == 5


def test_a_late_bonus_to_initiative_can_be_asked_for_every_round():
    each_round = (ogre("paso"), "Leo: [defensa total, ambiental iniciativa]")
    played = play("DJ: [combate Beto contra Ogro]", *each_round * 3, Beto="12 12 12 12", Ogro="65 65 65 65")
    assert played.thread.count("Iniciativa 3 + 3 + 2 = 8") == 3


def test_a_die_that_one_ally_adds_counts_for_the_team():
    orders = ("Eva: [ataque a Ogro, combinado]", "Leo: [ataque a Ogro, combinado, especialidad]")
    assert (
        "Ataque 14 + tirada 6 + 3 + 2 = 25"
        in play(f"{BRAWL} [ajustar Ana Rayo +5]", *orders, Ana="33", Beto="44 3", Ogro="12").last
    )


def test_a_spend_that_can_no_longer_be_made_does_not_cancel_its_order():
    posts = ("Eva: [siempre: ataque a Ogro, buenaventura si fallo]", DUEL, ogre("paso"))
    played = play(*posts, Ana="12 1 65", Ogro="12 12")
    assert (played.thread.count("Ana ataca"), "ya no se puede jugar" in played.thread) == (2, False)


def test_a_reroll_for_the_second_action_changes_the_first():
    played = play(DUEL, "Eva: [ataque a Ogro] [ataque a Ogro, epica repetir si fallo]", Ana="12 65 222 222", Ogro="11")
    assert damage(played, "Ogro") == 6


def test_spends_after_a_victory_leave_that_fight_alone():
    frail = changed("Ogro", combat={"physical_health": 2})
    won = play(BRAWL, "Eva: [ataque a Ogro]", cast=frail, Ana="65 666", Beto="12 12 66", Ogro="13 11")
    assert totals(won.then("Leo: [tirada FUE+DFIS dif 15]", "Leo: [epica repetir]")) == [21]
    assert "Indefensión" in won.then("DJ: [marcar Beto indefenso] [corregir 1 +1]", "Leo: [estado]").last
    assert "solo sirve" in won.then("Leo: [epica bono defensa]").reasons


@pytest.mark.parametrize(("pair", "total"), [("FUE+DPOD", 3 + 5), ("VOL y Poder", 3 + 5), ("VOL+Fuego", 3 + 2)])
def test_a_team_can_use_the_power_of_either_member(pair, total):
    played = play(f"Eva: [tirada {pair}, en equipo con Beto]", cast=changed("Beto", powers={"Fuego": 2}), Ana="12")
    assert totals(played) == [3 + total + 2]


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize(("defense", "spent"), [(18, 1), (19, 0)])
def test_an_allys_reroll_in_a_combined_attack_is_paid_only_if_it_could_hit(defense, spent, late):
    """Ana attacks at 9 + 3, and Beto at 8 + 5 − 4. With sixes and the team's +2, his would be 18."""
    option, tags = ("", ["Leo: [epica repetir si fallo]"]) if late else (", epica repetir si fallo", [])
    orders = ("Eva: [ataque a Ogro, combinado]", f"Leo: [ataque a Ogro, combinado, -4{option}]", *tags)
    played = play(BRAWL, *orders, cast=changed("Ogro", combat={"defense": defense}), Ana="12", Beto="23", Ogro="11")
    assert (epic(played, "Beto"), "Ni con seises" in played.last) == (5 - spent, not spent)


@pytest.mark.parametrize(
    ("bcat", "changes", "left"),
    [
        (2, ["nivel +1", "nivel -1"], 2),
        (2, ["nivel +2", "nivel -1", "nivel -1"], 2),
        (1, ["bcat +1", "nivel +1", "nivel -1"], 2),
        (1, ["nivel +1", "nivel -1"], 1),
    ],
)
def test_losing_a_level_takes_back_only_the_bcat_that_it_gave(bcat, changes, left):
    posts = [f"DJ: [ajustar Ana {change}]" for change in changes]
    assert f"Nivel 0 · BCAT {left}" in play(*posts, "Eva: [ficha]", cast=changed("Ana", bcat=bcat)).last


def test_the_fallen_are_offered_to_worsen_the_attack_and_that_resumes_the_fight():
    played = play("DJ: [ajustar Ana daño +17]", DUEL, ogre("ataque a Ana"), Ana="12 12", Ogro="55 631 5")
    assert "[epica empeorar #2]" in played.last
    played = played.then("Eva: [epica empeorar #2]")
    assert "Ana recupera 8 de Salud física" in played.last
    assert (played["round"], played["characters"]["Ana"]["out"]) == (1, False)
