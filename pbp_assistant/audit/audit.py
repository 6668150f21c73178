"""The whole audit of a thread."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pbp_assistant.audit import rolls
from pbp_assistant.audit.bots import find_bots, named_bots
from pbp_assistant.audit.dice_posts import DicePost, read_dice_posts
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
    dice_posts, names = read_dice_posts(view, keys), view.names()
    accounts = named_bots(view, dice_posts, bots) if bots else find_bots(view, dice_posts, keys)
    bots = [names.get(account, account) for account in accounts]
    own = {s.post.id: s for s in dice_posts if view.account_of(s.post) in accounts and not view.is_guest(s.post)}
    others = [(names[view.account_of(each.post)], each) for each in dice_posts if each.post.id not in own]
    ledger = Ledger(view, list(own.values()), keys)
    findings = [
        *ledger.findings,
        *_check_other_accounts(others, bots),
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
        failures=sorted((f for f in findings if isinstance(f.kind, Failure)), key=lambda f: view.place[f.post]),
        notes=[finding for kind in Note for finding in findings if finding.kind is kind],
        fairness=judge_fairness(_face_counts(view, ledger, showing)),
    )


def _check_other_accounts(dice_posts: Sequence[tuple[str, DicePost]], bots: Sequence[str]) -> Iterator[Finding]:
    for name, each in dice_posts:
        if each.keys_and_receipts:
            yield Finding(Failure.STRANGER, each.post.id, account=name, bots=bots)
        elif each.shown:
            yield Finding(Note.IMITATION, each.post.id, account=name, number=each.shown[0].number)


def _face_counts(
    view: View, ledger: Ledger, showing: Mapping[int, DicePost]
) -> dict[tuple[str | None, int], list[int]]:
    tallies: dict[tuple[str | None, int], list[int]] = {}
    names = view.names()
    for roll in ledger.proven.values():
        # The GM picks which hidden rolls to reveal, knowing how they fell, so those are no fair sample.
        if not roll.cause.hidden:
            roller = _roller(view, names, roll, showing.get(roll.number))
            counts = tallies.setdefault((roller, roll.sides), [0] * roll.sides)
            for face in roll.faces:
                counts[face - 1] += 1
    return dict(sorted(tallies.items(), key=lambda item: (item[0][0] is None, item[0][0] or "", item[0][1])))


def _roller(view: View, names: Mapping[str, str], roll: ProvenRoll, showing: DicePost | None) -> str | None:
    """Name whom a roll counts for in the test of fairness, if that is known.

    A tag's first roll is its author's, and later ones may be the target's. A round's bear a character's name.
    """
    cause = roll.cause
    if cause.of_round:
        return (showing.label_of(roll.number) or None) if showing and not cause.standing else None
    post = view.posts.get(cause.post)
    return names[view.account_of(post)] if post and roll.index == 1 else None
