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
from pbp_assistant.service.campaign import Place
from pbp_assistant.service.compose import compose
from pbp_assistant.service.desk import Desk, Moment, link
from pbp_assistant.service.references import References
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


def messages(desk: Desk, place: Place, states: Sequence[State]) -> list[MessageRow]:
    here = select(MessageRow).filter_by(campaign=desk.campaign.id, thread=place.id)
    return list(desk.session.scalars(here.where(MessageRow.state.in_(states)).order_by(MessageRow.id)))


def text_to_post(desk: Desk, message: MessageRow, *, to_paste: bool = False) -> str:
    opening = References(desk.row.reference_secret).opening(message.reference)
    source = f"<small>{opening}</small>\n{message.body}" if to_paste else message.body
    return for_forum(source, desk.campaign.manners.markup, desk.campaign.manners.small_size)


def references_in(desk: Desk, place: Place, post: Post) -> list[str]:
    """Those that count: in a post of the bot's, or pasted by the GM. Without accounts, only the GM was sent them."""
    campaign = desk.campaign
    if campaign.manners.accounts and not campaign.is_bot(post) and not campaign.is_gm(place, post):
        return []
    return References(desk.row.reference_secret).closings_in(post.spans)


def confirm(desk: Desk, place: Place, posts: Sequence[Post]) -> None:
    awaited = {message.reference: message for message in messages(desk, place, (*UNDER_WAY, *WITH_THE_GM))}
    for post in posts if awaited else ():
        for message in filter(None, map(awaited.get, references_in(desk, place, post))):
            if not post.queued:
                mark_delivered(desk, place, message)
            elif message.state in UNDER_WAY:
                _hold(desk, place, message, "fault.queued")


def deliver(moment: Moment, place: Place) -> None:
    """Call it just after a read, which is the scan that must come before any second try."""
    with moment.desk() as desk:
        if desk.campaign.manners.relay:
            _relay(desk, place)
            return
        cursor = desk.thread(place).cursor
        for message in messages(desk, place, (State.SENDING, State.ACCEPTED)):
            assert message.sent_at
            if desk.now - message.sent_at < DOUBT:
                return
            if message.state == State.ACCEPTED or message.attempts >= MAX_ATTEMPTS:
                _hold(desk, place, message, "fault.unseen")
        due = messages(desk, place, UNDER_WAY) or compose(desk, place, State.READY)
    for message in due:
        _send(moment, place, message.id)
        posts = place.thread.read(cursor)
        with moment.desk() as desk:
            confirm(desk, place, posts)
            if desk.session.get_one(MessageRow, message.id).state in UNDER_WAY:
                return


def _send(moment: Moment, place: Place, message_id: int) -> None:
    with moment.desk() as desk:
        message = desk.session.get_one(MessageRow, message_id)
        if message.state not in UNDER_WAY:
            return
        message.state, message.sent_at = State.SENDING, moment.clock()
        message.attempts += 1
        text = text_to_post(desk, message)
    fault: ForumError | None = None
    try:
        place.thread.reply(text)
    except ForumError as error:
        fault = error
    with moment.desk() as desk:
        message = desk.session.get_one(MessageRow, message_id)
        message.sent_at = moment.clock()
        if fault is None:
            message.state = State.ACCEPTED
        elif isinstance(fault, Queued):
            _hold(desk, place, message, "fault.queued")
        elif not isinstance(fault, Doubtful):
            _not_sent(desk, place, message)
    if fault and not isinstance(fault, Queued | Doubtful):
        raise fault


def _not_sent(desk: Desk, place: Place, message: MessageRow) -> None:
    message.state, message.attempts = State.READY, message.attempts - 1
    if message.part == 1 and not message.attempts:
        # Nobody has seen it, so the next try can carry the latest news and no stale reminder.
        desk.session.execute(update(FragmentRow).filter_by(message=message.id).values(message=None))
        for part in messages(desk, place, [State.READY]):
            if part.id >= message.id:  # an older one is a reply that the GM is resending
                part.state, part.body = State.DROPPED, ""


def mark_delivered(desk: Desk, place: Place, message: MessageRow) -> None:
    message.state = State.DELIVERED
    thread = desk.thread(place)
    thread.published_key = message.key or thread.published_key
    if thread.deadline_fragment and thread.deadline_fragment <= message.last_fragment:
        thread.deadline_fragment = None
        with desk.game.step(place.scene) as table:
            deadline = table.scene.deadline
            if deadline and table.house.pace.due_from(desk.now) - deadline.due > _PROMPT:
                deadlines.restart(table)


def _hold(desk: Desk, place: Place, message: MessageRow, why: str) -> None:
    already_told = bool(messages(desk, place, [State.HELD]))
    message.state = State.HELD
    if not already_told:
        desk.alarm(Phrase(why, reference=message.reference), place.thread.url)


def _relay(desk: Desk, place: Place) -> None:
    fragments = desk.loose_fragments(place.scene)
    posts = (desk.session.get(PostRow, (desk.campaign.id, place.id, f.post)) for f in fragments if f.post)
    sources = list({post.id: {"author": post.author, "url": link(post.url)} for post in posts if post}.values())
    for message in (*messages(desk, place, [State.READY]), *compose(desk, place, State.RELAYED)):
        message.state = State.RELAYED
        unproven = not desk.campaign.manners.accounts
        body = Phrase("mail.relay.body", url=link(place.thread.url), sources=sources, unproven=unproven)
        desk.mail(Phrase("mail.relay"), body, paste=text_to_post(desk, message, to_paste=True))


def mail_secrets(desk: Desk) -> None:
    if fragments := desk.loose_fragments(BACKSTAGE):
        receipts = [Markup("<small>{}</small>").format(line) for fragment in fragments for line in fragment.receipts]
        blocks = [*(fragment.body for fragment in fragments), "\n".join(receipts)]
        is_overdue = any(fragment.role == Role.OVERDUE for fragment in fragments)
        desk.mail(Phrase("mail.overdue" if is_overdue else "mail.secrets"), Markup("\n\n".join(blocks)))
        for fragment in fragments:
            desk.session.delete(fragment)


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
