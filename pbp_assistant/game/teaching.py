"""What a system gives the table to teach with: example turns, and the topics of its help."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbp_assistant.game.phrases import Phrase


@dataclass(frozen=True, slots=True)
class Example:
    """A turn to show a player. Neither spelling has brackets."""

    tag: str
    """What is tried on a copy of the table."""
    shown: Phrase
    """The same tag in the campaign's language."""


@dataclass(frozen=True, slots=True)
class Topic:
    """A page of help. It is found by its own words, and by every word of the verbs that it explains."""

    phrase: str
    words: str  # joined by "|": Spanish, English, then others
    verbs: Sequence[str] = ()
    for_gm: bool = False
