import re
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from jinja2 import meta

import pbp_assistant
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.render.language import environment, phrases
from pbp_assistant.render.renderer import Renderer
from pbp_assistant.style.check import ADVICE
from tests.table import table, wait


def variables(language):
    texts = {key: text for key, text in phrases(language).items() if isinstance(text, str)}
    return {key: meta.find_undeclared_variables(environment(language).parse(text)) for key, text in texts.items()}


def test_both_languages_have_the_same_phrases_with_the_same_values():
    assert variables("es") == variables("en")


def test_every_phrase_that_the_code_names_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(pbp_assistant.__file__).parent.rglob("*.py"))
    named = set(re.findall(r'(?:Phrase|Refusal|\.say|\.ask_gm)\(\s*"(\w[\w.]+)"', source))
    assert len(named) > 100
    assert (named | {f"style.{advice}" for advice in ADVICE}) - {"summary", "reminder"} <= set(phrases("es"))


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
    posts = ["DJ: [combat Lince against Ogro]", "Marta: [attack Fuerza at Ogro]", "Marta: [atack it]", wait("72h")]
    played = table(*posts, language="en")
    assert "Waiting for Ogro (DJ).\nDeadline: Wednesday 6 January, 12:00." in played.thread
    assert "Perhaps you meant [attack it]" in played.thread
    assert "Reminder" in played.last
    assert "Your order is needed for Ogro." in played.gm
