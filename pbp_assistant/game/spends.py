"""Which roll a spend in a later post applies to."""

from typing import Any

from pbp_assistant.dice.receipts import Roll
from pbp_assistant.game.grammar import number
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import BACKSTAGE, C, OpenRoll, PlainVerdict
from pbp_assistant.game.system import Call, V
from pbp_assistant.game.table import Table

MAX_OPEN_ROLLS = 30


def open_roll(table: Table[C, Any, Any], character: C, roll: Roll, *, by_name_only: bool = False) -> None:
    """Let a character spend on this roll until its next turn or check. A defence is open `by_name_only`."""
    character.open_rolls.append(OpenRoll(thread=table.step.thread, number=roll.number, by_name_only=by_name_only))
    del character.open_rolls[:-MAX_OPEN_ROLLS]


def close_rolls(table: Table[C, Any, Any], character: C) -> None:
    """At a new check. One made in private must not show by closing a public roll."""
    kept = [roll for roll in character.open_rolls if roll.thread != BACKSTAGE]
    character.open_rolls = kept if table.step.thread == BACKSTAGE else []


def roll_to_spend_on(table: Table[C, V, Any], call: Call[C]) -> tuple[V, int]:
    """The verdict and the number of the roll that the option `#12` names, or else of the latest check or attack."""
    return _roll_meant(table, call, table.system.verdict_type)


def roll_to_throw_again(table: Table[C, V, Any], call: Call[C]) -> tuple[V | PlainVerdict, int]:
    """The same, where plain dice will do too."""
    return _roll_meant(table, call, table.system.verdict_type | PlainVerdict)


def _roll_meant(table: Table[C, V, Any], call: Call[C], kind: Any) -> tuple[Any, int]:
    """A spend on a hidden roll is hidden too."""
    here = [roll for roll in call.actor.open_rolls if roll.thread == table.step.thread]
    here = [roll for roll in here if isinstance(table.verdict(roll.number), kind)]
    if named := call.options.take(r"(?:en |on )?(# ?\d{1,9})", "#12"):
        usable = [roll for roll in here if roll.number == number(named[1])]
    else:
        usable = [roll for roll in here if not roll.by_name_only]
    verdict = table.verdict(usable[-1].number) if usable else None
    if verdict is None:
        raise Refusal("spend.no_roll", name=call.actor.name, open=[roll.number for roll in here])
    table.hidden = table.hidden or verdict.hidden
    table.keep(verdict)
    return verdict, usable[-1].number
