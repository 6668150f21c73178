"""The known answers of docs/dice.md, by the product and by a verifier that follows the page."""

import re
from pathlib import Path

import pytest

from pbp_assistant.audit.findings import Failure, Note
from pbp_assistant.dice.proofs import SeededDice
from tests.audit import stranger

PAGE = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")
SEED = bytes([7]) * 32
[KEY] = re.findall(r"^pbp-dice-v1 key (\w+)$", PAGE, re.MULTILINE)
ANSWERS = [
    (cause, proof, int(k), int(count), int(sides), tuple(map(int, faces.split())))
    for cause, proof, k, count, sides, faces in re.findall(
        r"\| `(\S+)` \| `(\w{77})` \| (\d+) \| (\d+)d(\d+) \| ([\d ]+) \|", PAGE
    )
]


def test_the_key_is_the_seeds():
    assert SeededDice(SEED).public_key == stranger.key_of(SEED) == KEY


@pytest.mark.parametrize("row", range(5))
def test_a_known_answer(row):
    cause, proof, k, count, sides, faces = ANSWERS[row]

    assert SeededDice(SEED).throw(cause, k, count, sides, "") == (faces, proof)
    assert stranger.is_valid(KEY, cause, proof)
    assert not stranger.is_valid(KEY, cause + "0", proof)
    assert tuple(stranger.face(proof, k, sides, i) for i in range(count)) == faces


def test_the_last_die_takes_its_second_attempt():
    _, proof, k, count, sides, faces = ANSWERS[-1]
    assert stranger.face(proof, k, sides, count - 1, attempt=1) == faces[-1]


def test_the_page_names_every_kind_of_finding():
    assert [kind for kind in (*Failure, *Note) if f"`{kind}`" not in PAGE] == []
