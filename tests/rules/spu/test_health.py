import pytest

from tests.rules.spu.playing import BRAWL, DUEL, changed, damage, epic, ogre, play, sizes, totals

TOUGH = changed("Ogro", combat={"endurance": 15})


def is_out(played, name):
    return played["characters"][name]["out"]


@pytest.mark.parametrize(
    ("physical", "mental", "states", "penalty"),
    [
        (13, 9, ("normal", "normal"), 0),
        (14, 0, ("serious", "normal"), -3),
        (26, 10, ("serious", "serious"), -6),
        (27, 10, ("catastrophic", "serious"), -9),
        (27, 19, ("catastrophic", "catastrophic"), -12),
    ],
)
def test_states_begin_above_their_bounds_and_their_penalties_add(physical, mental, states, penalty):
    wounds = f"DJ: [ajustar Beto daño físico +{physical}] [ajustar Beto daño mental +{mental}]"
    played = play(wounds, "Leo: [tirada INT+DTEC]", cast=changed("Beto", combat={"endurance": 30}), Beto="34 34")
    beto = played["characters"]["Beto"]
    assert ((beto["physical_state"], beto["mental_state"]), totals(played)) == (states, [14 + penalty])


@pytest.mark.parametrize(("wound", "penalty"), [("fisico +10", -2), ("fisico +19", -4), ("mental +12", -3)])
def test_resisting_pain_softens_only_physical_wounds(wound, penalty):
    wounded = f"DJ: [ajustar Ana daño {wound}] [desmarcar Ana inconsciente]"
    assert totals(play(wounded, "Eva: [tirada INT+DTEC]", Ana="34 34")) == [14 + penalty]


def test_wounds_lower_initiative_attack_and_impact_but_not_defense():
    played = play(
        "DJ: [ajustar Ogro daño +11]", DUEL, ogre("ataque a Ana"), "Eva: [ataque a Ogro]", Ogro="56", Ana="12"
    )
    for working in ("4 + 11 − 3 = 12", "Ataque 8 + tirada 11 − 3", "Impacto 7 + tirada 11 − 3", "contra Defensa 13:"):
        assert working in played.thread


def test_the_roll_to_stay_conscious_rises_each_round():
    posts = ("DJ: [ajustar Ogro daño +20]", DUEL, "Eva: [ataque a Ogro]", ogre("paso"), "Eva: [paso]", ogre("paso"))
    played = play(*posts, cast=TOUGH, Ana="44 33", Ogro="12 33 34 12 34")
    verdicts = [line for line in played.thread.splitlines() if line.startswith("Tirada")]
    assert [line.partition("= ")[2] for line in verdicts] == [
        "15 contra 15: éxito",
        "16 contra 16: éxito",
        "16 contra 17: fallo",
    ]
    assert (is_out(played, "Ogro"), played["round"], sizes(played, "Ogro")) == (True, None, [2] * 5)


def test_a_new_fight_starts_the_difficulty_again():
    played = play("DJ: [ajustar Ogro daño +21]", DUEL, "DJ: [fin]", DUEL, cast=TOUGH, Ogro="33 12 33 12")
    assert played.thread.count("contra 15") == played.thread.count("intenta seguir consciente") == 2


def test_a_point_can_be_set_aside_against_falling():
    played = play(
        "Leo: [epica repetir si caigo]",
        "DJ: [ajustar Beto daño +27]",
        cast=changed("Beto", combat={"endurance": 10}),
        Beto="12 65",
    )
    assert (is_out(played, "Beto"), epic(played, "Beto")) == (False, 4)


def test_the_fallen_can_spend_on_the_roll_and_fight_on():
    cast = changed("Beto", combat={"endurance": 10})
    played = play(BRAWL, "DJ: [ajustar Beto daño +27]", cast=cast, Beto="44 12 65")
    assert "Beto" not in played["waiting_for"]
    assert "Beto" in played.then("Leo: [epica repetir]")["waiting_for"]


def test_amending_the_blow_that_felled_someone_wakes_them():
    played = play("DJ: [ajustar Ogro daño +18]", DUEL, "Eva: [ataque a Ogro]", Ana="44 33", Ogro="12 12")
    assert is_out(played, "Ogro")
    assert not is_out(played.then("DJ: [corregir 3 -1]"), "Ogro")


def test_one_woken_in_a_later_round_rolls_for_it():
    posts = (BRAWL, "DJ: [marcar Beto inconsciente]", "Eva: [paso]", ogre("paso"), "DJ: [desmarcar Beto inconsciente]")
    played = play(*posts)
    assert (sizes(played, "Beto"), "Beto" in played["waiting_for"]) == ([2, 2], True)


def test_rest_clears_only_a_normal_track_and_treatment_clears_both():
    played = play("DJ: [ajustar Ana daño +10] [ajustar Ana salud mental -11] [ajustar Beto +3 de daño] [descanso Ana]")
    assert (damage(played, "Ana"), damage(played, "Ana", "mental"), damage(played, "Beto")) == (10, 0, 3)
    played = played.then("DJ: [tratamiento Ana, Beto]")
    assert (damage(played, "Ana"), damage(played, "Beto")) == (0, 0)


def test_only_the_gm_restores_epic_and_only_up_to_luck():
    played = play("DJ: [ajustar Beto épica -9] [descanso] [nueva aventura]")
    assert epic(played, "Beto") == 0
    assert epic(played.then("DJ: [adjust Beto epic +9]"), "Beto") == 6


def test_amending_an_earlier_roll_to_stay_conscious_does_not_undo_a_later_fall():
    posts = (DUEL, "DJ: [ajustar Ogro daño +21]", "Eva: [paso]", ogre("paso"), "DJ: [corregir 3 +1]")
    played = play(*posts, cast=TOUGH, Ana="44", Ogro="12 33 12")
    assert "16 contra 15: éxito" in played.last
    assert is_out(played, "Ogro")
