"""Which accounts post for the bot. They are as `View.account_of` gives them, so a name proves nothing."""

from collections.abc import Collection, Sequence

from pbp_assistant.audit.dice_posts import DicePost
from pbp_assistant.audit.mending import proves
from pbp_assistant.audit.view import View


def named_bots(view: View, dice_posts: Sequence[DicePost], typed_names: Sequence[str]) -> list[str]:
    """Find the account that the reader means by each name, or by each id. One that nobody has is left as typed.

    Of several accounts that have borne a name, it is the first to have posted dice under it.
    """
    members = sorted((e for e in dice_posts if not view.is_guest(e.post)), key=lambda each: not each.keys_and_receipts)
    by_name = {each.post.author.casefold(): view.account_of(each.post) for each in reversed(members)}
    by_id = {each.post.author_id: view.account_of(each.post) for each in members}
    known = by_id | {name.casefold(): account for account, name in view.names().items()} | by_name
    return list(dict.fromkeys(known.get(typed.strip().casefold(), typed) for typed in typed_names))


def find_bots(view: View, dice_posts: Sequence[DicePost], accepted_keys: Collection[str]) -> list[str]:
    """Find whoever first published a key, and whoever has pasted a reply that only the seed's holder could write."""
    members = [each for each in dice_posts if not view.is_guest(each.post)]
    with_key = (each for each in members if any(key in accepted_keys or not accepted_keys for key in each.keys))
    first = next(with_key, None) or next((each for each in members if each.keys_and_receipts), None)
    if first is None:
        return []
    bots = [view.account_of(first.post)]
    keys = {*accepted_keys, *(key for each in members if view.account_of(each.post) == bots[0] for key in each.keys)}
    public: set[str | None] = set()
    for each in dice_posts:
        if view.account_of(each.post) not in bots and not view.is_guest(each.post) and each.is_relayed:
            fresh = [receipt for receipt in each.receipts if receipt.proof not in public]
            if any(proves(keys, receipt) for receipt in fresh):
                bots.append(view.account_of(each.post))
        public |= {receipt.proof for receipt in each.receipts}
    return bots
