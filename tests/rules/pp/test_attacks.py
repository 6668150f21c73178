import pytest

from tests.rules.pp.playing import health, of, resolve, thread

DUEL = "DJ: [combate Alondra contra Doctora]"
BRAWL = "DJ: [combate Basalto contra Doctora]"
MOB = "DJ: [combate Alondra, Basalto contra Doctora, Hurón, Sicarios]"
SHE_PASSES = "DJ: [como Doctora: paso]"


def test_an_attack_shows_its_arithmetic():
    played = thread(DUEL, "Nuria: [ataque Grito a Doctora, con todo]", Alondra="66541121", Doctora="5321")
    assert (
        "Alondra ataca a Doctora Niebla con Grito, con todo\n"
        "#1 Grito (6 +2 con todo) 8d6: 6 6 5 4 2 1 1 1 → 6 éxitos\n"
        "#2 Bruma de Doctora Niebla 4d6: 5 3 2 1 → 1 éxito\n"
        "6 − 1 = 5 → 5 de daño a Doctora Niebla"
    ) in played.last
    assert "Alondra ▰▰▰▰▰▰ 6/6 · Audacia 4 · defensas a la mitad" in played.last


@pytest.mark.parametrize(
    ("attack", "pool", "defense"),
    [
        ("Fuerza a Basalto", 2, 10),
        ("Fuerza a Basalto, arma", 2, 5),
        ("Agilidad a Basalto", 3, 5),
        ("Ácido a Basalto", 7, 5),
        ("Ácido a Basalto, no letal", 7, 10),
        ("a Basalto con Pesadilla", 6, 3),
    ],
)
def test_the_kind_of_attack_decides_the_defence(attack, pool, defense):
    played = thread(BRAWL, f"DJ: [como Doctora: ataque {attack}]", Doctora=f"{pool}d=3", Basalto=f"{defense}d=1")
    assert health(played, "Basalto") == 8


def test_an_active_defence_wears_with_every_attack_until_the_page_ends():
    played = thread(
        MOB,
        "Nuria: [siempre: paso]",
        "Tomás: [paso]",
        "DJ: [como Doctora: ataque Pesadilla a Alondra] [como Hurón: ataque Fuerza a Alondra]",
        "DJ: [como Sicarios: ataque a Alondra]",
        "DJ: [como Doctora: ataque Ácido a Alondra]",
        Alondra="5d=10 6d=12 5d=10 7d=14",
    )
    assert played["round"] == 2


def test_a_chosen_defence_is_used_where_it_is_legal():
    played = thread(
        DUEL,
        "Nuria: [defensa Dureza] [paso]",
        "DJ: [como Doctora: ataque Ácido a Alondra] [como Doctora: ataque Pesadilla a Alondra]",
        "Nuria: [defensa auto] [paso]",
        "DJ: [como Doctora: ataque Ácido a Alondra]",
        Alondra="2d=1 5d=1 7d=1",
        Doctora="5d=1 4d=1 7d=1",
    )
    assert health(played, "Alondra") == 6


def test_what_a_waiting_order_says_of_defence_counts_at_once_and_once():
    played = thread(
        "DJ: [combate Basalto contra Doctora, Sicarios]",
        "Tomás: [paso, defensa Agilidad, audacia 1 si me hieren]",
        "DJ: [como Doctora: ataque Ácido a Basalto] [como Sicarios: ataque a Basalto]",
        Doctora="7d=3",
        Sicarios="4d=2",
        Basalto="3d=1 1d=1 2d=0",
    )
    assert (health(played, "Basalto"), resolve(played, "Basalto")) == (7, 1)


def test_a_spend_for_a_fall_waits_for_a_blow_that_would_fell():
    played = thread(
        DUEL,
        "Nuria: [audacia 2 si caigo] [siempre: paso]",
        *["DJ: [como Doctora: ataque Ácido a Alondra]"] * 2,
        Doctora="7d=4 7d=3",
        Alondra="7d=0 7d=0 2d=2",
    )
    assert of(played, "Alondra") == {"health": 1, "resolve": 2, "out": False}


def test_a_late_spend_on_a_defence_takes_back_the_defeat_and_its_point():
    played = thread(
        DUEL,
        "Nuria: [paso]",
        "DJ: [como Doctora: ataque Ácido a Alondra]",
        "Nuria: [audacia 2, #2]",
        Doctora="7d=7",
        Alondra="7d=0 2d=3",
    )
    assert of(played, "Alondra") == {"health": 2, "resolve": 2, "out": False}
    assert played["waiting_for"] == ["Alondra", "Doctora Niebla"]


def test_a_spend_after_an_attack_in_the_same_post_waits_for_it():
    played = thread(
        BRAWL, "Tomás: [ataque Fuerza a Doctora] [repetir si fallo]", SHE_PASSES, Basalto="9d=1 9d=4", Doctora="4d=1"
    )
    assert (health(played, "Doctora"), resolve(played, "Basalto")) == (9, 1)


