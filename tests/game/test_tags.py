import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp_assistant.game.grammar import MAX_TAG_LENGTH, MAX_TAGS
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.posts.brackets import find_brackets
from pbp_assistant.posts.html import read_html
from pbp_assistant.posts.spans import MAX_DEPTH
from pbp_assistant.rules import SYSTEMS, vocabulary_of
from tests.table import FIGHT, table

VOCABULARY = vocabulary_of(*SYSTEMS)
WORDS = [word for verb in VOCABULARY.verbs for word in verb.words]
quickly = settings(derandomize=True, max_examples=300, deadline=None, database=None)


def tags(html, ignored=()):
    return [str(tag) for b in find_brackets(read_html(html), ignored) if (tag := VOCABULARY.read(b, ["Lince"]))]


@pytest.mark.parametrize(
    "html",
    [
        "[TIRADA 2d6+3]",
        "[ tirada&nbsp;&nbsp;2d6+3 ]",
        "[tir<b>ada 2d</b>6<i>+3]</i>",
        '[tirada 2d6+3 <img alt=":P"> ]',
        '[tirada <img alt="🎲">2d6+3]',
        "[tirada\u200b 2d6+3.]",
        '[tirada 2d6+3<img alt=":D"> <img alt="Cara feliz">]',
        "[tirada]2d6+3[/tirada]",
        "[Dados]2d6+3[/dados]",
        "[roll]2d6+3[/roll]",
        "[[2d6+3]]",
        "[tirada <code>2d6</code><s>+1</s>+3]",
        "[[tirada 2d6+3]]",
        "<details><b>[tirada 2d6+3]</b></details>",
    ],
)
def test_a_tag_as_people_type_it(html):
    assert tags(html) == ["[tirada 2d6+3]"]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_accents_in_either_form_or_none(form):
    played = table(unicodedata.normalize(form, "Marta: [tiráda PERCEPCIÓN dif 1] [tirada percepcion dif 1]"))
    assert [len(roll["faces"]) for roll in played["rolls"]] == [4, 4]


@pytest.mark.parametrize(
    "html",
    [
        "[risas] [2] [sic] [...] [] [off] [N. del T.]",
        "[mirada triste] [retirada] [tirado en el suelo] [suspiro] [estadio] [peso]",
        "[pausa dramática] [fin del sueño] [ayuda a su hermano] [como si nada] [como siempre]",
        "[dice en élfico] [sale corriendo] [Sale de escena] [entra en la sala] [como siempre: gracias] [siempre igual]",
        "[Como dijo Marta: nada] [turno de noche] [Turno 3] [ficha técnica] [estilo libre] [Plaza Mayor] [Entre tanto]",
        "[Fecha: 3 de mayo] [Datos: 3] [Entrada 4] [Época 3] [continúa] [espera] [Rol] [Audacia: 3] [Audacia 2/3]",
        "[Estaba Lince] [Tirano] [Combatiente] [Ficharon]",
        "<blockquote>[tirada 1d6]</blockquote><code>[tirada 1d6]</code><pre>[paso]</pre><del>[paso]</del>",
        '<span style="text-decoration: line-through">[paso]</span><!-- [paso] -->',
        "[ti<blockquote>x</blockquote>rada 1d6]",
    ],
)
def test_prose_and_inert_text_hold_no_tag(html):
    assert tags(html) == []


@pytest.mark.parametrize(
    ("typed", "cure"),
    [
        ("[atque Fuerza a Ogro]", "[ataque Fuerza a Ogro]"),
        ("[ataqeu fuerza a ogro]", "[ataque Fuerza a Ogro]"),
        ("[atake Fuerza a Ogro]", "[ataque Fuerza a Ogro]"),
        ("[tirrada 2d6]", "[tirada 2d6]"),
        ("[psao]", "[paso]"),
        ("[si flato: paso]", "[si falto: paso]"),
        ("[ataque fuerza a ogro", "cerrar el corchete"),
        ("[como Lince: atque a Ogro]", "[ataque Fuerza a Ogro]"),
        ("[como Lince ficha de Nadie]", "Nadie"),
        ("[tirada 2d6", "cerrar el corchete"),
        ("[tirada]", "Falta qué tirar"),
        ("[tirada 2d6++]", "No entiendo esos dados"),
        ("[tirada 201d20]", "de 1 a 200 dados"),
        ("[tirada 150d8+51d8]", "de 1 a 200 dados"),
        ("[tirada 1d1001]", "de 2 a 1000 caras"),
        ("[tirada 1d1]", "de 2 a 1000 caras"),
        ("[tirada 2d8kh3]", "no más de los que se tiran"),
        (f"[accion {'a' * MAX_TAG_LENGTH}]", "500 caracteres"),
        ("[tirada 1d4]" * (MAX_TAGS + 1), "50 etiquetas"),
    ],
)
def test_a_slip_or_an_excess_is_refused_with_its_cure_and_the_next_post_is_served(typed, cure):
    played = table(FIGHT, f"Marta: {typed}", "Íñigo: [tirada 1d4]")
    [refusal] = played["refusals"]
    assert cure in refusal["reason"]
    assert [roll["by"] for roll in played["rolls"]] == ["Roca Viva"]


