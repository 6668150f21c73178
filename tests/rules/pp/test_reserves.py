"""Spends that hang on a condition, and what an order says about defending before its turn is played."""

import pytest

from tests.rules.pp.playing import health, of, resolve, thread

BRAWL = "DJ: [combate Basalto contra Doctora]"
ACID = "DJ: [como Doctora: ataque Ácido a Basalto]"
TWINS = [
    {"name": name, "kind": "villain", "traits": {"Agilidad": 6, "Dureza": 8}, "health": 9, "resolve": 3}
    for name in ("Cástor", "Pólux")
]


@pytest.mark.parametrize("posted", [1, -1], ids=["posted first", "posted last"])
def test_a_chosen_defence_and_a_reserve_meet_a_simultaneous_attack(posted):
    orders = [
        "[como Cástor: paso, defensa Dureza, audacia 1 si me hieren]",
        "[como Pólux: ataque Agilidad a Cástor]",
    ]
    played = thread(
        "DJ: [combate Cástor contra Pólux]",
        "DJ: " + " ".join(orders[::posted]),
        extra=TWINS,
        Pólux="6d=3",
        Cástor="4d=1 1d=1",
    )
    assert (health(played, "Cástor"), resolve(played, "Cástor")) == (8, 2)


def test_a_protector_steps_in_against_a_simultaneous_attack():
    played = thread(
        "DJ: [combate Cástor, Sereno contra Pólux]",
        "DJ: [como Pólux: ataque Agilidad a Sereno] [como Cástor: proteger Sereno, defensa Dureza]",
        extra=TWINS,
        Pólux="6d=3",
        Cástor="4d=1",
    )
    assert (health(played, "Cástor"), health(played, "Sereno")) == (7, 2)


def test_two_simultaneous_attacks_use_a_waiting_reserve_once():
    played = thread(
        "DJ: [combate Basalto contra Cástor, Pólux]",
        "Tomás: [paso, audacia 1 si me hieren]",
        "DJ: [como Cástor: ataque Agilidad a Basalto] [como Pólux: ataque Agilidad a Basalto]",
        extra=TWINS,
        Cástor="6d=1",
        Pólux="6d=1",
        Basalto="5d=0 1d=1 5d=0",
    )
    assert (health(played, "Basalto"), resolve(played, "Basalto")) == (9, 1)


@pytest.mark.parametrize(
    "post",
    [
        "[paso] [audacia 1 si me hieren]",
        "[paso] [audacia 1, si me hieren]",
        "[audacia 1 si me hieren] [paso]",
        "[paso, si me hieren audacia 1]",
        "[siempre: paso, audacia 1 si me hieren]",
    ],
)
def test_a_reserve_counts_before_its_owners_turn_however_it_is_written(post):
    played = thread(BRAWL, f"Tomás: {post}", ACID, Doctora="7d=2", Basalto="5d=0 1d=1")
    assert (health(played, "Basalto"), resolve(played, "Basalto")) == (9, 1)


@pytest.mark.parametrize("option", ["si fallo audacia 1", "si fallo: audacia 1", "if I miss resolve 1"])
def test_a_condition_may_come_before_its_spend(option):
    post = f"Nuria: [tirada Sigilo dif 1, {option}]"
    assert resolve(thread(post, Alondra="4d=1 1d=1"), "Alondra") == 3
    assert resolve(thread(post, Alondra="4d=2"), "Alondra") == 4


def test_a_reserve_tag_used_before_its_turn_is_not_kept_again():
    posts = [BRAWL, "Tomás: [paso] [audacia 1 si me hieren]", ACID, ACID]
    assert resolve(thread(*posts, Doctora="7d=2 7d=2", Basalto="5d=0 1d=1 5d=0"), "Basalto") == 1


def test_using_one_reserve_of_a_waiting_order_leaves_the_others():
    played = thread(
        BRAWL,
        "Tomás: [paso, audacia 1 si me hieren, recuperarse si caigo]",
        ACID,
        Doctora="7d=12",
        Basalto="5d=0 1d=1",
    )
    assert (health(played, "Basalto"), resolve(played, "Basalto")) == (3, 1)


def test_a_standing_reserve_meets_every_attack_in_every_fight():
    played = thread(
        "Tomás: [siempre: audacia 1 si me hieren] [defensa Agilidad]",
        *[BRAWL, ACID, "DJ: [fin]", BRAWL, ACID, "Tomás: [paso]", ACID],
        Doctora="7d=1 7d=1 7d=1",
        Basalto="3d=0 1d=1 3d=0 1d=1 3d=0",
    )
    assert (health(played, "Basalto"), resolve(played, "Basalto")) == (9, 0)


def test_a_standing_reserve_can_be_withdrawn():
    posts = ["Tomás: [siempre: repetir si me hieren]", "Tomás: [audacia 0 si me hieren]", BRAWL, ACID]
    assert resolve(thread(*posts, Doctora="7d=1", Basalto="5d=0"), "Basalto") == 2


def test_a_standing_spend_must_be_for_a_defence():
    played = thread("Tomás: [tirada Fuerza dif 9] [siempre: audacia 1] [siempre: audacia 1 si fallo]", refused=2)
    assert resolve(played, "Basalto") == 2


