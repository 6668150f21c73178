"""What a loosely worded order may name from a sheet."""

from collections.abc import Mapping

from pbp_assistant.game.terms import Terms
from pbp_assistant.rules.spu.character import SpuCharacter
from pbp_assistant.rules.spu.settings import SpuRules
from pbp_assistant.rules.spu.traits import ATTRIBUTES, DOMAINS

_NEAR_ENOUGH = {"DOCU": ("ocultacion", "sigilo"), "DTEC": ("tecnologia",), "DAMB": ("ambiente",), "DFIS": ("fisica",)}


def terms_of(character: SpuCharacter, rules: SpuRules) -> dict[str, Terms]:
    values = character.grown.values
    domains = {code: (*words, *_NEAR_ENOUGH.get(code, ())) for code, words in DOMAINS.items()}
    return {
        "attribute": _traits(ATTRIBUTES, values),
        "domain": _traits(domains | dict.fromkeys(character.sheet.powers, ()), values),
        "effect": Terms({effect.name: effect.name for effect in character.sheet.effects if effect.name}),
        "level": Terms({name: name for name in rules.difficulties}),
    }


def _traits(words: Mapping[str, tuple[str, ...]], values: Mapping[str, int]) -> Terms:
    """Players often write their value after a trait, as in "Voluntad (6)"."""
    spellings = {word: code for code in words for word in (code, *words[code])}
    return Terms(spellings | {f"{word} {values[code]}": code for word, code in spellings.items() if code in values})
