from dataclasses import astuple
from zoneinfo import ZoneInfo

import pytest

from pbp_assistant.game.pasted import Faulty, rows_of
from pbp_assistant.render.renderer import Renderer
from pbp_assistant.rules.spu.figures import figures_of
from pbp_assistant.rules.spu.pasted import reader
from tests.rules.spu.playing import ROOT

POST = (ROOT / "fixtures/spu/post.txt").read_text("utf-8")
SHORT = "Lola\nBCAT: 1\nFUE: 2\nDIN: 3\nINT: 3\nVOL: 6\nSUE: 5\nDFIS: 3\nDBAT: 1\nDPOD: 9\n"


def read_post(text):
    return reader.read_post(rows_of(text))


def told(remarks):
    return " ".join(Renderer("en", ZoneInfo("UTC")).plain(remark.problem) for remark in remarks)


def read(lines):
    (sheet,), notes = read_post(SHORT + lines)
    return sheet, told(notes)


def test_the_two_sample_sheets_give_their_printed_figures():
    sheets, notes = read_post(POST)
    assert [(sheet.name, sheet.real_name) for sheet in sheets] == [("Grúa", "Tomás Ruiz"), ("Aguja", "Inés Vega")]
    assert [astuple(figures_of(sheet)) for sheet in sheets] == [
        (24, 24, 3, 2, 3, 11, 7, 8, 8, 5, 59),
        (16, 20, 3, 4, 4, 11, 8, 9, 9, 7, 59),
    ]
    assert [(s.combat.attack, s.combat.impact) for s in sheets] == [("FUE+DBAT", "FUE+DFIS"), ("DIN+DPOD", "VOL+DPOD")]
    assert [note.number for note in notes] == [1, 18]


def test_effects_keep_their_names_and_parameters():
    effects = [effect for sheet in read_post(POST)[0] for effect in sheet.effects]
    assert [effect.model_dump(exclude_none=True, exclude={"description"}) for effect in effects] == [
        {"kind": "specialty", "name": "¿Poleas? A mí"},
        {"kind": "adaptable", "name": "Pinza", "to": ["attack", "defense"]},
        {"kind": "fortune", "name": "Nació de pie. Y sigue"},
        {"kind": "environment", "name": "Muelles (de noche)", "to": ["initiative", "defense"]},
        {"kind": "adaptable", "name": "Dedal, hilo o tijera", "to": ["defense", "attack", "impact"]},
        {"kind": "unique_technique", "name": "¡Pespunte!"},
        {"kind": "resist_pain", "name": "Ya se ha pinchado antes"},
    ]


def test_an_effects_own_figures_are_kept():
    (effect,) = read("Técnica única - Gancho: +2 al Daño máximo una vez por asalto.")[0].effects
    assert (effect.bonus, effect.to, effect.per) == (2, ["max_damage"], "round")


@pytest.mark.parametrize(
    "retyped",
    [
        POST.replace("\n- ", "\n• "),
        POST.replace("\n- ", "\n[*]").replace("Atributos", "[b]Atributos[/b]"),
        POST.replace("Dominios", "## **Dominios**").replace(": ", ":\u00a0"),
        POST.replace(" - ", " – ").replace("\n\n", "\n"),
    ],
    ids=["bullets", "bbcode", "markdown", "dashes"],
)
def test_markup_makes_no_difference(retyped):
    assert read_post(retyped)[0] == read_post(POST)[0]


@pytest.mark.parametrize(
    ("line", "key", "kept", "note"),
    [
        ("Ataque: 5 con FUE y DBAT", "attack", "FUE+DBAT+2", "says 5, but FUE+DBAT gives 3"),
        ("Salud física: 21", "physical_health", 21, "says 21, but its formula gives 20"),
        ("Defensa: 11", "defense", "DIN+DBAT", ""),
        ("Impacto: 15", "impact", "VOL+DPOD", "the only ones"),
        ("Impacto: 12", "impact", "12", "cannot tell"),
        ("Bono adaptable - Raro: cambia.", "attack", None, "cannot tell"),
        ("Vuelo - Alas: vuela.", "attack", None, "not understood"),
    ],
)
def test_what_is_doubtful_is_reported(line, key, kept, note):
    sheet, notes = read(line)
    assert getattr(sheet.combat, key) == kept
    assert note in notes
    assert bool(note) == bool(notes)


def test_any_number_of_powers():
    sheet, _ = read(
        "Dominio de Poder (DPOD): 2\nDominio de Poder (Fuego): 4\nPoder - Luz fría: 3\nAtaque: 7 con DIN y Fuego"
    )
    assert (sheet.powers, sheet.combat.attack) == ({"Poder 2": 2, "Fuego": 4, "Luz fría": 3}, "DIN+Fuego")


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("BCAT: 1", "Nivel: 0", "no BCAT"),
        ("BCAT: 1", "BCAT: uno", "whole number"),
        ("VOL: 6\n", "", "no VOL"),
        ("VOL: 6", "VOL: 60", "1 to 12"),
        ("VOL: 6", "FUE: 6", "twice"),
        ("Lola\n", "", "no name"),
        ("Lola", "Lola, la del faro", "comma"),
    ],
)
def test_an_unusable_sheet_says_why(old, new, problem):
    with pytest.raises(Faulty) as error:
        read_post(SHORT.replace(old, new))
    assert problem in told(error.value.faults)


def test_every_fault_is_told_at_once():
    with pytest.raises(Faulty) as error:
        read_post(SHORT.replace("VOL: 6", "VOL: 60").replace("BCAT: 1", "Nivel: 0").replace("SUE: 5\n", ""))
    assert len(error.value.faults) == 3


def test_what_the_rules_do_not_know_is_kept_as_text():
    sheet, _ = read("Vuelo - Alas: vuela.\nEquipo\nUna cuerda de 20 metros\nDefectos: Vértigo")
    assert (sheet.notes, sheet.equipment, sheet.flaws) == (
        ["Vuelo - Alas: vuela."],
        ["Una cuerda de 20 metros"],
        ["Vértigo"],
    )


def test_several_figures_may_share_a_line():
    (sheet,), notes = read_post("Lola\nBCAT 1\nAtributos: FUE 2, DIN 3 | INT 3 VOL 6 y SUE 5")
    assert (list(sheet.attributes.values()), notes) == ([2, 3, 3, 6, 5], [])
