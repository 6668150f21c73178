"""Pairs of rules, each with the figures that the two give together."""

import pytest

from tests.rules.pp.playing import health, outcomes, resolve, thread

MAGA = {
    **{"name": "Maga", "player": "Eva", "kind": "hero", "health": 10, "initiative": 20},
    "powers": {
        "Muro": {"rank": 8, "defense": "passive", "cost": 1},
        "Portal": {"rank": 12, "travel": True, "cost": 1},
        "Tormenta": {"rank": 4, "attack": "physical", "area": True},
    },
}
DUEL = "DJ: [combate Alondra, Basalto contra Doctora Niebla]"


def maga(points):
    return [MAGA | {"resolve": points}]


@pytest.mark.parametrize("shooter", ["cercano", "lejano", "extremo"])
def test_a_knockback_never_lands_its_target_beside_the_attacker_or_in_the_fray(shooter):
    played = thread(
        f"{DUEL} [marcar Alondra {shooter}]",
        "Nuria: [ataque Grito a Doctora, empujon]",
        Alondra="4d=4",
        Doctora="4d=0",
    )
    blows = played.then("DJ: [como Doctora: ataque Fuerza a Alondra] [como Basalto: ataque Fuerza a Doctora]")
    assert ["eso pide Cercano" in refusal["reason"] for refusal in blows["refusals"]] == [True, True]


def test_a_correction_takes_a_knockback_back():
    played = thread(DUEL, "Nuria: [ataque Grito a Doctora, empujon]", Alondra="4d=4", Doctora="4d=0")
    assert "a alcance Lejano" in played.last
    assert "a alcance" not in played.then("DJ: [corregir 2 +5]").last


@pytest.mark.parametrize(
    "order", ["[ataque Grito a Doctora, efecto sordera, empujon]", "[ataque Grito a Doctora, efecto] [empujon]"]
)
def test_an_effect_knocks_nobody_back(order):
    played = thread(DUEL, f"Nuria: {order}", refused=1)
    assert ("causa un efecto" in played.reasons, resolve(played, "Alondra")) == (True, 4)


@pytest.mark.parametrize(("points", "dice", "left"), [(2, "8d=0", 1), (0, "2d=0", 0)])
def test_a_power_that_defends_is_paid_for_or_else_not_used(points, dice, left):
    posts = ("DJ: [combate Maga contra Hurón] [como Hurón: ataque Fuerza a Maga]", "Eva: [paso]")
    assert resolve(thread(*posts, extra=maga(points), Maga=dice), "Maga") == left


@pytest.mark.parametrize(("points", "said"), [(1, "llega a alcance Extremo"), (0, "faltan 5 páginas")])
def test_so_is_one_that_travels(points, said):
    played = thread("DJ: [combate Maga contra Hurón]", "Eva: [mover a extremo]", extra=maga(points))
    assert (said in played.last, resolve(played, "Maga")) == (True, 0)


def test_a_charge_ends_at_touch_so_the_next_needs_a_new_run_up():
    played = thread(
        f"{DUEL} [como Doctora: siempre: paso]", "Nuria: [ataque Vuelo a Doctora, carga, -6d]", "Tomás: [paso]"
    )
    assert "ya está a Toque" in played.then("Nuria: [ataque Vuelo a Doctora, carga]").reasons
    again = played.then("Nuria: [mover a cercano] [ataque Vuelo a Doctora, carga]")
    assert "a la carga" in again.last


def test_a_foe_who_is_thrown_is_let_go():
    played = thread(
        "DJ: [combate Basalto contra Doctora Niebla, Sicarios] [como Doctora: siempre: paso] [como Sicarios: paso]",
        "Tomás: [presa Doctora, +9d, auto]",
        "Tomás: [ataque Fuerza a Sicarios, lanzar, -8d]",
        Doctora="3d=0 4d=4",
    )
    assert ("lanzando a Doctora" in played.last, "presa" in played.last) == (True, False)


