"""Sending each reply once: freeze it, commit that it is being sent, post it, and read it back."""

from collections.abc import Sequence
from datetime import timedelta
from enum import StrEnum

from markupsafe import Markup
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from pbp_assistant.forum.base import Doubtful, ForumError, Post, Queued
from pbp_assistant.game import deadlines
from pbp_assistant.game.journal import Role
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.state import BACKSTAGE
from pbp_assistant.render.markup import for_forum
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.service.delivery.compose import compose
from pbp_assistant.service.references import References
from pbp_assistant.service.transaction import CampaignTransaction, Tick, link
from pbp_assistant.store.tables import FragmentRow, MessageRow, PostRow, ThreadRow

DOUBT = timedelta(minutes=2)
"""How long a reply that may have been stored is given to appear, before it is sent again."""
MAX_ATTEMPTS = 2
_PROMPT = timedelta(minutes=10)
"""A deadline that the players could read within this time is left as announced."""


class State(StrEnum):
    READY = "ready"
    SENDING = "sending"  # it may or may not have been stored
    ACCEPTED = "accepted"  # the forum said yes, so it is never sent again
    HELD = "held"  # the GM has been told
    RELAYED = "relayed"  # the GM is to paste it
    DELIVERED = "delivered"
    DROPPED = "dropped"


UNDER_WAY = (State.READY, State.SENDING, State.ACCEPTED)
WITH_THE_GM = (State.HELD, State.RELAYED)


def messages(tx: CampaignTransaction, watched: WatchedThread, states: Sequence[State]) -> list[MessageRow]:
    here = select(MessageRow).filter_by(campaign=tx.campaign.id, thread=watched.id)
    return list(tx.session.scalars(here.where(MessageRow.state.in_(states)).order_by(MessageRow.id)))


def text_to_post(tx: CampaignTransaction, message: MessageRow, *, to_paste: bool = False) -> str:
    opening = References(tx.row.reference_secret).opening(message.reference)
    source = f"<small>{opening}</small>\n{message.body}" if to_paste else message.body
    return for_forum(source, tx.campaign.capabilities.markup, tx.campaign.capabilities.small_size)


def references_in(tx: CampaignTransaction, watched: WatchedThread, post: Post) -> list[str]:
    """Those that count: in a post of the bot's, or pasted by the GM. Without accounts, only the GM was sent them."""
    campaign = tx.campaign
    if campaign.capabilities.accounts and not campaign.is_bot(post) and not campaign.is_gm(watched, post):
        return []
    return References(tx.row.reference_secret).closings_in(post.spans)


def confirm(tx: CampaignTransaction, watched: WatchedThread, posts: Sequence[Post]) -> None:
    awaited = {message.reference: message for message in messages(tx, watched, (*UNDER_WAY, *WITH_THE_GM))}
    for post in posts if awaited else ():
        for message in filter(None, map(awaited.get, references_in(tx, watched, post))):
            if not post.queued:
                mark_delivered(tx, watched, message)
            elif message.state in UNDER_WAY:
                _hold(tx, watched, message, "fault.queued")


def deliver(tick: Tick, watched: WatchedThread) -> None:
    """Call it just after a read, which is the scan that must come before any second try."""
    with tick.transaction() as tx:
        if tx.campaign.capabilities.relay:
            _relay(tx, watched)
            return
        cursor = tx.thread(watched).cursor
        for message in messages(tx, watched, (State.SENDING, State.ACCEPTED)):
            assert message.sent_at
            if tx.now - message.sent_at < DOUBT:
                return
            if message.state == State.ACCEPTED or message.attempts >= MAX_ATTEMPTS:
                _hold(tx, watched, message, "fault.unseen")
        due = messages(tx, watched, UNDER_WAY) or compose(tx, watched, State.READY)
    for message in due:
        _send(tick, watched, message.id)
        posts = watched.thread.read(cursor)
        with tick.transaction() as tx:
            confirm(tx, watched, posts)
            if tx.session.get_one(MessageRow, message.id).state in UNDER_WAY:
                return


