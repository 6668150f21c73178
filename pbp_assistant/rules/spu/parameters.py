"""The combat parameters that take bonuses, and their names in tags and sheets."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from pbp_assistant.game.grammar import match
from pbp_assistant.words import fold

Parameter = Literal["attack", "impact", "max_damage", "defense", "initiative"]
Health = Literal["physical", "mental"]

OFFENSIVE: tuple[Parameter, ...] = ("attack", "impact", "max_damage")
TRACKS: tuple[Health, ...] = ("physical", "mental")

_WORDS: dict[Parameter, str] = {
    "attack": "ataque|attack",
    "impact": "impacto|impact",
    "max_damage": r"dano max(?:imo|\.)?|max(?:imum)?[ _]damage|dano|damage",
    "defense": "defensa|defen[cs]e",
    "initiative": "iniciativa|initiative",
}
PARAMETER = rf"(?:(?:al?|en|para|to|on|for) )?(?:(?:el|la|the) )?(?:{'|'.join(_WORDS.values())})"


def parameter_of(typed: str) -> Parameter | None:
    """`al impacto` is "impact"."""
    return next((name for name, words in _WORDS.items() if match(rf"(?:.* )?(?:{words})", typed)), None)


def shares(typed: str) -> list[tuple[Parameter, int | None]] | None:
    """Points shared out, as in `2 al ataque y 1 a la iniciativa` or `ataque +2`. None if the text is anything else."""
    text = fold(typed)
    points = r"\+?(?P<points>\d{1,2})"
    numbers_first = re.match(r"\+?\d", text)
    share = rf"{points} (?:de )?(?P<to>{PARAMETER})" if numbers_first else rf"(?P<to>{PARAMETER})(?::? ?{points})?"
    if not match(r"(?: |y|e|and|todo|all)*", re.sub(share, "", text)):
        return None
    found = [(parameter_of(each["to"]), each["points"]) for each in re.finditer(share, text)]
    return [(to, int(amount) if amount else None) for to, amount in found if to] or None


def _parameter(value: Any) -> Any:
    return parameter_of(value) if isinstance(value, str) and match(PARAMETER, value) else value


TypedParameter = Annotated[Parameter, BeforeValidator(_parameter)]
