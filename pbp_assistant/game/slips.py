"""Near misses of a verb, told from words that merely resemble one."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from pbp_assistant.words import likely

_TAG_LIKE = re.compile(r"\d|\b(?:dif|vs|contra)\b|\+|(?:^| )[A-ZÁÉÍÓÚÑ]")


def is_tag_like(rest: str) -> bool:
    """Whether what follows a first word has a number, a difficulty or a name in it."""
    return _TAG_LIKE.search(rest) is not None


class Slips:
    def __init__(self, folded_words: Iterable[str]) -> None:
        self._words = [word for word in folded_words if len(word) >= 4]
        self._by_slip: dict[str, list[str]] = {}
        for word in self._words:
            for slip in {*_slips_of(word), _sound(word)}:
                self._by_slip.setdefault(slip, []).append(word)

    def meant(self, typed: str, rest: str) -> list[str]:
        """The likeliest first. A changed letter often makes a word ([mirada fría]), so it needs a tag after it."""
        tag_like = is_tag_like(rest)
        if len(typed) < 3 or (len(typed) <= 4 and rest and not tag_like):
            return []
        close = self._by_slip.get(typed) or self._by_slip.get(_sound(typed)) or []
        if not close and tag_like:
            close = [word for word in self._words if _is_similar(typed, word)]
        best = likely(typed, close, cutoff=0) if close else None
        return sorted(close, key=lambda word: word != best)


def _slips_of(word: str) -> Iterator[str]:
    """A letter dropped, doubled, or swapped with the one before."""
    for n in range(1, len(word)):
        yield word[:n] + word[n + 1 :]
        yield word[: n + 1] + word[n:]
        yield word[: n - 1] + word[n] + word[n - 1] + word[n + 1 :]


def _sound(word: str) -> str:
    return word.replace("qu", "k").replace("v", "b").replace("ll", "y").replace("z", "s").removeprefix("h")


def _is_similar(typed: str, word: str) -> bool:
    plausible = len(word) > 4 and typed[0] == word[0] and abs(len(word) - len(typed)) <= 2
    return plausible and len(set(typed) ^ set(word)) <= 2 and SequenceMatcher(None, typed, word).ratio() >= 0.8
