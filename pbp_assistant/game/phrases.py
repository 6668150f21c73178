"""What the game has to say, before it is put into a language."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from pbp_assistant.dice.receipts import Roll
from pbp_assistant.game.state import CharacterId


@dataclass(init=False)
class Phrase:
    """A key of a phrase file, and its values: text, numbers, dates, ids, phrases, secrets, or lists of them."""

    key: str
    values: dict[str, Any]

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key, self.values = key, values


@dataclass(frozen=True, slots=True)
class Secret:
    """A line, or a value in a phrase, that gives away the sheets of those that it is `about`.

    If one of them is a hidden NPC, or if it is about nobody in particular, the players read `instead`.
    """

    value: Any
    about: Sequence[CharacterId] | None = None
    instead: Any = ""


Text: TypeAlias = Phrase | str


class Refusal(Exception):
    """An order that cannot be played. Its phrase says why, and what to type instead."""

    def __init__(self, key: str, /, **values: Any) -> None:
        super().__init__(key)
        self.phrase = Phrase(key, **values)


class Prose(Refusal):
    """Raised by a reader whose verb has everyday uses, when the bracket is one of those: `[dar la mano a Roca]`."""


@dataclass(frozen=True, slots=True)
class RollLine:
    """`#5 Rayo 9d6: 6 6 5 … → result`. Faces of `scoring` or more stand first and in bold."""

    roll: Roll
    label: Text
    result: Text
    scoring: int | None = None


Line: TypeAlias = Phrase | RollLine


def signed(number: int) -> str:
    return f"{'−' if number < 0 else '+'}{abs(number)}"


def arithmetic(*terms: int) -> str:
    """`7 + 4 − 2`, leaving out noughts after the first term."""
    first, *rest = terms
    return " ".join([str(first).replace("-", "−"), *(f"{signed(term)[0]} {abs(term)}" for term in rest if term)])
