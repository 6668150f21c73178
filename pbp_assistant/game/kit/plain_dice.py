"""Dice that belong to no system, such as [tirada 2d6+3]."""

from pbp_assistant.dice import notation
from pbp_assistant.dice.notation import Dice, Expression
from pbp_assistant.game.kit.roll_changes import judge, open_roll
from pbp_assistant.game.outcomes import Check, Outcome, RollResolution
from pbp_assistant.game.phrases import Phrase, arithmetic
from pbp_assistant.game.state import Character
from pbp_assistant.game.table import AnyTable
from pbp_assistant.words import fold


class PlainRoll(RollResolution):
    plain: str
    """The dice, in notation."""
    difficulty: int | None = None
    by: str = ""
    terms: list[int]

    @property
    def has_failed(self) -> bool:
        return self.check is not None and self.check.outcome == "failure"

    def outcome(self) -> Outcome:
        check = Check(by=self.by, total=sum(self.terms))
        if self.difficulty is not None:
            check.outcome = "success" if check.total >= self.difficulty else "failure"
        line = Phrase(
            "dice.result", total=_total(self.terms), difficulty=self.difficulty, success=check.outcome == "success"
        )
        return Outcome(lines=[line], check=check)


def judge_plain(table: AnyTable, roll: PlainRoll, *, is_told: bool = False) -> None:
    judge(table, roll, lambda table, change: None, roll.outcome() if is_told else None)


def throw_plain(table: AnyTable, by: Character | str, roll: PlainRoll) -> None:
    """Throw the dice, for the first time or again. The new roll stands, since high is not always good."""
    expression, earlier = notation.parse(fold(roll.plain)), len(table.step.rolls)
    roll.terms = [*(term.sign * _throw(table, by, term, expression) for term in expression.dice), expression.constant]
    first, *_ = thrown = table.step.rolls[earlier:]
    roll.rolls += [each.number for each in thrown]
    roll.by, roll.hidden = first.character or first.by, first.hidden
    judge_plain(table, roll, is_told=roll.difficulty is None and _is_one_line(expression))
    if not isinstance(by, str):
        open_roll(table, by, first.number)


def _is_one_line(expression: Expression) -> bool:
    first = expression.dice[0]
    return len(expression.dice) == 1 and first == Dice(first.count, first.sides)


def _throw(table: AnyTable, by: Character | str, term: Dice, expression: Expression) -> int:
    """Each wave of exploding dice is a roll of its own."""
    faces: list[int] = []
    count = term.count
    for wave in range(notation.MAX_EXPLOSIONS + 1):
        thrown = table.roll(by, count, term.sides)
        faces += thrown.faces
        count = thrown.faces.count(term.sides) if term.explodes and wave < notation.MAX_EXPLOSIONS else 0
        kept = term.kept(faces)
        if count:
            result = Phrase("dice.explode", count=count)
        elif _is_one_line(expression):
            result = _total([thrown.total, expression.constant])
        else:
            parts = " ".join("−0+"[value + 1] for value in kept) if term.fudge else arithmetic(*kept)
            result = Phrase("dice.part", parts=parts if term.fudge or term.keep else "", total=sum(kept))
        table.show(thrown, "", result)
        if not count:
            break
    return sum(term.kept(faces))


def _total(terms: list[int]) -> Phrase:
    return Phrase("dice.total", sum=arithmetic(*terms) if any(terms[1:]) else "", total=sum(terms))