def _send(tick: Tick, watched: WatchedThread, message_id: int) -> None:
    with tick.transaction() as tx:
        message = tx.session.get_one(MessageRow, message_id)
        if message.state not in UNDER_WAY:
            return
        message.state, message.sent_at = State.SENDING, tick.clock()
        message.attempts += 1
        text = text_to_post(tx, message)
    fault: ForumError | None = None
    try:
        watched.thread.reply(text)
    except ForumError as error:
        fault = error
    with tick.transaction() as tx:
        message = tx.session.get_one(MessageRow, message_id)
        message.sent_at = tick.clock()
        if fault is None:
            message.state = State.ACCEPTED
        elif isinstance(fault, Queued):
            _hold(tx, watched, message, "fault.queued")
        elif not isinstance(fault, Doubtful):
            _not_sent(tx, watched, message)
    if fault and not isinstance(fault, Queued | Doubtful):
        raise fault


def _not_sent(tx: CampaignTransaction, watched: WatchedThread, message: MessageRow) -> None:
    message.state, message.attempts = State.READY, message.attempts - 1
    if message.part == 1 and not message.attempts:
        # Nobody has seen it, so the next try can carry the latest news and no stale reminder.
        tx.session.execute(update(FragmentRow).filter_by(message=message.id).values(message=None))
        for part in messages(tx, watched, [State.READY]):
            if part.id >= message.id:  # an older one is a reply that the GM is resending
                part.state, part.body = State.DROPPED, ""


def mark_delivered(tx: CampaignTransaction, watched: WatchedThread, message: MessageRow) -> None:
    message.state = State.DELIVERED
    thread = tx.thread(watched)
    thread.published_key = message.key or thread.published_key
    if thread.deadline_fragment and thread.deadline_fragment <= message.last_fragment:
        thread.deadline_fragment = None
        with tx.game.step(watched.scene) as table:
            deadline = table.scene.deadline
            if deadline and table.house.pace.due_from(tx.now) - deadline.due > _PROMPT:
                deadlines.restart(table)


def _hold(tx: CampaignTransaction, watched: WatchedThread, message: MessageRow, why: str) -> None:
    already_told = bool(messages(tx, watched, [State.HELD]))
    message.state = State.HELD
    if not already_told:
        tx.alarm(Phrase(why, reference=message.reference), watched.url)


def _relay(tx: CampaignTransaction, watched: WatchedThread) -> None:
    fragments = tx.loose_fragments(watched.scene)
    posts = (tx.session.get(PostRow, (tx.campaign.id, watched.id, f.post)) for f in fragments if f.post)
    sources = list({post.id: {"author": post.author, "url": link(post.url)} for post in posts if post}.values())
    for message in (*messages(tx, watched, [State.READY]), *compose(tx, watched, State.RELAYED)):
        message.state = State.RELAYED
        unproven = not tx.campaign.capabilities.accounts
        body = Phrase("mail.relay.body", url=link(watched.url), sources=sources, unproven=unproven)
        tx.mail(Phrase("mail.relay"), body, paste=text_to_post(tx, message, to_paste=True))


def mail_secrets(tx: CampaignTransaction) -> None:
    if fragments := tx.loose_fragments(BACKSTAGE):
        receipts = [Markup("<small>{}</small>").format(line) for fragment in fragments for line in fragment.receipts]
        blocks = [*(fragment.body for fragment in fragments), "\n".join(receipts)]
        is_overdue = any(fragment.role == Role.OVERDUE for fragment in fragments)
        tx.mail(Phrase("mail.overdue" if is_overdue else "mail.secrets"), Markup("\n\n".join(blocks)))
        for fragment in fragments:
            tx.session.delete(fragment)


def settle(session: Session, reference: str, *, resend: bool) -> bool:
    """The GM's word on a reply that is in their hands. False if there is no such reply."""
    named = select(MessageRow).filter_by(reference="ref:" + reference.removeprefix("ref:"))
    message = session.scalar(named.where(MessageRow.state.in_(WITH_THE_GM)))
    if message:
        # One attempt stands, since it or its other parts may have been seen, and it must not be composed anew.
        message.state, message.attempts = State.READY if resend else State.DROPPED, 1
        thread = session.get_one(ThreadRow, (message.campaign, message.thread))
        thread.last_step = 0  # so that the next poll is a full one
        if not resend and (thread.deadline_fragment or 0) <= message.last_fragment:
            thread.deadline_fragment = None
    return message is not None
