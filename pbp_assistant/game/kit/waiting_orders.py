"""What an order says while it waits for its turn.

Nobody can answer an attack on a forum before it is rolled, so what an order says about defending counts from the
moment it is posted.
"""

from contextlib import suppress
from typing import TypeVar

from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import Character, WaitingTurn
from pbp_assistant.game.table import AnyTable

Details = TypeVar("Details")


class NotYet(Refusal):
    """An order needs something that has not happened, such as a hold. A standing order may wait for it."""


def turn_in_hand(table: AnyTable, character: Character) -> WaitingTurn | None:
    """The turn that was posted, or else the standing order that takes its place."""
    if character.id in table.scene.waiting:
        return table.scene.waiting[character.id]
    if character.id in table.scene.asked_again:
        return None
    seat = table.seat(character)
    return (seat.if_absent if table.is_absent(character) else None) or seat.always


def waiting(table: AnyTable, character: Character, kind: type[Details]) -> list[Details]:
    """The details of that type in a character's next turn, or in the one that it is playing in this step."""
    orders = table.playing.get(character.id)
    if orders is None:
        turn, orders = turn_in_hand(table, character), []
        with suppress(Refusal):  # a faulty turn is refused when it comes
            orders = [table.load_order(character, order) for order in turn.orders] if turn else []
    return [order.details for order in orders if isinstance(order.details, kind)]
