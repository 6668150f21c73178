"""Every table at a glance, for the digest and for `pbp status`."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pbp_assistant.game import queue, views
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.service.delivery import outbox
from pbp_assistant.service.transaction import CampaignTransaction, Section

Entry = tuple[Section, Phrase | str, str | None]
"""Its section, what it says, and its link."""


@dataclass(frozen=True)
class TableView:
    title: Phrase
    url: str
    fighters: list[dict[str, Any]]
    turn: Phrase | None
    """Who is awaited, and until when."""
    pending: bool


def table_view(tx: CampaignTransaction, watched: WatchedThread) -> TableView | None:
    table = tx.game.trial(watched.scene)
    scene = table.scene
    if not scene.fight and not scene.asked:
        return None
    title = views.round_title(table, scene.fight.round) if scene.fight else Phrase("story.title")
    pending = bool(queue.owing(table)) and not scene.paused_at
    fighters = views.standings(table, table.fighters, for_gm=True)
    return TableView(title, watched.url, fighters, views.footer(table, with_standings=False), pending)


def standing_matters(tx: CampaignTransaction, watched: WatchedThread) -> list[Entry]:
    """What is true of a thread now, and stays in every digest until it is dealt with."""
    url = watched.url
    entries: list[Entry] = []
    for state, key in ((outbox.State.RELAYED, "digest.to_paste"), (outbox.State.HELD, "digest.held")):
        if count := len(outbox.messages(tx, watched, [state])):
            entries.append((Section.FOR_GM, Phrase(key, count=count), url))
    table = tx.game.trial(watched.scene)
    scene = table.scene
    if scene.halted:
        entries.append((Section.FOR_GM, Phrase("digest.halted"), url))
    owing = [] if scene.paused_at else queue.owing(table)
    if npcs := [character.name for character in owing if not table.seat(character).player]:
        entries.append((Section.FOR_GM, Phrase("digest.npcs", names=npcs), url))
    for character in owing:
        seat = table.seat(character)
        if seat.player and scene.deadline and scene.deadline.expired:
            hours = _hours(scene.deadline.due, tx.now)
            late = Phrase("digest.late", name=character.name, player=seat.player, hours=hours, missed=seat.missed_turns)
            entries.append((Section.LATE, late, url))
    return entries


def _hours(since: datetime, now: datetime) -> int:
    return int((now - since).total_seconds() // 3600)


def status_lines(tx: CampaignTransaction, watched: WatchedThread) -> list[str]:
    say, thread = tx.renderer.text, tx.thread(watched)
    lines: list[str] = []
    if not watched.is_gm_thread:
        table = tx.game.trial(watched.scene)
        view = table_view(tx, watched)
        players = [c for c in table.characters.values() if table.seat(c).player and not table.seat(c).retired]
        summary = views.summary(table, view.title if view else Phrase("status.no_fight"))
        summary.values["fighters"] = views.standings(table, table.fighters or players, for_gm=True)
        lines += [say(summary), say(view.turn)] if view and view.turn else [say(summary)]
        if table.scene.paused_at and not view:
            lines.append(say(Phrase("pause.paused")))
    lines += (say(text) for _, text, _ in standing_matters(tx, watched))
    return [*lines, *filter(None, [thread.fault]), say(Phrase("status.read", at=thread.read_at))]
