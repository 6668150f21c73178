"""A small P&P table, for the tests of what every system shares."""

from pathlib import Path

from tests.rehearsing import play

CAST = Path(__file__).parent.parent / "fixtures/table/pp.yaml"
FIGHT = "DJ: [combate Lince, Roca contra Ogro]"


def table(*posts, **script):
    return play("pp", script.pop("characters", CAST), posts, **script)


def private(text):
    return {"by": "DJ", "text": text, "thread": "gm"}


def second(by, text):
    return {"by": by, "text": text, "thread": "2"}


def wait(time):
    return {"wait": time}


def edit(post, text):
    return {"edit": post, "text": text}


def causes(played):
    return [roll["cause"] for roll in played["rolls"]]


def health(played, name):
    return played["characters"][name]["health"]
