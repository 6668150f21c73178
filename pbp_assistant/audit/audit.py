"""The whole audit of a thread."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pbp_assistant.audit import rolls
from pbp_assistant.audit.dice_posts import DicePost, find_bots
from pbp_assistant.audit.fairness import Fairness, judge_fairness
from pbp_assistant.audit.findings import Failure, Finding, Note
from pbp_assistant.audit.ledger import Ledger, ProvenRoll
from pbp_assistant.audit.orders import check_orders
from pbp_assistant.audit.view import View


@dataclass(frozen=True)
class Audit:
    """The result of checking a thread's rolls."""

    bots: Sequence[str]
    keys: Sequence[str]
    rolls: Mapping[int, ProvenRoll]
    """The rolls whose proof holds and whose faces are shown as it gives them."""
    failures: Sequence[Finding]
    notes: Sequence[Finding]
    fairness: Sequence[Fairness]


def audit(view: View, bots: Sequence[str] = (), keys: Sequence[str] = ()) -> Audit:
    """Check every roll in view. Without `bots` or `keys`, they are taken from the thread itself."""
    dice_posts = [DicePost.of(post) for post in view.posts.values()]
    bots = bots or find_bots(view, dice_posts, keys)
    names = {name.casefold() for name in bots}
    own = {s.post.id: s for s in dice_posts if s.post.author.casefold() in names and not view.is_guest(s.post)}
    ledger = Ledger(view, list(own.values()), keys)
    findings = [
        *ledger.findings,
        *_check_other_accounts([each for each in dice_posts if each.post.id not in own], bots),
        *rolls.check_faces(view, list(own.values()), ledger),
        *rolls.check_numbers(view, ledger),
        *rolls.check_indexes(ledger),
        *rolls.list_hidden(view, ledger),
        *check_orders(view, list(ledger.claims.values()), own),
    ]
    changed = {finding.phrase.values["number"] for finding in findings if finding.kind is Failure.CHANGED_FACE}
    showing = {shown.number: each for each in own.values() for shown in each.shown}
    return Audit(
        bots=bots,
        keys=ledger.keys,
        rolls={n: roll for n, roll in ledger.proven.items() if n in showing and n not in changed},
        failures=sorted((f for f in findings if isinstance(f.kind, Failure)), key=lambda f: f.post),
        notes=[finding for kind in Note for finding in findings if finding.kind is kind],
        fairness=judge_fairness(_face_counts(view, ledger, showing)),
    )


def _check_other_accounts(dice_posts: Sequence[DicePost], bots: Sequence[str]) -> Iterator[Finding]:
    for each in dice_posts:
        if each.keys_and_receipts:
            yield Finding(Failure.STRANGER, each.post.id, account=each.post.author, bots=bots)
        elif each.shown:
            yield Finding(Note.IMITATION, each.post.id, account=each.post.author, number=each.shown[0].number)


def _face_counts(
    view: View, ledger: Ledger, showing: Mapping[int, DicePost]
) -> dict[tuple[str | None, int], list[int]]:
    tallies: dict[tuple[str | None, int], list[int]] = {}
    for roll in ledger.proven.values():
        # The GM picks which hidden rolls to reveal, knowing how they fell, so those are no fair sample.
        if not roll.cause.hidden:
            counts = tallies.setdefault((_roller(view, roll, showing.get(roll.number)), roll.sides), [0] * roll.sides)
            for face in roll.faces:
                counts[face - 1] += 1
    return dict(sorted(tallies.items(), key=lambda item: (item[0][0] is None, item[0][0] or "", item[0][1])))


def _roller(view: View, roll: ProvenRoll, showing: DicePost | None) -> str | None:
    """Name whom a roll counts for in the test of fairness, if that is known.

    A tag's first roll is its author's, and later ones may be the target's. A round's bear a character's name.
    """
    cause = roll.cause
    if cause.of_round:
        return (showing.label_of(roll.number) or None) if showing and not cause.standing else None
    post = view.posts.get(cause.post)
    return post.author if post and roll.index == 1 else None