def test_the_gm_judges_either_side_again():
    played = thread(DUEL, "Nuria: [ataque Grito a Doctora]", "DJ: [corregir 1 +2]", Alondra="6d=3", Doctora="4d=1")
    assert health(played, "Doctora") == 8
    assert health(played.then("DJ: [corregir 2 +9]"), "Doctora") == 12


def test_several_actions_cost_dice_but_moving_and_defending_do_not():
    played = thread(
        DUEL,
        "Nuria: [mover tras la columna] [ataque Grito a Doctora] [accion abro la jaula] [ataque Grito a Doctora]",
        "DJ: [como Doctora: ataque Ácido a Alondra]",
        Alondra="2d=0 2d=0 7d=14",
    )
    assert "abro la jaula" in played.gm


def test_a_campaign_can_forbid_two_attacks_on_one_target():
    twice = "Nuria: [ataque Grito a Doctora] [ataque Fuerza a Doctora]"
    assert "dos veces" in thread(DUEL, twice, rules={"repeat_target": False}, refused=1, Alondra="").reasons


@pytest.mark.parametrize(("net", "option", "left"), [(1, "", 6), (5, "", 4), (5, ", area, -2d", 1)])
def test_minions_fall_one_per_two_successes_or_one_each_to_an_area(net, option, left):
    played = thread(MOB, f"Nuria: [ataque Grito a Sicarios{option}]", Alondra=f"6d={net + 1}", Sicarios="4d=1")
    assert of(played, "Sicarios")["count"] == left


def test_a_sweeping_power_fells_one_minion_per_success_and_does_not_stack():
    brawler = {"name": "Ráfaga", "kind": "hero", "powers": {"Prisa": {"rank": 5, "sweeps": True}}}
    posts = ["DJ: [combate Ráfaga contra Sicarios] [como Ráfaga: ataque Fuerza a Sicarios]"]
    posts += ["DJ: [como Sicarios: paso] [como Ráfaga: ataque Fuerza a Sicarios, area]"]
    assert of(thread(*posts, extra=[brawler], Ráfaga="2d=3 4d=2", Sicarios="4d=0 4d=0"), "Sicarios")["count"] == 1


def test_minions_get_a_bonus_for_their_number_only_if_the_campaign_says_so():
    posts = ["DJ: [combate Basalto contra Sicarios] [como Sicarios: ataque a Basalto]", "Tomás: [paso]"]
    assert health(thread(*posts, Sicarios="4d=2", Basalto="5d=1"), "Basalto") == 9
    assert health(thread(*posts, rules={"minion_bonus": True}, Sicarios="10d=5", Basalto="5d=1"), "Basalto") == 6


def test_a_charge_recoils_from_a_passive_defence_even_on_a_miss():
    played = thread(BRAWL, SHE_PASSES, "Tomás: [ataque Fuerza a Doctora, carga]", Basalto="11d=7", Doctora="4d=8")
    assert (health(played, "Basalto"), health(played, "Doctora")) == (8, 12)
    assert health(played.then("DJ: [corregir 1 -1]"), "Basalto") == 9


def test_a_travel_power_can_charge_and_a_dodge_causes_no_recoil():
    played = thread(
        "DJ: [combate Alondra contra Hurón] [como Hurón: ataque Agilidad a Alondra]",
        "Nuria: [ataque Vuelo a Hurón, carga, con todo]",
        Alondra="10d=6 4d=0",
        Hurón="6d=6 6d=0",
    )
    assert health(played, "Alondra") == 6


@pytest.mark.parametrize(("rules", "toughness"), [({}, 3), ({"halve_once": True}, 5)])
def test_going_all_out_halves_the_half_toughness_of_a_lethal_attack(rules, toughness):
    played = thread(
        "DJ: [combate Basalto contra Sicarios] [como Sicarios: ataque a Basalto]",
        "Tomás: [ataque Fuerza a Sicarios, con todo]",
        rules=rules,
        Basalto=f"11d=0 {toughness}d=0",
        Sicarios="4d=0 4d=1",
    )
    assert health(played, "Basalto") == 9


def test_all_out_defence_lasts_from_one_turn_to_the_next():
    attack = "DJ: [como Doctora: ataque Ácido a Basalto]"
    played = thread(
        BRAWL, "Tomás: [defensa total]", attack, attack, "Tomás: [paso]", attack, Basalto="5d=10 7d=14 5d=10"
    )
    assert played["round"] == 3


def test_a_passive_guard_takes_the_blow_from_the_moment_the_order_is_posted():
    played = thread(
        MOB,
        "Tomás: [proteger Alondra]",
        "Nuria: [paso]",
        "DJ: [como Doctora: ataque Ácido a Alondra]",
        "Tomás: [ataque Fuerza a Doctora]",
        refused=1,
        Doctora="7d=4",
        Basalto="5d=1",
        Alondra="",
    )
    assert (health(played, "Basalto"), health(played, "Alondra")) == (7, 6)
    assert "ya ha dado este turno" in played.reasons


