"""Reading dice notation, such as 4d6kh3, (1d6+1)*2, 5d10>=8 or {1d8, 1d6}kh1."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import prod

from pbp_assistant.dice.comments import loaded_word
from pbp_assistant.dice.expressions import Dice, Expression, Group, Keep, Term

MAX_DICE = 200
MAX_SIDES = 1000
MAX_TERMS = 20
MAX_REPEATS = 20
MAX_CONSTANT = 1_000_000
MAX_TOTAL = 1_000_000_000
MAX_EXPLOSIONS = 20

DICE_START = r"[-+−–({ \d*×x#]*d ?(?:\d|%|f(?![a-jl-z]))"
"""A pattern for how dice begin, valid or not."""

_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑", "-") | {"≥": ">=", "≤": "<="} | dict.fromkeys("“”«»", '"'))
_LETTER = r"[^\W\d_]"
_WORDS = rf"{_LETTER}+(?:[ '-]{_LETTER}+){{0,4}}"
_LAST_WORD = rf"(?!(?:para|por|y|e|to|for|and|de|of)\b){_LETTER}+|(?:de|of) {_LETTER}+"


class NotationError(ValueError):
    """Some dice cannot be rolled. `problem` names a phrase, and `typed` is the part at fault."""

    def __init__(self, problem: str, typed: str = "") -> None:
        self.problem, self.typed = problem, typed


def looks_like_dice(folded: str) -> bool:
    """Whether text that has been through `words.fold` starts as a dice expression does, valid or not."""
    return re.match(DICE_START, folded) is not None


def holds_dice(folded: str) -> bool:
    return re.search(r"(?<![a-z])d(?:\d|%)|\ddf\b", folded) is not None


def plain_signs(text: str) -> str:
    return " ".join(text.translate(_SIGNS).split())


def parse(text: str) -> Expression:
    """Read a text that is one expression and nothing else."""
    expression, rest = _Reader(text, has_labels=True).whole()
    if rest:
        raise NotationError("syntax")
    return expression


def parse_start(text: str) -> tuple[Expression, str]:
    """Read the expression that a text starts with, and give the words after it too."""
    return _Reader(text, has_labels=False).whole()


def check_size(expressions: Sequence[Expression]) -> None:
    """The limits are on all that one tag rolls."""
    dice = [each for expression in expressions for each in expression.dice]
    if len(dice) > MAX_TERMS:
        raise NotationError("terms")
    if sum(each.count for each in dice) > MAX_DICE:
        raise NotationError("dice")
    if any(expression.reach > MAX_TOTAL for expression in expressions):
        raise NotationError("too_large")


class _Reader:
    def __init__(self, text: str, *, has_labels: bool) -> None:
        self._rest = plain_signs(text)
        self._depth = 0
        self._has_labels = has_labels
        """Until a term has had a label, words after the last one are a comment on the whole roll."""

    def whole(self) -> tuple[Expression, str]:
        expression = self._sum()
        if re.match(r" ?[<>=]", self._rest):
            raise NotationError("success")
        if found := re.match(r"[^\s(#\":.,;]\S*| ?/ ?\d+", self._rest):
            raise NotationError("not_offered", found[0].strip())
        if not expression.dice:
            raise NotationError("syntax")
        check_size([expression])
        return expression, self._rest.strip()

    def _peek(self, pattern: str) -> re.Match[str] | None:
        return re.match(pattern, self._rest, re.IGNORECASE)

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := self._peek(pattern):
            self._rest = self._rest[found.end() :]
        return found

    def _sum(self) -> Expression:
        terms: list[Term] = []
        constant, signs = 0, self._take(r"[-+ ]*")
        while signs:
            term = self._term(-1 if signs[0].count("-") % 2 else 1)
            if isinstance(group := term.alone, Group) and not (group.keep or group.members[1:] or term.label):
                terms += [replace(inner, sign=inner.sign * term.sign) for inner in group.members[0].terms]
                constant += term.sign * group.members[0].constant
            elif term.factors or term.label:
                terms.append(term)
            else:
                constant += term.sign * term.times
            signs = self._take(r" ?[-+][-+ ]*")
        if max([abs(constant), *(term.times for term in terms)]) > MAX_CONSTANT:
            raise NotationError("constant")
        return Expression(tuple(terms), constant)

    def _term(self, sign: int) -> Term:
        parts = [self._factor()]
        while times := self._take(rf" ?(?:[*×]|x(?!(?!d[\d%]){_LETTER})) ?"):
            parts.append(self._factor())
            # People write "4d6 x6" and "1d20+5x3" for repeats as often as for products.
            if times[0].lower() == " x" or ("x" in times[0].lower() and isinstance(parts[-2], int)):
                raise NotationError("times")
        factors = tuple(part for part in parts if not isinstance(part, int))
        return Term(factors, prod(part for part in parts if isinstance(part, int)), sign, self._label())

    def _label(self) -> str:
        found = self._peek(rf"(?: ?\( ?({_WORDS}) ?\)| ({_WORDS}))(?= ?[-+)}},])")
        if not found and self._has_labels:
            found = self._peek(rf" ?\( ?({_WORDS}) ?\)| ({_LAST_WORD})(?!\S)")
        if not found or loaded_word(label := found[1] or found[2]):
            return ""
        self._rest, self._has_labels = self._rest[found.end() :], True
        return label

    def _factor(self) -> Dice | Group | int:
        if found := self._take(r"(?:(\d+) ?)?d ?(\d+|%|f(?![a-ce-jl-wyz]))"):
            return self._dice(int(found[1] or 1), found[2].lower())
        if found := self._take(r"\d+"):
            return int(found[0])
        if not (found := self._take(r"[({]")):
            raise NotationError("syntax")
        self._depth += 1
        if self._depth > MAX_TERMS:
            raise NotationError("terms")
        members, is_choice = [self._sum()], found[0] == "{"
        while is_choice and self._take(r" ?[,;]"):
            members.append(self._sum())
        if not self._take(r" ?\}" if is_choice else r" ?\)"):
            raise NotationError("syntax")
        self._depth -= 1
        # Other rollers read {4d6}kh3 as a choice among the dice, so one member is no choice here.
        return Group(tuple(members), self._keep(len(members)) if members[1:] else None)

    def _dice(self, count: int, kind: str) -> Dice:
        sides = {"%": 100, "f": 3}.get(kind) or int(kind)
        if not 1 <= count <= MAX_DICE:
            raise NotationError("dice")
        if not 2 <= sides <= MAX_SIDES:
            raise NotationError("sides")
        bangs, keep = [self._take(" ?!")], self._keep(count)
        bangs.append(self._take(" ?!"))
        compared = self._take(r" ?([<>]=?) ?(\d+)")
        bangs.append(compared and self._take("!"))
        dice = Dice(count, sides, kind == "f", any(bangs), keep, (compared[1], int(compared[2])) if compared else None)
        # When no face can differ from another, as in 2d6>=7, a difficulty was meant.
        if compared and (dice.fudge or dice.is_success(1) == dice.is_success(sides)):
            raise NotationError("success")
        return dice

    def _keep(self, among: int) -> Keep | None:
        if not (found := self._take(rf"(?: ?(k[hl]?|d[hl])|d(?=\d))(?:(\d+)|(?!{_LETTER}))")):
            return None
        how = (found[1] or "dl").lower()
        keep = Keep("kh" if how == "k" else how, int(found[2] or 1))
        if not 1 <= keep.size(among) <= among:
            raise NotationError("keep")
        return keep
