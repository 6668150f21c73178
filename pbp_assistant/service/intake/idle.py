"""The poll that finds nothing, which is nearly every poll: one request and one UPDATE."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import bindparam, select, update

from pbp_assistant.forum.base import Post
from pbp_assistant.game.state import BACKSTAGE
from pbp_assistant.service.campaign import IdleSnapshot, WatchedThread
from pbp_assistant.service.delivery import outbox
from pbp_assistant.service.intake.changes import LOOK_EVERY
from pbp_assistant.service.transaction import CampaignTransaction, Tick
from pbp_assistant.store.tables import CampaignRow, ThreadRow

_LAST_STEP = select(CampaignRow.last_step).where(CampaignRow.id == ThreadRow.campaign).scalar_subquery()
_STILL_IDLE = (
    update(ThreadRow)
    .where(
        ThreadRow.campaign == bindparam("of"), ThreadRow.id == bindparam("thread"), ThreadRow.last_step == _LAST_STEP
    )
    .values(read_at=bindparam("now"), next_poll=bindparam("next"))
)


def take_snapshot(tx: CampaignTransaction, watched: WatchedThread, latest: Sequence[Post]) -> None:
    """After a full poll: note that nothing is left to do until the page, the game or the hour changes."""
    thread = tx.thread(watched)
    unmailed = tx.campaign.mails_secrets and tx.loose_fragments(BACKSTAGE)
    if unmailed or tx.loose_fragments(watched.scene) or outbox.messages(tx, watched, outbox.UNDER_WAY):
        return
    scene = tx.game.scene(watched.scene)
    alarms: list[datetime | None] = [(thread.looked_at or tx.now) + LOOK_EVERY]
    if scene.deadline and not scene.deadline.expired and not scene.paused_at and not thread.deadline_fragment:
        alarms += [scene.deadline.due, scene.deadline.remind_at]
    watched.idle = IdleSnapshot(thread.cursor, hash(tuple(latest)), min(filter(None, alarms)), thread.posted_at)


def still_holds(
    tick: Tick, watched: WatchedThread, idle: IdleSnapshot, latest: Sequence[Post], wait: timedelta
) -> bool:
    if tick.now >= idle.until or hash(tuple(latest)) != idle.page:
        return False
    values = {"of": tick.campaign.id, "thread": watched.id, "now": tick.now, "next": tick.now + wait}
    with tick.database.engine.begin() as connection:
        if not connection.execute(_STILL_IDLE, values).rowcount:
            return False
    watched.idle = idle
    return True
