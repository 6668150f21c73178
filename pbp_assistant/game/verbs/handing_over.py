"""A common verb whose words a system uses too, as for [dar 1 audacia a X], lets the system's verb read first."""

import re
from dataclasses import dataclass, replace

from pbp_assistant.game.game import GameTable
from pbp_assistant.game.orders import Call, Wording, take_hidden
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import Character


@dataclass(frozen=True)
class HandedOver:
    verb: str
    details: object

    def play(self, table: GameTable, call: Call[Character]) -> None:
        table.system.verbs_by_id[self.verb].play(table, call, self.details)


def hand_over(table: GameTable, wording: Wording[Character], verb: str, text: str = "") -> HandedOver | Refusal | None:
    """The system's reading of the tag or of `text`, or its refusal. None if it has no such verb."""
    if verb not in table.system.verbs_by_id:
        return None
    apart = replace(wording, tag=replace(wording.tag, text=text or wording.tag.text))
    take_hidden(apart.options)
    try:
        details = table.system.verbs_by_id[verb].read(table, apart)
    except Refusal as refusal:
        return refusal
    wording.options = apart.options
    return HandedOver(verb, details)


def own_text(wording: Wording[Character]) -> str:
    """All of the tag, commas too, but for the options that every verb has."""
    conditions = wording.options.take_free_conditions()
    text = ", ".join([wording.argument, *wording.options.take_read(str)])
    if thousands := re.search(r"\d(?:,\d{3})+\b", wording.tag.text):
        text = text.replace(thousands[0].replace(",", ", "), thousands[0])
    wording.options.put_back(conditions)
    return text
