"""Distances between fighters, and journeys from one place to another."""

from pbp_assistant.game.phrases import Phrase, Refusal, Secret
from pbp_assistant.game.state import CharacterId, Condition
from pbp_assistant.rules.pp import holds
from pbp_assistant.rules.pp.character import TIES, TOTAL, Mark, PpCharacter
from pbp_assistant.rules.pp.places import FRAY, Range, apart, range_of
from pbp_assistant.rules.pp.resolve import RESOLVE
from pbp_assistant.rules.pp.table import PpTable


def place(character: PpCharacter) -> str:
    """The farthest counts: each knockback lies over the place that it would give back if judged again."""
    return max((str(placed.label) for placed in reversed(character.has(Mark.PLACED))), key=range_of, default=FRAY)


def part_the_distant(table: PpTable) -> None:
    """Nobody holds or touches someone who is in another place, and the fallen and the departed hold nobody."""
    for character in table.fighters:
        for tie in character.has(*TIES):
            other = table.characters[tie.other or character.id]
            has_let_go = not table.is_fighting(other.id) or (other.out and tie.kind == Mark.HELD)
            if has_let_go or place(other) != place(character):
                character.lose(tie.kind, other=tie.other)


def ties_of(table: PpTable, character: PpCharacter) -> list[tuple[CharacterId, Condition]]:
    """The holds, contacts and journey that a knockback would break, each with who bears it."""
    ties = [(c.id, tie) for c in table.fighters for tie in c.has(*TIES) if character.id in (c.id, tie.other)]
    return [*ties, *((character.id, journey) for journey in character.has(Mark.TRAVELLING))]


def distance(one: PpCharacter, other: PpCharacter) -> Range:
    return Range.TOUCH if holds.are_tied(one, other, *TIES) else apart(place(one), place(other))


def require_close(actor: PpCharacter, target: PpCharacter) -> None:
    """From close range, stepping in is part of the action."""
    if (far := distance(actor, target)) > Range.CLOSE:
        raise Refusal("pp.range.too_far", name=actor.id, other=target.id, distance=far.phrase)


def is_rooted(table: PpTable, character: PpCharacter) -> bool:
    stopped = any(slowed.amount == TOTAL for slowed in character.has(Mark.SLOWED))
    return stopped or bool(character.has(Mark.HELPLESS) or holds.locked_with(table, character))


def stop(table: PpTable, character: PpCharacter) -> None:
    """Leave whoever is touched, and any journey."""
    holds.untie(table, character, (Mark.TOUCHING,))
    character.lose(Mark.TRAVELLING)


def put(table: PpTable, character: PpCharacter, where: str, touching: CharacterId | None = None) -> None:
    stop(table, character)
    character.lose(Mark.PLACED)
    character.mark(Mark.PLACED, label=where)
    if touching and place(table.characters[touching]) == where:
        character.mark(Mark.TOUCHING, other=touching)


def set_out(table: PpTable, character: PpCharacter, goal: str, touching: CharacterId | None) -> None:
    """Start a journey, or keep to the one under way. A travel power is paid for only if it shortens it."""
    under_way = [journey.amount for journey in character.has(Mark.TRAVELLING) if journey.label == goal]
    powers = [t for t in character.sheet.power_traits if t.power and t.power.travel]
    ways = [None, *(trait for trait in powers if RESOLVE.can_use(table, character, trait))]
    best = min(ways, key=lambda way: (_pages(character, goal, way.rank if way else 0), way.cost if way else 0))
    if best and not under_way:
        RESOLVE.use(table, character, best)
    pages = under_way[0] if under_way else _pages(character, goal, best.rank if best else 0)
    character.lose(Mark.TRAVELLING)
    character.mark(Mark.TRAVELLING, other=touching, label=goal, amount=pages)
    travel_on(table, character)


def _pages(character: PpCharacter, goal: str, travel: int) -> int:
    if goal == place(character):
        return 1
    legs = [1 if travel else 2, 1 if travel >= 9 else 2 if travel >= 6 else 4]
    near, far = sorted((range_of(place(character)), range_of(goal)))
    pages = 1 if travel >= 12 else sum(legs[near if near < far else 0 : far])
    return pages * 2 if character.has(Mark.SLOWED) else pages


def travel_on(table: PpTable, character: PpCharacter) -> None:
    """One page of the journey that a character is on."""
    for journey in character.has(Mark.TRAVELLING):
        goal, left = str(journey.label), journey.amount - 1
        stop(table, character)
        if left:
            character.mark(Mark.TRAVELLING, other=journey.other, label=goal, amount=left)
        else:
            put(table, character, goal, journey.other)
        touched = [tie.other for tie in character.has(Mark.TOUCHING)]
        values = {"name": character.id, "distance": range_of(goal).phrase, "touched": touched, "arrived": not left}
        values["other"] = journey.other
        table.tell(Phrase("pp.move.goes", left=Secret(left, [character.id], 0), **values))
