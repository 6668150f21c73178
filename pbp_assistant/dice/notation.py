"""Dice notation: sums of terms such as 2d6, 4d6kh3, 3d6!, d%, 4dF and constants."""

import re
from dataclasses import dataclass

MAX_DICE = 200
MAX_SIDES = 1000
MAX_TERMS = 20
MAX_CONSTANT = 1_000_000
MAX_EXPLOSIONS = 20

_TERM = re.compile(r"(?:(\d*)d(\d+|%|f)(!?)(?:k([hl]?)(\d*))?(!?)|(\d+))")
_TOKEN = re.compile(r"[-+()]|[^-+() ]+")


class NotationError(ValueError):
    """A dice expression is not valid. `problem` is one of: syntax, dice, sides, terms, constant, keep."""

    def __init__(self, problem: str) -> None:
        self.problem = problem


@dataclass(frozen=True, slots=True)
class Dice:
    """One term of an expression, such as 4d6kh3."""

    count: int
    sides: int
    sign: int = 1
    fudge: bool = False
    explodes: bool = False
    keep: int | None = None
    lowest: bool = False

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep else ""
        return f"{self.count}d{'F' if self.fudge else self.sides}{'!' * self.explodes}{keep}"

    def kept(self, faces: list[int]) -> list[int]:
        """The values that count. A Fudge die is a d3 less 2."""
        values = [face - 2 for face in faces] if self.fudge else faces
        return sorted(values, reverse=not self.lowest)[: self.keep] if self.keep else values


@dataclass(frozen=True, slots=True)
class Expression:
    dice: tuple[Dice, ...]
    constant: int = 0

    def __str__(self) -> str:
        terms = "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in self.dice)
        return terms.removeprefix("+") + (f"{self.constant:+}" if self.constant else "")


def looks_like_dice(folded: str) -> bool:
    """Whether text that has been through `words.fold` starts as a dice expression does, valid or not."""
    return re.match(r"[-+( \d]*(?:\d ?)?d ?(?:\d|%|f(?![a-jl-z]))", folded) is not None


def parse(folded: str) -> Expression:
    """Read an expression whose text has been through `words.fold`."""
    dice: list[Dice] = []
    constant = 0
    for sign, term in _signed_terms(re.sub(r"(?<=\d) ?d ?(?=[\d%f])| (?=k[hl]|!)", _without_spaces, folded)):
        if term[7]:
            constant += sign * int(term[7])
        else:
            dice.append(_dice(sign, term))
    if not dice:
        raise NotationError("syntax")
    if len(dice) > MAX_TERMS:
        raise NotationError("terms")
    if sum(term.count for term in dice) > MAX_DICE:
        raise NotationError("dice")
    if abs(constant) > MAX_CONSTANT:
        raise NotationError("constant")
    return Expression(tuple(dice), constant)


def _without_spaces(found: re.Match[str]) -> str:
    return found[0].replace(" ", "")


def _signed_terms(text: str) -> list[tuple[int, re.Match[str]]]:
    terms = []
    brackets = [1]
    sign, expects_term = 1, True
    for token in _TOKEN.findall(text):
        if token in "+-":
            sign, expects_term = (-sign if token == "-" else sign), True
        elif token == "(" and expects_term:
            brackets.append(brackets[-1] * sign)
            sign = 1
        elif token == ")" and not expects_term and len(brackets) > 1:
            brackets.pop()
        elif expects_term and (term := _TERM.fullmatch(token)):
            terms.append((brackets[-1] * sign, term))
            sign, expects_term = 1, False
        else:
            raise NotationError("syntax")
    if expects_term or len(brackets) > 1:
        raise NotationError("syntax")
    return terms


def _dice(sign: int, term: re.Match[str]) -> Dice:
    count = int(term[1] or 1)
    sides = {"%": 100, "f": 3}.get(term[2]) or int(term[2])
    keep = None if term[4] is None else int(term[5] or 1)
    if not 1 <= count <= MAX_DICE:
        raise NotationError("dice")
    if not 2 <= sides <= MAX_SIDES:
        raise NotationError("sides")
    if keep is not None and not 1 <= keep <= count:
        raise NotationError("keep")
    return Dice(count, sides, sign, term[2] == "f", bool(term[3] or term[6]), keep, term[4] == "l")
