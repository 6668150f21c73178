"""What a loosely worded order may name from a sheet."""

from pbp_assistant.game.terms import Terms
from pbp_assistant.rules.spu.character import SpuCharacter
from pbp_assistant.rules.spu.settings import SpuRules
from pbp_assistant.rules.spu.traits import ATTRIBUTES, DOMAINS


def terms_of(character: SpuCharacter, rules: SpuRules) -> dict[str, Terms]:
    attributes = {word: code for code, words in ATTRIBUTES.items() for word in (code, *words)}
    domains = {word: code for code, words in DOMAINS.items() for word in (code, *words, f"Dominio {words[0]}")}
    return {
        "attribute": Terms(attributes),
        "domain": Terms(domains | {power: power for power in character.sheet.powers}),
        "effect": Terms({effect.name: effect.key for effect in character.sheet.effects if effect.name}),
        "level": Terms({name: name for name in rules.difficulties}),
    }
