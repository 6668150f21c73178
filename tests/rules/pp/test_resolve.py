"""Gaining and spending Audacia, healing, and the order of play."""

import pytest

from tests.rules.pp.playing import health, of, resolve, thread

DUEL = "DJ: [combate Alondra contra Doctora]"
MOB = "DJ: [combate Alondra, Basalto contra Doctora]"
FELLED = "DJ: [ajustar Alondra salud 0]"


def test_ties_go_by_kind_and_minions_go_last():
    tied = [{"name": kind, "kind": kind, "initiative": 0} for kind in ("extra", "foe", "villain", "hero")]
    played = thread("DJ: [combate Sicarios, extra, foe contra villain, hero]", extra=tied)
    assert played["waiting_for"] == ["hero", "villain", "foe", "extra", "Sicarios"]


def test_simultaneous_turns_go_by_the_state_before_either_and_both_may_fall():
    twins = [{"name": name, "kind": "villain", "traits": {"Agilidad": 6}} for name in ("Cástor", "Pólux")]
    played = thread(
        "DJ: [combate Cástor contra Pólux]",
        "DJ: [como Cástor: ataque Agilidad a Pólux, con todo] [como Pólux: ataque Agilidad a Cástor]",
        extra=twins,
        Cástor="8d=5 6d=0",
        Pólux="6d=0 6d=5",
    )
    assert (of(played, "Cástor")["out"], of(played, "Pólux")["out"], played["round"]) == (True, True, None)


def test_initiative_doubles_once_and_gives_no_second_turn():
    played = thread(
        "DJ: [combate Basalto contra Doctora, Sicarios] [como Doctora: paso]",
        *["Tomás: [paso]", "Tomás: [iniciativa]", "DJ: [marcar Basalto ventaja]", "Tomás: [iniciativa]"],
        refused=1,
    )
    assert (played["waiting_for"], resolve(played, "Basalto")) == (["Sicarios"], 1)
    assert "Basalto (12) › Doctora Niebla (9)" in played.then("DJ: [como Sicarios: paso]").last


def test_surprise_forbids_dodging_for_a_page():
    acid = "DJ: [como Doctora: ataque Ácido a Alondra]"
    played = thread(
        *["DJ: [marcar Alondra desprevenida]", DUEL, "Nuria: [siempre: paso]", acid, acid],
        Alondra="2d=0 7d=0",
        Doctora="7d=1 7d=1",
    )
    assert health(played, "Alondra") == 4


def test_a_defeat_pays_once_a_battle_and_the_fallen_hero_is_asked_before_the_end():
    played = thread(DUEL, FELLED)
    assert (played["waiting_for"], resolve(played, "Alondra")) == (["Alondra"], 5)
    played = played.then("Nuria: [recuperarse]")
    assert of(played, "Alondra") == {"health": 3, "resolve": 4, "out": False}
    played = played.then(FELLED)
    assert (played["round"], resolve(played, "Alondra")) == (None, 4)


def test_a_recovery_can_be_ordered_beforehand():
    played = thread(
        *[DUEL, "Nuria: [paso, recuperarse si caigo]", "DJ: [como Doctora: ataque Ácido a Alondra]"],
        Doctora="7d=9",
        Alondra="7d=0",
    )
    assert of(played, "Alondra") == {"health": 3, "resolve": 4, "out": False}


def test_a_sacrifice_buys_one_point_and_costs_the_scene():
    played = thread(
        *[MOB, "DJ: [ajustar Alondra audacia 0]", "Nuria: [sacrificio] [ataque Grito a Doctora, audacia 1]"],
        *["DJ: [ajustar Alondra audacia +1]", "Nuria: [recuperarse]"],
        refused=1,
        Alondra="6d=1 1d=2",
        Doctora="4d=0",
    )
    assert health(played, "Doctora") == 9
    assert of(played, "Alondra") == {"health": 6, "resolve": 1, "out": True}


def test_an_unused_sacrifice_lapses_with_the_page():
    played = thread(DUEL, "DJ: [ajustar Alondra audacia 0] [como Doctora: paso]", "Nuria: [sacrificio] [paso]")
    assert of(played, "Alondra") == {"health": 6, "resolve": 0, "out": False}


