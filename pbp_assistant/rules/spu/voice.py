"""Small pieces of wording that several rules share."""

from typing import Any

from pbp_assistant.game.phrases import Phrase, Text, arithmetic
from pbp_assistant.rules.spu.effects import Effect
from pbp_assistant.rules.spu.state import SpuCharacter
from pbp_assistant.rules.spu.verdicts import SpuTable


def tell(table: SpuTable, character: SpuCharacter, key: str, /, **values: Any) -> None:
    """Say something of a character, to the GM alone if it is hidden."""
    table.confide(Phrase(key, name=character.name, **values), about=[character])


def announce(table: SpuTable, character: SpuCharacter, key: str, /, **values: Any) -> None:
    """Say what a character does. Its phrase leaves the figures out when `veiled`."""
    whole, vague = (Phrase(key, name=character.name, veiled=veiled, **values) for veiled in (False, True))
    # Until a hidden NPC fights, the players may not know that it exists.
    table.confide(whole, vague if table.fight_of(character) else None, about=[character])


def term(key: str) -> Phrase:
    return Phrase("spu.term", term=key)


def title(effect: Effect) -> Text:
    return effect.name or term(effect.kind)


def added(terms: list[int]) -> str:
    """` + 3 − 2`, to follow a figure."""
    return arithmetic(0, *terms)[1:]
