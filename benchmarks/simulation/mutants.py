"""The service with one of its fixes taken out. The simulation is worth its time only if it catches each."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any
from unittest.mock import patch

from benchmarks.simulation.faults import Fault
from pbp_assistant.game import deadlines
from pbp_assistant.posts.spans import Span, text_of
from pbp_assistant.service import decider, faults
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.service.intake import concerned, copies, edits, moves, page_order, restore, taking
from pbp_assistant.service.mail.disk import DiskWatch
from pbp_assistant.service.mail.marks import Marks
from pbp_assistant.service.mail.sending import Sender
from pbp_assistant.service.reads import Reads
from pbp_assistant.service.references import References, muted
from pbp_assistant.service.transaction import CampaignTransaction
from pbp_assistant.store import campaigns, replies, shell_stamp, threads


@dataclass(frozen=True)
class Mutant:
    owner: object
    changes: dict[str, Any]
    """The owner's attributes that are replaced."""
    needs: Sequence[Fault] = ()
    """Only episodes with these faults are tried, to save time."""


def _giving(value: object) -> Callable[..., object]:
    return lambda *_, **__: value


def _own_thread_only(tx: CampaignTransaction, watched: WatchedThread, *_: object) -> concerned.Needs:
    return concerned.to_play_in(tx, [watched.scene])


def _every_scene(tx: CampaignTransaction, step: int) -> set[str]:
    return set() if step == campaigns.last_step(tx) else set(tx.game.threads)


def _only_whole_replies(tx: CampaignTransaction, spans: Sequence[Span]) -> tuple[tuple[Span, ...], bool]:
    pasted = References(campaigns.reference_secret(tx)).pasted_in(text_of(spans))
    return muted(spans, pasted), bool(pasted)


def _plan_without_repeats(*args: Any, plan: Callable[..., edits.EditPlan] = edits.plan_edit, **named: Any) -> Any:
    return replace(plan(*args, **named), repeats=())


def _drop_what_failed(
    tx: CampaignTransaction,
    watched: WatchedThread,
    *args: Any,
    record: Callable[..., bool] = faults.record_failure,
    **named: Any,
) -> bool:
    replies.take_back_unsent(tx, watched.id)
    return record(tx, watched, *args, **named)


def _polls_however_far(database: Any, now: Any, next_polls: Callable[..., Any] = threads.next_polls) -> Any:
    return next_polls(database, now + timedelta(days=365))


MUTANTS = {
    "posted-order": Mutant(concerned, {"foreseen": _own_thread_only}, [Fault.BURST]),
    "unread-orders": Mutant(Reads, {"unread_among": _giving(set())}, [Fault.BLOCKED]),
    "edited-orders": Mutant(Reads, {"_covers": _giving(True), "_is_current": _giving(True)}, [Fault.EDIT]),
    "moved-posts": Mutant(moves, {"follow": _giving(None)}, [Fault.MOVE]),
    "moved-replies": Mutant(restore, {"_is_known": _giving(False)}, [Fault.SPLIT]),
    "late-approvals": Mutant(
        page_order, {"from_first_shift": lambda tick, watched, latest: latest}, [Fault.LATE_APPROVAL]
    ),
    "second-roll": Mutant(edits, {"plan_edit": _plan_without_repeats}, [Fault.EDIT]),
    "copied-replies": Mutant(copies, {"without_replies": _only_whole_replies}, [Fault.COPIED_REPLY]),
    "outages": Mutant(decider, {"time_to_give_back": _giving(None)}, [Fault.UNREADABLE, Fault.SILENCE]),
    "downtime": Mutant(decider, {"was_down": _giving(False)}, [Fault.DOWNTIME, Fault.SILENCE]),
    "falling-deadlines": Mutant(deadlines, {"is_due": _giving(False)}, [Fault.SILENCE]),
    "hidden-locks": Mutant(taking, {"is_time_up": _giving(False)}, [Fault.LOCK, Fault.SILENCE]),
    "locked-outbox": Mutant(faults, {"record_failure": _drop_what_failed}, [Fault.LOCK]),
    "restores": Mutant(restore, {"notice_restored_backup": _giving(None)}, [Fault.RESTORE]),
    "shell-causes": Mutant(shell_stamp, {"may_be_restored": _giving(False)}, [Fault.RESTORE, Fault.SHELL]),
    "cost-of-a-tag": Mutant(concerned, {"changed_since": _every_scene}),
    "clock-back-polls": Mutant(threads, {"next_polls": _polls_however_far}, [Fault.CLOCK_BACK]),
    "clock-back-deadlines": Mutant(deadlines, {"pull_back": _giving(None)}, [Fault.CLOCK_BACK]),
    "one-letter": Mutant(Marks, {"put": _giving(None)}, [Fault.FAILED_WRITE]),
    "mail-back-off": Mutant(Sender, {"may_try": _giving(True)}, [Fault.MAIL_DOWN]),
    "one-disk-letter": Mutant(DiskWatch, {"mark_told": _giving(None)}, [Fault.FULL_DISK]),
}


def without(fix: str | None) -> AbstractContextManager[object]:
    return patch.multiple(MUTANTS[fix].owner, **MUTANTS[fix].changes) if fix else nullcontext()
