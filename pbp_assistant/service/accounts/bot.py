"""Which account is the bot's. Its login need not be the name that the forum shows, so its replies tell."""

from collections.abc import Collection, Sequence

from pbp_assistant.dice.proofs import is_valid
from pbp_assistant.dice.receipts import read_receipts
from pbp_assistant.forum.base import Post
from pbp_assistant.game.accounts import Accounts, BotAccount
from pbp_assistant.posts.spans import text_of, unquoted_text
from pbp_assistant.service.references import References
from pbp_assistant.service.transaction import CampaignTransaction
from pbp_assistant.store import campaigns, notices, replies


def look_for(tx: CampaignTransaction, accounts: Accounts, posts: Sequence[Post], in_play: Collection[str]) -> None:
    """Bind the bot by the best sign that these posts have, unless a reply has already proved its account."""
    login, known = tx.campaign.bot, accounts.bot
    is_settled = known is not None and known.login == login
    if not login or tx.campaign.capabilities.relay or (known and is_settled and known.is_proven):
        return
    playing = set(map(accounts.current, in_play))
    others = [p for p in posts if p.author_id and accounts.name_at_table(p.author_id, p.author) not in playing]
    replied = {notices.last_reply(tx, watched.id) for watched in tx.campaign.threads} if not known else set()
    proofs = (post for post in others if post.id in replied or _has_unseen_reply(tx, post))
    if post := next(proofs, None):
        accounts.set_bot(BotAccount(id=str(post.author_id), login=login, is_proven=True), post.id)
    elif not is_settled:
        namesakes = [post for post in others if post.author.casefold() == login.casefold()]
        rollers = (post for post in others if not known and _has_our_dice(tx, post))
        if post := next(iter(namesakes), None) or next(rollers, None):
            accounts.set_bot(BotAccount(id=str(post.author_id), login=login), post.id)


def read_back(
    tx: CampaignTransaction, accounts: Accounts, posts: Sequence[Post], reference: str, in_play: Collection[str]
) -> None:
    """The forum has just taken this reply, so nobody else can have been the first to show its reference."""
    references = References(campaigns.reference_secret(tx))
    post = next((post for post in posts if reference in references.closings_in(post.spans)), None)
    if post and post.author_id and post.author_id != accounts.holder_of(tx.game.config.gm):
        accounts.set_bot(BotAccount(id=post.author_id, login=tx.campaign.bot or "", is_proven=True), post.id)
        if post.author_id not in accounts.names:
            accounts.see(post.author_id, post.author, in_play)


def _has_unseen_reply(tx: CampaignTransaction, post: Post) -> bool:
    """One that was sent and not read back, or that a restored database lacks. A pasted one has two references."""
    references = References(campaigns.reference_secret(tx))
    if not (found := references.closings_in(post.spans)) or references.pasted_in(text_of(post.spans)):
        return False
    awaited = replies.awaited(tx, [watched.id for watched in tx.campaign.threads])
    sent = {message.reference for message in awaited if message.attempts}
    return any(reference in sent or not replies.knows_reference(tx, reference) for reference in found)


def _has_our_dice(tx: CampaignTransaction, post: Post) -> bool:
    """With the database lost and the seed kept, these are all that is left to go by."""
    receipts = read_receipts(unquoted_text(post.spans))
    return any(each.proof and is_valid(tx.campaign.public_key, each.cause, each.proof) for each in receipts[:1])
