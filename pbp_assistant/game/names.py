"""Finding characters and traits by the names that players type. Nothing is guessed."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from pydantic import BaseModel

from pbp_assistant.game.grammar import EVERYONE, EXCEPT, match, splits
from pbp_assistant.game.orders import Wording
from pbp_assistant.game.phrases import Refusal, Secret
from pbp_assistant.game.state import C, Character, CharacterId, Record
from pbp_assistant.game.table import AnyTable, Table
from pbp_assistant.words import candidates, fold, likely

AND = "y|e|and|&"
OR = "o|u|or"
_ARTICLE = r"(?:el|la|los|las|the) (.+)"


def pick(typed: str, names: Iterable[str], is_listed: Callable[[str], bool] = bool) -> str:
    """The one name that `typed` spells or starts. A refusal names those that are listed."""
    names = list(names)
    found = candidates(typed, names)
    if not found and (bare := match(_ARTICLE, typed)):
        found = candidates(bare[1], names)
    if len(found) == 1:
        return found[0]
    listed = list(filter(is_listed, found or names))
    holding = [name for name in listed if fold(typed) in fold(name).split()]
    if not found and (guess := holding[0] if len(holding) == 1 else likely(typed, listed, cutoff=0.8)):
        raise Refusal("name.misspelt", typed=typed, guess=guess)
    raise Refusal("name.ambiguous" if found else "name.unknown" if typed else "name.missing", typed=typed, names=listed)


def is_unmet(table: AnyTable, who: CharacterId) -> bool:
    """The players have not met a hidden NPC until it fights."""
    return table.is_hidden_npc(who) and not table.fight_of(who)


def unmet_npcs(table: AnyTable) -> set[CharacterId]:
    return {who for who in table.characters.whose_sheet_has("hidden", True) if is_unmet(table, who)}


def strangers(table: AnyTable) -> set[CharacterId]:
    """The NPCs that the GM has not named in public and that have not fought."""
    cast = table.characters
    fighting = {who for scene in table.state.scenes.values() if scene.fight for who in scene.fight.fighters}
    known = fighting.union(*map(cast.seats_with, ("player", "met", "revealed")))
    return cast.names().keys() - known


def is_named_in(text: str, name: str) -> bool:
    """Whether the text has the whole name, its article aside."""
    bare = found[1] if (found := match(_ARTICLE, name)) else name
    return re.search(rf"(?<!\w){re.escape(fold(bare))}(?!\w)", fold(text)) is not None


def ids_in(details: object) -> Iterator[CharacterId]:
    """The characters that an order's details name."""
    if isinstance(details, CharacterId):
        yield details
    elif isinstance(details, list | tuple):
        yield from (who for part in details for who in ids_in(part))
    elif isinstance(details, BaseModel) or is_dataclass(details):
        names = type(details).model_fields if isinstance(details, BaseModel) else [f.name for f in fields(details)]
        yield from ids_in([getattr(details, name) for name in names])


def starts_in_whole_words(name: str, typed: str) -> bool:
    return f"{fold(name)} ".startswith(f"{fold(typed)} ")


def fighter_names(table: AnyTable) -> dict[str, CharacterId]:
    return {table.characters.name_of(who): who for who in table.scene.fight.fighters} if table.scene.fight else {}


def find_character(table: Table[C, Any, Any], typed: str) -> C:
    """Anyone in the campaign."""
    ids = table.present()
    return table.characters[ids[pick(typed, ids, lambda name: not is_unmet(table, ids[name]))]]


def find_met(table: Table[C, Any, Any], wording: Wording[C], typed: str) -> C:
    """Anyone, but a player must spell in full an NPC whom the table has not met."""
    ids, unmet = table.present(), set() if wording.is_gm else strangers(table)
    known = [name for name in ids if ids[name] not in unmet or is_named_in(typed, name)]
    return table.characters[ids[pick(typed, known, lambda name: not is_unmet(table, ids[name]))]]


def find_characters(table: Table[C, Any, Any], typed: str) -> list[C]:
    """Those of `A, B y C`, or of `todos`."""
    return [find_character(table, name) for name in listed_names(table, typed)]


def find_fighter(table: Table[C, Any, Any], typed: str, unlisted: str = "") -> C:
    if not (ids := fighter_names(table)):
        raise Refusal("fight.none")
    return table.characters[ids[pick(typed, ids, lambda name: name != unlisted)]]


def listed_names(
    table: AnyTable, typed: str, among: Callable[[Character], bool] = bool, *, with_copies: bool = True
) -> list[str]:
    """`todos` stands for the players' characters, of those `among` whom it makes sense, and may take a `menos X`."""
    left_out: list[CharacterId] = []
    if found := match(rf"({EVERYONE}),? (?:{EXCEPT}) (.+)", typed):
        typed, left_out = found[1], [character.id for character in find_characters(table, without("a", found[2]))]
    names = [name for part in typed.split(",") if part.strip() for name in split_names(table, part.strip(), AND)]
    names = [each for name in names for each in (_with_copies(table, name) if with_copies else [name])]
    if not any(is_everyone(table, name) for name in names):
        return names or [""]
    if not (party := [each.name for each in table.party() if among(each) and each.id not in left_out]):
        raise Refusal("name.nobody")
    return [each for name in names for each in (party if is_everyone(table, name) else [name])]