@pytest.mark.parametrize(("own", "recoil"), [("4d=2", 2), ("4d=0", 0)])
def test_a_wards_own_defence_is_passive_when_it_is_the_one_that_counts(own, recoil):
    played = thread(
        "DJ: [combate Alondra, Doctora Niebla contra Hurón] [como Doctora: paso]",
        "Nuria: [proteger Doctora]",
        "DJ: [como Hurón: ataque Fuerza a Doctora, carga]",
        Hurón="6d=4",
        Alondra="7d=1",
        Doctora=own,
    )
    assert health(played, "Hurón") == 2 - recoil


def test_a_lure_has_one_victim_whichever_way_the_margin_moves():
    played = thread(
        "DJ: [combate Alondra contra Hurón, Doctora Niebla] [como Doctora: paso]",
        "Nuria: [provocar Hurón hacia Doctora]",
        "DJ: [como Hurón: ataque Fuerza a Alondra]",
        Hurón="4d=2",
        Alondra="7d=5",
        Doctora="4d=0",
    )

    def standing(game):
        return health(game, "Alondra"), resolve(game, "Alondra"), health(game, "Doctora"), len(game["rolls"])

    assert standing(played) == (6, 3, 10, 3)
    assert standing(played.then("DJ: [corregir 2 -4]")) == (5, 4, 12, 3)
    assert standing(played.then("DJ: [corregir 2 +4]")) == (6, 3, 10, 3)


def test_an_area_attack_is_not_lured_onto_one_of_its_own_targets():
    played = thread(
        "DJ: [combate Alondra, Basalto contra Doctora Niebla]",
        "Nuria: [provocar Doctora hacia Basalto]",
        "DJ: [como Doctora: ataque Ácido a Alondra y Basalto, area]",
        Doctora="9d=1",
        Alondra="7d=5",
        Basalto="5d=0",
    )
    assert (health(played, "Basalto"), resolve(played, "Alondra")) == (9, 4)


def test_automatic_successes_work_on_a_defence_an_opposed_roll_and_healing():
    played = thread(
        "Tomás: [defensa mejor, auto]",
        "Nuria: [tirada Agilidad contra Fuerza de Basalto, auto]",
        "DJ: [ajustar Basalto salud 1] [descanso Basalto, auto]",
        "Tomás: [curar 2, auto]",
    )
    assert (played["rolls"], outcomes(played), health(played, "Basalto")) == ([], [(3, "opponent_embellished")], 5)


def test_an_automatic_attack_can_become_a_stunt():
    played = thread(DUEL, "Nuria: [ataque Grito a Doctora, auto]", "Nuria: [convertir en truco]", Doctora="4d=0")
    assert (health(played, "Doctora"), "−2d a sus acciones" in played.last) == (12, True)


def test_a_power_stunt_meets_one_attack():
    played = thread(
        "DJ: [combate Alondra contra Doctora Niebla]",
        "Nuria: [truco de poder Vuelo como Escudo mental] [defensa Vuelo] [paso]",
        "DJ: [como Doctora: ataque Pesadilla a Alondra] [como Doctora: ataque Pesadilla a Alondra]",
        Alondra="6d=6 5d=5",
    )
    assert "Talento" in played.then("Nuria: [truco de poder Sigilo como Invisibilidad]").reasons


@pytest.mark.parametrize(
    ("first", "second"), [("cegar", "blind"), ("trip", "efecto derribar"), ("slow", "inmovilizar")]
)
def test_a_stunt_is_the_same_in_both_languages(first, second):
    played = thread(
        DUEL, f"Nuria: [truco Agilidad a Doctora, {first}]", f"Tomás: [truco Fuerza a Doctora, {second}]", refused=1
    )
    assert "ya ha visto el truco" in played.reasons


