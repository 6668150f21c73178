"""The poll that finds nothing, which is nearly every poll: one request and one UPDATE."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import bindparam, select, update

from pbp_assistant.forum.base import Post
from pbp_assistant.game.state import BACKSTAGE
from pbp_assistant.service import outbox
from pbp_assistant.service.campaign import Calm, Place
from pbp_assistant.service.desk import Desk, Moment
from pbp_assistant.service.reading import LOOK_EVERY
from pbp_assistant.store.tables import CampaignRow, ThreadRow

_LAST_STEP = select(CampaignRow.last_step).where(CampaignRow.id == ThreadRow.campaign).scalar_subquery()
_STILL_CALM = (
    update(ThreadRow)
    .where(
        ThreadRow.campaign == bindparam("of"), ThreadRow.id == bindparam("thread"), ThreadRow.last_step == _LAST_STEP
    )
    .values(read_at=bindparam("now"), next_poll=bindparam("next"))
)


def settle(desk: Desk, place: Place, latest: Sequence[Post]) -> None:
    """After a full poll: note that nothing is left to do until the page, the game or the hour changes."""
    thread = desk.thread(place)
    unmailed = desk.campaign.mails_secrets and desk.loose_fragments(BACKSTAGE)
    if unmailed or desk.loose_fragments(place.scene) or outbox.messages(desk, place, outbox.UNDER_WAY):
        return
    scene = desk.game.scene(place.scene)
    alarms: list[datetime | None] = [(thread.looked_at or desk.now) + LOOK_EVERY]
    if scene.deadline and not scene.deadline.expired and not scene.paused_at and not thread.deadline_fragment:
        alarms += [scene.deadline.due, scene.deadline.remind_at]
    place.calm = Calm(thread.cursor, hash(tuple(latest)), min(filter(None, alarms)), thread.posted_at)


def holds(moment: Moment, place: Place, calm: Calm, latest: Sequence[Post], wait: timedelta) -> bool:
    if moment.now >= calm.until or hash(tuple(latest)) != calm.page:
        return False
    values = {"of": moment.campaign.id, "thread": place.id, "now": moment.now, "next": moment.now + wait}
    with moment.database.engine.begin() as connection:
        if not connection.execute(_STILL_CALM, values).rowcount:
            return False
    place.calm = calm
    return True
