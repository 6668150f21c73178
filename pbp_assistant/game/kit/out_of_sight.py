"""Answering the GM's orders about NPCs whom the table has not met."""

from collections.abc import Iterable
from typing import Any

from pbp_assistant.game.names import is_unmet, strangers
from pbp_assistant.game.orders import Call
from pbp_assistant.game.phrases import Phrase, Secret
from pbp_assistant.game.state import CharacterId
from pbp_assistant.game.table import AnyTable


def unknown_to_the_table(table: AnyTable, call: Call[Any], named: Iterable[CharacterId]) -> set[CharacterId]:
    """Those whom the answer to this order must not name in public."""
    return {who for who in named if is_unmet(table, who) or (call.is_private and who in strangers(table))}


def out_of_sight(call: Call[Any], line: Phrase) -> Secret:
    """For the GM alone. An order that was posted in public still gets a word there."""
    return Secret(line, None, "" if call.is_private else Phrase("adjust.hidden", name=""))


def warn_that_it_shows(table: AnyTable, named: Iterable[CharacterId]) -> None:
    """`oculta` keeps an order from being announced, but what it gives or marks is on the sheet all the same."""
    if seen := [who for who in dict.fromkeys(named) if not table.is_hidden_npc(who)]:
        table.say_secret(None, "hidden.shows", names=seen)
