"""Judging a roll, for the first time or after a spend or the GM has changed it, and which roll a spend means."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from pbp_assistant.game.grammar import match, number
from pbp_assistant.game.orders import Wording
from pbp_assistant.game.outcomes import Change, Outcome, RollResolution
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import GM_THREAD, Character, CharacterId, OpenRoll
from pbp_assistant.game.table import AnyTable

MAX_OPEN_ROLLS = 30
_NUMBER = r"(?:(?:en|a|on) )?(?:la )?(# ?\d{1,9})"

T = TypeVar("T", bound=AnyTable)


def judge(
    table: T, resolution: RollResolution, apply: Callable[[T, Change], None], told: Outcome | None = None
) -> None:
    """Tell a resolution's outcome, and apply what differs from the last one. Lines already `told` are not repeated.

    `apply` makes each change but those of the kind "condition". Its amount is the difference, and may be negative.
    """
    outcome, told = resolution.outcome(), told or Outcome()
    with table.in_secret(resolution.hidden):
        table.tell(*(line for line in outcome.lines if line not in told.lines))
        table.step.for_digest += [note for note in outcome.for_digest if note not in told.for_digest]
        changes, resolution.applied = _difference(resolution.applied, outcome.changes), outcome.changes
        if check := outcome.check:
            by = CharacterId(check.by)
            resolution.check = check.model_copy(
                update={"by": table.characters.name_of(by) if table.characters.knows(by) else check.by}
            )
        table.keep(resolution)
        for change in changes:
            if change.kind == "condition":
                _change_condition(table, change)
            else:
                apply(table, change)


def _difference(applied: list[Change], wanted: list[Change]) -> list[Change]:
    """What is taken back whole comes first, and the rest keeps the outcome's order."""

    def key(change: Change) -> str:
        return change.model_dump_json(exclude={"amount"})

    def amount(changes: Iterable[Change], of: str) -> int:
        return sum(change.amount for change in changes if key(change) == of)

    still = {key(change): change for change in wanted}
    every = {key(change): change for change in applied if key(change) not in still} | still
    changes = (
        each.model_copy(update={"amount": amount(wanted, of) - amount(applied, of)}) for of, each in every.items()
    )
    return [change for change in changes if change.amount]


@contextmanager
def noting_no_change(
    table: AnyTable, spender: Character, resolutions: Sequence[RollResolution], more: Callable[[], object] = tuple
) -> Iterator[None]:
    """Say so if a spend made inside leaves their outcomes as they were. `more` gives whatever else would count."""
    earlier = [*map(_gist, resolutions), more()]
    yield
    if earlier == [*map(_gist, resolutions), more()]:
        table.say_secret([spender.id], "spend.no_change")


def _gist(resolution: RollResolution) -> object:
    """An outcome without its arithmetic. A check with no difficulty has only its total."""
    outcome = resolution.outcome()
    verdict = outcome.check and (outcome.check.outcome or outcome.check.total)
    return [change for change in outcome.changes if change.amount], outcome.for_digest, verdict


def _change_condition(table: AnyTable, change: Change) -> None:
    conditions = table.characters[change.who].conditions
    if change.amount > 0 and change.condition and table.is_fighting(change.who):
        conditions.append(change.condition.model_copy())
    elif change.amount < 0 and change.condition in conditions:
        conditions.remove(change.condition)


def open_roll(table: AnyTable, character: Character, number: int, *, by_name_only: bool = False) -> None:
    """Let a character spend on this roll until its next turn or check. A defence is open `by_name_only`."""
    character.open_rolls.append(OpenRoll(thread=table.step.thread, number=number, by_name_only=by_name_only))
    del character.open_rolls[:-MAX_OPEN_ROLLS]


def open_here(table: AnyTable, character: Character) -> list[OpenRoll]:
    """The rolls of this thread that a character can spend on, oldest first."""
    return [roll for roll in character.open_rolls if roll.thread == table.step.thread]


def close_rolls(table: AnyTable, character: Character) -> None:
    """At a new check. One made in private must not show by closing a public roll."""
    kept = [roll for roll in character.open_rolls if roll.thread != GM_THREAD]
    character.open_rolls = kept if table.step.thread == GM_THREAD else []


def read_roll_number(wording: Wording[Any]) -> tuple[str, int | None]:
    """The argument without a `#12`, and the roll that this or an option names."""
    if found := match(rf"(.*?) ?{_NUMBER}( .*)?", wording.argument):
        return f"{found[1]} {found[3]}".strip(), number(found[2])
    found = wording.options.take(_NUMBER, "#12")
    return wording.argument, number(found[1]) if found else None


def roll_meant(
    table: AnyTable, character: Character, named: int | None, *kinds: type[RollResolution], or_unrolled: bool = False
) -> tuple[Any, int]:
    """The resolution and the number of the open roll that was named, or else of the latest check or attack.

    Change it inside `table.in_secret(resolution.hidden)`, since a spend on a hidden roll is hidden too.
    """
    here = [roll for roll in open_here(table, character) if or_unrolled or roll.number > 0]
    here = [roll for roll in here if isinstance(table.resolution(roll.number), kinds)]
    usable = [roll for roll in here if roll.number == named or (named is None and not roll.by_name_only)]
    if not usable or not (resolution := table.resolution(usable[-1].number)):
        raise Refusal("spend.no_roll", name=character.id, open=[roll.number for roll in here if roll.number > 0])
    table.keep(resolution)
    return resolution, usable[-1].number
