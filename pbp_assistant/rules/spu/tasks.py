"""Judging a roll against a difficulty."""

from collections.abc import Sequence

from pbp_assistant.game.state import Check
from pbp_assistant.rules.spu import health, spending
from pbp_assistant.rules.spu.state import Spend
from pbp_assistant.rules.spu.verdicts import SpuTable, SpuVerdict, Task
from pbp_assistant.rules.spu.voice import added, tell


def has_failed(verdict: SpuVerdict, task: Task) -> bool:
    return task.difficulty is not None and verdict.total + sum(task.terms) < task.difficulty


def judge(table: SpuTable, verdict: SpuVerdict, task: Task) -> bool:
    """Say how it went, and whether it did not fail."""
    character = table.characters[verdict.by]
    total, success = verdict.total + sum(task.terms), not has_failed(verdict, task)
    sum_shown = {"roll": verdict.total, "added": added(task.terms), "total": total}
    tell(table, character, "spu.task.result", **sum_shown, difficulty=task.difficulty, success=success)
    if task.purpose == "check":
        outcome = None if task.difficulty is None else "success" if success else "failure"
        verdict.check = Check(by=verdict.by, total=total, outcome=outcome, special=verdict.special)
    elif task.purpose == "endurance" and success != task.success and health.is_catastrophic(character):
        # Only a new outcome counts: a later roll, or the GM, may have overruled this one since.
        character.out = not success
    task.success = success
    return success


def attempt(table: SpuTable, verdict: SpuVerdict, task: Task, on_failure: Sequence[Spend]) -> None:
    verdict.tasks.append(task)
    if not judge(table, verdict, task):
        spending.rescue(table, verdict, task, on_failure, lambda: judge(table, verdict, task))
