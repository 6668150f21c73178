"""All that one tag asks of plain dice: one roll or several, each with its repeats, options and comment."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from pbp_assistant.dice import comments, notation
from pbp_assistant.dice.comments import Option
from pbp_assistant.dice.expressions import Dice, Expression, Keep
from pbp_assistant.dice.notation import NotationError
from pbp_assistant.words import fold

_REPEATS = re.compile(r"(\d+) ?([x×#]) ?", re.IGNORECASE)
_JOINT = re.compile(r'"[^"]*"|([,;])| (y|e|and) ', re.IGNORECASE)
_EDGES = {"advantage": Keep("kh", 1), "disadvantage": Keep("kl", 1)}


@dataclass(frozen=True, slots=True)
class Throw:
    expression: Expression
    times: int = 1
    difficulty: int | None = None
    comment: str = ""

    @property
    def dice(self) -> str:
        return f"{self.times}x{self.expression}" if self.times > 1 else str(self.expression)

    def __str__(self) -> str:
        comment = f' "{self.comment}"' if self.comment else ""
        return self.dice + comment + ("" if self.difficulty is None else f" dif {self.difficulty}")


@dataclass
class Request:
    throws: list[Throw] = field(default_factory=list)
    hidden: bool = False
    unread: list[str] = field(default_factory=list)
    """What stood between commas and is not about the dice."""


def starts_a_roll(text: str, saved: Mapping[str, str]) -> bool:
    """Dice with a sign before them, as in `+1d6`, are a modifier."""
    is_dice = notation.looks_like_dice(fold(text)) and fold(text)[0] not in "+-"
    return is_dice or _saved_name(_without_repeats(text)[1], saved) is not None


def read_request(text: str, saved: Mapping[str, str]) -> Request:
    """An option belongs to the roll before it, but one set off by a comma after the last roll belongs to them all."""
    request = Request()
    own: list[list[Option]] = []
    loose: list[Option] = []
    for piece in _pieces(notation.plain_signs(text), saved):
        if not request.throws or starts_a_roll(piece, saved):
            if own:
                own[-1] += loose
            throws, options = _read_roll(piece, saved, request.unread)
            request.throws += throws
            own += [_meant_for(throw, throws, options) for throw in throws]
            loose = []
        elif _is_about_the_dice(piece):
            options, comment = _read_words(piece, request.unread)
            loose += options
            request.throws[-1] = _commented(request.throws[-1], comment)
        else:
            request.unread.append(piece)
    request.hidden = any(kind == "hidden" for options in [*own, loose] for kind, _ in options)
    request.throws = [
        _with_options(throw, its + _meant_for(throw, request.throws, loose))
        for throw, its in zip(request.throws, own, strict=True)
    ]
    if any(not throw.times for throw in request.throws) or sum(t.times for t in request.throws) > notation.MAX_REPEATS:
        raise NotationError("repeats")
    notation.check_size([throw.expression for throw in request.throws for _ in range(throw.times)])
    return request


def _meant_for(throw: Throw, among: list[Throw], shared: list[Option]) -> list[Option]:
    """Advantage is for the d20 of an attack, and not for its damage."""
    with_d20 = [each for each in among if any(dice.sides == 20 for dice in each.expression.dice)]
    return [option for option in shared if option[0] not in _EDGES or throw in with_d20 or not with_d20]


def _pieces(text: str, saved: Mapping[str, str]) -> Iterator[str]:
    """Cut at commas and semicolons outside braces and quotation marks, and at an "and" before another roll."""
    start = 0
    for found in _JOINT.finditer(text):
        depth = text.count("{", 0, found.start()) - text.count("}", 0, found.start())
        if depth <= 0 and (found[1] or (found[2] and starts_a_roll(text[found.end() :], saved))):
            yield from filter(None, [text[start : found.start()].strip()])
            start = found.end()
    yield from filter(None, [text[start:].strip()])


def _is_about_the_dice(piece: str) -> bool:
    """Any other words after a comma may be a misspelt option, so only those that open as a comment are one."""
    is_comment = re.match(r'[#"]|(?:para|to|for) ', piece, re.IGNORECASE)
    return bool(is_comment or not comments.take_options(piece)[1] or comments.unread_difficulty(piece))


def _without_repeats(text: str) -> tuple[int, str]:
    found = _REPEATS.match(text)
    return (int(found[1]), text[found.end() :]) if found else (1, text)


def _saved_name(text: str, saved: Mapping[str, str]) -> tuple[str, str] | None:
    """The longest saved name that the text starts with, and what follows it."""
    if not saved:
        return None
    names = {fold(name): name for name in saved}
    article = re.match(r"(?:(?:de|con|with) )?(?:(?:el|la|mi|my|the) )?", text, re.IGNORECASE)
    for start in (0, article.end() if article else 0):
        for word in reversed(list(re.finditer(r"\w+", text))):
            if name := names.get(fold(text[start : word.end()])):
                return name, text[word.end() :].strip()
    return None


def _read_roll(piece: str, saved: Mapping[str, str], unread: list[str]) -> tuple[list[Throw], list[Option]]:
    if (found := _REPEATS.match(piece)) and found[2] == "×":
        raise NotationError("times")
    times, text = _without_repeats(piece)
    if named := _saved_name(text, saved):
        name, rest = named
        throws = [
            replace(throw, times=throw.times * times, comment=f"{name} {throw.comment}".strip())
            for throw in read_request(saved[name], {}).throws
        ]
        if rest.startswith(("+", "-")):
            if throws[1:]:
                raise NotationError("which_roll", name)
            expression, rest = notation.parse_start(f"{throws[0].expression}{rest}")
            throws = [replace(throws[0], expression=expression)]
    else:
        expression, rest = notation.parse_start(text)
        throws = [Throw(expression, times)]
    options, comment = _read_words(rest, unread)
    return [*throws[:-1], _commented(throws[-1], comment)], options


def _read_words(text: str, unread: list[str]) -> tuple[list[Option], str]:
    """The options and the comment after some dice. Words in quotation marks are a comment, whatever they say."""
    quoted = ""
    if found := re.search(r'"(.*)"', text):
        text, quoted = f"{text[: found.start()]} {text[found.end() :]}", found[1].replace('"', "")
    options, comment = comments.take_options(" ".join(re.sub('[#"]', " ", text).split()).lstrip(":."))
    if comments.take_options(quoted) == ([("hidden", 0)], ""):
        options, quoted = [*options, ("hidden", 0)], ""
    if re.match(r"(?:si|if) ", comment, re.IGNORECASE) and not comments.names_an_option(comment):
        unread.append(comment)
        comment = ""
    if typed := comments.unread_difficulty(comment):
        raise NotationError("difficulty", typed)
    if word := comments.loaded_word(comment):
        raise NotationError("comment", word)
    if re.fullmatch(r"[a-z]{1,2}", comment):
        raise NotationError("not_offered", comment)
    comment = re.sub(r"^\(([^()]*)\)$", r"\1", comment)
    return options, f"{comment} {quoted}".strip()


def _commented(throw: Throw, comment: str) -> Throw:
    return replace(throw, comment=f"{throw.comment} {comment}".strip())


def _with_options(throw: Throw, options: list[Option]) -> Throw:
    given = dict(options)
    if len(given) < len(set(options)) or given.keys() >= _EDGES.keys() or ("times" in given and throw.times != 1):
        raise NotationError("contradiction")
    for kind in given.keys() & _EDGES.keys():
        throw = replace(throw, expression=_with_edge(throw.expression, _EDGES[kind]))
    return replace(throw, times=given.get("times", throw.times), difficulty=given.get("difficulty", throw.difficulty))


def _with_edge(expression: Expression, keep: Keep) -> Expression:
    """Throw the d20, or the only die, twice. Games differ on what advantage does to several dice."""
    added = {n: term.alone for n, term in enumerate(expression.terms) if isinstance(term.alone, Dice) and term.sign > 0}
    meant = [(n, dice) for n, dice in added.items() if dice.sides == 20 or len(expression.dice) == 1]
    if len(meant) != 1:
        raise NotationError("advantage")
    position, dice = meant[0]
    is_pair_already = dice.count == 2 and (dice.keep == keep or (dice.sides == 20 and not dice.keep))
    if dice.count != 1 and not is_pair_already:
        raise NotationError("advantage")
    terms = list(expression.terms)
    terms[position] = replace(terms[position], factors=(replace(dice, count=2, keep=keep),))
    return replace(expression, terms=tuple(terms))