@pytest.mark.parametrize(
    ("before", "option", "left"),
    [
        (MOB, "", 2),
        (MOB, ", recuerdo", 0),
        ("DJ: [combate Basalto contra Doctora]", "", 0),
        (f"{MOB} [ajustar Alondra salud 0]", "", 1),
    ],
)
def test_sharing_costs_double_to_one_who_cannot_help(before, option, left):
    played = thread(before, f"Nuria: [dar 2 audacia a Basalto{option}]")
    assert (resolve(played, "Alondra"), resolve(played, "Basalto")) == (left, 4)


def test_a_hero_pays_for_an_extras_power():
    seer = {"name": "Vidente", "kind": "extra", "powers": {"Augurio": {"rank": 5, "cost": 1}}}
    use = "DJ: [como Vidente: tirada Augurio]"
    played = thread(use, "Nuria: [dar 1 audacia a Vidente]", use, extra=[seer], refused=1, Vidente="5d=1")
    assert (resolve(played, "Alondra"), resolve(played, "Vidente")) == (3, 0)


def test_what_the_gm_must_approve_is_charged_and_put_to_the_gm():
    played = thread(
        DUEL,
        "Nuria: [golpe de suerte un toldo, justo debajo] [pagar 1 por Teleportación]",
        "Nuria: [truco de poder Vuelo como Torbellino] [ataque Vuelo a Doctora]",
        Alondra="6d=0",
    )
    assert resolve(played, "Alondra") == 1
    assert all(words in played.gm for words in ("un toldo, justo debajo", "Teleportación", "Torbellino"))


def test_adversity_is_one_pool_of_a_point_per_hero():
    posts = ["DJ: [como Doctora: tirada Voluntad, audacia 1]", "DJ: [como Hurón: tirada Fuerza, audacia 2]"]
    assert "Adversidad y Hurón tiene 1" in thread(*posts, rules={"adversity": True}, refused=1).reasons
    assert "Audacia y Hurón tiene 0" in thread(*posts, refused=2).reasons


def test_catching_ones_breath_wakes_the_defeated_and_stops_at_full_health():
    played = thread(FELLED, "Nuria: [curar 2]", Alondra="2d=3")
    assert of(played, "Alondra") == {"health": 3, "resolve": 2, "out": False}
    assert health(thread("DJ: [ajustar Alondra daño +1]", "Nuria: [curar 1]", Alondra="6"), "Alondra") == 6


@pytest.mark.parametrize(
    ("rest", "score", "left"),
    [("descanso", 4, 3), ("descanso", 1, 1), ("descanso 24h", 4, 4), ("descanso Alondra, día completo", 4, 4)],
)
def test_rest_heals_by_net_successes(rest, score, left):
    played = thread(
        f"DJ: [ajustar Alondra salud -5] [ajustar Doctora -5 salud] [{rest}]", Alondra=f"4d={score}", Basalto=""
    )
    assert (health(played, "Alondra"), health(played, "Doctora")) == (left, 7)


def test_a_healing_roll_can_be_rolled_again():
    played = thread("DJ: [ajustar Alondra salud 1] [descanso]", "Nuria: [repetir]", Alondra="4d=3 4d=5")
    assert health(played, "Alondra") == 4


def test_a_new_adventure_resets_resolve_up_or_down():
    played = thread("DJ: [ajustar Alondra audacia +3, motivo: Defecto] [ajustar Basalto audacia -9]")
    assert (resolve(played, "Alondra"), resolve(played, "Basalto")) == (7, 0)
    played = played.then("DJ: [nueva aventura]")
    assert (resolve(played, "Alondra"), resolve(played, "Basalto")) == (4, 2)


@pytest.mark.parametrize("gift", ["2 audacia a Basalto", "audacia 2 a Basalto", "a Basalto 2 de audacia"])
def test_a_gift_is_read_in_any_word_order(gift):
    played = thread(f"Nuria: [dar {gift}]")
    assert (resolve(played, "Alondra"), resolve(played, "Basalto")) == (2, 4)


def test_a_point_rerolls_plain_dice_and_the_new_roll_stands():
    played = thread("Nuria: [tirada 2d8+3 dif 9]", "Nuria: [repetir si fallo]", "Nuria: [repetir]", Alondra="55 12")
    assert [(check["total"], check["outcome"]) for check in played["checks"]] == [(6, "failure")]
    assert resolve(played, "Alondra") == 3