@pytest.mark.parametrize(("dodge", "own", "left"), [(5, "", 10), (1, "5d=3", 8), (3, "5d=0", 8)])
def test_what_passes_an_active_guard_meets_the_wards_passive_defence(dodge, own, left):
    played = thread(
        MOB,
        "Nuria: [proteger a Basalto]",
        "DJ: [como Doctora: ataque Ácido a Basalto]",
        Doctora="7d=5",
        Alondra=f"7d={dodge}",
        Basalto=own,
    )
    assert (health(played, "Basalto"), health(played, "Alondra")) == (left, 6)


@pytest.mark.parametrize(
    ("target", "defense", "score", "told"),
    [
        ("Doctora", "4d=2", 1, "no basta"),
        ("Doctora", "4d=2", 2, "Cercano"),
        ("Doctora", "4d=0", 3, "Lejano"),
        ("Doctora", "4d=0", 8, "Lejano"),
        ("Hurón", "6d=0", 2, "no basta"),
        ("Hurón", "6d=0", 3, "Cercano"),
    ],
)
def test_knockback_goes_by_damage_and_by_the_kind_of_defence(target, defense, score, told):
    played = thread(MOB, f"Nuria: [ataque Grito a {target}, empujon]", Alondra=f"4d={score}", **{target: defense})
    assert told in played.last


@pytest.mark.parametrize(("score", "left"), [(9, 3), (0, 4)])
def test_a_knockback_bought_afterwards_costs_a_point_only_if_it_happens(score, left):
    played = thread(DUEL, "Nuria: [ataque Grito a Doctora] [empujon]", Alondra=f"6d={score}", Doctora="4d=1")
    assert resolve(played, "Alondra") == left


@pytest.mark.parametrize(("dodge", "left"), [(3, 4), (4, 3)])
def test_a_lure_needs_a_dodge_by_three(dodge, left):
    played = thread(
        DUEL,
        "Nuria: [defensa Dureza] [provocar Doctora]",
        "DJ: [como Doctora: ataque Ácido a Alondra]",
        Doctora="7d=1",
        Alondra=f"7d={dodge}",
    )
    assert resolve(played, "Alondra") == left


def test_luring_onto_another_costs_the_next_turn():
    played = thread(
        "DJ: [combate Alondra contra Doctora, Sicarios] [como Sicarios: paso]",
        "Nuria: [provocar Doctora hacia Sicarios]",
        "DJ: [como Doctora: ataque Ácido a Alondra]",
        Doctora="7d=4",
        Alondra="7d=7",
        Sicarios="4d=0",
    )
    assert of(played, "Sicarios")["count"] == 4
    assert (played["round"], played["waiting_for"]) == (2, ["Doctora Niebla", "Sicarios"])


def test_a_team_waits_for_the_end_of_the_page_and_its_sixes_can_explode():
    played = thread(
        "DJ: [combate Alondra, Basalto contra Doctora]",
        "Nuria: [ataque Grito a Doctora, en equipo, explotar]",
        "Tomás: [ataque Fuerza a Doctora, en equipo]",
        SHE_PASSES,
        "Nuria: [ataque Grito a Doctora, en equipo]",
        refused=1,
        Alondra="66111111 61 4",
        Basalto="11d=3",
        Doctora="4d=2 4d=2",
    )
    assert played.thread.index("Doctora Niebla pasa") < played.thread.index("Alondra ataca")
    assert (health(played, "Doctora"), resolve(played, "Alondra")) == (6, 3)
    assert "solo cabe uno" in played.reasons


def test_a_team_of_one_gets_no_bonus():
    played = thread(DUEL, "Nuria: [ataque Grito a Doctora, en equipo] [explotar]", SHE_PASSES, Alondra="6d=8")
    assert "sin bono" in played.thread
    assert resolve(played, "Alondra") == 4


def test_a_hidden_npc_gives_no_figure_away():
    played = thread(
        "DJ: [combate Alondra contra Esfinge] [como Esfinge: ataque Zarpa a Alondra, carga]",
        "Nuria: [defensa Dureza] [ataque Grito a Esfinge]",
        "DJ: [corregir 2 -1] [ajustar Esfinge salud -17]",
        Alondra="6d=9 2d=3",
        Esfinge="8d=2 11d=7",
    )
    assert health(played, "Esfinge") == 41 - 7 - 3 - 1 - 17
    for secret in ("Ónice", "Zarpa", "de daño", "8d", "11d", "/41", " − ", "Retroceso"):
        assert secret not in played.thread
        assert secret in played.gm or secret == "/41"


def test_the_target_may_follow_the_trait_with_no_preposition():
    played = thread(DUEL, "Nuria: [ataque Grito Doctora Niebla]", Alondra="6d=2", Doctora="4d=0")
    assert health(played, "Doctora") == 10


def test_a_fight_goes_on_when_a_correction_takes_back_the_blow_that_ended_it():
    posts = ["DJ: [combate Alondra contra Hurón]", "Nuria: [ataque Grito a Hurón]", "DJ: [corregir 1 -1]"]
    played = thread(*posts, Alondra="6d=2", Hurón="6d=0")
    assert health(played, "Hurón") == 1
    assert (played["round"], played["waiting_for"]) == (1, ["Hurón"])
