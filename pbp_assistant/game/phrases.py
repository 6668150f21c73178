"""What the game has to say, before it is put into a language."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from pbp_assistant.dice.receipts import Roll


class Phrase:
    """A key of templates/<language>/phrases/, and its values: text, numbers, dates, phrases, or lists of them."""

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key = key
        self.values = values

    def __repr__(self) -> str:
        return f"Phrase({self.key!r}, {self.values})"


Text: TypeAlias = Phrase | str


class Refusal(Exception):
    """An order that cannot be played. Its phrase says why, and what to type instead."""

    def __init__(self, key: str, /, **values: Any) -> None:
        super().__init__(key)
        self.phrase = Phrase(key, **values)


@dataclass(frozen=True, slots=True)
class RollLine:
    """`#5 Rayo 9d6: 6 6 5 … → result`. Faces of `scoring` or more stand first and in bold."""

    roll: Roll
    label: Text
    result: Text
    scoring: int | None = None


@dataclass(frozen=True, slots=True)
class Line:
    content: Phrase | RollLine
    readers: Literal["all", "gm", "players"] = "all"


def signed(number: int) -> str:
    return f"{'−' if number < 0 else '+'}{abs(number)}"


def arithmetic(*terms: int) -> str:
    """`7 + 4 − 2`, leaving out noughts after the first term."""
    first, *rest = terms
    return " ".join([str(first).replace("-", "−"), *(f"{signed(term)[0]} {abs(term)}" for term in rest if term)])
