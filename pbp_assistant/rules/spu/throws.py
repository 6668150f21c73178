"""Rolls of 2d6 and of damage, and what can be done to their dice."""

from pbp_assistant.dice.receipts import Roll
from pbp_assistant.game.phrases import Phrase, arithmetic
from pbp_assistant.rules.spu.character import SpuCharacter
from pbp_assistant.rules.spu.plan import Blow, Task, Throw
from pbp_assistant.rules.spu.table import SpuResolution, SpuTable
from pbp_assistant.rules.spu.voice import tell

BASE_DICE = 2


def throw(table: SpuTable, by: SpuCharacter, task: Task | None, bonus_dice: int = 0) -> tuple[Roll, SpuResolution]:
    roll = table.roll(by, BASE_DICE + bonus_dice)
    resolution = SpuResolution(rolls=[roll.number], by=by.id, throw=Throw(faces=list(roll.faces)), plan=task)
    table.keep(resolution)
    return roll, resolution


def kept(table: SpuTable, number: int) -> SpuResolution:
    """The resolution of a roll that is known to stand, ready to be changed."""
    resolution = table.resolution(number)
    assert isinstance(resolution, SpuResolution)
    table.keep(resolution)
    return resolution


def combat_roll(table: SpuTable, character: SpuCharacter) -> SpuResolution:
    assert character.round
    return kept(table, character.round.roll)


def round_roll(table: SpuTable, character: SpuCharacter) -> SpuResolution | None:
    return combat_roll(table, character) if character.round and table.is_fighting(character.id) else None


def add_deed(table: SpuTable, roll: SpuResolution, plan: Task | Blow) -> SpuResolution:
    deed = SpuResolution(rolls=[table.number_without_dice()], by=roll.by, plan=plan, sources=roll.rolls[:1])
    roll.deeds += deed.rolls
    table.keep(deed)
    return refreshed(table, deed)


def deeds_of(table: SpuTable, roll: SpuResolution) -> list[SpuResolution]:
    """All that hangs on some dice: a Tirada de Combate's deeds, or else their own plan."""
    if isinstance(roll.plan, Task) and roll.plan.against:
        refreshed(table, roll)  # the rival may have spent since
    return [roll] if roll.plan else [kept(table, number) for number in roll.deeds]


def refreshed(table: SpuTable, deed: SpuResolution) -> SpuResolution:
    if isinstance(task := deed.plan, Task) and task.against:
        other = kept(table, task.against)
        assert isinstance(other.plan, Task)
        # A tie goes to whoever made the check, as it does against a difficulty.
        task.difficulty = other.throw.total + sum(other.plan.terms) + (task.purpose == "opposition")
    thrown = [kept(table, number).throw for number in deed.sources]
    deed.source_totals, deed.source_added = [each.total for each in thrown], [sum(each.added) for each in thrown]
    return deed


def report_special(table: SpuTable, roll: SpuResolution) -> None:
    """A crítico or a pifia decides nothing by itself."""
    if questions := roll.questions():
        tell(table, table.characters[roll.by], "spu.special", special=roll.throw.special)
        table.step.for_digest += questions


def _count(resolution: SpuResolution) -> int:
    return resolution.strike.dice if resolution.sources else len(resolution.throw.faces)


def reroll(table: SpuTable, resolution: SpuResolution, lowest: int | None = None) -> None:
    """The whole pool, or its lowest dice. The new dice stand, even if they are worse."""
    thrown, count = resolution.throw, _count(resolution)
    left = sorted(thrown.dice(count))[lowest:] if lowest else []
    roll = table.roll(table.characters[resolution.by], len(thrown.dice(count)) - len(left))
    faces = [*left, *roll.faces]
    thrown.faces[:count], thrown.added, thrown.rerolled = faces[:count], faces[count:], True
    _show(table, resolution, roll)


def add_dice(table: SpuTable, resolution: SpuResolution, count: int) -> None:
    roll = table.roll(table.characters[resolution.by], count)
    resolution.throw.added += roll.faces
    _show(table, resolution, roll)


def take_dice(table: SpuTable, resolution: SpuResolution, rival: SpuCharacter, count: int) -> None:
    roll = table.roll(rival, count)
    resolution.rolls.append(roll.number)
    resolution.throw.modifiers.append(-roll.total)
    table.show(roll, "", Phrase("spu.roll.worsened", name=resolution.by, points=roll.total))


def _show(table: SpuTable, resolution: SpuResolution, roll: Roll) -> None:
    resolution.rolls.append(roll.number)
    parts = [*resolution.throw.dice(_count(resolution)), *resolution.throw.modifiers]
    table.show(roll, "", Phrase("spu.roll.changed", sum=arithmetic(*parts), total=sum(parts)))