@pytest.mark.parametrize(
    ("action", "rolls"),
    [
        ("corro, salto y la empujo, Agilidad dif Difícil, +1d", "8d=0"),
        ("la engaño, Sigilo contra Percepción de Doctora", "4d=0"),
        ("me escondo, tirada Sigilo", "4d=0"),
        ("corro, grito contra el viento, vuelo", ""),
    ],
)
def test_an_action_rolls_a_challenge_only_when_it_names_one(action, rolls):
    played = thread(DUEL, f"Nuria: [accion {action}]", Alondra=rolls)
    assert action.split(",")[0] in played.gm


def test_area_needs_a_crowd_and_the_gm_hears_of_it_unless_the_sheet_says_so():
    fight = "DJ: [combate Maga, Alondra contra Hurón, Sicarios]"
    assert "varios objetivos" in thread(fight, "Eva: [ataque Tormenta a Hurón, area]", extra=maga(0), refused=1).reasons
    played = thread(fight, "Eva: [ataque Tormenta a Sicarios, area, -6d]", extra=maga(0))
    assert "área" not in played.gm
    assert "área con Grito" in played.then("Nuria: [ataque Grito a Hurón y Sicarios, area]").gm


def test_the_unconscious_roll_no_challenge_in_a_fight_or_out_of_one():
    played = thread(
        "DJ: [marcar Basalto inconsciente]",
        "Tomás: [tirada Fuerza]",
        "Nuria: [tirada Fuerza contra Basalto]",
        refused=2,
    )
    assert played["rolls"] == []


def test_only_an_order_posted_after_a_fall_strikes_the_fallen():
    fight = "DJ: [combate Alondra, Basalto contra Hurón, Doctora Niebla] [como Doctora: paso]"
    played = thread(
        fight, "Tomás: [ataque Fuerza a Hurón]", "Nuria: [ataque Grito a Hurón]", Alondra="6d=9", Hurón="6d=0"
    )
    assert ("ya no se puede jugar" in played.last, played["waiting_for"]) == (True, ["Basalto"])
    assert "Dureza de Hurón 3d6" in played.then("Tomás: [ataque Fuerza a Hurón]").last


def test_a_fallen_hero_is_told_what_to_spend_and_a_better_defence_resumes_the_fight():
    played = thread(
        "DJ: [combate Alondra contra Doctora Niebla] [ajustar Alondra salud 0]",
        "Nuria: [recuperarse] [paso]",
        "DJ: [como Doctora: ataque Ácido a Alondra]",
        Doctora="7d=3",
        Alondra="7d=0",
    )
    assert (played["round"], "[repetir, #2]" in played.last, "[recuperarse]" in played.last) == (None, True, False)
    assert played.then("Nuria: [audacia 3, #2] [repetir, #2]")["round"] == 2


def test_a_second_shorter_knockback_brings_nobody_back():
    played = thread(
        f"{DUEL} [como Doctora: paso]",
        "Nuria: [ataque Grito a Doctora]",
        "Tomás: [ataque Fuerza a Doctora, empujon]",
        "Nuria: [empujon]",
        Alondra="6d=1",
        Basalto="7d=9",
        Doctora="4d=0 4d=0",
    )
    assert "a alcance Extremo" in played.last


def test_a_knockback_ends_a_hold_and_gives_it_back_if_it_is_judged_away():
    played = thread(
        f"{DUEL} [como Doctora: siempre: paso] [como Alondra: paso]",
        "Tomás: [presa Doctora, auto]",
        "Nuria: [ataque Grito a Doctora, empujon]",
        Alondra="4d=4",
        Doctora="3d=0 4d=0",
    )
    assert "presa" not in played.last
    assert "en presa completa de Basalto" in played.then("DJ: [corregir 3 +5]").last
    assert "presa" not in played.then("DJ: [marcar Doctora extremo]").last
    assert "presa" not in played.then("DJ: [deshacer 2] [marcar Basalto inconsciente] [corregir 3 +5]").last