def copies_called(table: AnyTable, typed: str) -> list[CharacterId]:
    """The numbered namesakes that a plural means, as "Lobos grises" does Lobo gris 1 and Lobo gris 2."""
    wanted, by_name = fold(typed).split(), dict[str, list[CharacterId]]()
    if not any(word.endswith(("s", "men")) for word in wanted):
        return []
    for name, who in table.present().items():
        found = name[-1].isdigit() and match(r"(?:(?:el|la|los|las|the) )?(.+) \d+", name)
        words = fold(found[1]).split() if found else []
        if len(words) >= len(wanted) and all(said in _plurals(word) for said, word in zip(wanted, words, strict=False)):
            by_name.setdefault(" ".join(words), []).append(who)
    kinds = [by_name[name] for name in by_name if len(name.split()) == len(wanted)] or list(by_name.values())
    return kinds[0] if len(kinds) == 1 else []


def _plurals(word: str) -> set[str]:
    """All that it might be in Spanish or English, itself included."""
    endings = {"z": "ces", "y": "ies", "f": "ves", "fe": "ves", "man": "men"}
    irregular = {word.removesuffix(ending) + plural for ending, plural in endings.items() if word.endswith(ending)}
    return {word, f"{word}s", f"{word}es", *irregular}


def _with_copies(table: AnyTable, typed: str) -> list[str]:
    """A plural that is nobody's name stands for its copies in this fight."""
    bare = without("los|las|the", typed)
    copies = [who for who in copies_called(table, bare) if table.is_fighting(who)] if table.scene.fight else []
    is_a_name = copies and (candidates(typed, table.present()) or candidates(bare, table.present()))
    return [typed] if is_a_name or not copies else list(map(table.characters.name_of, copies))


def aimed_at_all(table: Table[C, Any, Any], wording: Wording[C], typed: str) -> list[str]:
    """The rivals still standing whom `todos` or a plural of copies names as targets. None if it is neither."""
    is_all = table.scene.fight and is_everyone(table, typed)
    named = [] if is_all else _with_copies(table, typed)
    if not is_all and named == [typed]:
        return []
    return [rival.name for rival in table.rivals_of(wording.actor) if is_all or rival.name in named]


def is_everyone(table: AnyTable, typed: str) -> bool:
    return bool(match(EVERYONE, typed)) and fold(typed) not in map(fold, table.present())


def leading_names(table: Table[C, Any, Any], typed: str) -> tuple[list[C], str]:
    """Those whom the text opens with, and the words after them. A list is never cut short at a misspelt name."""
    words = typed.replace(":", ": ").split()
    for size in range(len(words), 0, -1):
        names, rest = " ".join(words[:size]), " ".join(words[size:])
        try:
            found = find_characters(table, names.rstrip(":"))
        except Refusal:
            if size == 1:
                raise
            continue
        goes_on = names.endswith(",") and " " in rest and rest[0].isupper()
        if goes_on or match(rf".* (?:{AND})", names) or match(rf"(?:{EXCEPT}) .+", rest):
            find_character(table, without(EXCEPT, rest).split(" ")[0])
        return list({each.id: each for each in found}.values()), rest
    raise Refusal("name.missing", names=[])


def split_names(table: AnyTable, typed: str, words: str) -> list[str]:
    """Cut a list of names at `words`, but not inside a name such as "Sangre y Fuego"."""
    if not (cuts := list(splits(typed, words))):
        return [typed]
    known = set(map(fold, table.present()))
    first, rest = next((cut for cut in reversed([*cuts, (typed, "")]) if fold(cut[0]) in known), cuts[0])
    return [first, *split_names(table, without(r"a|at", rest), words)] if rest else [first]


def without(prepositions: str, typed: str) -> str:
    """Less its first word, if that is one of these. "a" stands for "al" too, and "de" for "del"."""
    contracted = [f"{word}l" for word in prepositions.split("|") if word in ("a", "de")]
    found = match(rf"(?:{'|'.join([prepositions, *contracted])}) (.+)", typed)
    return found[1] if found else typed


class Target(Record):
    """Whom an order is aimed at: `X`, the fallbacks of `X o Y`, or all of `X y Y`."""

    named: list[CharacterId]
    already_fallen: list[CharacterId]
    """They had fallen when the order was posted, so its giver means to strike them where they lie."""


def read_target(table: Table[C, Any, Any], wording: Wording[C], typed: str, joined_by: str = OR) -> Target:
    named = list(
        dict.fromkeys(
            _fighter_or_gone(table, name, wording.actor.name) for name in split_names(table, typed, joined_by)
        )
    )
    if wording.actor.id in named:
        raise Refusal("target.self", name=wording.actor.id)
    fallen = [] if wording.is_standing else [who for who in named if table.characters[who].out]
    return Target(named=named, already_fallen=fallen)


def _fighter_or_gone(table: AnyTable, typed: str, attacker: str) -> CharacterId:
    """A target who has left the fight gives way to the fallback, like one who has fallen."""
    if not candidates(typed, fighter_names(table)):
        ids = {name: who for who, name in table.characters.names().items()}
        gone = [ids[name] for name in candidates(typed, ids)]
        if len(gone) == 1 and not table.is_hidden_npc(gone[0]):
            return gone[0]
        # An order stored in format 0001 holds a name of that time, which is now the character's id.
        first_named = candidates(typed, [who for who in ids.values() if ":" not in who and table.is_fighting(who)])
        if not gone and len(first_named) == 1:
            return CharacterId(first_named[0])
    return CharacterId(find_fighter(table, typed, unlisted=attacker).id)


def targets_of(table: Table[C, Any, Any], actor: C, target: Target) -> list[C]:
    """Those named who can be struck now, the standing first."""
    here = [table.characters[who] for who in target.named if who in table.fight.fighters]
    standing = [character for character in here if table.is_standing(character)]
    if found := standing + [c for c in here if not table.is_standing(c) and c.id in target.already_fallen]:
        return found
    names = [Secret(who, [who] if is_unmet(table, who) else [], "…") for who in target.named]
    raise Refusal("target.gone", names=names, have_fallen=bool(here), rivals=[c.id for c in table.rivals_of(actor)])