@pytest.mark.parametrize(
    ("typed", "rolls", "total"),
    [
        ("[tirada 2d8 − 1]", [[3, 4]], 6),
        ("[tirada (2d8 + 8)]", [[3, 4]], 15),
        ("[tirada 1d20 – (1d4 + 2)]", [[15], [3]], 10),
        ("[tirada 4d6kh3, motivo: fuerza, de salida]", [[1, 5, 3, 6]], 14),
        ("[tirada 2d20kl1+5]", [[18, 4]], 9),
        ("[tirada 3d6!]", [[6, 2, 6], [6, 1], [4]], 25),
        ("[tirada 1d8 dif2 motivo: ver, oír]", [[7]], 7),
        ("[tirada d%]", [[100]], 100),
        ("[tirada 4dF+2]", [[1, 1, 2, 3]], 1),
        ("[roll 1d20+5 “sigilo”]", [[7]], 12),
        ("[dice=Sigilo]1d8[/dice]", [[7]], 7),
        ("[roll=1d8]Sigilo[/roll]", [[7]], 7),
    ],
)
def test_plain_dice(typed, rolls, total):
    played = table(f"Eva: {typed}", dice={"Eva": rolls})
    assert [roll["faces"] for roll in played["rolls"]] == rolls
    assert [check["total"] for check in played["checks"]] == [total]
    assert str(total) in played.last


def test_an_everyday_verb_is_a_tag_before_a_name_however_it_is_typed():
    assert tags("[sale lince] [sale Nadie] [turno todos] [siempre paso]") == [
        "[sale lince]",
        "[sale Nadie]",
        "[turno todos]",
        "[siempre paso]",
    ]


def test_a_tag_wrapped_in_another_is_one_tag():
    played = table(FIGHT, "Marta: [si falto: [ataque Fuerza a Ogro]] [como Roca: [ataque Fuerza a Ogro]]")
    assert (played["rolls"], "no llevas a Roca" in played.reasons, "por si vence" in played.last) == ([], True, True)


def test_markup_nested_past_the_limit_is_refused_until_it_is_cleared():
    assert len(table(f"Marta: {'<b>' * MAX_DEPTH}[tirada 1d4]")["rolls"]) == 1
    played = table(f"Marta: {'<b>' * (MAX_DEPTH + 1)}[tirada 1d4]", "Íñigo: [tirada 1d4]")
    assert ("500 formatos" in played.reasons, [roll["by"] for roll in played["rolls"]]) == (True, ["Roca Viva"])
    assert len(played.then({"edit": 1, "text": "[tirada 1d4]"})["rolls"]) == 2


def test_explosions_end():
    played = table("Eva: [tirada 1d2!]", dice={"Eva": [[2]] * 30})
    assert played["checks"][0]["total"] == 42


def test_another_rollers_spellings_can_be_left_to_it():
    html = "[roll]1d6[/roll] [roll 1d6] [[1d6]] [dice=x]1d6[/dice] [roll Agility] [tirada 1d8]"
    assert tags(html, ("roll", "double", "dice")) == ["[roll Agility]", "[tirada 1d8]"]


def test_every_verb_has_an_english_twin_and_no_word_has_two_meanings():
    for system in SYSTEMS:
        verbs = vocabulary_of(system).verbs
        words = [word for verb in verbs for word in verb.words]
        assert len(words) == len(set(words))
        assert all(len(verb.words) >= 2 for verb in verbs)


fragments = st.sampled_from([*WORDS, *"[],:=/+-# \n", "como ", "[[", "]]", "<b>", "</b>", "<s>", "2d6", "Ogro", " a "])
posts = st.lists(fragments | st.text(max_size=4), max_size=14).map("".join)


@quickly
@given(posts)
def test_no_text_breaks_the_parser_and_a_printed_tag_reads_back_the_same(text):
    for bracket in find_brackets(read_html(f"[{text}]")):
        try:
            tag = VOCABULARY.read(bracket)
        except Refusal:
            continue
        if tag:
            [again] = find_brackets(read_html(str(tag).replace("&", "&amp;").replace("<", "&lt;")))
            assert VOCABULARY.parse(again.inside.removeprefix(f"como {tag.subject}:").strip()) == replace(
                tag, subject=None
            )


def test_ten_times_the_longest_post_is_served():
    noise = "[" * 400_000 + "<b>" * 30_000 + "[risas] " * 20_000 + "[tirada " * 10_000
    played = table(f"Marta: {noise}", "Marta: [tirada 1d4]")
    assert len(played["rolls"]) == 1
