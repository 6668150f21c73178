"""Reading the bot's keys and receipts in order, and recomputing each roll."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbp_assistant.audit.causes import Cause, read_cause
from pbp_assistant.audit.dice_posts import DicePost
from pbp_assistant.audit.findings import Failure, Finding, Note
from pbp_assistant.audit.view import View
from pbp_assistant.dice.notation import MAX_DICE, MAX_SIDES
from pbp_assistant.dice.proofs import faces_of, is_valid
from pbp_assistant.dice.receipts import Entry, Receipt


@dataclass(frozen=True, slots=True)
class Claim:
    """A receipt where its cause first appears, which is when the dice were fixed."""

    receipt: Receipt
    cause: Cause
    post: int
    key: str | None
    """The key in force, if the view leaves no doubt of it."""


@dataclass(frozen=True, slots=True)
class ProvenRoll:
    number: int
    sides: int
    faces: tuple[int, ...]
    cause: Cause
    index: int
    post: int


class Ledger:
    """Every key and roll that the bot's posts publish, with the faults found in their receipts."""

    def __init__(self, view: View, dice_posts: Sequence[DicePost], accepted_keys: Sequence[str]) -> None:
        self.keys = list(dict.fromkeys([*(key for each in dice_posts for key in each.keys), *accepted_keys]))
        self.claims: dict[str, Claim] = {}
        self.published: dict[int, int] = {}
        """The number of each roll whose proof is published, sound or not, and the post that has it."""
        self.numbered: dict[int, int] = {}
        """The number of every roll, and the post that first has it."""
        self.proven: dict[int, ProvenRoll] = {}
        self.findings: list[Finding] = []
        self._with_proof: set[str] = set()
        expected = set(accepted_keys or self.keys[:1])
        key, key_post = None, 0
        for each in dice_posts:
            post = each.post.id
            for item in each.keys_and_receipts:
                if isinstance(item, Receipt):
                    self._add_receipt(item, post, key if view.covers(key_post, post) else None)
                    continue
                key, key_post = item, post
                if key not in expected:
                    expected.add(key)
                    self.findings.append(Finding(Failure.CHANGED_KEY, post, keys=self.keys))
        if self.published and not self.keys:
            self.findings.append(Finding(Failure.NO_KEY, next(iter(self.published.values()))))

    def _add_receipt(self, receipt: Receipt, post: int, key: str | None) -> None:
        cause, earlier = read_cause(receipt.cause), self.claims.get(receipt.cause)
        if earlier and not self._reveals(receipt, earlier):
            self.findings.append(Finding(Failure.REUSED, post, "cause", cause=receipt.cause, first=earlier.post))
        for number in receipt.numbers:
            if number in self.numbered and not earlier:
                self.findings.append(
                    Finding(Failure.REUSED, post, "number", number=number, first=self.numbered[number])
                )
            self.numbered.setdefault(number, post)
        for entry in receipt.entries:
            self.published.setdefault(entry.number, post)
        if cause is None:
            self.findings.append(Finding(Failure.BAD_CAUSE, post, "name", cause=receipt.cause))
            return
        if cause.hidden and receipt.proof and not earlier:
            key = None  # it was rolled earlier, somewhere out of view
        claim = self.claims.setdefault(receipt.cause, Claim(receipt, cause, post, key))
        if receipt.proof:
            self._with_proof.add(receipt.cause)
        if not _is_well_formed(receipt, cause):
            wording = "spoilt" if receipt.entries and receipt.as_shown and not receipt.proof else ""
            self.findings.append(Finding(Failure.BAD_PROOF, post, wording, numbers=receipt.numbers))
        elif receipt.proof and self.keys:
            self._prove(receipt, receipt.proof, claim, post)

    def _reveals(self, receipt: Receipt, earlier: Claim) -> bool:
        still_hidden = bool(earlier.cause.hidden) and receipt.cause not in self._with_proof
        return still_hidden and bool(receipt.proof) and receipt.numbers == earlier.receipt.numbers

    def _prove(self, receipt: Receipt, proof: str, claim: Claim, post: int) -> None:
        likeliest_first = sorted(self.keys, key=lambda key: key != claim.key)
        key = next((key for key in likeliest_first if is_valid(key, receipt.cause, proof)), None)
        if key is None:
            self.findings.append(Finding(Failure.BAD_PROOF, post, numbers=receipt.numbers))
            return
        if claim.key not in (None, key):
            self.findings.append(Finding(Note.OTHER_KEY, post, numbers=receipt.numbers))
        for entry in receipt.entries:
            faces = faces_of(proof, entry.index, entry.count, entry.sides)
            self.proven.setdefault(
                entry.number, ProvenRoll(entry.number, entry.sides, faces, claim.cause, entry.index, post)
            )


def _is_well_formed(receipt: Receipt, cause: Cause) -> bool:
    if cause.hidden and (len(receipt.numbers) > 1 or any(entry.index != 1 for entry in receipt.entries)):
        return False
    if not receipt.proof:
        return bool(cause.hidden) and not receipt.entries
    return len(set(receipt.numbers)) == len(receipt.entries) and all(map(_can_be_rolled, receipt.entries))


def _can_be_rolled(entry: Entry) -> bool:
    return 1 <= entry.count <= MAX_DICE and 2 <= entry.sides <= MAX_SIDES
