"""Finding the brackets of a post that may be tags."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pbp_assistant.dice.notation import looks_like_dice
from pbp_assistant.posts.spans import LIVE_ZONES, Span, Zone
from pbp_assistant.words import fold

Spelling = Literal["tirada", "dados", "roll", "dice", "double"]
"""Other forums' ways to ask for dice: [tirada]…[/tirada] and its like, and [[…]]."""

_BREAK = "\x00"
_BRACKET = re.compile(
    r"\[\s*+(?P<word>tirada|dados|roll|dice)\s*+(?:=(?P<label>[^\[\]\x00]*+))?\]"
    r"(?P<dice>[^\[\]\x00]*+)\[\s*+/\s*+(?P=word)\s*+\]"
    r"|\[\s*+(?P<outer>(?:como|as|siempre|always|si falto|if )[^\[\]\x00]*+)(?<=[: ])"
    r"\[(?P<inner>[^\[\]\x00]*+)\]\s*+\]"
    r"|\[\[(?P<double>[^\[\]\x00]*+)\]\]"
    r"|\[(?P<inside>[^\[\]\x00]*+)(?P<closed>\])?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Bracket:
    """Text in square brackets, which may be a tag."""

    typed: str
    inside: str
    """What it says, with another forum's spelling turned into ours."""
    closed: bool = True
    too_deep: bool = False
    """Its post nests markup past the limit."""


def find_brackets(
    spans: Sequence[Span], ignored: Collection[Spelling] = (), zones: Collection[Zone] = LIVE_ZONES
) -> list[Bracket]:
    """Find the brackets in `zones`, in order, leaving out those in the `ignored` spellings."""
    text = "".join(_searchable_text(spans, zones))
    brackets = [bracket for found in _BRACKET.finditer(text) if (bracket := _bracket(found, ignored))]
    if any(span.zone is Zone.TOO_DEEP for span in spans):
        return [replace(bracket, too_deep=True) for bracket in brackets]
    return brackets


def _searchable_text(spans: Iterable[Span], zones: Collection[Zone]) -> Iterator[str]:
    """Yield the text in `zones`, and for any other a break that no bracket can cross."""
    is_open = False
    for span in spans:
        if span.zone in zones:
            is_open = span.text.rfind("[") > span.text.rfind("]") or (is_open and "]" not in span.text)
            yield span.text
        elif is_open and span.zone in (Zone.CODE, Zone.STRUCK) and not re.search(r"[\[\]\n]", span.text):
            # Formatting inside a live tag.
            yield span.text if span.zone is Zone.CODE else ""
        else:
            is_open = False
            yield _BREAK


def _bracket(found: re.Match[str], ignored: Collection[Spelling]) -> Bracket | None:
    if found[0] == "[":
        return None
    typed = " ".join(found[0].split())
    if found["word"]:
        if found["word"].lower() in ignored:
            return None
        label = (found["label"] or "").strip("\"' ")
        dice = found["dice"]
        if looks_like_dice(fold(label)) and not looks_like_dice(fold(dice)):
            label, dice = dice.strip(), label
        return Bracket(typed, f"tirada {dice}, motivo: {label}" if label else f"tirada {dice}")
    if found["outer"]:
        return Bracket(typed, found["outer"] + found["inner"])
    if found["double"] is not None:
        if "double" in ignored:
            return None
        inside = found["double"]
        return Bracket(typed, f"tirada {inside}" if looks_like_dice(fold(inside)) else inside)
    inside = found["inside"]
    if not found["closed"]:
        inside = inside.partition("\n")[0]
        return Bracket("[" + inside.strip(), inside, closed=False)
    word, _, rest = fold(inside[:100]).partition(" ")
    # Only dice are another roller's: [roll Agility] is ours whatever is switched off.
    if word != "tirada" and word in ignored and looks_like_dice(rest):
        return None
    return Bracket(typed, inside)
