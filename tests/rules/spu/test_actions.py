import pytest

from tests.rules.spu.playing import BRAWL, DUEL, changed, damage, epic, ogre, play, sizes

STRIKE = ogre("ataque a Ana")


def defenses(played):
    """The Defensa that each attack met."""
    assert not played["refusals"], played.reasons
    lines = [line for line in played.thread.splitlines() if "contra Defensa" in line]
    return [int(line.rpartition(":")[0].split()[-1]) for line in lines]


def test_full_defense_lasts_until_the_next_turn():
    played = play(
        DUEL,
        "Eva: [defensa total]",
        STRIKE,
        STRIKE,
        "Eva: [preparar]",
        "Eva: [preparar]",
        STRIKE,
        Ana="66 11 66",
        Ogro="12 23 12",
    )
    assert defenses(played) == [16, 16, 14]


def test_not_acting_guards_this_round_and_hastens_the_next():
    played = play(DUEL, "Eva: [paso turno]", STRIKE, STRIKE, Ana="66 12", Ogro="12 24")
    assert defenses(played) == [15, 14]
    assert "Iniciativa 5 + 3 + 1 = 9" in played.thread


@pytest.mark.parametrize(
    ("split", "attack", "initiative"),
    [
        ("", 3, 0),
        (" a la iniciativa", 0, 3),
        (" 2 al ataque, 1 a la iniciativa", 2, 1),
        (", 1 ataque y 2 iniciativa", 1, 2),
        (": ataque +2 iniciativa +1", 2, 1),
        (" iniciativa 1", 2, 1),
    ],
)
def test_a_full_attack_shares_half_the_domain_over_the_next_round(split, attack, initiative):
    played = play(
        DUEL, f"Eva: [ataque total{split}]", ogre("preparar"), "Eva: [ataque a Ogro]", Ana="44 44", Ogro="12 12"
    )
    assert f"Ana ({13 + initiative})" in played.posts[-2]
    assert f"= {17 + attack} contra Defensa" in played.last


def test_a_full_attack_lapses_unused():
    rounds = [
        post for tag in ("ataque total", "preparar", "ataque a Ogro") for post in (f"Eva: [{tag}]", ogre("preparar"))
    ]
    assert "Ataque 9 + tirada 8 = 17" in play(DUEL, *rounds, Ana="44 44 44", Ogro="12 12 12").thread


def test_a_protector_takes_one_attack_at_minus_three_and_a_tie_hits():
    twice = "DJ: [como Ogro: ataque a Ana, -2] [como Ogro: ataque a Ana]"
    played = play(BRAWL, "Leo: [proteger a Ana]", twice, Beto="66", Ana="11", Ogro="13 66")
    assert (defenses(played), damage(played, "Beto"), damage(played, "Ana")) == ([9, 14], 8, 0)


def test_protection_ends_with_the_protectors_next_turn():
    first = ("Leo: [proteger Ana]", "Eva: [preparar]", ogre("preparar"))
    played = play(BRAWL, *first, "Leo: [preparar]", STRIKE, Beto="66 66", Ana="11 11", Ogro="13 13")
    assert defenses(played) == [14]


def test_a_prepared_action_makes_one_epic_effect_free_next_turn():
    posts = (DUEL, "Eva: [preparar]", "Eva: [ataque a Ogro, epica mejorar]", ogre("preparar"))
    played = play(*posts, cast=changed("Ana", epic=0), Ana="44 22 4 33", Ogro="12 12")
    assert (damage(played, "Ogro"), epic(played, "Ana")) == (3, 0)


def test_a_preparation_pays_neither_sooner_nor_later_nor_twice():
    played = play(DUEL, "Eva: [preparar]", "Eva: [epica giro ya]", Ana="44 44 44", Ogro="12 12 12")
    assert epic(played, "Ana") == 3
    played = played.then(ogre("paso"), "Eva: [epica giro uno] [epica giro dos] [preparar]", ogre("paso"))
    assert epic(played, "Ana") == 2
    assert epic(played.then("Eva: [paso]", ogre("paso"), "Eva: [epica giro tarde]"), "Ana") == 1


@pytest.mark.parametrize(
    "tag",
    ["accion abre, deprisa, INT+DTEC dif 15", "acción abre con Inteligencia + Dominio Técnico, dif 15, deprisa"],
)
def test_a_normal_action_uses_the_combat_roll(tag):
    played = play(DUEL, f"Eva: [{tag}]", Ana="44", Ogro="12")
    assert "Ana actúa: abre, deprisa (INT 4 + DTEC 3)\nTirada 8 + 4 + 3 = 15 contra 15: éxito" in played.last
    assert sizes(played, "Ana") == [2]


def test_an_action_with_no_difficulty_goes_to_the_gm():
    played = play(DUEL, "Eva: [accion carga contra 3 cajas]", Ana="44", Ogro="12")
    assert "«carga contra 3 cajas»: 8" in played.gm


@pytest.mark.parametrize(("length", "met"), [("", [11, 14]), (", 2 asaltos", [11, 11])])
def test_the_unaware_lose_three_for_a_round(length, met):
    posts = (f"DJ: [marcar Ana desprevenida{length}]", DUEL, STRIKE, "Eva: [preparar]", STRIKE)
    played = play(*posts, Ana="11 11", Ogro="11 23")
    assert defenses(played) == met
    assert "Ana (4)" in played.thread


