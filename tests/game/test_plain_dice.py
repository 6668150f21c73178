import pytest

from pbp_assistant.game.kit.plain_dice import PlainRoll
from pbp_assistant.game.verbs.saved_rolls import MAX_SAVED
from pbp_assistant.posts.brackets import Bracket
from pbp_assistant.rules import vocabulary_of
from tests.rules.pp.playing import outcomes, thread
from tests.rules.spu.playing import CAST, play, totals


@pytest.mark.parametrize(
    ("typed", "faces", "results", "shown"),
    [
        ("4d6dh1+1", "2614", [8], "1 + 2 + 4 + 1 = 8"),
        ("10 - (1d6+1)*2", "3", [2], "−(3 + 1) × 2 + 10 = 2"),
        ("1d6*1d4", "5 3", [15], "5 × 3 = 15"),
        ("3d6>=5!", "652 5", [3], "3 éxitos"),
        ("{1d8, 1d6+2}kl1+1", "7 3", [6], "Entre 7 y 5, cuenta el menor: 5"),
        ("2d6kh1!", "65 2", [8], "Total: 8"),
        ("2x1d8+1, 1d4", "2 7 4", [3, 8, 4], "tira 2x1d8+1"),
        ("1d20+5, desventaja, dif 9, motivo: trepar", "83", [8], "contra 9: fallo"),
        ("1d8 fuego + 2d6 frío", "5 12", [8], "#2 frío 2d6: 1 2"),
    ],
)
def test_dice_are_thrown_and_their_arithmetic_shown(typed, faces, results, shown):
    played = play(f"Eva: [tirada {typed}]", Ana=faces)
    assert totals(played) == results
    assert shown in played.last


def test_a_word_of_secrecy_with_no_comma_hides_the_reason_too():
    played = play("Eva: [tirada 1d20 en secreto y 1d8, motivo: acechar]")
    assert played.last.count("tirada oculta") == 2
    assert ("acechar" in played.thread, "acechar" in played.gm) == (False, True)


def test_what_is_not_offered_is_refused_as_dice_in_every_system():
    post = "[tirada 4d6r1] [tirada max(1d6)] [tirada 3d6cs>4] [tirada 2.5*1d6]"
    for played in (play(f"Eva: {post}"), thread(f"Nuria: {post}", refused=4)):
        assert ["dados" in refusal["reason"] for refusal in played["refusals"]] == [True] * 4


def test_a_pool_with_a_comment_is_still_a_pool_and_other_d6_are_sums():
    played = thread("Nuria: [tirada 2d6 para saltar] [tirada 2d6, 1d8] [tirada d6]", Alondra="64 64 1 5")
    assert [total for total, _ in outcomes(played)] == [3, 10, 1, 5]


def test_one_of_several_rolls_is_rerolled_and_another_corrected():
    played = thread("Nuria: [tirada 2x(1d8+1)*2 dif 9] [repetir #1]", "DJ: [corregir 2 +3]", Alondra="1 2 7")
    assert outcomes(played) == [(16, "success"), (9, "success")]
    assert "Total: 6 + 3 = 9" in played.last


def test_epic_rerolls_labelled_and_unlike_dice():
    assert totals(play("Eva: [tirada {1d8 maña, 1d6}kh1 + 2 suerte] [epica repetir]", Ana="1 2 3 6")) == [8]


def test_a_resolution_of_an_earlier_format_loads():
    stored = {"plain": "2d6!kh1-1d4+3", "terms": [5, -2, 3], "rolls": [1, 2], "by": "Ana"}
    assert PlainRoll.model_validate(stored).outcome().check.total == 6


def test_a_roll_is_saved_used_listed_and_forgotten():
    played = play("Eva: [guardar Espada: 1d20+5, ventaja] [tirada espada +2] [guardar]", "DJ: [deshacer]", Ana="39")
    assert (totals(played), "Espada: 2d20kh1+5" in played.thread) == ([16], True)
    assert len(played.then("Leo: [tirada espada]")["refusals"]) == 1
    played = played.then("Eva: [save espada: nothing] [tirada espada]")
    assert ("borra su tirada «Espada»" in played.last, len(played["refusals"])) == (True, 1)


def test_the_tag_shown_for_an_npcs_saved_roll_rolls_it():
    played = play("DJ: [como Ogro: guardar maza: 1d8+2]", Ogro="5")
    assert totals(played.then("DJ: " + played.last.partition("Para usarla: ")[2])) == [7]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("rayo: 1d6", "rasgo"),
        ("d20: 1d6", "parecer unos dados"),
        ("ventaja: 1d6", "parecer unos dados"),
        ("espada 1d6", "dos puntos"),
        ("espada: 4d6r1", "No sé tirar"),
        ("espada: 1d6 oculta", "se pide al tirar"),
        ("espada: nada", "No hay ninguna"),
    ],
)
def test_what_cannot_be_saved(typed, reason):
    assert reason in play(f"Eva: [guardar {typed}]").reasons


def test_a_saved_roll_never_shadows_a_trait():
    assert "rasgo" in thread("Nuria: [guardar sigi: 1d4]", refused=1).reasons
    played = play("Eva: [guardar fuerza truco: 1d4]")
    played.edit_sheets([CAST[0] | {"powers": {"Rayo": 5, "Truco": 2}}, *CAST[1:]])
    assert len(played.then("Eva: [tirada fuerza truco]")["rolls"][0]["faces"]) == 2


def test_saved_rolls_have_a_limit_that_replacing_one_does_not_meet():
    played = play("Eva: " + "".join(f"[guardar arma {n}: 1d6]" for n in (*range(MAX_SAVED + 1), 0)))
    assert [f"hasta {MAX_SAVED}" in refusal["reason"] for refusal in played["refusals"]] == [True]


def test_keeping_other_things_is_prose_or_another_verb():
    vocabulary = vocabulary_of("pp")
    texts = ["guarda la espada", "guardar silencio", "save the cat", "guardar acción tras Ana"]
    tags = [vocabulary.read(Bracket(f"[{text}]", text), ["Ana"]) for text in texts]
    assert [tag and vocabulary.verb_of(tag).id for tag in tags] == [None, None, None, "wait"]
