import pytest

from pbp_assistant.config import read_sheets
from pbp_assistant.errors import InputError
from pbp_assistant.files import read_yaml
from pbp_assistant.game.pasted import Faulty, rows_of
from pbp_assistant.rules import build_system
from pbp_assistant.rules.pp.pasted.reader import read_post
from tests.rules.pp.playing import ROOT


def read(name):
    return read_post(rows_of((ROOT / f"fixtures/pp/posts/{name}.txt").read_text("utf-8")))[0]


def powers(sheet):
    return {name: power.model_dump(exclude_defaults=True) for name, power in sheet.powers.items()}


def test_a_sheet_in_lists_loses_nothing():
    (sheet,) = read("listed")
    assert (sheet.name, sheet.real_name, sheet.health, sheet.resolve) == ("Vendaval", "Lucía Ferrer", 5, 6)
    assert list(sheet.traits.values()) == [7, 3, 4, 5, 3, 4, 5, 4]
    assert powers(sheet) == {
        "Ráfaga": {"rank": 9, "attack": "physical", "area": True},
        "Vuelo": {"rank": 8, "travel": True},
        "Muro de aire": {"rank": 6, "defense": "active"},
        "Respirar sin aire": {},
    }
    assert (sheet.flaws, sheet.equipment) == (["Claustrofobia", "Debe 3000 euros"], ["gafas de aviador, radio"])
    assert {"Edad: 24", "Nació en 1999, durante una tormenta."} < set(sheet.notes)


def test_an_english_stat_block():
    (sheet,) = read("block")
    assert (sheet.name, sheet.initiative, sheet.traits["Might"], sheet.traits["Command"]) == ("Ironclad", 7, 10, 4)
    assert [power.rank for power in sheet.powers.values()] == [10, 8, None, 6]


def test_a_table_and_a_description_that_only_mentions_an_attack():
    (sheet,) = read("table")
    assert (sheet.name, list(sheet.traits.values()), sheet.initiative) == ("Tormenta", [6, 2, 3, 5, 4, 4], 12)
    assert powers(sheet)["Campo de fuerza"] == {"rank": 7, "defense": "passive"}


def test_several_sheets_in_a_post():
    assert [(sheet.name, sheet.kind, sheet.full_health) for sheet in read("several")] == [
        ("Doctor Ceniza", "villain", 4),
        ("Matones", "minions", 5),
        ("Perro guardián", "foe", 3),
    ]


def test_a_number_in_a_sentence_is_no_rank():
    (sheet,), _ = read_post(rows_of("Ana\nFuerza 3\nPoderes\nTelepatía (rango 6): lee mentes\nAlcanza 30 metros."))
    assert (powers(sheet), sheet.notes[-1]) == ({"Telepatía": {"rank": 6}}, "Alcanza 30 metros.")


def test_every_fault_has_its_line():
    with pytest.raises(Faulty) as error:
        read_post(rows_of("Fuerza: 3\nAgilidad: 400\nDurezza: 3d\nMight 4"))
    assert [fault.number for fault in error.value.faults] == [1, 2, 3, 4]


def from_file(tmp_path, text, system="pp"):
    (tmp_path / "fichas.yaml").write_text(text, "utf-8")
    return read_sheets(build_system(system), [read_yaml(tmp_path / "fichas.yaml")])


@pytest.mark.parametrize(
    "given", ["\n  Longevidad:\n  Vuelo: 8", "[Longevidad, Vuelo 8d]", "{Longevidad: sí, Vuelo: {rango: 8}}"]
)
def test_a_spanish_file_with_a_power_of_no_rank(tmp_path, given):
    text = "nombre: Ana\ntipo: Heroína\nCaracterísticas: {Fuerza: 3}\ntalentos: {Mando: 4}\ndefectos: Miedo\n"
    (sheet,) = from_file(tmp_path, f"{text}poderes: {given}")
    assert (sheet.kind, sheet.traits, sheet.flaws) == ("hero", {"Fuerza": 3, "Mando": 4}, ["Miedo"])
    assert powers(sheet) == {"Longevidad": {}, "Vuelo": {"rank": 8}}


def test_a_spanish_file_of_seapunk(tmp_path):
    text = "nombre: Ana\nbcat: 1\natributos: {FUE: 1, DIN: 2, INT: 3, VOL: 4, SUE: 5}\ncombate: {daño máximo: 9}\n"
    (sheet,) = from_file(tmp_path, text + "efectos: {tipo: especialidad, nombre: Nudos, por: asalto}", "spu")
    assert (sheet.combat.max_damage, sheet.effects[0].per) == (9, "round")


def test_one_run_reports_all_of_a_files_mistakes(tmp_path):
    first = "- nombre: Ana\n  tipo: jefe\n  salu: 4\n  color: azul\n  rasgos: {Fuerza: x}\n"
    second = "- nombre: Eva\n  tipo: villano\n  salud: 0\n  rasgos: {Durezza: 3}\n"
    with pytest.raises(InputError) as error:
        from_file(tmp_path, first + second + "- {nombre: Ratas, tipo: esbirros, cantidad: 3,\n   amenaza: mucha}")
    lines = [int(line.split(", line ")[1].split(":")[0]) for line in str(error.value).splitlines()]
    assert lines == [2, 3, 4, 5, 8, 9, 11]
