"""Stunts, grapples, special effects and ranges."""

import pytest

from tests.rules.pp.playing import health, of, resolve, thread

DUEL = "DJ: [combate Alondra contra Doctora]"
BRAWL = "DJ: [combate Basalto contra Doctora]"
MOB = "DJ: [combate Alondra, Basalto contra Doctora, Sicarios]"
SHE_PASSES = "DJ: [como Doctora: paso]"
ACID = "DJ: [como Doctora: ataque Ácido a Alondra]"


@pytest.mark.parametrize(("score", "pool"), [(0, 7), (2, 6), (3, 5), (9, 5)])
def test_a_stunt_hinders_until_its_makers_next_turn_ends(score, pool):
    played = thread(
        DUEL,
        *["Nuria: [truco Agilidad a Doctora]", ACID, "Nuria: [paso]", ACID],
        Alondra=f"7d={score} 7d=0 7d=0",
        Doctora=f"3d=0 {pool}d=0 7d=0",
    )
    assert health(played, "Doctora") == 12


def test_waiting_does_not_make_a_stunt_last_longer():
    played = thread(
        DUEL,
        *["Nuria: [truco Agilidad a Doctora]", SHE_PASSES, "Nuria: [esperar tras Doctora]", ACID],
        Alondra="7d=3 7d=0",
        Doctora="3d=0 7d=0",
    )
    assert played["waiting_for"] == ["Alondra"]


def test_a_stunt_can_help_an_ally_and_wits_meet_the_will():
    played = thread(
        MOB,
        *["Nuria: [truco Sigilo a Doctora, bono para Basalto]", SHE_PASSES, "Tomás: [ataque Fuerza a Doctora]"],
        Alondra="4d=3",
        Doctora="6d=0 4d=0",
        Basalto="11d=1",
    )
    assert "+2d a sus acciones" in played.last


def test_a_surprise_works_once_on_each_enemy_and_the_gm_judges_it():
    disarm = "Nuria: [truco Agilidad a Doctora, desarmar, contra Percepción]"
    played = thread(DUEL, disarm, SHE_PASSES, disarm, refused=1, Alondra="7d=4", Doctora="3d=0")
    assert "ya ha visto" in played.reasons
    assert "«desarmar»" in played.gm


def test_a_stunt_declared_after_an_attack_replaces_its_damage():
    posts = [DUEL, "Nuria: [ataque Grito a Doctora]", "Nuria: [convertir en truco]", ACID]
    assert health(thread(*posts, Alondra="6d=4 7d=0", Doctora="4d=0 5d=0"), "Doctora") == 12


def test_a_late_spend_improves_a_stunt_without_doubling_it():
    posts = [DUEL, "Nuria: [truco Agilidad a Doctora]", "Nuria: [audacia 1]", ACID]
    assert resolve(thread(*posts, Alondra="7d=2 1d=1 7d=0", Doctora="3d=0 5d=0"), "Alondra") == 3


def test_a_full_hold_leaves_only_escape_and_the_mind():
    played = thread(
        BRAWL,
        *[SHE_PASSES, "Tomás: [presa Doctora]"],
        "DJ: [como Doctora: ataque Ácido a Basalto]",
        *["DJ: [como Doctora: ataque Pesadilla a Basalto]", "Tomás: [ataque Fuerza a Doctora]"],
        *["DJ: [como Doctora: liberarse]", "Tomás: [paso]", "DJ: [como Doctora: liberarse]"],
        refused=1,
        Basalto="9d=3 3d=0 9d=2 9d=0 9d=0",
        Doctora="3d=0 6d=0 3d=0 2d=1 2d=1",
    )
    assert "[liberarse]" in played.reasons
    assert health(played, "Doctora") == 10
    assert "queda en parcial" in played.thread
    assert "se libera" in played.last


def test_in_a_partial_hold_neither_dodges_outsiders():
    played = thread(
        "DJ: [combate Alondra, Basalto contra Hurón, Sicarios] [como Sicarios: ataque a Alondra]",
        *["Nuria: [presa Hurón]", "DJ: [como Hurón: paso]", "Tomás: [ataque Fuerza a Hurón]"],
        "Nuria: [ataque Grito a Sicarios]",
        refused=1,
        Alondra="3d=1 2d=0",
        Hurón="6d=0 3d=0",
        Basalto="9d=0",
        Sicarios="4d=0",
    )
    assert "en presa parcial de Alondra" in played.thread
    assert "suelta a Hurón" in played.then("Nuria: [soltar]").last


@pytest.mark.parametrize(("score", "rolls", "left"), [(3, "5d=2", 8), (0, "", 10)])
def test_an_action_after_an_escape_depends_on_it(score, rolls, left):
    played = thread(
        BRAWL,
        *[SHE_PASSES, "Tomás: [presa Doctora]"],
        "DJ: [como Doctora: liberarse, +2d] [como Doctora: ataque Ácido a Basalto]",
        Basalto="9d=3 9d=0" + " 5d=0" * bool(rolls),
        Doctora=f"3d=0 2d={score} {rolls}",
    )
    assert health(played, "Basalto") == left


