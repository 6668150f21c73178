"""The fixed shapes in which rolls are published, and reading them back from a post."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pbp_assistant.dice.proofs import SCHEME


@dataclass(frozen=True, slots=True)
class Roll:
    number: int
    """Counted per thread."""
    by: str
    sides: int
    faces: tuple[int, ...]
    cause: str
    index: int
    """Which of its cause's rolls this is, from 1."""
    proof: str
    hidden: bool = False
    character: str | None = None
    """The id of the character who rolled it, unless an account did."""

    @property
    def dice(self) -> str:
        return f"{len(self.faces)}d{self.sides}"

    @property
    def total(self) -> int:
        return sum(self.faces)


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    index: int
    count: int
    sides: int


@dataclass(frozen=True, slots=True)
class Receipt:
    """A hidden roll's receipt has only its cause and its number."""

    cause: str
    numbers: tuple[int, ...]
    entries: tuple[Entry, ...]
    proof: str | None


@dataclass(frozen=True, slots=True)
class Shown:
    number: int
    count: int
    sides: int
    faces: tuple[int, ...]


_CAUSE = r"(?:t[\w-]+\.p\d+\.\d+|s\d+)(?:\.[rcuh]\d+)*"
_RECEIPT = re.compile(
    rf"(?<![\w.-])({_CAUSE})((?: #\d{{1,9}}(?:=\d{{1,4}}:\d{{1,4}}d\d{{1,4}})?)+)(?: ([a-z2-7]{{77}})\b)?"
)
_ENTRY = re.compile(r"#(\d+)(?:=(\d+):(\d+)d(\d+))?")
_SHOWN = re.compile(r"#(\d{1,9}) (?:[^#:\n]{0,200} )?(\d{1,4})d(\d{1,4}): (\d{1,9}(?: \d{1,9})*) →")
_KEY = re.compile(rf"{SCHEME} key ([a-z2-7]{{154}})\b")


def receipt_lines(rolls: Iterable[Roll], *, proving_hidden: bool) -> list[str]:
    by_cause: dict[str, list[Roll]] = {}
    for roll in rolls:
        by_cause.setdefault(roll.cause, []).append(roll)
    lines = []
    for cause, its in by_cause.items():
        if its[0].hidden and not proving_hidden:
            lines.append(f"{cause} #{its[0].number}")
        else:
            lines.append(" ".join([cause, *(f"#{r.number}={r.index}:{r.dice}" for r in its), its[0].proof]))
    return lines


def key_line(public_key: str) -> str:
    return f"{SCHEME} key {public_key}"


def read_receipts(text: str) -> list[Receipt]:
    receipts = []
    for cause, listed, proof in _RECEIPT.findall(_plain_spaces(text)):
        found = _ENTRY.findall(listed)
        entries = tuple(Entry(*map(int, entry)) for entry in found if entry[1])
        receipts.append(Receipt(cause, tuple(int(entry[0]) for entry in found), entries, proof or None))
    return receipts


def read_shown(text: str) -> list[Shown]:
    return [
        Shown(int(number), int(count), int(sides), tuple(map(int, faces.split())))
        for number, count, sides, faces in _SHOWN.findall(_plain_spaces(text))
    ]


def read_keys(text: str) -> list[str]:
    return _KEY.findall(_plain_spaces(text))


def _plain_spaces(text: str) -> str:
    return re.sub(r"[^\S\n]+", " ", text)
