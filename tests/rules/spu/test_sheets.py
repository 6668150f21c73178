from dataclasses import astuple

import pytest

from pbp_assistant.config import read_sheets
from pbp_assistant.errors import InputError
from pbp_assistant.files import read_yaml
from pbp_assistant.rules import build_system
from pbp_assistant.rules.spu.figures import figures_of, half_domain, starting_epic
from pbp_assistant.rules.spu.sheet import SpuSheet
from tests.rules.spu.playing import CAST, DUEL, ROOT, changed, damage, epic, play, totals

ANA = CAST[0]


def test_every_parameter_is_derived():
    assert astuple(figures_of(SpuSheet(**ANA))) == (18, 22, 2, 3, 5, 14, 9, 8, 8, 5, 51)


def test_every_parameter_can_be_overridden():
    given = {"physical_health": 30, "mental_health": 31, "physical_resistance": 0, "mental_resistance": "DSOC"}
    given |= {"initiative": 0, "defense": 9, "attack": "Fuerza + poder - 1", "impact": 4, "max_damage": 0}
    assert astuple(figures_of(SpuSheet(**ANA | {"combat": given})))[:9] == (30, 31, 0, 2, 0, 9, 7, 4, 0)


def test_a_defense_given_as_a_number_defends_by_the_battle_domain():
    assert half_domain(SpuSheet(**ANA | {"combat": {"defense": 9}}), "defense") == 2


def test_epic_starts_at_five_or_luck_unless_the_sheet_says():
    assert [starting_epic(SpuSheet(**sheet)) for sheet in (ANA, CAST[1], ANA | {"epic": 6})] == [4, 5, 6]


def test_an_effect_traded_for_attributes_is_worth_four_hero_points():
    assert [figures_of(SpuSheet(**ANA | {"traded_effects": n})).hero_points for n in (-1, 1)] == [47, 55]


@pytest.mark.parametrize("path", ["fixtures/spu/cast.yaml", "pbp_assistant/rules/spu/samples/characters.yaml"])
def test_a_stored_sheet_reads_back_the_same(path):
    for sheet in read_sheets(build_system("spu"), [read_yaml(ROOT / path)]):
        assert SpuSheet(**sheet.model_dump(mode="json", exclude_none=True)) == sheet


def test_a_sheet_may_spell_traits_and_effects_in_spanish():
    attributes = {"Fuerza": 3, "dinamismo": 4, "int": 4, "Voluntad": 3, "SUERTE": 4}
    effects = {"kind": "Bono adaptable", "to": ["Ataque", "daño máximo"]}
    sheet = SpuSheet(**ANA | {"attributes": attributes, "domains": {"Dominio Físico": 2}, "effects": effects})
    assert sheet.values == {"FUE": 3, "DIN": 4, "INT": 4, "VOL": 3, "SUE": 4, "DFIS": 2, "Rayo": 5}
    assert (sheet.effects[0].kind, sheet.effects[0].to) == ("adaptable", ["attack", "max_damage"])


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("domains: {DFIS: 13}", "12"),
        ("domains: {DFSI: 3}", "powers:"),
        ("domains: {DFIS: 3, Físico: 2}", "twice"),
        ("powers: {Fuerza: 3}", "name of its own"),
        ("powers: {Luz+Sombra: 3}", "letters"),
        ("combat: {attack: FUE+DPOD}", "'DPOD' is not one trait"),
        ("descriptions: {DSOC: Tímida}", "'DSOC' is not one trait"),
        ("effects: [{kind: adaptable}]", "to: [attack, defense]"),
        ("effects: [{kind: fortune, bonus: 2}]", "no such key"),
        ("effects: [{kind: fortune}, {kind: fortune}]", "name:"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_cure(tmp_path, line, cure):
    path = tmp_path / "sheet.yaml"
    path.write_text(f"name: X\nbcat: 1\nattributes: {{FUE: 1, DIN: 1, INT: 1, VOL: 1, SUE: 1}}\n{line}\n", "utf-8")
    with pytest.raises(InputError, match="line 4") as raised:
        read_sheets(build_system("spu"), [read_yaml(path)])
    assert cure in str(raised.value)


def test_an_award_raises_the_trait_and_all_that_follows():
    played = play(
        "DJ: [ajustar Ana Rayo +1] [ajustar Ana DREC +1]", "Eva: [tirada VOL+Rayo] [tirada VOL+DREC]", Ana="33 33"
    )
    assert totals(played) == [15, 10]
    assert "Ataque 9 → 10 · Impacto 8 → 9 · Daño máximo 8 → 9 · puntos de héroe 51 → 52" in played.thread


def test_hero_points_raise_the_level_only_where_the_campaign_has_thresholds():
    award = "DJ: [ajustar Ana FUE +1]"
    assert play(award)["characters"]["Ana"]["level"] == 0
    played = play(award, rules={"level_thresholds": [53, 60]})
    assert played["characters"]["Ana"]["level"] == 1
    assert "BCAT 1 → 2" in played.thread
    assert played.then("DJ: [deshacer]")["characters"]["Ana"]["level"] == 0


def test_an_award_copied_into_the_sheet_does_not_count_twice():
    played = play("DJ: [ajustar Ana FUE +1] [ajustar Ana DIN +1]")
    played.edit_sheets(changed("Ana", attributes=ANA["attributes"] | {"FUE": 4}))
    assert "FUE 4 · DIN 5" in played.then("Eva: [ficha]").last


def test_a_sheet_edited_in_mid_fight_counts_from_then_on():
    posts = ("DJ: [ajustar Ana daño +5]", DUEL, "Eva: [adaptable defensa] [buenaventura si caigo]")
    played = play(*posts, Ana="44 66", Ogro="12")
    played.edit_sheets(changed("Ana", effects=[], attributes=ANA["attributes"] | {"SUE": 1}, powers={"Rayo": 4}))
    played = played.then("Eva: [ataque a Ogro]")
    assert (damage(played, "Ana"), epic(played, "Ana"), damage(played, "Ogro")) == (5, 1, 7)
