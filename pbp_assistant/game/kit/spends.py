"""Spends that hang on a condition: `si fallo` on a roll of one's own, `si me hieren` and `si caigo` kept in reserve."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from pydantic import Field

from pbp_assistant.game.grammar import match
from pbp_assistant.game.kit.waiting_orders import waiting
from pbp_assistant.game.state import Character, Record, Spend, When
from pbp_assistant.game.table import AnyTable

WHEN: dict[When, str] = {
    "miss": r"si fall[oa]n?|if (?:i )?(?:miss|fail)|if it (?:fails|misses)",
    "hurt": r"si (?:me|l[eoa]s?) (?:hieren|dan)|if (?:i am |i'm |i get )?(?:hurt|hit|wounded)",
    "fall": r"si (?:caigo|caen?)|if (?:i )?(?:fall|go down)",
}
ANY_CONDITION = "|".join(WHEN.values())
IN_RESERVE = ("hurt", "fall")


class Spending(Record):
    """The base of the details of any order that carries spends. Its reserves count while it waits."""

    spends: list[Spend] = Field(default_factory=list)


def when_named(typed: str) -> When | None:
    return next((when for when, words in WHEN.items() if match(words, typed)), None)


def split_condition(typed: str) -> tuple[str, When | None]:
    """A spend's words without its condition, which may lead them, follow them or stand inside."""
    found = match(rf"(.*?)(?:^| )({ANY_CONDITION}):?( .*)?", typed)
    return (f"{found[1]} {found[3]}".strip(), when_named(found[2])) if found else (typed, None)


def _ordered(character: Character, orders: Iterable[Any]) -> list[Spend]:
    spends = [spend for order in orders if isinstance(order, Spending) for spend in order.spends]
    return [spend for spend in spends if spend.when in IN_RESERVE and spend.points]


def reserves(table: AnyTable, character: Character) -> list[Spend]:
    """A waiting order's reserves replace the last turn's. An absentee spends only what an order says."""
    ordered = [] if character.id in table.playing else _ordered(character, waiting(table, character, Spending))
    is_here = not table.is_absent(character)
    kept = [spend for spend in character.reserves if (not ordered if spend.lasts == "turn" else is_here)]
    return [*(spend for spend in ordered if spend not in [*character.spent_early, *kept]), *kept]


def keep(character: Character, spend: Spend) -> None:
    """Put a spend in reserve, in place of any that buys the same on the same condition, and for as long."""
    same = attrgetter("buys", "effect", "to", "when", "lasts")
    character.reserves = [*(kept for kept in character.reserves if same(kept) != same(spend)), spend]


def use_up(character: Character, spend: Spend) -> None:
    if all(spend is not kept for kept in character.reserves):
        character.spent_early.append(spend)
    elif spend.lasts != "always":
        character.reserves = [kept for kept in character.reserves if kept is not spend]


def take_over(character: Character, orders: Iterable[Any]) -> None:
    """As a turn comes, keep what is left of its reserves in place of the last turn's."""
    character.reserves = [spend for spend in character.reserves if spend.lasts != "turn"]
    for spend in _ordered(character, orders):
        if spend in character.spent_early:
            continue
        if spend.lasts == "turn":
            character.reserves.append(spend)
        else:
            keep(character, spend)
    character.spent_early = []
