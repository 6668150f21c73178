import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp_assistant.posts.drafts import read_draft
from pbp_assistant.posts.spans import Span, Zone, text_of


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        ("<b>uno <i>dos</i></b> tres", ".HTML"),
        ("[B]uno [i]dos[/i][/b] [color=red]tres[/color]", ".bbcode"),
        ("**uno *dos*** tres", ".md"),
        ("__uno [i]dos[/i]__ tres", ".txt"),
        ("[b]uno *dos*[/b] tres", ""),
    ],
)
def test_every_dialect_gives_the_same_spans(text, suffix):
    assert read_draft(text, suffix) == (Span("uno ", bold=True), Span("dos", True, True), Span(" tres"))


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        ("**uno**", ".bbcode"),
        ("[b]uno[/b]", ".md"),
        ("[b]sin cerrar", ".txt"),
        ("2*3*4, a * b * c, un_nombre_largo", ".txt"),
        ("- Hola - dijo. [tirada 2d6]", ".txt"),
        ("[ataque Rayo a X](no un enlace) [tirada 2d6](sigilo)", ".md"),
        ("[tirada 2d6*2] y [tirada 1d6*3]", ".md"),
        ("[Ana]: hola", ".md"),
        ("- Uno\n- Dos\n-\n1. Tres\n* Cuatro\n===", ".md"),
        ("Uno\n~~~\nDos\n~~~\nTres", ".md"),
        ("<<Uno>> <Dos>\n>>Y tres", ".md"),
        ("p**** y m****", ".md"),
    ],
)
def test_what_is_no_markup_stays_as_typed(text, suffix):
    assert read_draft(text, suffix) == (Span(text),)


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ('[quote="Ana"][quote]x[/quote]dentro[/quote]', Zone.QUOTE),
        ("> dentro", Zone.QUOTE),
        ("[code]dentro[/code]", Zone.CODE),
        ("```\ndentro\n```", Zone.CODE),
        ("`dentro`", Zone.CODE),
        ("~~dentro~~", Zone.STRUCK),
        ("[spoiler]dentro[/spoiler]", Zone.NOTES),
    ],
)
def test_zones(text, zone):
    inside, outside = read_draft(text + "\r\nfuera", ".txt")
    assert (inside.zone, "dentro" in inside.text, outside) == (zone, True, Span("\nfuera"))


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("**—Voy —**dijo**—. Ya**", [Span("—Voy —", True), Span("dijo"), Span("—. Ya", True)]),
        ("**Voy **dijo** ya**", [Span("Voy ", True), Span("dijo"), Span(" ya", True)]),
        ("*¿Qué?*pensó", [Span("¿Qué?", italic=True), Span("pensó")]),
        ("***Calla ***dijo", [Span("Calla ", True, True), Span("dijo")]),
        ("***Ni** por **él***", [Span("Ni", True, True), Span(" por ", italic=True), Span("él", True, True)]),
        ("    **Uno**\n\n\tdos", [Span("Uno", True), Span("\ndos")]),
        ("[b]Uno\n\ndos[/b]", [Span("Uno\ndos", True)]),
        ("Hay:[list][*]uno[*]dos[/list]", [Span("Hay:\nuno\ndos")]),
        ("![*Un* faro](https://example.org/a.png)", [Span("Un", italic=True), Span(" faro")]),
    ],
)
def test_markup_is_read_as_its_author_meant_it(text, spans):
    assert list(read_draft(text, ".txt")) == spans


@pytest.mark.parametrize("nested", ["> " * 2000 + "x", "[quote]" * 2000 + "x" + "[/quote]" * 2000, "[" * 2000])
def test_the_story_goes_on_after_deep_nesting(nested):
    last = read_draft(nested + "\nfuera", ".txt")[-1]
    assert (last.zone, last.text.splitlines()[-1]) == (Zone.PROSE, "fuera")


def test_emphasis_does_not_cross_paragraphs():
    assert read_draft("*uno\n\ndos*", ".md") == (Span("*uno\ndos*"),)


def test_escapes_links_and_headings_leave_their_text():
    assert text_of(read_draft("# Uno\n\\*dos\\* [tres](https://example.org)", ".md")) == "Uno\n*dos* tres"


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"*_`~\\>[]\n ñ", "[b]", "[/b]", "[quote]", "[/quote]", "```"])).map("".join))
def test_no_markup_loses_a_letter(text):
    assert text_of(read_draft(text, ".txt")).count("ñ") == text.count("ñ")