@pytest.mark.parametrize("joint", [", ", "] ["])
def test_an_accepted_order_buys_what_is_left_instead_of_being_sent_back(joint):
    played = thread(
        BRAWL,
        f"Tomás: [ataque Fuerza a Doctora, audacia 1 si me hieren{joint}audacia 2 si fallo]",
        ACID,
        Doctora="7d=1 4d=0",
        Basalto="5d=0 1d=1 9d=0 1d=2",
    )
    assert (played["round"], health(played, "Doctora"), resolve(played, "Basalto")) == (2, 10, 0)


def test_a_standing_attack_goes_on_when_its_points_have_run_out():
    played = thread(
        BRAWL,
        "Tomás: [siempre: ataque Fuerza a Doctora, audacia 2 si fallo]",
        *["DJ: [como Doctora: paso]"] * 2,
        Doctora="4d=0 4d=0",
        Basalto="9d=0 2d=1 9d=0",
    )
    assert played["round"] == 3
    assert "Basalto ya no tiene Audacia" in played.last


def test_a_late_spend_by_the_attacker_sets_off_the_targets_reserve():
    played = thread(
        BRAWL,
        "DJ: [ajustar Doctora audacia 1]",
        "Tomás: [audacia 1 si me hieren]",
        ACID,
        "DJ: [como Doctora: audacia 1]",
        Doctora="7d=0 1d=2",
        Basalto="5d=0 1d=1",
    )
    assert (health(played, "Basalto"), resolve(played, "Basalto")) == (9, 1)


def test_nothing_public_counts_the_points_of_a_hidden_spend():
    played = thread(
        "Nuria: [tirada Sigilo dif 9, oculta, audacia 3 si fallo]",
        "Nuria: [tirada Sigilo dif 0, audacia 4 si fallo]",
        "Nuria: [audacia 2] [dar 1 audacia a Basalto, recuerdo]",
        refused=2,
        Alondra="4d=0 3d=0 4d=1",
    )
    assert "tiene 1" not in played.thread


@pytest.mark.parametrize("rising", ["Tomás: [recuperarse]", "DJ: [ajustar Basalto salud 3]"])
def test_a_lighter_blow_that_would_still_have_felled_heals_nothing(rising):
    played = thread(BRAWL, ACID, rising, "DJ: [corregir 1 -3]", Doctora="7d=14", Basalto="5d=0")
    assert health(played, "Basalto") == 3


def test_damage_that_is_judged_again_names_what_it_replaces():
    played = thread(
        "DJ: [combate Alondra contra Doctora]",
        *["Nuria: [ataque Grito a Doctora]", "Nuria: [audacia 1]"],
        Alondra="6d=2 1d=2",
        Doctora="4d=0",
    )
    assert "4 de daño a Doctora Niebla, en vez de 2" in played.last


@pytest.mark.parametrize("scene", ["DJ: [nueva aventura]", "DJ: [combate Basalto contra Alondra]"])
def test_a_new_scene_wakes_a_hero_who_made_a_sacrifice(scene):
    played = thread("Tomás: [pagar 2 por alzar el puente] [sacrificio] [pagar 1 por sostenerlo]")
    assert of(played, "Basalto")["out"]
    assert not of(played.then(scene), "Basalto")["out"]


@pytest.mark.parametrize("posted", [1, -1])
def test_a_standing_reserve_and_one_for_once_are_both_kept(posted):
    tags = ["[siempre: audacia 1 si me hieren]", "[audacia 2 si me hieren]"][::posted]
    bought = ["1d=0", "2d=0"][::posted]
    played = thread(
        f"DJ: [ajustar Basalto audacia 5] {BRAWL[4:]}",
        *["Tomás: " + " ".join(tags), ACID, "Tomás: [paso]", ACID],
        Doctora="7d=2 7d=2",
        Basalto=f"5d=0 {' '.join(bought)} 5d=0 1d=0",
    )
    assert resolve(played, "Basalto") == 1


def test_a_power_stunt_meets_only_one_of_two_simultaneous_attacks():
    played = thread(
        "DJ: [combate Basalto contra Cástor, Pólux]",
        "Tomás: [truco de poder Fuerza como Muro] [defensa Fuerza]",
        "DJ: [como Cástor: ataque Agilidad a Basalto] [como Pólux: ataque Agilidad a Basalto]",
        extra=TWINS,
        Basalto="9d=9 5d=9",
    )
    assert played.last.count("Fuerza de Basalto") == 1


@pytest.mark.parametrize("order", ["liberarse", "presa Doctora, someter", "ataque Fuerza a Doctora, aporrear"])
@pytest.mark.parametrize("opening", [BRAWL, "DJ: Doctora espera."])
def test_a_standing_order_may_wait_for_a_hold(opening, order):
    assert f"por si vence el plazo: [{order}]" in thread(opening, f"Tomás: [si falto: {order}]").last


def test_a_standing_escape_is_played_once_there_is_a_hold():
    played = thread(
        BRAWL,
        "Tomás: [siempre: liberarse]",
        "DJ: [como Doctora: presa Basalto]",
        Doctora="2d=4 2d=0",
        Basalto="9d=0 9d=5",
    )
    assert "Basalto se libera" in played.last
