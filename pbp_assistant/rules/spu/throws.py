"""The roll of 2d6 behind every check and round, and what can be done to its dice."""

from pbp_assistant.dice.receipts import Roll
from pbp_assistant.game.phrases import Phrase, arithmetic
from pbp_assistant.rules.spu.state import SpuCharacter
from pbp_assistant.rules.spu.verdicts import SpuTable, SpuVerdict
from pbp_assistant.rules.spu.voice import tell

BASE_DICE = 2


def throw(table: SpuTable, character: SpuCharacter, bonus_dice: int = 0) -> tuple[Roll, SpuVerdict]:
    roll = table.roll(character, BASE_DICE + bonus_dice)
    verdict = SpuVerdict(rolls=[roll.number], hidden=roll.hidden, by=character.name, faces=list(roll.faces))
    table.keep(verdict)
    return roll, verdict


def kept(table: SpuTable, number: int) -> SpuVerdict:
    """The verdict of a roll that is known to stand, ready to be changed."""
    verdict = table.verdict(number)
    assert isinstance(verdict, SpuVerdict)
    table.keep(verdict)
    return verdict


def report_special(table: SpuTable, verdict: SpuVerdict) -> None:
    """A crítico or a pifia decides nothing: its effect is the GM's to tell."""
    if verdict.special:
        tell(table, table.characters[verdict.by], "spu.special", special=verdict.special)
        table.ask_gm("spu.gm.special", name=verdict.by, special=verdict.special, number=verdict.rolls[0])


def reroll(table: SpuTable, verdict: SpuVerdict, count: int | None = None) -> None:
    """The whole pool, or its `count` lowest dice. The new dice stand, even if they are worse."""
    left = sorted(verdict.faces)[count:] if count else []
    roll = table.roll(table.characters[verdict.by], len(verdict.faces) - len(left))
    verdict.faces, verdict.rerolled = [*left, *roll.faces], True
    _show(table, verdict, roll)


def add_dice(table: SpuTable, verdict: SpuVerdict, count: int) -> None:
    roll = table.roll(table.characters[verdict.by], count)
    verdict.faces += roll.faces
    _show(table, verdict, roll)


def take_dice(table: SpuTable, verdict: SpuVerdict, rival: SpuCharacter, count: int) -> None:
    roll = table.roll(rival, count)
    verdict.rolls.append(roll.number)
    verdict.modifiers.append(-roll.total)
    table.show(roll, "", Phrase("spu.roll.worsened", name=verdict.by, points=roll.total))


def _show(table: SpuTable, verdict: SpuVerdict, roll: Roll) -> None:
    verdict.rolls.append(roll.number)
    parts = arithmetic(*verdict.faces, *verdict.modifiers)
    table.show(roll, "", Phrase("spu.roll.changed", sum=parts, total=verdict.total))
