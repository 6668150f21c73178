"""How long conditions last, and ending them when their time is up."""

from collections.abc import Callable, Iterable

from pbp_assistant.game.state import C, Character, Condition
from pbp_assistant.game.table import AnyTable


def last_round(table: AnyTable, character: Character, rounds: int = 1) -> int:
    """The `until` of a condition that lasts some rounds, the one in hand included."""
    fight = table.fight_of(character.id)
    return max(1, fight.round if fight else 0) + rounds - 1


def count_from(character: Character, first_round: int) -> None:
    """Start the clock of conditions that were put on before the character joined the fight."""
    for condition in character.conditions:
        if condition.until is not None:
            condition.until += max(0, first_round - 1)


def is_over(condition: Condition, round_number: int) -> bool:
    """Whether it reaches no further than that round."""
    return condition.until is not None and condition.until <= round_number


def end(characters: Iterable[C], is_due: Callable[[Condition], bool]) -> list[tuple[C, Condition]]:
    """Take off the conditions that are due, and list them."""
    ended = [(character, each) for character in characters for each in character.conditions if is_due(each)]
    for character, condition in ended:
        character.conditions = [other for other in character.conditions if other is not condition]
    return ended
