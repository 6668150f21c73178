"""Telling hidden rolls as they would have read in public. A hidden NPC's figures stay hidden."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from pbp_assistant.dice.receipts import Roll
from pbp_assistant.game.kit.plain_dice import PlainRoll
from pbp_assistant.game.passages import Passage
from pbp_assistant.game.phrases import Phrase, RollLine
from pbp_assistant.game.state import CharacterId
from pbp_assistant.game.table import AnyTable


def rolled_with(table: AnyTable, number: int) -> set[int]:
    """A roll's number, with those of the same hidden tag and those that are judged with any of them."""
    of_tags = (passage.thrown_in_secret for passage in table.journal.withheld(table.step.thread, [number]))
    numbers = next((thrown for thrown in of_tags if number in thrown), {number})
    return numbers.union(*(resolution.rolls for resolution in map(table.resolution, numbers) if resolution))


def retell(table: AnyTable, rolls: Sequence[Roll], hidden: Sequence[Roll]) -> None:
    """Publish `rolls`, which are among the thread's `hidden` ones."""
    if not rolls:
        return
    numbers = {roll.number for roll in rolls}
    # A roll whose outcome stays hidden is told with no line that names its owner.
    owner, *others = {roll.character for roll in rolls}
    table.say("reveal.rolls", numbers=sorted(numbers), name=CharacterId(owner) if owner and not others else "")
    # An outcome would give away a roll that stays hidden. A hidden NPC's is guarded by the lines themselves.
    still_hidden = {roll.number for roll in hidden if roll.number not in numbers and not _is_guarded(table, roll)}
    passages = table.journal.withheld(table.step.thread, numbers)
    worded = {said.line.roll.number for each in passages for said in each.lines if isinstance(said.line, RollLine)}
    _tell_from_resolutions(table, [roll for roll in rolls if roll.number not in worded], still_hidden)
    secret = numbers & {number for passage in passages for number in passage.thrown_in_secret}
    for passage in passages:
        is_whole = not passage.is_undone and still_hidden.isdisjoint(passage.rolls)
        _tell_passage(table, passage, rolls, is_whole=is_whole, is_opened=not secret.isdisjoint(passage.rolls))


def _is_guarded(table: AnyTable, roll: Roll) -> bool:
    return roll.character is not None and table.is_hidden_npc(CharacterId(roll.character))


def _tell_passage(table: AnyTable, passage: Passage, rolls: Sequence[Roll], *, is_whole: bool, is_opened: bool) -> None:
    """A hidden order's words are told only if it `is_opened`, since it may merely have used a revealed roll."""
    owners, numbers = {roll.character for roll in rolls}, {roll.number for roll in rolls}
    for said in passage.lines:
        line = said.line
        if isinstance(line, RollLine):
            if line.roll.number in numbers:
                _show(table, line, is_named=is_whole and said.in_secret)
        elif said.in_secret:
            if is_whole and is_opened:
                table.tell(line)
        elif is_whole and owners.intersection(said.about) and not any(map(table.is_hidden_npc, said.about)):
            table.tell(line)


def _show(table: AnyTable, line: RollLine, *, is_named: bool) -> None:
    """`is_named` says that the lines around it tell whose roll it is."""
    roll = line.roll
    if not _is_guarded(table, roll) or isinstance(resolution := table.resolution(roll.number), PlainRoll):
        table.reveal(line if line.label or is_named else replace(line, label=roll.by))
        return
    # The label may name a power, and the result add a figure of the sheet.
    result = line.result if line.result == str(roll.total) else Phrase("reveal.roll")
    table.reveal(RollLine(roll, roll.by, result, line.scoring))
    check = resolution.check if resolution and resolution.rolls[-1] == roll.number else None
    if check and check.outcome in ("success", "failure"):
        table.say("reveal.outcome", success=check.outcome == "success")


def _tell_from_resolutions(table: AnyTable, rolls: Sequence[Roll], still_hidden: Collection[int]) -> None:
    """For rolls whose words were not kept: the faces, and the outcome as it now stands."""
    numbers = {roll.number for roll in rolls}
    for roll in rolls:
        resolution = table.resolution(roll.number)
        own = sorted(numbers.intersection(resolution.rolls)) if resolution else []
        if isinstance(resolution, PlainRoll) and roll.number == own[0]:
            table.say("dice.rolls", name=roll.by, dice=resolution.plain, label="")
        table.reveal(RollLine(roll, roll.by, Phrase("reveal.roll")))
        if resolution and roll.number == own[-1] and not any(number in still_hidden for number in resolution.rolls):
            table.tell(*resolution.outcome().lines)
