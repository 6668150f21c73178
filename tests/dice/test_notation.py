from collections import Counter
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp_assistant.dice.notation import NotationError, parse
from pbp_assistant.dice.request import read_request
from pbp_assistant.posts.brackets import find_brackets
from pbp_assistant.posts.spans import Span, Zone

SAVED = {"espada": "1d20+5", "espada élfica": "1d20+7 dif 12", "golpe": "1d20; 1d8"}


def read(text):
    request = read_request(text, SAVED)
    return " | ".join([*map(str, request.throws), *["hidden"] * request.hidden, *request.unread])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1d20 − (1d4 + 2)", "1d20-1d4-2"),
        ("2 D 6 + -1", "2d6-1"),
        ("4d6 kh3", "4d6kh3"),
        ("2d6k!", "2d6!kh1"),
        ("3d6!!", "3d6!"),
        ("d% + 4df", "1d100+4dF"),
        ("4d6dl", "4d6dl1"),
        ("4d6d1", "4d6dl1"),
        ("2 * 1d6", "1d6×2"),
        ("1d6 x 10", "1d6×10"),
        ("(1d6+1)x2 + 2*3", "(1d6+1)×2+6"),
        ("5d10 ≥ 8", "5d10>=8"),
        ("5d10>=8!", "5d10!>=8"),
        ("{d8,d6+1}k", "{1d8, 1d6+1}kh1"),
        ("6 x 4d6kh3", "6x4d6kh3"),
        ("3#1d20+5", "3x1d20+5"),
        ("1d20 3 veces", "3x1d20"),
        ("1d20+5, 2d6+3; d4 y d8 and d10", "1d20+5 | 2d6+3 | 1d4 | 1d8 | 1d10"),
        ("1d20 ataque y 1d8 daño", '1d20 "ataque" | 1d8 "daño"'),
        ("1d20 dif 15, 2d6", "1d20 dif 15 | 2d6"),
        ("1d20, ventaja, 1d20", "2d20kh1 | 1d20"),
        ("1d20, 1d20, dif −3", "1d20 dif -3 | 1d20 dif -3"),
        ("1d20+5, 1d8, ventaja", "2d20kh1+5 | 1d8"),
        ("1d4+1d20 con desventaja", "1d4+2d20kl1"),
        ("2d20 adv", "2d20kh1"),
        ("1d20 (ventaja) vs. 12 en secreto", "2d20kh1 dif 12 | hidden"),
        ("1d20 para trepar con ventaja dif 15", '2d20kh1 "para trepar" dif 15'),
        ("1d20 para ver si abre la ventana y huye", '1d20 "para ver si abre la ventana y huye"'),
        ("1d20, para ver quién friega", '1d20 "para ver quién friega"'),
        ("1d20#Sigilo", '1d20 "Sigilo"'),
        ("1d20 # oculta", "1d20 | hidden"),
        ("1d20 “no 2; y 1d4” dif 3", '1d20 "no 2; y 1d4" dif 3'),
        ("1d8 fuego + 2d6 frío", "1d8(fuego)+2d6(frío)"),
        ("1d8(fuego) + 3 de fuerza oculta", "1d8(fuego)+3(de fuerza) | hidden"),
        ("1d8(fuego)", '1d8 "fuego"'),
        ("1d6 si llueve", "1d6 | si llueve"),
        ("1d6, ocultta, +2", "1d6 | ocultta | +2"),
        ("ESPADA +2 ventaja", '2d20kh1+7 "espada"'),
        ("con la espada elfica", '1d20+7 "espada élfica" dif 12'),
        ("2x espada élfica dif 9 y 1d8", '2x1d20+7 "espada élfica" dif 9 | 1d8'),
        ("golpe con ventaja", '2d20kh1 "golpe" | 1d8 "golpe"'),
        ("golpe", '1d20 "golpe" | 1d8 "golpe"'),
    ],
)
def test_what_a_text_asks_for(typed, meant):
    assert read(typed) == meant


REFUSED = {
    "syntax": ["2d6++", "(1d6", "{1d8, 1d6", "1d20 + Fuerza", "2d6*"],
    "not_offered": ["4d6r1", "1d20/2", "1d20 / 2", "3d6cs>4", "3d6 s", "{4d6}kh3", "1d6)"],
    "keep": ["4d6dl4", "4d6kh0", "{1d8, 1d6}kh3"],
    "success": ["2d6>=7", "1d20+5>=15", "4dF>1", "5d6=6"],
    "times": ["4d6kh3 x6", "1d20+5x3", "2×1d6"],
    "advantage": ["2d6 ventaja", "1d8+1d6 ventaja", "2d20kl1 ventaja"],
    "contradiction": ["1d20 ventaja, desventaja", "1d20 dif 3, dif 4", "2x1d6 3 veces"],
    "difficulty": ["1d20 dif alta", "1d20, dif alta"],
    "which_roll": ["golpe +2"],
    "repeats": ["21x1d6", "0x1d6", "9" * 400 + "x1d6"],
    "dice": ["20x11d6", "150d6, 51d6", "{150d6, 51d6}kh1"],
    "terms": ["11x1d6+1d4", "(" * 240 + "1d6" + ")" * 240],
    "constant": ["1d6*1000001", "1d6" + "*999999" * 60],
    "too_large": ["200d1000*1000000", "*".join(["1d1000"] * 20)],
    "comment": [
        *("1d20 o 1d8", "1d20 sin ventaja", "1d20 no oculta", "1d20 busco la puerta oculta", "1d20 ocluta"),
        *("1d20 más dos", "1d20 para trepar 15", "1d20 ventaja +5", "1d20 # mitad", "2d6 & 3", "1d20 ventja"),
        *("4d6 drop lowest", "1d20 que lo vea el DJ", "1d8 menos + 2", "1d20 trepar si fallo", "1d20 don't roll"),
    ],
}


