"""Finding characters and traits by the names that players type. Nothing is guessed."""

from collections.abc import Iterable
from typing import Any

from pbp_assistant.game.grammar import match, splits
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import C
from pbp_assistant.game.table import Table
from pbp_assistant.words import candidates, fold, likely

AND = "y|e|and|&"
OR = "o|u|or"
_ARTICLE = r"(?:el|la|los|las|the) (.+)"


def pick(typed: str, names: Iterable[str], unlisted: Iterable[str] = ()) -> str:
    """The one name that `typed` spells or starts. A refusal lists the names, but for the `unlisted`."""
    names, unlisted = list(names), set(unlisted)
    found = candidates(typed, names)
    if not found and (bare := match(_ARTICLE, typed)):
        found = candidates(bare[1], names)
    if len(found) == 1:
        return found[0]
    listed = [name for name in found or names if name not in unlisted]
    holding = [name for name in listed if fold(typed) in fold(name).split()]
    if not found and (guess := holding[0] if len(holding) == 1 else likely(typed, listed, cutoff=0.8)):
        raise Refusal("name.misspelt", typed=typed, guess=guess)
    raise Refusal("name.ambiguous" if found else "name.unknown" if typed else "name.missing", typed=typed, names=listed)


def find_character(table: Table[C, Any, Any], typed: str) -> C:
    """Anyone in the campaign."""
    present = {name: c for name, c in table.characters.items() if not table.seat(c).retired}
    # The players have not met a hidden NPC until it fights.
    unmet = [name for name, c in present.items() if table.is_veiled(c) and not table.fight_of(c)]
    return present[pick(typed, present, unmet)]


def find_fighter(table: Table[C, Any, Any], typed: str) -> C:
    return table.characters[pick(typed, table.fight.fighters)]


def split_names(table: Table[C, Any, Any], typed: str, words: str) -> list[str]:
    """Cut a list of names at `words`, but not inside a name such as "Sangre y Fuego"."""
    known = {fold(name) for name in table.characters}
    cuts = [*splits(typed, words), (typed, "")]
    first, rest = next((cut for cut in reversed(cuts) if fold(cut[0]) in known), cuts[0])
    again = match(r"(?:a|al|at) (.+)", rest)
    return [first, *split_names(table, again[1] if again else rest, words)] if rest else [first]


def is_standing(table: Table[C, Any, Any], character: C) -> bool:
    return not character.out or character.name in table.just_fallen


def find_target(table: Table[C, Any, Any], actor: C, typed: str) -> C:
    """The first of `X o Y` who is still standing."""
    choices = _targets(table, actor, split_names(table, typed, OR))
    return choices[0]


def find_targets(table: Table[C, Any, Any], actor: C, typed: str) -> list[C]:
    """Those of `X y Y` who are still standing."""
    return _targets(table, actor, split_names(table, typed, AND))


def _targets(table: Table[C, Any, Any], actor: C, typed: list[str]) -> list[C]:
    named = {c.name: c for c in (_fighter_or_gone(table, name) for name in typed)}
    if actor.name in named:
        raise Refusal("target.self", name=actor.name)
    present = [c for c in named.values() if c.name in table.fight.fighters and is_standing(table, c)]
    if not present:
        rivals = [c.name for c in table.fighters if not c.out and not table.are_allies(actor, c)]
        raise Refusal("target.gone", names=list(named), rivals=rivals)
    return present


def _fighter_or_gone(table: Table[C, Any, Any], typed: str) -> C:
    """A target who has left the fight gives way to the fallback, like one who has fallen."""
    if not candidates(typed, table.fight.fighters):
        gone = [table.characters[name] for name in candidates(typed, table.characters)]
        if len(gone) == 1 and not table.is_veiled(*gone):
            return gone[0]
    return find_fighter(table, typed)


def leading_name(table: Table[C, Any, Any], typed: str, rest: str) -> tuple[C, tuple[str, ...]] | None:
    """Read `NAME something`, where `rest` is the pattern of the something."""
    found = match(rf"(?:a )?(.+?):? (?:{rest})", typed)
    return (find_character(table, found[1]), found[2:]) if found else None
