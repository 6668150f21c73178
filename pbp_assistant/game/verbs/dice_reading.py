"""What rolling dice and saving them read alike."""

from collections.abc import Mapping
from dataclasses import replace

from pbp_assistant.dice import notation
from pbp_assistant.dice.request import Request, read_request
from pbp_assistant.game.game import GameTable
from pbp_assistant.game.orders import Wording
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import Character

_LIMITS = {
    "dice": notation.MAX_DICE,
    "sides": notation.MAX_SIDES,
    "terms": notation.MAX_TERMS,
    "repeats": notation.MAX_REPEATS,
    "constant": notation.MAX_CONSTANT,
    "too_large": notation.MAX_TOTAL,
}


def read_dice(text: str, saved: Mapping[str, str]) -> Request:
    try:
        return read_request(text, saved)
    except notation.NotationError as error:
        raise Refusal(f"dice.{error.problem}", limit=_LIMITS.get(error.problem), typed=error.typed) from None


def is_a_check(table: GameTable, wording: Wording[Character], text: str) -> bool:
    """Whether the system would take `[tirada text]` from this character."""
    try:
        table.system.verbs_by_id["check"].read(table, replace(wording, tag=replace(wording.tag, text=text)))
    except Refusal:
        return False
    return True
