"""Putting back what a forum's word censor took out of a proof or a key.

Nothing is taken on trust: a mended proof is checked as any other, and a cause has only one that holds.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from pbp_assistant.audit.causes import read_cause
from pbp_assistant.dice.censorship import USUAL_WORDS, likely_originals, unlikely_originals, word_lost
from pbp_assistant.dice.proofs import KEY_LENGTH, PROOF_LENGTH, is_a_point, is_valid, negated
from pbp_assistant.dice.receipts import KEY, Receipt, read_keys, read_keys_as_shown, read_restated

T = TypeVar("T")

MOST_TRIES = 1_000_000
"""In one audit, since anyone can post codes that nothing mends."""
_TRIES_IN_A_CHECK = 20
"""Checking a proof against a key takes about as long as this many guesses."""
_LONGEST_WORD = 8
"""More than this is most of a code, and would make a well-formed but wrong one of another."""


def proves(keys: Iterable[str], receipt: Receipt) -> bool:
    return bool(read_cause(receipt.cause)) and any(is_valid(key, receipt.cause, receipt.proof or "") for key in keys)


class Mender:
    """Mends the codes of one thread. One that cannot be mended is left as it is, and fails."""

    def __init__(self) -> None:
        self._restated: dict[str, str] = {}
        self._words: Sequence[str] = USUAL_WORDS
        self._tries_left = MOST_TRIES

    def note_restated(self, line: str) -> None:
        """Keep the codes that a line says again. Give the last line first, so that a key serves for those above."""
        self._restated |= {name: code for name, code in read_restated(line) if is_a_point(code)}

    def keys_in(self, line: str, receipts: Sequence[Receipt] = ()) -> list[str]:
        def holds(key: str) -> bool:
            return any(proves([key], receipt) for receipt in self._while_tries_last(receipts, _TRIES_IN_A_CHECK))

        if any(map(is_a_point, keys := read_keys(line))):
            return keys
        mended = (self._original(KEY, shown, KEY_LENGTH, holds) for shown in read_keys_as_shown(line))
        return list(filter(None, mended)) or keys

    def receipt(self, receipt: Receipt, keys: Iterable[str]) -> Receipt:
        def holds(proof: str) -> bool:
            return proves(self._while_tries_last(keys, _TRIES_IN_A_CHECK), replace(receipt, proof=proof))

        if not receipt.entries or is_a_point(receipt.proof or ""):
            return receipt
        proof = self._original(receipt.cause, receipt.as_shown, PROOF_LENGTH, holds)
        return replace(receipt, proof=proof or receipt.proof)

    def _original(self, name: str, shown: str, length: int, holds: Callable[[str], bool]) -> str | None:
        # A cause has one proof, but the key that was restated may be a later one than this.
        restated = self._restated.get(name)
        code = restated if restated and name != KEY else self._guess(shown, length, restated)
        if not code or len(code) != length:
            return None
        # A censor that took a word from one code has taken it from others.
        if 0 < len(word := word_lost(shown, code)) <= _LONGEST_WORD:
            self._words = list(dict.fromkeys([word, *self._words]))
        # Only the first letter tells a point from its negative, which is as well formed.
        if code != restated and not shown.startswith(code[0]) and not holds(code) and holds(negated(code)):
            return negated(code)
        return code

    def _guess(self, shown: str, length: int, restated: str | None) -> str | None:
        guesses = likely_originals(shown, length, self._words)
        if not restated:
            guesses = chain(guesses, unlikely_originals(shown, length))
        return next(
            (each for each in self._while_tries_last(guesses) if len(each) == length and is_a_point(each)), restated
        )

    def _while_tries_last(self, items: Iterable[T], cost: int = 1) -> Iterator[T]:
        for item in items:
            if self._tries_left <= 0:
                return
            self._tries_left -= cost
            yield item
