import re
import tomllib
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from jinja2 import meta

import pbp_assistant
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.render.language import LANGUAGES, environment, phrase_files, phrases, word_tables
from pbp_assistant.render.renderer import Renderer
from pbp_assistant.style.check import ADVICE
from tests.table import table, wait

FILES = [file for language in LANGUAGES for file in phrase_files(language)]


def variables(language):
    texts = phrases(language)
    return {key: meta.find_undeclared_variables(environment(language).parse(text)) for key, text in texts.items()}


def test_both_languages_have_the_same_phrases_with_the_same_values():
    assert variables("es") == variables("en")


def test_every_phrase_that_the_code_names_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(pbp_assistant.__file__).parent.rglob("*.py"))
    named = set(re.findall(r'(?:Phrase|Refusal|\.say|\.ask_gm)\(\s*"(\w[\w.]+)"', source))
    assert len(named) > 100
    assert (named | {f"style.{advice}" for advice in ADVICE}) - {"summary", "reminder"} <= set(phrases("es"))


def lines_where(is_wrong):
    lines = ((file, *numbered) for file in FILES for numbered in enumerate(file.read_text("utf-8").splitlines(), 1))
    return [f"{file}:{number}" for file, number, line in lines if is_wrong(line)]


def test_no_line_is_over_120_characters():
    assert lines_where(lambda line: len(line) > 120) == []


def test_no_line_holds_more_than_one_case_or_loop():
    assert lines_where(lambda line: len(re.findall(r"\{%-? *(?:if|elif|else|for)\b", line)) > 1) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_forgotten_backslash_lets_indentation_out(language):
    assert [key for key, text in phrases(language).items() if re.search(r"^ {2}", text, re.MULTILINE)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_tables_of_words_are_those_that_the_phrases_name(language):
    named = re.findall(r"\|word\('([\w.]+)'", "".join(phrases(language).values()))
    assert set(named) == set(word_tables(language))


def test_a_table_in_both_languages_has_the_same_entries():
    spanish, english = word_tables("es"), word_tables("en")
    assert [key for key in spanish.keys() & english.keys() if spanish[key].keys() != english[key].keys()] == []


@pytest.mark.parametrize("file", [file for file in FILES if file.stem in LANGUAGES])
def test_a_systems_file_holds_only_its_own_keys(file):
    system = file.parent.parent.name
    assert [key for key in tomllib.loads(file.read_text("utf-8")) if not key.startswith(f"{system}.")] == []


def test_new_phrase_files_are_found_unannounced(tmp_path, monkeypatch):
    monkeypatch.setattr("pbp_assistant.render.language._PACKAGE", tmp_path)
    monkeypatch.setattr("pbp_assistant.render.language.TEMPLATES", tmp_path / "templates")
    names = ["rules/third/phrases/en.toml", "templates/en/phrases/more.toml", "rules/third/phrases/es.toml"]
    files = [tmp_path / name for name in names]
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    assert phrase_files("en") == files[:2]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("0|plural('one die', '{n} dice')", "0 dice"),
        ("1|plural('one die', '{n} dice')", "one die"),
        ("[4, 5]|roll_numbers", "#4, #5"),
        ("'plain'|word('style.markups')", "unformatted"),
        ("'<u>'|word('style.markups', default='in <u>')", "in &lt;u&gt;"),
    ],
)
def test_the_filters_of_phrases(source, text):
    assert environment("en").from_string("{{ " + source + " }}").render() == text


@pytest.mark.parametrize(
    ("key", "names", "listed"),
    [
        ("absence.over", ["Ana", "Íñigo"], "Ana e Íñigo"),
        ("absence.over", ["Ana", "Beto", "Hielo"], "Ana, Beto y Hielo"),
        ("name.missing", ["Ana", "Ogro"], "Ana u Ogro"),
    ],
)
def test_spanish_lists(key, names, listed):
    assert listed in Renderer("es", ZoneInfo("UTC")).plain(Phrase(key, names=names))


def test_an_english_table():
    posts = [
        "DJ: [combat Lince against Ogro]",
        "Marta: [attack Fuerza at Ogro]",
        "Marta: [atack Fuerza at Ogro]",
        wait("72h"),
    ]
    played = table(*posts, language="en")
    assert "Waiting for Ogro (DJ).\nDeadline: Wednesday 6 January, 12:00." in played.thread
    assert played["refusals"][0]["suggestion"] in played.thread
    assert "Reminder" in played.last
    assert "Your order is needed for Ogro." in played.gm


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("'El Yunque'|a", "al Yunque"),
        ("'El Yunque'|bold|de", "del <b>Yunque</b>"),
        ("'Elena'|a", "a Elena"),
        ("'La <Garza>'|de", "de La &lt;Garza&gt;"),
        ("['El Yunque', 'Ana']|a|and_list", "al Yunque y Ana"),
        ("['Ana', 'El Yunque']|bold|a|and_list", "a <b>Ana</b> y al <b>Yunque</b>"),
        ("['Ana', 'Íñigo']|de|and_list", "de Ana e Íñigo"),
        ("['Ana', 'Beto']|n", "n"),
        ("['Matones']|bold|agree('está', 'están')", "están"),
        ("'Gorgojos'|n(true)", "n"),
        ("'Horda'|n(true)", ""),
    ],
)
def test_words_agree_with_a_name(source, text):
    assert environment("es").from_string("{{ " + source + " }}").render() == text


def test_only_a_name_that_is_surely_plural_takes_a_plural_verb():
    several = ["Matones", "Matones 2", "Sicarios del Puerto", "Los Gemelos", "Trasgos", "Arañas", "The Dock Thugs"]
    one = ["Carlos", "Ares", "Dolores", "Cervantes", "Rompehuesos", "Cazadragones", "Rey de los Lobos", "Doña Sombra"]
    one += ["Contreras", "Cisneros", "Quiñones"]
    assert [name for name in several + one if environment("es").filters["n"](name)] == several


def test_no_spanish_phrase_of_a_game_system_puts_a_bare_preposition_before_a_name():
    prose = {key: re.sub(r"<code>.*?</code>", "", text) for key, text in phrases("es").items()}
    bare = r"\b(?:[Aa]|[Dd]e) (?:<b>)?\{\{ (?:name|names|other|target|targets|ally)\b"
    assert [key for key, text in prose.items() if key.startswith(("pp.", "spu.")) and re.search(bare, text)] == []
