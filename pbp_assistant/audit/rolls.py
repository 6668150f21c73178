"""Checks the ledger against the faces that readers see, and against its own numbering."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pbp_assistant.audit.dice_posts import DicePost
from pbp_assistant.audit.findings import Failure, Finding, Note
from pbp_assistant.audit.ledger import Ledger
from pbp_assistant.audit.view import View


def check_faces(view: View, dice_posts: Sequence[DicePost], ledger: Ledger) -> Iterator[Finding]:
    """Report shown faces that differ from the proven ones, and faces or receipts that lack the other."""
    with_receipts = [each.post.id for each in dice_posts if each.receipts]

    def goes_on_out_of_view(dice_post: DicePost, others: Iterator[int]) -> bool:
        """Whether the rest of a reply in several parts, with its faces or its receipt, may be on a page not read."""
        return (
            dice_post.is_part_of_reply and not view.whole and not any(view.covers(dice_post.post.id, o) for o in others)
        )

    shown_numbers = {shown.number for each in dice_posts for shown in each.shown}
    for each in dice_posts:
        post = each.post.id
        for shown in each.shown:
            if roll := ledger.proven.get(shown.number):
                dice = {"shown": f"{shown.count}d{shown.sides}", "true_dice": f"{len(roll.faces)}d{roll.sides}"}
                if dice["shown"] != dice["true_dice"] or sorted(shown.faces) != sorted(roll.faces):
                    faces = {"shown_faces": shown.faces, "true_faces": roll.faces}
                    yield Finding(Failure.CHANGED_FACE, post, number=shown.number, **dice, **faces)
            elif shown.number not in ledger.published:
                cut = goes_on_out_of_view(each, (other for other in with_receipts if view.is_after(other, post)))
                yield Finding(Note.OUT_OF_VIEW if cut else Failure.NO_RECEIPT, post, number=shown.number)
        for number in (entry.number for receipt in each.receipts for entry in receipt.entries):
            if number not in shown_numbers:
                cut = goes_on_out_of_view(each, (other for other in with_receipts if view.is_after(post, other)))
                yield Finding(Note.OUT_OF_VIEW if cut else Failure.NOT_SHOWN, post, number=number)


def check_numbers(view: View, ledger: Ledger) -> Iterator[Finding]:
    """Report missing roll numbers. One is a failure only if the posts that would hold it are in view."""
    claims = ledger.claims.values()
    # A roll that is only seen being revealed was numbered long before, and says nothing of its neighbours.
    revealed = {claim.receipt.numbers[0] for claim in claims if claim.cause.hidden and claim.receipt.proof}
    posts = {0: 0} | ledger.numbered
    for before, after in pairwise(sorted(posts)):
        if after - before > 1:
            in_view = view.whole or (view.covers(posts[before], posts[after]) and not revealed & {before, after})
            if in_view:
                yield Finding(Failure.GAP, posts[after], first=before + 1, last=after - 1)
            else:
                yield Finding(Note.OUT_OF_VIEW, posts[after], "numbers", first=before + 1, last=after - 1)


def check_indexes(ledger: Ledger) -> Iterator[Finding]:
    """Report orders whose rolls are not their first, second and so on. Skipping one would allow a choice of dice."""
    by_order: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for claim in ledger.claims.values():
        if claim.cause.hidden:
            by_order[claim.cause.order].append((claim.receipt.numbers[0], claim.cause.hidden))
        else:
            by_order[claim.cause.order] += [(entry.number, entry.index) for entry in claim.receipt.entries]
    for order, rolls in by_order.items():
        for (_, earlier), (number, index) in pairwise([(0, 0), *sorted(rolls)]):
            follows_a_missing_roll = number > 1 and number - 1 not in ledger.numbered
            if index <= earlier or (index > earlier + 1 and not follows_a_missing_roll):
                yield Finding(Failure.BAD_CAUSE, ledger.numbered[number], "index", cause=order, number=number)
                break


def list_hidden(view: View, ledger: Ledger) -> Iterator[Finding]:
    """Note the rolls that are still hidden, and report any that is revealed but was never announced."""
    for claim in ledger.claims.values():
        number = claim.receipt.numbers[0]
        if claim.cause.hidden and number not in ledger.published:
            yield Finding(Note.HIDDEN, claim.post, number=number)
        elif claim.cause.hidden and claim.receipt.proof and view.whole:
            yield Finding(Failure.BAD_CAUSE, claim.post, "never_hidden", number=number)
