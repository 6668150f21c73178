"""Putting back what a forum's word censor took out of a proof or a key.

Nothing is taken on trust: a mended proof is checked as any other, and a cause has only one that holds.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain

from pbp_assistant.audit.causes import read_cause
from pbp_assistant.dice.censorship import USUAL_WORDS, likely_originals, unlikely_originals, word_lost
from pbp_assistant.dice.proofs import KEY_LENGTH, PROOF_LENGTH, is_a_point, is_valid, negated
from pbp_assistant.dice.receipts import KEY, Receipt, read_keys, read_keys_as_shown

MOST_TRIES = 1_000_000
"""In one audit, since anyone can post codes that nothing mends."""
_LONGEST_WORD = 8
"""More than this is most of a code, and would make a well-formed but wrong one of another."""


def proves(keys: Iterable[str], receipt: Receipt) -> bool:
    return bool(read_cause(receipt.cause)) and any(is_valid(key, receipt.cause, receipt.proof or "") for key in keys)


class Mender:
    """Mends the codes of one thread. One that cannot be mended is left as it is, and fails.

    `restated` has those that the bot has said again in figures, with their names.
    """

    def __init__(self, restated: Iterable[tuple[str, str]] = ()) -> None:
        self._restated = list(restated)
        self._words: Sequence[str] = USUAL_WORDS
        self._tries_left = MOST_TRIES

    def keys_in(self, line: str, receipts: Sequence[Receipt] = ()) -> list[str]:
        def holds(key: str) -> bool:
            return any(proves([key], receipt) for receipt in receipts)

        if any(map(is_a_point, keys := read_keys(line))):
            return keys
        mended = (self._original(KEY, shown, KEY_LENGTH, holds) for shown in read_keys_as_shown(line))
        return list(filter(None, mended)) or keys

    def receipt(self, receipt: Receipt, keys: Sequence[str]) -> Receipt:
        def holds(proof: str) -> bool:
            return proves(keys, replace(receipt, proof=proof))

        if not receipt.entries or is_a_point(receipt.proof or ""):
            return receipt
        proof = self._original(receipt.cause, receipt.as_shown, PROOF_LENGTH, holds)
        return replace(receipt, proof=proof or receipt.proof)

    def _original(self, name: str, shown: str, length: int, holds: Callable[[str], bool]) -> str | None:
        code = self._well_formed(name, shown, length)
        # Only the first letter tells a point from its negative, which is as well formed.
        if code and not shown.startswith(code[0]) and not holds(code) and holds(negated(code)):
            return negated(code)
        return code

    def _well_formed(self, name: str, shown: str, length: int) -> str | None:
        restated = [code for its_name, code in self._restated if its_name == name and len(code) == length]
        likely = likely_originals(shown, length, self._words)
        # A cause has one proof, but a thread may have had several keys.
        guesses = chain(likely, restated) if name == KEY else chain(restated, likely)
        for guess in chain(guesses, unlikely_originals(shown, length)):
            if len(guess) == length and is_a_point(guess):
                # A censor that took a word from one code has taken it from others.
                if 0 < len(word := word_lost(shown, guess)) <= _LONGEST_WORD:
                    self._words = list(dict.fromkeys([word, *self._words]))
                return guess
            self._tries_left -= 1
            if self._tries_left <= 0:
                break
        return next(filter(is_a_point, restated), None)
