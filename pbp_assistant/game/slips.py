"""Near misses of a verb."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from pbp_assistant.words import likely


class Slips:
    def __init__(self, folded_words: Iterable[str]) -> None:
        self._words = [word for word in folded_words if len(word) >= 4]
        self._by_slip: dict[str, list[str]] = {}
        for word in self._words:
            for slip in {*_slips_of(word), _sound(word)}:
                self._by_slip.setdefault(slip, []).append(word)

    def meant(self, typed: str, *, freely: bool) -> list[str]:
        """The likeliest first. A changed or last letter often makes a word ([plaza], [espera]): only `freely`."""
        if len(typed) < 3:
            return []
        close = self._by_slip.get(typed) or self._by_slip.get(_sound(typed)) or []
        if not close and freely:
            close = [word for word in self._words if _is_similar(typed, word)]
        best = likely(typed, close, cutoff=0) if close else None
        return sorted(close, key=lambda word: word != best)


def is_slip_of(typed: str, word: str, *, freely: bool = False) -> bool:
    """One letter changed counts only `freely` or in a long word, since it often makes another word."""
    if abs(len(typed) - len(word)) > 2 or len(word) < 4 or typed == word or len(set(typed) ^ set(word)) > 3:
        return False
    if _sound(typed) == _sound(word) or (typed[0] == word[0] and typed in (word[:-1], *_slips_of(word))):
        return True
    return (freely or len(word) > 6) and typed[:-1] != word[:-1] and _is_similar(typed, word)


def _slips_of(word: str) -> Iterator[str]:
    """A letter dropped from the middle, doubled, or swapped with the one before."""
    for n in range(1, len(word)):
        if (dropped := word[:n] + word[n + 1 :]) != word[:-1]:
            yield dropped
        yield word[: n + 1] + word[n:]
        yield word[: n - 1] + word[n] + word[n - 1] + word[n + 1 :]


def _sound(word: str) -> str:
    return (
        word.replace("qu", "k")
        .replace("v", "b")
        .replace("ll", "y")
        .replace("z", "s")
        .replace("j", "g")
        .removeprefix("h")
    )


def _is_similar(typed: str, word: str) -> bool:
    plausible = typed[0] == word[0] and abs(len(word) - len(typed)) <= 2 and len(set(typed) ^ set(word)) <= 2
    return plausible and SequenceMatcher(None, typed, word).ratio() >= 0.8
