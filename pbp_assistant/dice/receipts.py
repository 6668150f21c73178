"""The fixed shapes in which rolls are published, and reading them back from a post."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from pbp_assistant.dice.proofs import KEY_LENGTH, PROOF_LENGTH, SCHEME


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
    as_shown: str = field(default="", compare=False)
    """Whatever stands where the proof goes, which a word censor may have changed."""


@dataclass(frozen=True, slots=True)
class Shown:
    number: int
    count: int
    sides: int
    faces: tuple[int, ...]


_CAUSE = r"(?:t[\w-]+\.p\d+\.\d+|s\d+)(?:\.[rcuh]\d+)*"
_AS_SHOWN = rf"(?:(?! ref:| {SCHEME} | {_CAUSE} #)[^\n]){{0,250}}"
_RECEIPT = re.compile(
    rf"(?<![\w.-])({_CAUSE})((?: #\d{{1,9}}(?:=\d{{1,4}}:\d{{1,4}}d\d{{1,4}})?)+)"
    rf"(?=({_AS_SHOWN}))(?: ([a-z2-7]{{{PROOF_LENGTH}}})\b)?"
)
_ENTRY = re.compile(r"#(\d+)(?:=(\d+):(\d+)d(\d+))?")
# The bot writes no # or : in a label, but a censor may put "#@%!" or ":censored:" in a name.
_LABEL = r"(?:[^#:\n]|#(?!\d)|:\w{1,40}:){0,250}"
_SHOWN = re.compile(rf"#(\d{{1,9}}) (?:{_LABEL} )?(\d{{1,4}})d(\d{{1,4}}): (\d{{1,9}}(?: \d{{1,9}})*) →")
_KEY = re.compile(rf"{SCHEME} key ([a-z2-7]{{{KEY_LENGTH}}})\b")
_KEY_AS_SHOWN = re.compile(rf"{SCHEME} key({_AS_SHOWN})")
_BASE32 = "abcdefghijklmnopqrstuvwxyz234567"
_RESTATED = re.compile(rf"{SCHEME} again (key|{_CAUSE})((?: (?:[12]?[0-9]|3[01])\b)+)")
KEY = "key"
"""What a key is restated under, as a proof is under its cause."""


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


def restated_line(name: str, code: str) -> str:
    """A proof or a key again, with a number for each letter, in which no censor finds a word."""
    return " ".join([SCHEME, "again", name, *(str(_BASE32.index(letter)) for letter in code)])


def read_restated(text: str) -> list[tuple[str, str]]:
    found = _RESTATED.findall(_plain_spaces(text))
    return [(name, "".join(_BASE32[int(number)] for number in numbers.split())) for name, numbers in found]


def read_receipts(text: str) -> list[Receipt]:
    receipts = []
    for cause, listed, as_shown, proof in _RECEIPT.findall(_plain_spaces(text)):
        found = _ENTRY.findall(listed)
        entries = tuple(Entry(*map(int, entry)) for entry in found if entry[1])
        numbers = tuple(int(entry[0]) for entry in found)
        receipts.append(Receipt(cause, numbers, entries, proof or None, as_shown.strip()))
    return receipts


def read_shown(text: str) -> list[Shown]:
    return [
        Shown(int(number), int(count), int(sides), tuple(map(int, faces.split())))
        for number, count, sides, faces in _SHOWN.findall(_plain_spaces(text))
    ]


def read_keys(text: str) -> list[str]:
    return _KEY.findall(_plain_spaces(text))


def read_keys_as_shown(text: str) -> list[str]:
    """Whatever stands where a key goes, which a word censor may have changed."""
    return [shown.strip() for shown in _KEY_AS_SHOWN.findall(_plain_spaces(text))]


def _plain_spaces(text: str) -> str:
    return re.sub(r"[^\S\n]+", " ", text)