@pytest.mark.parametrize(("problem", "typed"), [(problem, each) for problem, its in REFUSED.items() for each in its])
def test_what_is_refused(problem, typed):
    with pytest.raises(NotationError) as raised:
        read(typed)
    assert raised.value.problem == problem


@pytest.mark.parametrize(
    ("typed", "die"),
    [
        ("4d6dl1", icepool.d6.highest(4, 3)),
        ("3d6dh2", icepool.d6.lowest(3, 1)),
        ("3d10>=8", 3 @ icepool.d10.map(lambda face: int(face >= 8))),
        ("3d6kl2<3", icepool.d6.pool(3).lowest(2).keep_outcomes([1, 2]).size()),
    ],
)
def test_the_odds_are_those_of_another_library(typed, die):
    [dice] = parse(typed).dice
    totals = Counter(dice.total([faces]) for faces in product(range(1, dice.sides + 1), repeat=dice.count))
    assert icepool.Die(totals).simplify().equals(die.simplify())


def test_each_reroll_joins_the_die_that_exploded():
    [dice] = parse("3d6!kh2").dice
    assert dice.kept([[6, 5, 6], [1, 6], [2]]) == [14, 7]


PARTS = ["1d6", "2d20", "d8", "4dF", "2", "0", *"+-*x(){},;!#", " ", "kh1", "dl1", ">=3", " fuego", " adv", "espada"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.sampled_from(["1d6", "(1d6", "{1d6,1d4}", "2*"]), st.lists(st.sampled_from(PARTS), max_size=6).map("".join))
def test_what_is_stored_reads_back_the_same(start, rest):
    try:
        throws = read_request(start + rest, SAVED).throws
    except NotationError:
        return
    assert [parse(str(throw.expression)) for throw in throws] == [throw.expression for throw in throws]


@pytest.mark.parametrize(
    ("post", "insides"),
    [
        ("[dado]1d20[/dado]", ["tirada 1d20"]),
        ("[dice=Trepar]1d20+5[/dados]", ["tirada 1d20+5, motivo: Trepar"]),
        ("[dice]1d20[dice] [paso]", ["tirada 1d20", "paso"]),
        ("[dice]1d20 [dice]1d8[/dice", ["tirada 1d20", "tirada 1d8"]),
        ("[roll]1d20 + 5 y no mira atrás. Quedan 3.", ["tirada 1d20 + 5"]),
        ("[roll]1d20 en secreto\nSigue.", ["tirada 1d20 en secreto"]),
        ("[roll]1d20 menos dos", ["tirada 1d20 menos dos"]),
        ("[dice] algo", ["dice"]),
        ("[dice=hidden]1d20[/dice]", ["tirada 1d20, hidden"]),
        ("[dice=Sigilo (oculta)]1d20", ["tirada 1d20, oculta, motivo: Sigilo (oculta)"]),
        ("[dice=Sólo para el máster]1d20[/dice]", ["tirada 1d20, Sólo para el máster"]),
        ("[dice=Stealth, GM only]1d20[/dice]", ["tirada 1d20, oculta, motivo: Stealth, GM only"]),
        ("[dice=Engañar al director]1d20[/dice]", ["tirada 1d20, motivo: Engañar al director"]),
        ("[dice=que solo lo vea el DJ]1d20", ["tirada 1d20, oculta, motivo: que solo lo vea el DJ"]),
        ("[dice=solo al narrador]1d20", ["tirada 1d20, oculta, motivo: solo al narrador"]),
        ("[dice=Robar, que no lo vea nadie]1d20", ["tirada 1d20, oculta, motivo: Robar, que no lo vea nadie"]),
        ("[dice=sin que lo vea el guardia]1d20", ["tirada 1d20, motivo: sin que lo vea el guardia"]),
        ("[dice=para el director del banco]1d20", ["tirada 1d20, motivo: para el director del banco"]),
        ("[dice=hidden] Saltó.", ["tirada, hidden"]),
        ("[dice=no oculta]1d20[/dice]", ["tirada 1d20, motivo: no oculta"]),
        ("［tirada 1d20］ ［dados］2d6［/dados］", ["tirada 1d20", "tirada 2d6"]),
    ],
)
def test_pairs_and_wide_brackets(post, insides):
    assert [bracket.inside for bracket in find_brackets([Span(post)])] == insides


def test_the_forums_own_pairs_and_quoted_wide_brackets_are_left_alone():
    spans = [Span("[dado]1d6[/dado] [dice=x]1d6"), Span("［tirada 1d6］", zone=Zone.QUOTE)]
    assert find_brackets(spans, ("dados", "dice")) == []
