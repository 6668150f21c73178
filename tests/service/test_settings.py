import tomllib

import pytest

from pbp_assistant.rules import SYSTEMS, system_type
from tests.rehearsing import play
from tests.rules import samples
from tests.table import FIGHT, private, table, wait


def chosen(played):
    with played.rehearsal.service.transaction(played.rehearsal.campaign) as tx:
        return tx.game.journal.document["settings"]


def test_a_setting_counts_for_the_rest_of_its_post_and_is_undone():
    played = table("DJ: [configurar plazo 3d, idioma inglés, zona horaria Madrid] [combate Lince contra Ogro]")
    assert "Deadline: Thursday 7 January, 13:00." in played.last
    played = played.then("DJ: [configurar]", "DJ: [deshacer 2]", FIGHT)
    assert "Plazo: miércoles 6 de enero, 12:00." in played.last
    assert chosen(played) == {}


def test_a_house_rule_counts_at_once_and_its_undo_gives_back_what_it_took():
    hero = {"name": "Lince", "player": "Marta", "kind": "hero", "traits": {"Fuerza": 4}}
    played = table("Marta: [tirada Fuerza dif 9] [audacia 2]", characters=[hero])
    before = played["characters"]["Lince"]["resolve"]
    played = played.then(
        "DJ: [configurar dificultad Peliaguda 4, tope de rasgos 0] [como Lince: tirada Fuerza Peliaguda]"
    )
    assert (played.reasons, played["characters"]["Lince"]["resolve"]) == ("", 0)
    played = played.then("DJ: [deshacer 2]", "Marta: [tirada Fuerza Peliaguda]")
    assert (len(played["refusals"]), played["characters"]["Lince"]["resolve"]) == (1, before)


def test_style_is_judged_by_the_new_setting():
    post = "Marta: Lince abrió la puerta y miró dentro. Luego cruzó el patio y saltó el muro. [estilo]"
    played = table(post, private("[configurar estilo tiempo presente]"), post)
    assert ["se narra en presente" in reply for reply in played.posts] == [False, True]


@pytest.mark.parametrize(("value", "reminded"), [("a mitad", [1, 1]), ("1 hora antes", [0, 1]), ("no", [0, 0])])
def test_the_reminder(value, reminded):
    early = table(f"DJ: [configurar plazo 4h, recordatorio {value}]", FIGHT, wait("2.5h"))
    assert [each.thread.count("Recordatorio") for each in (early, early.then(wait("1h")))] == reminded


def test_wordings():
    said = {
        "configura el plazo a tres días": {"deadline": "3 dias"},
        "configurar plazo lunes y jueves 21:00 y retraso defender": {
            "deadline": "monday, thursday 21:00",
            "late": "defend",
        },
        "configurar estilo en primera persona": {"style.person": "first"},
        "configurar susurros negrita y cursiva": {"style.whisper": "bold italic"},
        "configure rules.half_toughness: no": {"rules.half_toughness": "no"},
        "configurar dados de truco 2, 3": {"rules.stunt_dice": "2 3"},
        "cambia el idioma a inglés": {"language": "en"},
    }
    played = table(*(f"DJ: [{text}]" for text in said))
    assert chosen(played) == {key: value for each in said.values() for key, value in each.items()}


def test_a_faulty_tag_lists_every_fault_and_changes_nothing():
    played = table(
        "DJ: [configurar idioma en, plazo mañana, idoma es, tope de rasgos 200]", "Marta: [configurar plazo 1h]"
    )
    assert all(part in played.reasons for part in ("«mañana» no vale", "decir «idioma»", "desde 0 hasta 99"))
    assert (len(played["refusals"]), chosen(played)) == (2, {})


def test_accounts_paths_and_addresses_are_the_files_alone():
    texts = ["gm Marta", "contraseña x", "sheets otras.yaml", "gm_email a@b.test", "estilo opt_out Marta", "system spu"]
    played = table(f"DJ: [configurar {', '.join(texts)}]")
    assert (played.reasons.count("solo se cambian en el archivo"), chosen(played)) == (len(texts), {})


@pytest.mark.parametrize("language", ["es", "en"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_each_line_of_the_list_can_be_given_back_as_a_tag(system, language):
    played = play(system, samples.cast(system), ["DJ: [configurar]"], language=language)
    lines = played.last.split("\n\n")[0].splitlines()[1:-1]
    after = played.then("DJ: " + " ".join(f"[configurar {line}]" for line in lines), "DJ: [configurar]")
    assert (after.reasons, len(chosen(after))) == ("", len(lines))
    assert after.last.splitlines()[1 : len(lines) + 1] == lines


@pytest.mark.parametrize("system", ["pp", "spu"])
def test_every_house_rule_has_a_spanish_name(system):
    words = tomllib.loads((system_type(system).folder() / "setting_words.toml").read_text(encoding="utf-8"))
    assert set(words["keys"]) == {f"rules.{name}" for name in system_type(system).rules_type.model_fields}
