import pytest

from tests.rules.spu.playing import changed, epic, play, sizes, totals


def outcomes(played):
    return [(check["outcome"], check["special"]) for check in played["checks"]]


def test_traits_and_difficulties_in_every_spelling():
    spellings = [
        "tirada INT+DTEC dif 13",
        "tirada dtec + int, dificultad 13",
        "tirada de Inteligencia y Dominio Técnico contra 13",
        "tirada (Intel + tecnico) vs 13",
        "tirada INT DTEC dif13",
        "tirada 2d6+INT+DTEC dif: 13",
        "roll Intelligence+Technical difficulty 13",
        "tirada INT+DSOC +2 dif Peliaguda, −1",
        "tirada VOL+DPOD-1 dif 13, motivo: abrir, con prisa",
    ]
    posts = "Eva: " + " ".join(f"[{tag}]" for tag in spellings)
    played = play(posts, Ana="33 " * len(spellings), rules={"difficulties": {"Peliaguda": 13}})
    assert totals(played) == [13] * len(spellings)
    assert set(outcomes(played)) == {("success", None)}


def test_a_critical_or_a_fumble_decides_nothing_and_goes_to_the_gm():
    played = play("Eva: [tirada INT+DTEC dif 20] [tirada INT+DTEC dif 9] [tirada INT+DTEC]", Ana="66 11 34")
    assert outcomes(played) == [("failure", "critical"), ("success", "fumble"), (None, None)]
    assert "Crítico en la tirada #1" in played.gm
    assert "Pifia en la tirada #2" in played.gm


@pytest.mark.parametrize(("faces", "special"), [("666", "critical"), ("665", None), ("112", None)])
def test_a_bonus_die_joins_the_roll_and_counts_for_specials(faces, special):
    assert outcomes(play("Leo: [tirada INT+DTEC, motores]", Beto=faces)) == [(None, special)]


def test_a_reroll_stands_even_if_worse_and_is_never_special():
    played = play("Eva: [tirada INT+DTEC dif 12]", "Eva: [epica repetir]", Ana="34 11")
    assert (totals(played), outcomes(played), epic(played, "Ana")) == ([9], [("failure", None)], 3)


def test_a_reroll_is_of_the_whole_pool():
    played = play("Leo: [tirada INT+DTEC, epica mejorar, especialidad]", "Leo: [epica repetir]", Beto="1112 2222")
    assert (totals(played), epic(played, "Beto")) == ([15], 3)


def test_epic_cannot_avert_a_fumble_but_fortune_can():
    played = play("Eva: [tirada INT+DTEC dif 15, epica repetir si fallo] [epica repetir] [epica mejorar]", Ana="11 6")
    assert (len(played["refusals"]), epic(played, "Ana"), sizes(played, "Ana")) == (2, 4, [2])
    played = played.then("Eva: [buenaventura]")
    assert (played["checks"][0]["total"], outcomes(played)) == (14, [("failure", None)])


def test_spends_authorised_beforehand_stop_at_the_first_success():
    tag = "Eva: [tirada INT+DTEC dif 15, buenaventura si fallo, epica bono si fallo, epica repetir si fallo]"
    assert epic(play(tag, Ana="44"), "Ana") == 4
    played = play(tag, Ana="41 2")
    assert (totals(played), epic(played, "Ana")) == ([15], 3)


def test_a_conditional_spend_in_its_own_tag_looks_at_the_roll():
    posts = "Eva: [tirada INT+DTEC dif 15] [epica repetir si fallo]"
    assert [epic(play(posts, Ana=dice), "Ana") for dice in ("44", "12")] == [4, 3]


def test_the_sizes_of_epic_effects_are_settings():
    posts = "Eva: [tirada INT+DTEC] [epica mejorar] [epica bono]"
    assert totals(play(posts, Ana="12 3")) == [15]
    assert totals(play(posts, Ana="12 33", rules={"epic_dice": 2, "epic_bonus": 5})) == [21]


@pytest.mark.parametrize("whose", ["a Ana", "#1", "la tirada de Ana"])
def test_a_rival_worsens_a_roll(whose):
    played = play("Eva: [tirada INT+DTEC dif 15]", f"Leo: [epica empeorar {whose}]", Ana="44", Beto="3")
    assert (totals(played), outcomes(played), epic(played, "Beto")) == ([12], [("failure", None)], 4)


@pytest.mark.parametrize("named", [", esencia 2", ", esencia: se rinde", " por nunca jamas", ": se rinde", " (rinde)"])
def test_the_essence_is_quoted(named):
    assert "(Nunca, jamás, se rinde.)" in play(f"Eva: [tirada INT+DTEC] [epica repetir{named}]", Ana="34").last


def test_a_twist_and_an_unknown_essence_go_to_the_gm():
    played = play("Eva: [epica giro: se va la luz, de golpe, esencia: odia el mar] [epica llega un barco]")
    assert epic(played, "Ana") == 2
    assert all(words in played.gm for words in ("se va la luz, de golpe", "odia el mar", "llega un barco"))


def test_a_spend_ends_with_the_next_check():
    played = play("Eva: [tirada INT+DTEC] [tirada INT+DSOC]", "Eva: [epica repetir, #1]", Ana="34 34")
    assert "#2" in played.reasons


@pytest.mark.parametrize("passing", ["nueva escena", "descanso", "nueva aventura", "combate Beto contra Ogro] [fin"])
def test_a_specialty_serves_once_a_scene(passing):
    use = "Leo: [tirada INT+DTEC, especialidad]"
    played = play(use, use, f"DJ: [{passing}]", use)
    assert [refusal["post"] for refusal in played["refusals"]] == [2]


def test_a_hidden_rolls_spend_stays_out_of_the_public_count():
    played = play("Eva: [tirada INT+DTEC dif 30, oculta, epica repetir si fallo]", "Eva: [estado] [ficha]", Ana="34 45")
    assert epic(played, "Ana") == 3
    assert played.last.count("Épica 4") == 2
    assert "fallo" not in played.thread


def test_a_power_must_be_named_where_there_are_several():
    played = play(
        "Eva: [tirada VOL+DPOD] [tirada VOL+Hielo]", cast=changed("Ana", powers={"Rayo": 5, "Hielo": 2}), Ana="34"
    )
    assert "Hielo o Rayo" in played.reasons
    assert played["checks"][0]["total"] == 12


def test_a_spend_does_not_give_a_hidden_fumble_away():
    played = play("Eva: [tirada INT+DTEC dif 15, oculta]", "Eva: [epica repetir]", Ana="11")
    assert ("Pifia" in played.thread, "Una Pifia no se evita" in played.gm, epic(played, "Ana")) == (False, True, 4)
    assert "tirada oculta" in played.last


@pytest.mark.parametrize("words", ["esencia: Nunca, jamás, se rinde", "Nunca, jamás, se rinde.", "se rinde"])
def test_an_essence_may_be_quoted_with_its_commas(words):
    played = play("Eva: [tirada INT+DTEC dif 15]", f"Eva: [epica repetir, {words}]", Ana="12 44")
    assert (totals(played), "(Nunca, jamás, se rinde.)" in played.last, played.gm) == ([15], True, "")


def test_granting_epic_does_not_give_a_hidden_spend_away():
    check, grant = "Eva: [tirada INT+DTEC dif 15, oculta, epica repetir si fallo]", "DJ: [ajustar Ana epica +1]"
    spent, unspent = (play(check, grant, Ana=dice) for dice in ("12 44", "55"))
    assert (spent.last, epic(spent, "Ana")) == (unspent.last, 4)
