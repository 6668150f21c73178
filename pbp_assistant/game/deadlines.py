"""Deadlines: one reminder halfway, and at the end whatever stands in for the late."""

from datetime import timedelta

from pbp_assistant.game import queue
from pbp_assistant.game.game import Game, GameTable
from pbp_assistant.game.journal import Role
from pbp_assistant.game.state import Character, Deadline


def restart(table: GameTable) -> None:
    # A paused scene's deadline is moved on by the whole pause when play resumes.
    start = table.scene.paused_at or table.now
    due = table.config.pace.due_from(start)
    table.scene.deadline = Deadline(due=due, remind_at=start + (due - start) / 2)


def renew(table: GameTable) -> None:
    """A fresh deadline, unless the GM has given a later one."""
    given = table.scene.deadline
    restart(table)
    if given and table.scene.deadline and given.due > table.scene.deadline.due:
        table.scene.deadline = given


def is_due(game: Game, thread: str) -> bool:
    scene = game.scene(thread)
    deadline = scene.deadline
    if not deadline or deadline.expired or scene.paused_at:
        return False
    return game.now >= min(deadline.due, deadline.remind_at or deadline.due)


def watch(game: Game, thread: str) -> None:
    if not is_due(game, thread):
        return
    with game.step(thread) as table:
        deadline = table.scene.deadline
        assert deadline
        deadline.remind_at = None
        if table.now < deadline.due:
            table.step.role = Role.REMINDER
            return
        deadline.expired = True
        late = queue.owing(table)
        table.step.characters = [character.id for character in late]
        if unplayed := [character.id for character in late if not _stand_in_for(table, character)]:
            table.step.role = Role.OVERDUE
            in_fight = table.scene.fight is not None and not table.scene.last_chance
            table.say_secret(None, "deadline.missed", names=unplayed, in_fight=in_fight)


def _stand_in_for(table: GameTable, late: Character) -> bool:
    seat, scene = table.seat(late), table.scene
    if seat.player:
        seat.missed_turns += 1
    if not scene.fight:
        return False
    choices = list(
        filter(None, [seat.if_absent, queue.defending(table, late) if table.config.pace.late_defend else None])
    )
    if late.out:
        scene.fight.fighters[late.id].gave_up = bool(choices)
        return bool(choices)
    for turn in choices:
        if not queue.fault_in(table.game.trial(table.step.thread), late.id, turn):
            scene.waiting[late.id] = turn
            return True
    return False


def postpone(table: GameTable, stopped: timedelta, *, remind_now: bool) -> None:
    """Give back the time during which nobody could play.

    With `remind_now`, a reminder or a deadline that fell meanwhile becomes one reminder, with the new date.
    """
    deadline = table.scene.deadline
    if not deadline or deadline.expired:
        return
    passed = deadline.due <= table.now
    deadline.due = table.config.pace.due_after_stop(deadline.due, stopped, table.now)
    if remind_now and passed:
        deadline.remind_at = table.now
    elif deadline.remind_at and not remind_now:
        deadline.remind_at = min(deadline.remind_at + stopped, table.now + (deadline.due - table.now) / 2)
