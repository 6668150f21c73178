"""[tirada]: plain dice here, and anything else to the system."""

from typing import Any

from pbp_assistant.dice import notation
from pbp_assistant.dice.notation import Dice, Expression, NotationError
from pbp_assistant.game.grammar import match, number
from pbp_assistant.game.phrases import Phrase, Refusal, arithmetic
from pbp_assistant.game.spends import close_rolls, open_roll
from pbp_assistant.game.state import Character, Check, PlainVerdict
from pbp_assistant.game.system import Call, Use, Verb
from pbp_assistant.game.table import AnyTable
from pbp_assistant.words import fold

DIFFICULTY = r"(?:dificultad|difficulty|diff?|vs)(?![a-z])[.:=]? ?"

_LIMITS = {
    "dice": notation.MAX_DICE,
    "sides": notation.MAX_SIDES,
    "terms": notation.MAX_TERMS,
    "constant": notation.MAX_CONSTANT,
}


def roll(table: AnyTable, call: Call[Any]) -> None:
    if not call.argument:
        raise Refusal("dice.missing", example=Phrase(f"{table.system.name}.check_example"))
    found = match(rf"(.+?)(?: \"(.*)\")?(?: {DIFFICULTY}(.+))?", call.argument)
    assert found
    dice = fold(found[1])
    if notation.looks_like_dice(dice) and not table.system.claims_dice(call, dice):
        _plain_dice(table, call, dice, found[2], found[3])
        return
    if call.character is None and len(own := table.played_by(call.account)) > 1:
        raise Refusal("actor.several", names=own, tag=call.tag.inside)
    if call.character:
        close_rolls(table, call.character)
    table.system.check(table, call)


def _plain_dice(table: AnyTable, call: Call[Any], dice: str, label: str, difficulty: str) -> None:
    try:
        expression = notation.parse(dice)
    except NotationError as error:
        raise Refusal(f"dice.{error.problem}", limit=_LIMITS.get(error.problem)) from None
    if option := call.options.take(DIFFICULTY + "(.+)", "dif 10"):
        difficulty = option[1]
    if difficulty and not match(r"-?\d{1,7}", difficulty):
        raise Refusal("dice.difficulty", typed=difficulty)
    by = call.character or call.account
    name = by if isinstance(by, str) else by.name
    heading = Phrase("dice.rolls", name=name, dice=str(expression), label=label)
    table.confide(heading, about=[call.character] if call.character else [])
    against = number(difficulty) if difficulty else None
    throw_plain(table, by, PlainVerdict(rolls=[], plain=str(expression), difficulty=against))


def throw_plain(table: AnyTable, by: Character | str, verdict: PlainVerdict) -> None:
    """Throw a verdict's dice, for the first time or again. The new roll stands, since high is not always good."""
    expression, earlier = notation.parse(fold(verdict.plain)), len(table.step.rolls)
    values = [term.sign * _throw(table, by, term, expression) for term in expression.dice]
    first, *_ = rolls = table.step.rolls[earlier:]
    verdict.rolls += [each.number for each in rolls]
    verdict.check = Check(by=first.by, total=sum(values) + expression.constant)
    table.hidden = first.hidden
    if verdict.difficulty is not None or not _is_one_line(expression):
        judge(table, verdict, arithmetic(*values, expression.constant))
    table.keep(verdict)
    if not isinstance(by, str):
        open_roll(table, by, first)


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
            result = _total(arithmetic(thrown.total, expression.constant), thrown.total + expression.constant)
        else:
            parts = " ".join("−0+"[value + 1] for value in kept) if term.fudge else arithmetic(*kept)
            result = Phrase("dice.part", parts=parts if term.fudge or term.keep else "", total=sum(kept))
        table.show(thrown, "", result)
        if not count:
            break
    return sum(term.kept(faces))


def _total(sum_shown: str, total: int) -> Phrase:
    return Phrase("dice.total", sum=sum_shown if " " in sum_shown else "", total=total)


def judge(table: AnyTable, verdict: PlainVerdict, sum_shown: str) -> None:
    check = verdict.check
    assert check
    if verdict.difficulty is not None:
        check.outcome = "success" if check.total >= verdict.difficulty else "failure"
    total = _total(sum_shown, check.total)
    table.say("dice.result", total=total, difficulty=verdict.difficulty, success=check.outcome == "success")


VERBS = (
    Verb(
        ("tirada", "roll", "tirar", "tiro", "dados", "dice"),
        roll,
        Use.ANYONE,
        prose=r"(?:dice|tirar|dados) \D+|tiro (?:de|del|con|al?) \D+",
        answers_in_place=True,
    ),
)