def test_a_held_enemy_serves_as_a_club_or_is_made_to_submit():
    played = thread(
        "DJ: [combate Basalto contra Doctora, Sicarios] [como Doctora: siempre: paso] [como Sicarios: siempre: paso]",
        *["Tomás: [presa Doctora]", "Tomás: [ataque Fuerza a Sicarios, aporrear]", "Tomás: [presa Doctora, someter]"],
        Basalto="9d=3 9d=5 9d=4",
        Doctora="3d=0 4d=2 6d=1",
        Sicarios="4d=1",
    )
    assert (health(played, "Doctora"), of(played, "Sicarios")["count"]) == (9, 4)
    assert "si se rinde" in played.gm


def test_a_grab_goes_from_tugging_to_taking():
    grab = "Tomás: [agarrar a Doctora]"
    played = thread(BRAWL, SHE_PASSES, grab, SHE_PASSES, grab, Basalto="9d=1 9d=3", Doctora="3d=0 2d=0")
    assert "forcejeando con Basalto" in played.posts[-3]
    assert "se queda con el objeto" in played.last
    assert "forcejeando con" not in played.last


SLEEP = "DJ: [como Doctora: ataque Sopor a Basalto]"


def test_an_effect_lasts_half_the_net_successes_and_ends_on_its_makers_turn():
    played = thread(BRAWL, "Tomás: [siempre: paso]", SLEEP, SHE_PASSES, Doctora="5d=3", Basalto="3d=0")
    assert "«sueño» hasta la página 3" in played.last
    assert health(played, "Basalto") == 10
    assert "Termina para Basalto: «sueño»" in played.then(SHE_PASSES).last


def test_effects_add_up_to_a_defeat():
    played = thread(
        MOB,
        "DJ: [ajustar Basalto salud 4] [como Sicarios: siempre: paso]",
        *["Nuria: [siempre: paso]", "Tomás: [siempre: paso]", SLEEP, SLEEP],
        Doctora="5d=5 5d=4",
        Basalto="3d=0 3d=0",
    )
    assert of(played, "Basalto") == {"health": 4, "resolve": 3, "out": True}
    assert of(played.then("Tomás: [recuperarse]"), "Basalto") == {"health": 4, "resolve": 2, "out": False}


@pytest.mark.parametrize(("score", "attack", "left"), [(3, "9d=2", 10), (2, "", 12)])
def test_who_shakes_an_effect_off_acts_with_no_penalty(score, attack, left):
    played = thread(
        *[BRAWL, SLEEP, "Tomás: [liberarse] [ataque Fuerza a Doctora]"],
        Doctora="5d=4 5d=0" + " 4d=0" * bool(attack),
        Basalto=f"3d=0 3d={score} {attack}",
    )
    assert health(played, "Doctora") == left


def test_an_escape_that_is_no_longer_needed_does_not_spoil_the_turn():
    played = thread(
        *[BRAWL, SLEEP, "Tomás: [paso]", "Tomás: [liberarse] [ataque Fuerza a Doctora]", SHE_PASSES],
        Doctora="5d=1 4d=0",
        Basalto="3d=0 9d=1",
    )
    assert health(played, "Doctora") == 11


def test_resolve_sheds_an_effect():
    played = thread(BRAWL, SLEEP, "Tomás: [recuperarse]", Doctora="5d=5", Basalto="3d=0")
    assert "Termina para Basalto: «sueño»" in played.last
    assert resolve(played, "Basalto") == 1


@pytest.mark.parametrize(
    ("travel", "start", "goal", "pages"),
    [
        *[(0, "cercano", "lejano", 2), (1, "lejano", "cercano", 1)],
        *[(5, "lejano", "extremo", 4), (6, "lejano", "extremo", 2), (9, "extremo", "lejano", 1)],
        *[(rank, "cercano", "extremo", pages) for rank, pages in [(0, 6), (5, 5), (6, 3), (9, 2), (12, 1)]],
    ],
)
def test_travel_takes_pages(travel, start, goal, pages):
    runner = {
        "name": "Galgo",
        "kind": "hero",
        "powers": {"Carrera": {"rank": travel, "travel": True}} if travel else {},
    }
    played = thread(
        f"DJ: [combate Galgo contra Sicarios] [marcar Galgo {start}] [como Galgo: mover a {goal}]", extra=[runner]
    )
    assert ("llega a" if pages == 1 else f"{pages - 1} página") in played.last


def test_range_restricts_blows_and_charges_and_a_journey_goes_on_by_itself():
    punch = "Tomás: [ataque Fuerza a Doctora]"
    played = thread(
        "DJ: [combate Basalto contra Doctora] [marcar Doctora lejano] [como Doctora: siempre: paso]",
        *[punch, "Tomás: [mover a Doctora]", "Tomás: [ataque Fuerza a Doctora, carga]", punch],
        refused=2,
        Basalto="9d=0",
    )
    assert "alcance Lejano" in played["refusals"][0]["reason"]
    assert "ya está a Toque" in played["refusals"][1]["reason"]


def test_a_knockback_moves_its_target_once_ranges_are_in_use():
    posts = [BRAWL, SHE_PASSES, "Tomás: [mover a Doctora] [ataque Fuerza a Doctora, empujon]"]
    played = thread(*posts, Basalto="7d=3", Doctora="4d=0")
    assert "· a alcance Lejano" in played.last
    assert "· a alcance Lejano" not in played.then("DJ: [corregir 1 -1]").last
