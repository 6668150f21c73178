"""Finding the trait that a player names, in either language."""

from pbp_assistant.game.grammar import match
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.rules.pp.records import PpCharacter, PpTable
from pbp_assistant.rules.pp.sheet import Ability, Trait
from pbp_assistant.words import candidates

_THREAT = ("Amenaza", "Threat", *(spelling for ability in Ability for spelling in ability.value))


def traits_called(character: PpCharacter, typed: str) -> list[Trait]:
    traits = character.sheet.all_traits
    if character.sheet.are_minions:
        return traits if not typed or candidates(typed, _THREAT) else []
    own = {trait.name: trait for trait in traits}
    twins = {spelling: trait for trait in traits if trait.ability for spelling in trait.ability.value}
    spellings = twins | own
    found = candidates(typed, spellings)
    # A start that fits the sheet's own names is not made ambiguous by the other language's.
    meant = {spellings[name].name for name in [name for name in found if name in own] or found}
    return [trait for trait in traits if trait.name in meant]


def find_trait(table: PpTable, character: PpCharacter, typed: str, *, theirs: bool = False) -> Trait:
    """With `theirs`, the trait is an opponent's, and a refusal does not list an NPC's sheet."""
    found = traits_called(character, typed)
    if not found and (bare := match(r"(?:con|with|de|mi|su|my) (.+)", typed)):
        found = traits_called(character, bare[1])
    if len(found) == 1:
        return found[0]
    secret = theirs and (table.is_veiled(character) or not table.seat(character).player)
    names = [] if secret else [trait.label for trait in found or character.sheet.all_traits]
    if found:
        raise Refusal("name.ambiguous", typed=typed, names=names)
    if not typed:
        raise Refusal("name.missing", names=names)
    raise Refusal("pp.trait.unknown", name=character.name, typed=typed, names=names)
