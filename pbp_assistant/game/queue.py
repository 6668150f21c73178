"""Whose turn it is, and who still owes an order."""

from itertools import groupby
from typing import Any

from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import C, Order, OrderTag
from pbp_assistant.game.system import Call, Turn, Use
from pbp_assistant.game.table import Table

DEFEND = "defensa total"


def groups(table: Table[C, Any, Any]) -> list[list[C]]:
    """Those yet to act this round, in order. The members of a group act at the same time."""
    fighters = table.fight.fighters

    def place(character: C) -> tuple[tuple[int, ...], tuple[int, ...]]:
        # One who waits stands just behind the one waited for, in the order in which they joined.
        behind: list[int] = []
        while (after := fighters[character.name].after) in fighters and len(behind) < len(fighters):
            behind.insert(0, fighters[character.name].number)
            character = table.characters[after]
        return tuple(-value for value in table.system.rank(table, character)), tuple(behind)

    to_act = sorted((c for c in table.fighters if not c.out and not fighters[c.name].acted), key=place)
    return [list(group) for _, group in groupby(to_act, key=place)]


def order_of(table: Table[C, Any, Any], character: C) -> Order | None:
    """What a character will play: the order posted, or else what stands in for one."""
    if table.system.loses_turn(table, character):
        return Order(tags=[])
    if character.name in table.scene.orders:
        return table.scene.orders[character.name]
    seat = table.seat(character)
    failed = character.name in table.scene.asked_again
    if table.is_absent(character):
        return standing_order(DEFEND if failed else seat.if_absent or seat.always or DEFEND)
    return standing_order(seat.always) if seat.always and not failed else None


def standing_order(tag: str) -> Order:
    return Order(tags=[OrderTag(tag=tag)])


def is_automatic(order: Order) -> bool:
    return all(tag.cause is None for tag in order.tags)


def owing(table: Table[C, Any, Any]) -> list[C]:
    scene = table.scene
    if scene.fight and not scene.last_chance:
        return [c for group in groups(table) for c in group if order_of(table, c) is None]
    asked = (table.characters[name] for name in scene.last_chance or scene.asked)
    return [c for c in asked if not table.is_absent(c) and not table.seat(c).retired]


def turn_of(table: Table[C, Any, Any], name: str, order: Order) -> Turn[C]:
    character = table.characters[name]
    player = table.seat(character).player
    vocabulary = table.house.vocabulary
    tags = [vocabulary.parse(tag.tag) for tag in order.tags]
    actions = sum(vocabulary.verb_of(tag).use is Use.ACTION for tag in tags)
    standing = f"{table.fight.cause}.r{table.fight.round}.c{table.fight.fighters[name].number}"
    calls = [
        Call(tag, player or table.house.gm, player is None, character, kept.cause or table.unspent(standing), actions)
        for tag, kept in zip(tags, order.tags, strict=True)
    ]
    for call in calls:
        call.is_private = order.is_private or (player is None and is_automatic(order))
    return Turn(character, calls, order.url)


def fault_in(trial: Table[C, Any, Any], name: str, order: Order) -> Refusal | None:
    """Play an order on a trial table, whose cause is then that of the faulty tag."""
    try:
        trial.system.play(trial, [turn_of(trial, name, order)])
    except Refusal as refusal:
        return refusal
    return None
