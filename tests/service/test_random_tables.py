"""Seeded nonsense through the whole service: posts, edits, deletions, secrets, undos and waits."""

import random

import pytest

from pbp_assistant.dice.receipts import read_receipts, read_shown
from pbp_assistant.game.events import fold
from pbp_assistant.store.states import events_after
from tests.table import table

NAMES = ["Lince", "Roca", "Ogro", "Rata", "Sombra"]
TURNS = ["ataque Fuerza a {} o {}", "ataque Fuerza a {}, oculta", "paso", "defensa total", "proteger {}", "atque a {}"]
ANYTIME = ["tirada Fuerza dif 2", "tirada 1d20", "audacia 1", "repetir", "recuperarse", "esperar tras {}", "estado"]
ABSENCES = ["siempre: ataque Fuerza a {}", "si falto: paso", "siempre: nada", "ausente", "vuelvo"]
GMS = ["deshacer", "deshacer 3", "corregir {n} -2", "ajustar {} salud -7", "ajustar {} salud +5", "entra {}", "sale {}"]
RARE = ["fin", "pausa", "seguir", "seguir", "revelar {}", "pnjotizar {}", "plazo 2h", "turno"]
FIGHT = "combate Lince, Roca contra Ogro, Sombra"


def random_steps(chance, count):
    def tags(by):
        own = TURNS * 3 + ANYTIME + ABSENCES
        choices = [f"como {{}}: {tag}" for tag in own] + GMS * 2 + RARE + [FIGHT] * 5 if by == "DJ" else own
        shapes = chance.choices(choices, k=chance.choice([1, 1, 2]))
        return " ".join(f"[{shape}]".format(*chance.choices(NAMES, k=3), n=chance.randint(1, 9)) for shape in shapes)

    posts = {1: "DJ"}
    yield f"DJ: [{FIGHT}]"
    for _ in range(count):
        kind, standing = chance.random(), [number for number, by in posts.items() if by]
        if kind < 0.15 and standing:
            number = chance.choice(standing[-5:])
            yield {"edit": number, "text": tags(posts[number])}
        elif kind < 0.2 and standing:
            number = chance.choice(standing[-5:])
            posts[number] = None
            yield {"delete": number}
        elif kind < 0.27:
            yield {"wait": "3h"}
        else:
            by = posts[len(posts) + 1] = chance.choice(["DJ", "DJ", "Marta", "Íñigo"])
            yield {"by": by, "text": tags(by), "thread": chance.choice(["1", "gm"]) if by == "DJ" else "1"}


@pytest.mark.parametrize("seed", range(4))
def test_every_roll_is_published_once_and_the_state_is_the_fold_of_the_journal(seed):
    played = table(*random_steps(random.Random(seed), 60), deadline="4h")
    public = [receipt for receipt in read_receipts(played.thread) if ".h" not in receipt.cause or not receipt.proof]
    numbers = sorted(number for receipt in public for number in receipt.numbers)
    assert numbers == list(range(1, len(numbers) + 1)) != []
    assert len({receipt.cause for receipt in public}) == len(public)
    shown = [roll.number for roll in read_shown(played.thread)]
    assert len(shown) == len(set(shown))
    with played.rehearsal.service.transaction(played.rehearsal.campaign) as tx:
        assert tx.game.journal.document == fold(events_after(tx.session, tx.campaign.id, 0))
        assert tx.game.scene("1").last_roll == len(numbers)


def test_a_seeded_script_prints_the_same_every_time():
    assert table(*random_steps(random.Random(9), 10)) == table(*random_steps(random.Random(9), 10))