def test_a_second_effect_wakes_nobody():
    fight = "DJ: [combate Alondra, Basalto contra Hurón, Sicarios]"
    played = thread(
        fight,
        "Nuria: [ataque Grito a Hurón, efecto]",
        "Tomás: [ataque Fuerza a Hurón, efecto mareo]",
        Alondra="6d=6",
        Basalto="9d=1",
        Hurón="6d=0 3d=0",
    )
    assert played["characters"]["Hurón"]["out"]


def test_a_lure_is_not_declared_after_the_roll():
    fight = (
        "DJ: [combate Alondra contra Hurón, Doctora Niebla] [como Doctora: paso] [como Hurón: ataque Fuerza a Alondra]"
    )
    played = thread(
        fight,
        "Nuria: [paso]",
        "Nuria: [provocar Hurón hacia Doctora]",
        "DJ: [corregir 2 +1]",
        Hurón="4d=2",
        Alondra="7d=5",
    )
    assert health(played, "Doctora") == 12


@pytest.mark.parametrize(
    ("meanwhile", "page"),
    [("[ajustar Alondra audacia +1]", 1), ("[fin]", None), ("[turno Alondra]", None), ("[nueva aventura]", None)],
)
def test_getting_up_resumes_a_lost_fight_until_the_gm_moves_on(meanwhile, page):
    lost = thread(
        "DJ: [combate Alondra contra Hurón] [ajustar Alondra salud 0]",
        "Nuria: [paso]",
        f"DJ: [ajustar Hurón salud 1] {meanwhile}",
    )
    risen = lost.then("Nuria: [recuperarse]")
    assert (lost["round"], risen["round"], health(risen, "Alondra")) == (None, page, 3)


def test_catching_ones_breath_resumes_nothing():
    lost = thread(
        "DJ: [combate Alondra contra Hurón] [ajustar Alondra salud 0]",
        "Nuria: [paso]",
        "Nuria: [curar 1]",
        "Nuria: [repetir]",
        Alondra="1 6",
    )
    assert (lost.then("Tomás: [defensa Dureza]")["round"], health(lost, "Alondra")) == (None, 2)


def test_an_attack_that_ended_the_fight_can_become_a_stunt():
    won = thread("DJ: [combate Alondra contra Hurón]", "Nuria: [ataque Grito a Hurón]", Alondra="6d=3", Hurón="6d=0")
    assert (won["round"], won.then("Nuria: [convertir en truco]")["round"]) == (None, 1)


@pytest.mark.parametrize(
    ("action", "rolls"),
    [
        ("empujo, Fuerza, dif 2", "1d=0"),
        ("empujo, +2d, Fuerza umbral 2, oculta", "3d=0"),
        ("empujo, 8d dif Difícil", "6d=0"),
        ("grito, veo a Batman vs 3", ""),
    ],
)
def test_a_challenge_in_an_action_pays_for_several_actions_however_it_is_worded(action, rolls):
    played = thread(DUEL, f"Nuria: [accion miro] [accion {action}]", Alondra=rolls)
    assert played["waiting_for"] == ["Doctora Niebla", "Basalto"]


def test_a_reserve_that_a_late_correction_uses_is_gone():
    fight = "DJ: [combate Alondra contra Hurón] [como Hurón: ataque Fuerza a Alondra]"
    won = thread(fight, "Nuria: [paso]", "Nuria: [ataque Grito a Hurón]", Hurón="4d=0 6d=0", Alondra="7d=0 6d=3")
    played = won.then("Nuria: [recuperarse si caigo]", "DJ: [corregir 1 +9]")
    assert (health(played, "Alondra"), played.game.trial("1").party("Nuria")[0].reserves) == (3, [])


def test_a_stunt_with_might_needs_close_range():
    played = thread(
        "DJ: [combate Alondra contra Hurón] [marcar Hurón lejano]", "Nuria: [truco Fuerza a Hurón]", refused=1
    )
    assert "pide Cercano o Toque" in played.reasons
    assert "intenta un truco" in played.then("Nuria: [truco Grito a Hurón]").last
