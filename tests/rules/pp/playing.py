"""Threads of Prowlers & Paragons, played by the cast of fixtures/pp."""

from functools import cache

from pbp_assistant.files import read_yaml
from tests.rules.engine import ROOT, new_game


@cache
def cast():
    return read_yaml(ROOT / "fixtures/pp/cast.yaml").data


def faces(roll):
    """The roll "7d=3" is seven dice that score three successes, with as few sixes as can be. "641" is those faces."""
    if "=" not in roll:
        return [int(face) for face in roll]
    size, score = map(int, roll.split("d="))
    sixes = max(0, score - size)
    fours = score - 2 * sixes
    return [6] * sixes + [4] * fours + [1] * (size - sixes - fours)


def thread(*posts, refused=0, rules=None, extra=(), language="es", seed=0, **rolls):
    """Play some posts. `rolls` gives, by first name, every roll that a character makes, and so checks each pool."""
    dice = {name: [faces(roll) for roll in script.split()] for name, script in rolls.items()}
    # Those who are not named stay at home, which makes every step faster.
    named = [sheet for sheet in cast() if "player" in sheet or sheet["name"].split()[0] in str(posts)]
    played = new_game("pp", [*named, *extra], dice, rules=rules, language=language, seed=seed, footers=True)
    played = played.then(*posts)
    assert len(played["refusals"]) == refused, played.reasons
    for name, scripted in dice.items():
        assert [roll["faces"] for roll in played["rolls"] if roll["by"].startswith(name)] == scripted
    return played


def of(played, name):
    return next(character for full, character in played["characters"].items() if full.startswith(name))


def health(played, name):
    return of(played, name)["health"]


def resolve(played, name):
    return of(played, name)["resolve"]


def outcomes(played):
    return [(check["total"], check["outcome"]) for check in played["checks"]]
