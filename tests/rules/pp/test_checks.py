import icepool
import pytest

from pbp_assistant.rules.pp.pools import successes
from tests.rules.pp.playing import outcomes, resolve, thread


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_a_pool_scores_as_the_oracle_does(size):
    ours = icepool.map(lambda *faces: successes(faces), *[icepool.d6] * size)
    assert ours.equals(size @ icepool.Die([0, 0, 0, 1, 1, 2]), simplify=True)


@pytest.mark.parametrize("bought", [0, 2])
def test_a_pool_under_one_die_scores_as_the_oracle_does(bought):
    ours = icepool.map(lambda *faces: successes(faces, tiny=True), *[icepool.d6] * (1 + bought))
    assert ours.equals(icepool.Die([0, 0, 0, 0, 0, 1]) + bought @ icepool.Die([0, 0, 0, 1, 1, 2]), simplify=True)


def test_net_successes_decide_who_narrates():
    played = thread(*["Nuria: [tirada Sigilo dif 3]"] * 6, Alondra="4d=1 4d=2 4d=3 4d=4 4d=5 4d=6")
    assert [outcome for _, outcome in outcomes(played)] == [
        *["opponent", "opponent_embellished", "opponent_embellished"],
        *["actor_embellished", "actor_embellished", "actor"],
    ]
    assert "5 − 3 = 2 → Narra Alondra; el DJ puede añadir un Adorno." in played.thread
    assert played.gm.count("Adorno") == 4


@pytest.mark.parametrize(
    "tag",
    [
        "tirada Agi dif dificil, +1d",
        "roll Agility +1d vs Hard",
        "tirada Agilidad dif 2 +2d -1d",
        "tirada 8d, dificultad 2",
        "tirada 8d6 dif 2",
    ],
)
def test_a_challenge_has_many_spellings(tag):
    assert outcomes(thread(f"Nuria: [{tag}]", Alondra="8d=4")) == [(4, "actor_embellished")]


def test_a_campaign_names_its_own_difficulties_and_bands():
    rules = {"difficulties": {"Inhuman": 6, "Peliagudo": 3}, "actor_alone_from": 2}
    played = thread("Nuria: [tirada 8d dif inhumano] [tirada 8d dif Peliagudo]", rules=rules, Alondra="8d=6 8d=5")
    assert outcomes(played) == [(6, "opponent_embellished"), (5, "actor")]


def test_automatic_successes_round_down_and_roll_nothing():
    played = thread("Nuria: [tirada Agilidad dif 2, auto]", Alondra="")
    assert outcomes(played) == [(3, "actor_embellished")]


def test_under_one_die_only_a_six_scores():
    played = thread("Nuria: [tirada Fuerza, -3d] [tirada Fuerza, -5d]", Alondra="5 6")
    assert outcomes(played) == [(0, None), (1, None)]


def test_an_opponent_rolls_the_same_trait_unless_another_is_named():
    played = thread(
        "Tomás: [tirada Fuerza contra Hurón]",
        "Nuria: [tirada Sigilo contra Percepción de Hurón] [tirada Sigilo contra Sicarios]",
        Basalto="9d=5",
        Alondra="4d=1 4d=1",
        Hurón="4d=1 2d=3",
        Sicarios="4d=1",
    )
    assert outcomes(played) == [(5, "actor"), (1, "opponent"), (1, "opponent_embellished")]


def test_bare_dice_need_no_character_and_show_their_sum():
    played = thread("DJ: [tirada 3d6]", DJ="651")
    assert "3 éxitos (suma 12)" in played.last
    assert played["checks"][0]["by"] == "DJ"


def test_bought_dice_join_a_reroll_and_the_better_roll_stands():
    posts = ["Nuria: [tirada Sigilo dif 3]", "Nuria: [audacia 2]", "Nuria: [repetir]"]
    played = thread(*posts, Alondra="4d=2 2d=2 6d=1")
    assert outcomes(played) == [(4, "actor_embellished")]
    assert resolve(played, "Alondra") == 1
    assert outcomes(thread(*posts, rules={"keep_better_reroll": False}, Alondra="4d=2 2d=2 6d=1")) == [(1, "opponent")]


def test_conditional_spends_stop_as_soon_as_the_roll_succeeds():
    tag = "Nuria: [tirada Sigilo dif 2, audacia 1 si fallo, repetir si fallo]"
    assert resolve(thread(tag, Alondra="4d=3"), "Alondra") == 4
    assert resolve(thread(tag, Alondra="4d=2 1d=1"), "Alondra") == 3
    assert resolve(thread(tag, Alondra="4d=2 1d=0 5d=4"), "Alondra") == 2


def test_the_next_check_closes_a_roll():
    played = thread("Nuria: [tirada Sigilo] [tirada Fuerza]", "Nuria: [audacia 1, #1]", refused=1, Alondra="4d=1 3d=1")
    assert resolve(played, "Alondra") == 4


def test_the_gm_judges_a_check_again():
    played = thread("Nuria: [tirada Sigilo dif 2]", "DJ: [corregir 1 +1]", Alondra="4d=2")
    assert outcomes(played) == [(3, "actor_embellished")]


def test_a_spend_on_a_hidden_roll_stays_out_of_the_public_count():
    played = thread("Nuria: [tirada Sigilo dif 2, oculta, audacia 2 si fallo] [estado]", Alondra="4d=0 2d=3")
    assert "Audacia 4" in played.thread
    assert "éxito" not in played.thread
    assert resolve(played, "Alondra") == 2
    assert "Audacia 2" in played.then("DJ: [revelar 1] [estado]").last


def test_a_condition_in_free_text_spends_nothing_and_goes_to_the_gm():
    played = thread("Nuria: [tirada Sigilo] [audacia 2 si llueve]", Alondra="4d=1")
    assert resolve(played, "Alondra") == 4
    assert "si llueve" in played.gm
