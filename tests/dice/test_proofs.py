from collections import Counter

import pytest

from pbp_assistant.dice.proofs import SeededDice, faces_of, is_valid
from pbp_assistant.dice.receipts import Entry, Receipt, Roll, read_receipts, receipt_lines

DICE = SeededDice(bytes(range(32)))


@pytest.mark.parametrize(
    ("cause", "index", "sides", "faces"),
    [
        ("t1.p1.1", 1, 6, (1, 6, 4, 1, 1, 4, 2, 3)),
        ("t1.p1.1", 2, 6, (4, 5, 6, 5, 5)),
        ("t77.p1234.2", 1, 20, (19, 19, 2)),
        ("t77.p1200.1.r3.c2.h1", 1, 100, (86, 74)),
    ],
)
def test_known_answers(cause, index, sides, faces):
    assert DICE.public_key.startswith("q2ujztbdbl7l5tvolww55uh2")
    assert DICE.throw(cause, index, len(faces), sides, "anyone")[0] == faces


def test_a_proof_holds_for_its_own_cause_key_and_spelling_alone():
    proof = DICE.prove("s1")
    respelt = proof[:-1] + chr(ord(proof[-1]) + 1)  # base32 has a spare bit
    assert is_valid(DICE.public_key, "s1", proof)
    assert not is_valid(DICE.public_key, "s2", proof)
    assert not is_valid(SeededDice(bytes(32)).public_key, "s1", proof)
    assert not is_valid(DICE.public_key, "s1", respelt)
    assert not is_valid(DICE.public_key, "s1", "a" * 77)


def test_the_identity_key_proves_nothing():
    assert not is_valid("y" + "a" * 153, "s1", "y" + "a" * 76)


def test_faces_are_even():
    counts = Counter(faces_of(DICE.prove("s1"), 1, 30_000, 6))
    chi_squared = sum((count - 5000) ** 2 / 5000 for count in counts.values())
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert chi_squared < 20.5  # one in a thousand, at five degrees of freedom


def test_receipts_read_back_and_a_hidden_one_gives_no_dice():
    proof = DICE.prove("tla-isla_faro.p4.1")
    rolls = [
        Roll(12, "Ana", 6, (1, 2), "tla-isla_faro.p4.1", 1, proof),
        Roll(13, "Ogro", 6, (3,), "tla-isla_faro.p4.1.h2", 1, proof, hidden=True),
        Roll(14, "Ana", 8, (4,), "tla-isla_faro.p4.1", 3, proof),
    ]
    assert read_receipts("\n".join(receipt_lines(rolls, proving_hidden=False))) == [
        Receipt("tla-isla_faro.p4.1", (12, 14), (Entry(12, 1, 2, 6), Entry(14, 3, 1, 8)), proof),
        Receipt("tla-isla_faro.p4.1.h2", (13,), (), None),
    ]
