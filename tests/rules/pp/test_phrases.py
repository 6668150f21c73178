import re

import pytest
from jinja2 import meta

from pbp_assistant.render.language import LANGUAGES, environment, phrase_template, phrases
from pbp_assistant.rules.pp.plan import Move
from tests.rules.engine import ROOT

KEYS = sorted(key for key in phrases("es") if key.startswith("pp."))

CHOICES = {
    "ability": ["agility", "perception"],
    "distance": ["touch", "extreme"],
    "key": ["health", "resolve"],
    "group": ["powers", "flaws"],
    "changes": [[["Salud", 1, 2]]],
    "reason": ["", "worn"],
    "outcome": ["actor", "actor_embellished", "opponent_embellished", "opponent"],
    "ways": [[], ["all_out", "charge", "area", "team", "knockback", "armed"]],
    "defense": [None, "active", "passive", "mental"],
    "heroes": [[], [{"name": "Ana", "points": 2}]],
}
KINDS = {"pp.note": ["held", "guarding", "travelling"], "pp.lasting": ["dice", "slowed", "stunt"]}
LISTS = {"names", "targets", "others", "labels", "touched", "modifiers", "traits"}


def variables(language, key):
    return meta.find_undeclared_variables(environment(language).parse(phrases(language)[key]))


def sample(key, name, turn):
    kinds = KINDS.get(key, ["hero", "extra", "villain"])
    choices = kinds if name == "kind" else CHOICES.get(name, [[], ["a"], ["a", "b"]] if name in LISTS else [0, 1, 2])
    return choices[turn % len(choices)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_phrase_renders_with_its_markup_closed(language):
    for key in KEYS:
        names = variables(language, key)
        for turn in range(4):
            text = phrase_template(language, key).render({name: sample(key, name, turn) for name in names})
            assert re.findall(r"<(\w+)>", text) == re.findall(r"</(\w+)>", text), key
            assert "</code>." not in text, key


def test_the_code_and_the_phrases_have_the_same_keys():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "pbp_assistant/rules/pp").rglob("*.py"))
    used = set(re.findall(r'"(pp\.[a-z_.]+)"', source))
    used |= {
        f"pp.{move}.{part}" for move in (Move.GRAB, Move.HOLD, Move.SUBMIT, Move.ESCAPE) for part in ("tries", "result")
    }
    used |= {"pp.stunt.result", "pp.for.dice", "pp.for.reroll", "pp.for.explosion"}
    used |= {"pp.round", "pp.round_summary", "pp.check_example", "pp.help", "pp.help_gm"}
    assert used == set(KEYS)
