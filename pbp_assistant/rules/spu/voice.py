"""Small pieces of wording that several rules share."""

from typing import Any

from pbp_assistant.game.phrases import Phrase, Secret, Text
from pbp_assistant.rules.spu.character import SpuCharacter
from pbp_assistant.rules.spu.effects import Effect
from pbp_assistant.rules.spu.table import SpuTable


def tell(table: SpuTable, character: SpuCharacter, key: str, /, **values: Any) -> None:
    """Say something of a character, to the GM alone if it is hidden."""
    table.say_secret([character.id], key, name=character.id, **values)


def announce(table: SpuTable, character: SpuCharacter, key: str, /, **values: Any) -> None:
    """Say what a character does. Its phrase leaves the figures out when `hidden`."""
    whole, vague = (Phrase(key, name=character.id, hidden=hidden, **values) for hidden in (False, True))
    # Until a hidden NPC fights, the players may not know that it exists.
    table.tell(Secret(whole, [character.id], vague if table.fight_of(character.id) else ""))


def term(key: str) -> Phrase:
    return Phrase("spu.term", term=key)


def title(effect: Effect) -> Text:
    return effect.name or term(effect.kind)