def test_surprise_marked_as_the_fight_opens_changes_the_order():
    assert play(DUEL + " [marcar Ana desprevenido]", Ana="44", Ogro="44")["waiting_for"] == ["Ogro", "Ana"]


def test_the_helpless_lose_seven_every_bonus_and_their_turn():
    posts = (DUEL, "Eva: [defensa total]", "DJ: [marcar Ana desprevenida] [marcar Ana indefensa]", STRIKE)
    played = play(*posts, Ana="66", Ogro="12")
    assert (defenses(played), played["waiting_for"]) == ([7], ["Ogro"])
    assert "Indefensión" in played.then("Eva: [ataque a Ogro]").reasons


def test_an_adaptable_bonus_counts_from_a_waiting_order_and_stays():
    posts = (DUEL, "Eva: [preparar, adaptable defensa]", STRIKE, STRIKE, "Eva: [preparar]")
    played = play(*posts, "Eva: [preparar, adaptable ataque]", STRIKE, Ana="11 11 11", Ogro="23 23 23")
    assert defenses(played) == [16, 16, 14]


def test_a_choice_is_made_once_a_round():
    played = play(DUEL, "Eva: [adaptable defensa]", "Eva: [ataque a Ogro, adaptable ataque]", Ana="44", Ogro="12")
    assert "una vez por asalto" in played.reasons
    assert len(played.then("Eva: [paso]", "Eva: [ataque a Ogro, adaptable ataque]")["refusals"]) == 1


def test_an_environment_bonus_lasts_only_the_round_asked_for():
    blow = ogre("ataque a Beto")
    posts = ("DJ: [combate Beto contra Ogro]", "Leo: [preparar, ambiental defensa]", blow, "Leo: [preparar]", blow)
    assert defenses(play(*posts, Beto="66 66", Ogro="12 12")) == [14, 12]


def test_a_bonus_to_initiative_counts_now_or_else_next_round():
    fight = "DJ: [combate Beto contra Ogro]"
    assert play(fight, "Leo: [ambiental iniciativa]", Beto="44", Ogro="44")["waiting_for"] == ["Beto", "Ogro"]
    played = play(fight, ogre("preparar"), "Leo: [preparar, ambiental iniciativa]", Beto="44 44", Ogro="44 44")
    assert played["waiting_for"] == ["Beto", "Ogro"]


def test_a_unique_technique_serves_once_a_fight():
    use = "Eva: [ataque a Ogro, tecnica unica]"
    posts = (BRAWL, use, ogre("paso"), use, "DJ: [sale Ana] [entra Ana contra Ogro]", use, "DJ: [fin]", DUEL, use)
    played = play(*posts, Ana="44 111", Ogro="12", Beto="11")
    assert [refusal["post"] for refusal in played["refusals"]] == [4, 6]


def test_a_gm_defines_an_effect_of_a_known_shape():
    effect = {"kind": "unique_technique", "name": "Doble ataque", "bonus": 1, "to": "max_damage", "per": "round"}
    turn = ("Eva: [ataque a Ogro, doble ataque]", ogre("preparar"))
    played = play(DUEL, *turn, *turn, cast=changed("Ana", effects=[effect]), Ana="44 66 44 66", Ogro="12 12")
    assert damage(played, "Ogro") == 18


@pytest.mark.parametrize(("roll", "left", "hurt"), [("12", 4, 0), ("34", 3, 0), ("44 33", 4, 4)])
def test_a_bonus_against_being_hurt_is_paid_only_if_it_stops_the_blow(roll, left, hurt):
    played = play(DUEL, "Eva: [preparar, epica bono si me hieren]", STRIKE, Ana="65", Ogro=roll)
    assert (epic(played, "Ana"), damage(played, "Ana")) == (left, hurt)


def test_a_blow_can_be_worsened_as_it_comes():
    played = play(DUEL, "Eva: [epica empeorar si me hieren]", STRIKE, Ana="12 3", Ogro="44")
    assert (epic(played, "Ana"), damage(played, "Ana")) == (3, 0)


def test_a_latecomer_rolls_on_entering():
    played = play(DUEL, "DJ: [entra Beto]", Ana="12", Ogro="44", Beto="65")
    assert played["waiting_for"] == ["Beto", "Ogro", "Ana"]


def test_a_standing_order_plays_with_its_options():
    played = play("Eva: [siempre: ataque a Ogro, adaptable impacto]", DUEL, Ana="44 222", Ogro="12")
    assert damage(played, "Ogro") == 3


def test_a_bonus_bought_before_the_turn_serves_a_normal_action_and_only_one():
    posts = (DUEL, "Eva: [epica bono]", "Eva: [accion abrir, INT+DTEC dif 17] [ataque a Ogro]")
    played = play(*posts, Ana="44", Ogro="12")
    assert "= 17 contra 17: éxito" in played.last
    assert "Ataque 9 + tirada 8 = 17" in played.last


def test_a_bonus_on_a_turn_that_tries_nothing_goes_to_defense():
    played = play(DUEL, "Eva: [defensa total, epica bono]", ogre("ataque a Ana"), Ana="66", Ogro="12")
    assert "contra Defensa 14 + 2 + 2 = 18" in played.last
