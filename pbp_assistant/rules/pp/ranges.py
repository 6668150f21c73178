"""Distances. Each fighter is in the fray, or at distant or extreme range from it; by default, in it."""

from enum import IntEnum

from pbp_assistant.game.grammar import match
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.rules.pp import holds
from pbp_assistant.rules.pp.records import Condition, Mark, PpCharacter, PpTable


class Range(IntEnum):
    TOUCH = -1
    CLOSE = 0
    DISTANT = 1
    EXTREME = 2

    @property
    def phrase(self) -> Phrase:
        return Phrase("pp.range", distance=self.name.lower())


_WORDS = {
    Range.TOUCH: "toque|touch|cuerpo a cuerpo",
    Range.CLOSE: "cercan[oa]|cerca|cort[oa]|close",
    Range.DISTANT: "lejan[oa]|lejos|distant|far",
    Range.EXTREME: "extrem[oae]",
}
RANGE = rf"(?:(?:alcance|distancia) (?:de )?)?(?:{'|'.join(_WORDS.values())})(?: range)?"
_PLACES = (Range.CLOSE, Range.DISTANT, Range.EXTREME)


def range_named(typed: str) -> Range:
    """`typed` has matched RANGE."""
    return next(found for found, words in _WORDS.items() if match(rf"(?:.* )?(?:{words})(?: range)?", typed))


def place(character: PpCharacter) -> Range:
    """The latest counts: a knockback lies over the place that it would give back if judged again."""
    placed = character.marks(Mark.PLACED)
    return Range(placed[-1].amount) if placed else Range.CLOSE


def _apart(one: Range, other: Range) -> Range:
    return Range.CLOSE if one == other else max(one, other)


def distance(one: PpCharacter, other: PpCharacter) -> Range:
    ties = (Mark.TOUCHING, Mark.HELD, Mark.TUGGING)
    if one.marks(*ties, other=other.name) or other.marks(*ties, other=one.name):
        return Range.TOUCH
    return _apart(place(one), place(other))


def place_at(wanted: Range, other: PpCharacter | None) -> Range:
    """Where to stand in order to be at that range from another, or else from the fray."""
    theirs = place(other) if other else Range.CLOSE
    return min(_PLACES, key=lambda mine: abs(_apart(mine, theirs) - max(wanted, Range.CLOSE)))


def are_in_use(table: PpTable) -> bool:
    return any(c.marks(Mark.PLACED, Mark.TOUCHING) for c in table.fighters)


def require_close(actor: PpCharacter, target: PpCharacter) -> None:
    """From close range, stepping in is part of the action."""
    if (apart := distance(actor, target)) > Range.CLOSE:
        raise Refusal("pp.range.too_far", name=actor.name, other=target.name, distance=apart.phrase)


def pages_to(character: PpCharacter, goal: Range) -> int:
    travel = character.sheet.travel_rank
    legs = [1 if travel else 2, 1 if travel >= 9 else 2 if travel >= 6 else 4]
    near, far = sorted((place(character), goal))
    pages = 1 if travel >= 12 else max(1, sum(legs[near:far]))
    return pages * 2 if near != far and character.marks(Mark.SLOWED) else pages


def is_rooted(table: PpTable, character: PpCharacter) -> bool:
    stopped = any(slowed.amount == holds.TOTAL for slowed in character.marks(Mark.SLOWED))
    return stopped or bool(character.marks(Mark.HELPLESS) or holds.locked_with(table, character))


def break_contact(table: PpTable, character: PpCharacter) -> None:
    character.unmark(Mark.TOUCHING)
    for other in table.characters.values():
        other.unmark(Mark.TOUCHING, other=character.name)


def put(table: PpTable, character: PpCharacter, where: Range, touching: str | None) -> None:
    break_contact(table, character)
    character.unmark(Mark.PLACED, Mark.TRAVELLING)
    character.conditions.append(Condition(kind=Mark.PLACED, amount=where))
    if touching and place(table.characters[touching]) == where:
        character.conditions.append(Condition(kind=Mark.TOUCHING, other=touching))


def travel_on(table: PpTable, character: PpCharacter) -> None:
    """One page of the journey that a character is on."""
    for journey in character.marks(Mark.TRAVELLING):
        goal, left = Range[str(journey.label).upper()], journey.amount - 1
        break_contact(table, character)
        character.unmark(Mark.TRAVELLING)
        if left:
            character.conditions.append(journey.model_copy(update={"amount": left}))
        else:
            put(table, character, goal, journey.other)
        touched = [tie.other for tie in character.marks(Mark.TOUCHING)]
        values = {"name": character.name, "distance": goal.phrase, "touched": touched, "arrived": not left}
        table.confide(
            Phrase("pp.move.goes", left=left, **values), Phrase("pp.move.goes", left=0, **values), about=[character]
        )
