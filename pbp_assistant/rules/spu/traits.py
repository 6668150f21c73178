"""Attributes and domains, and the ways in which people spell them."""

import re
from collections.abc import Collection

from pbp_assistant.game.grammar import match, number
from pbp_assistant.words import candidates, fold

LOWEST, HIGHEST = 1, 12
POWER = "DPOD"

ATTRIBUTES = {
    "FUE": ("fuerza", "strength"),
    "DIN": ("dinamismo", "dynamism", "destreza"),
    "INT": ("inteligencia", "intelligence"),
    "VOL": ("voluntad", "willpower", "will"),
    "SUE": ("suerte", "luck"),
}
DOMAINS = {
    "DFIS": ("fisico", "physical"),
    "DBAT": ("batalla", "battle"),
    "DAMB": ("ambiental", "environmental"),
    "DOCU": ("oculto", "stealth"),
    "DCON": ("conocimiento", "knowledge"),
    "DTEC": ("tecnico", "technical"),
    "DSOC": ("social",),
    "DREC": ("recursos", "resources"),
    POWER: ("poder", "power", "poderes", "powers"),
}
_SPELLINGS = {word: code for code, words in (ATTRIBUTES | DOMAINS).items() for word in (fold(code), *words)}


def _bare(typed: str) -> str:
    return re.sub(r"^(?:dominio|dom\.?) (?:del? )?| domain$", "", fold(typed))


def code_of(typed: str) -> str | None:
    """The abbreviation of a trait that is spelt in full."""
    return _SPELLINGS.get(_bare(typed))


def meanings(typed: str, domains: Collection[str], powers: Collection[str]) -> list[str]:
    """The traits that `typed` spells or starts. On a sheet with no DPOD, that word means its named powers."""
    spellings = _SPELLINGS | {fold(power): power for power in powers}
    bare = _bare(typed)
    found = {spellings[word] for word in ([bare] if bare in spellings else candidates(bare, spellings))}
    if POWER in found and POWER not in domains and powers:
        found = found - {POWER} | set(powers)
    return sorted(found)


def split_sum(typed: str) -> tuple[list[str], int]:
    """`INT + DTEC - 2` as its names and the sum of its numbers."""
    names, constant = [], 0
    for term in re.split(r"\+|(?=[-−–] ?\d)", typed):
        if match(r"(?:- ?)?\d{1,3}", term.strip()):
            constant += number(term)
        elif term.strip():
            names.append(term.strip())
    return names, constant
