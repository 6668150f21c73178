import pytest

from pbp_assistant.errors import InputError
from pbp_assistant.files import read_yaml
from pbp_assistant.style.settings import Markup, StyleSettings


def read(tmp_path, text):
    path = tmp_path / "style.yaml"
    path.write_text(text, encoding="utf-8")
    return read_yaml(path).parse(StyleSettings)


@pytest.mark.parametrize("word", ["no", "off", "False"])
def test_ways_to_switch_a_rule_off(tmp_path, word):
    settings = read(tmp_path, f"shout: {word}\ntense: {word}")
    assert (settings.shout, settings.tense) == (Markup.OFF, "off")


def test_a_block_as_people_type_it(tmp_path):
    settings = read(tmp_path, "Speech: Bold+Italic\nperson: First\nopt out: 007\ncheck_gm: sí")
    assert settings == StyleSettings(speech="bold italic", person="first", opt_out=("007",), check_gm=True)
    assert StyleSettings.model_validate_json(settings.model_dump_json()) == settings


def test_an_unknown_markup_is_refused_with_the_choices(tmp_path):
    with pytest.raises(InputError, match=r"speech: .*'bold italic'"):
        read(tmp_path, "speech: underlined")
