import pytest

from pbp_assistant.files import read_yaml
from tests.rules.engine import new_game
from tests.rules.spu.playing import DUEL, changed, ogre, play
from tests.table import CAST

HEROES = read_yaml(CAST).data


def pp(*posts):
    return new_game("pp", HEROES, {}).then(*posts)


def lines(text):
    return [line for line in text.splitlines() if line]


@pytest.mark.parametrize(
    ("game", "account", "tag", "later"),
    [
        (play, "Eva", "tirada 2d6+70 dif 90{}, motivo: forzar", []),
        (play, "Eva", "tirada 2x{{1d8, 1d6}}kh1, 1d4 fuego + 2{}", []),
        (play, "Eva", "tirada INT+DTEC dif 15{}", []),
        (play, "DJ", "tirada 1d100{}", []),
        (pp, "Marta", "tirada Agilidad dif 9{}, audacia 2 si fallo", []),
        (pp, "Marta", "tirada Fuerza contra Ogro{}", []),
        (pp, "Marta", "tirada 1d20+1 dif 9{}", ["Marta: [repetir]"]),
    ],
)
def test_a_revealed_roll_reads_as_it_would_have_in_public(game, account, tag, later):
    public = game(f"{account}: [{tag.format('')}]", *later)
    revealed = game(f"{account}: [{tag.format(', oculta')}]", *later, "DJ: [revelar 1]")
    assert (public.reasons, revealed.reasons) == ("", "")
    assert lines(revealed.last)[1:] == lines(public.thread)


@pytest.mark.parametrize(
    ("game", "posts", "declared"),
    [
        (pp, ["DJ: [combate Lince contra Ogro] [como Ogro: paso]", "Marta: [ataque Fuerza a Ogro, oculta]"], "Lince"),
        (play, [DUEL, ogre("paso"), "Eva: [ataque a Ogro, +20, oculta]"], "Ana"),
    ],
)
def test_a_hidden_attack_names_its_attacker_at_once_and_again_when_it_is_revealed(game, posts, declared):
    played = game(*posts)
    assert (played.reasons, f"{declared} ataca a Ogro" in lines(played.thread)) == ("", True)
    number = next(roll.number for step in played.steps for roll in step.rolls if roll.hidden)
    assert lines(played.then(f"DJ: [revelar {number}]").last)[1].startswith(f"{declared} ataca a Ogro")


def test_a_correction_is_told_and_an_undone_one_is_not():
    posts = ["Eva: [tirada 1d8 dif 9, oculta]", "DJ: [corregir 1 +5] [corregir 1 +40] [deshacer] [revelar 1]"]
    assert play(*posts, Ana="4").last.endswith("4 + 5 = 9 contra 9: éxito")


def test_an_undone_roll_shows_its_dice_and_no_outcome():
    played = play("Eva: [tirada 1d8 dif 9, oculta]", "DJ: [deshacer]", "DJ: [revelar 1]", Ana="4")
    assert played.last.endswith("#1 Ana 1d8: 4 → 4")


def test_another_hidden_tag_of_the_same_post_stays_hidden():
    played = play("Eva: [tirada 1d8, oculta] [tirada 1d4, oculta, motivo: mentir]", "DJ: [revelar 1]")
    assert not any(secret in played.thread for secret in ("1d4", "mentir"))


def test_a_hidden_npcs_powers_and_margins_wait_until_it_is_revealed():
    played = pp(
        "DJ: [combate Lince contra Sombra] [como Sombra: ataque Zarpa a Lince]",
        "Marta: [ataque Fuerza a Sombra, oculta]",
        "DJ: [revelar 1] [revelar 3]",
    )
    assert "#1 Fuerza 4d6" in played.last
    assert "#3 Sombra 4d6" in played.last
    assert not any(secret in played.last for secret in ("Zarpa", "Manto", "#2", " − "))
    last = played.then("DJ: [revelar Sombra]").last
    assert ("Manto Negro" in last, " − " in last) == (True, True)


def test_a_revealed_npcs_attack_says_whom_it_was_against():
    played = pp("DJ: [combate Lince contra Sombra] [como Sombra: ataque Zarpa a Lince]", "Marta: [paso]")
    assert "Sombra ataca a Lince con Zarpa Fría" in played.then("DJ: [revelar Sombra]").last
    played = play(DUEL, ogre("ataque a Ana, +20"), "Eva: [paso]", cast=changed("Ogro", hidden=True))
    assert "Ogro ataca a Ana" in played.then("DJ: [revelar Ogro]").last


def test_a_roll_whose_defence_stays_hidden_still_has_its_owner():
    played = pp("DJ: [combate Lince contra Ogro]", "Marta: [ataque Fuerza a Ogro, oculta]", "DJ: [revelar Lince]")
    assert lines(played.last)[0] == "El DJ revela la tirada #1, de Lince."


def test_revealing_a_defender_does_not_tell_the_hidden_attack_on_it():
    played = pp("DJ: [combate Lince contra Sombra]", "Marta: [ataque Fuerza a Sombra, oculta]", "DJ: [revelar Sombra]")
    assert "Manto Negro" in played.last
    assert not any(secret in played.last for secret in ("Fuerza", "#1", " − "))


def test_a_hidden_npcs_roll_shows_how_it_went_and_none_of_its_figures():
    posts = [DUEL, ogre("tirada FUE+DBAT dif 5"), ogre("tirada 1d8+30")]
    cast = changed("Ogro", hidden=True)
    played = play(*posts, "DJ: [revelar 2] [revelar 3] [revelar 4]", cast=cast, Ogro="12 34 5")
    assert all(told in played.last for told in ("2d6: 1 2", "2d6: 3 4 → 7\nResultado: éxito", "5 + 30 = 35"))
    assert not any(secret in played.last for secret in ("Iniciativa", "FUE", "7 +"))
    whole = play(*posts, "DJ: [revelar Ogro]", cast=cast, Ogro="12 34 5").last
    assert all(told in whole for told in ("Iniciativa", "FUE", "7 +"))


def test_lines_stored_under_other_phrases_give_way_to_the_outcome(monkeypatch):
    played = play("Eva: [tirada 2d6+70 dif 90, oculta] [tirada INT+DTEC dif 9, oculta]", Ana="12 33")
    monkeypatch.setattr("pbp_assistant.store.passages.phrases_stamp", lambda: "another")
    last = played.then("DJ: [revelar Ana]").last
    assert all(told in last for told in ("#1 Ana 2d6: 1 2", "3 + 70 = 73 contra 90", "#2 Ana 2d6: 3 3", "= 13"))
