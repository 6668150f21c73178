"""Playing posts with the cast of fixtures/spu/cast.yaml, whose figures are in its comments."""

from pbp_assistant.files import read_yaml
from tests.rules.engine import ROOT, new_game

CAST = read_yaml(ROOT / "fixtures/spu/cast.yaml").data
DUEL = "DJ: [combate Ana contra Ogro]"
BRAWL = "DJ: [combate Ana, Beto contra Ogro]"


def play(*posts, cast=CAST, rules=None, language="es", seed=0, **dice):
    """Each keyword is a character's next rolls: Ana="44 651" is 4, 4 and then 6, 5, 1."""
    scripts = {name: rolls.split() for name, rolls in dice.items()}
    return new_game("spu", cast, scripts, rules=rules, language=language, seed=seed).then(*posts)


def ogre(tag):
    return f"DJ: [como Ogro: {tag}]"


def changed(name, **keys):
    return [sheet | keys if sheet["name"] == name else sheet for sheet in CAST]


def damage(played, name, track="physical"):
    assert not played["refusals"], played.reasons
    return played["characters"][name][f"{track}_damage"]


def epic(played, name):
    return played["characters"][name]["epic"]


def sizes(played, name):
    return [len(roll["faces"]) for roll in played["rolls"] if roll["by"] == name]


def totals(played):
    assert not played["refusals"], played.reasons
    return [check["total"] for check in played["checks"]]
