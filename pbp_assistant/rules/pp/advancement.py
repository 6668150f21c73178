"""Raising, giving and taking away a sheet's traits and powers."""

from typing import Any

from pbp_assistant.game.grammar import match, number
from pbp_assistant.game.kit.adjusting import Adjustment
from pbp_assistant.game.kit.amending import amend, gain_pattern, read_gain, say_gained, stored
from pbp_assistant.game.kit.standard_verbs import say_adjusted
from pbp_assistant.game.pasted import Faulty, Row, checked
from pbp_assistant.game.phrases import Phrase, Refusal, Text
from pbp_assistant.rules.pp import display, health
from pbp_assistant.rules.pp.character import PpCharacter
from pbp_assistant.rules.pp.pasted.draft import BOUNDS, MAX_RANK
from pbp_assistant.rules.pp.pasted.entries import FIGURE_NAMES, TALENTS, Entry, entry_of, uses_in
from pbp_assistant.rules.pp.resolve import uses_adversity
from pbp_assistant.rules.pp.sheet import ORDINARY_RANK, Ability, PpSheet, Trait, ability_called
from pbp_assistant.rules.pp.table import PpTable
from pbp_assistant.words import candidates, fold, likely

MAX_OF_EACH = 40
GAINS = gain_pattern("poder|power|talento|talent|defecto|flaw")
_OWN_FIGURES = {
    "health": "(?:salud|vida) (?:maxima|total|max)|max(?:imum)? health",
    "initiative": "iniciativa|initiative",
    "threat": "amenaza|threat",
}
_OF_SHEET, _OF_TRAIT = "sheet:", "trait:"
"""No name holds a colon, so these keep a trait apart from a figure."""


def words(character: PpCharacter) -> list[str]:
    abilities = (spelling for ability in Ability for spelling in ability.value)
    others = ("adversidad", "adversity", "Masillas", "poder", "power", "talento", "talent", "Vuelo", "épica")
    return [*character.sheet.traits, *character.sheet.powers, *abilities, *FIGURE_NAMES, *others]


def figure_named(sheet: PpSheet, typed: str) -> str | None:
    """One of the book's talents that the sheet lacks is an ordinary person's, like an ability."""
    if key := next((key for key, pattern in _OWN_FIGURES.items() if match(pattern, typed)), None):
        return _OF_SHEET + key if (key == "threat") == sheet.are_minions else None
    if sheet.are_minions:
        return None
    names = {trait.name: trait.name for trait in sheet.all_traits}
    names |= {spelling: sheet.ability(ability).name for ability in Ability for spelling in ability.value}
    found = {names[name] for name in candidates(typed, names) if len(typed) > 2 or fold(name) == fold(typed)}
    if not found and (talent := likely(typed, TALENTS, cutoff=0.85)):
        if fold(talent) != fold(typed) or likely(typed, names, cutoff=0.8):
            raise Refusal("adjust.near_miss", typed=typed, guess=likely(typed, names, cutoff=0.8) or talent)
        found = {talent}
    return _OF_TRAIT + found.pop() if len(found) == 1 else None


def advance(table: PpTable, character: PpCharacter, order: Adjustment) -> None:
    before, data = character.sheet, stored(character.sheet)
    if order.kind == "gain":
        _gain(table, character, data, order.figure)
    elif order.figure.startswith(_OF_SHEET):
        key = order.figure.removeprefix(_OF_SHEET)
        data[key] = _raised(table, character, Phrase("pp.gain.figure", key=key), _figures(before)[key], order, key)
    else:
        _raise_trait(table, character, data, order.figure.removeprefix(_OF_TRAIT), order)
    amend(table, character, checked(PpSheet, data))
    old, new = _figures(before), _figures(character.sheet)
    old["resolve"], new["resolve"] = (sheet.starting_resolve(table.rules) for sheet in (before, character.sheet))
    keys = [key for key in old if old[key] != new[key] and order.figure != _OF_SHEET + key]
    if changes := [[Phrase("pp.gain.figure", key=key), old[key], new[key]] for key in keys]:
        table.say_secret([character.id], "pp.gain.figures", changes=changes)
    if not uses_adversity(character, table.rules):
        character.resolve_spent = min(character.resolve_spent, new["resolve"])
    health.update(table, character)


def _figures(sheet: PpSheet) -> dict[str, int]:
    return (
        {"threat": sheet.threat} if sheet.threat else {"health": sheet.full_health, "initiative": sheet.base_initiative}
    )


def _raised(table: PpTable, character: PpCharacter, what: Text, earlier: int, order: Adjustment, key: str = "") -> int:
    lowest, highest = BOUNDS.get(key, (1, MAX_RANK))
    if not lowest <= (value := order.applied_to(earlier)) <= highest:
        raise Refusal("pp.gain.bounds", what=what, lowest=lowest, highest=highest)
    say_adjusted(table, character, what, earlier, value)
    return value


def _raise_trait(table: PpTable, character: PpCharacter, data: dict[str, Any], name: str, order: Adjustment) -> None:
    trait = next((each for each in character.sheet.all_traits if each.name == name), Trait(name, ORDINARY_RANK, name))
    rank = _raised(table, character, trait.label, trait.rank, order)
    if trait.power:
        data["powers"][name]["rank"] = rank
    else:
        data["traits"][name] = rank


def _gain(table: PpTable, character: PpCharacter, data: dict[str, Any], text: str) -> None:
    noun, rest, is_gained = read_gain(GAINS, text)
    key = "powers" if noun[0] == "p" else "traits" if noun[0] == "t" else "flaws"
    if character.sheet.are_minions and key != "flaws":
        raise Faulty(Row(0, text).remark("pp.pasted.not_of_minions"))
    if not is_gained:
        if len(found := candidates(rest, [name for name in data[key] if not ability_called(name)])) != 1:
            raise Refusal("adjust.lacks", typed=rest)
        if key == "flaws":
            data[key].remove(found[0])
        else:
            del data[key][found[0]]
        character.defense = None if character.defense == found[0] else character.defense
        say_gained(table, character, Phrase("pp.gain.what", group=key, what=found[0]), is_gained=False)
    elif key == "flaws":
        if fold(rest) in map(fold, data[key]):
            raise Refusal("adjust.has", typed=rest)
        data[key].append(rest)
        say_gained(table, character, Phrase("pp.gain.what", group=key, what=rest), is_gained=True)
    else:
        _give_trait(table, character, data, key, rest)
    if len(data[key]) > max(MAX_OF_EACH, len(getattr(character.sheet, key))):
        raise Refusal("adjust.full", limit=MAX_OF_EACH)


def _give_trait(table: PpTable, character: PpCharacter, data: dict[str, Any], key: str, text: str) -> None:
    """One that the sheet has takes the new rank, and keeps its uses unless others are given."""
    signed = match(r"(.+?) ([-+] ?\d{1,2})d?", text)
    bare, _, uses = (signed[1] if signed else text).partition(",")
    entry = (None if signed else entry_of(text)) or Entry(bare.strip(), None, False, *uses_in(uses))
    name = next((each for each in data[key] if fold(each) == fold(entry.name)), None)
    if not name and (
        guess := likely(entry.name, [*data["traits"], *data["powers"], *(a.value[0] for a in Ability)], 0.85)
    ):
        raise Refusal(
            "adjust.has" if fold(guess) == fold(entry.name) else "adjust.near_miss", typed=entry.name, guess=guess
        )
    earlier = data[key].get(name, {})
    rank = earlier.get("rank") if isinstance(earlier, dict) else earlier
    if signed and name and rank:
        _raise_trait(table, character, data, name, Adjustment(character.id, name, number(signed[2])))
        return
    if (
        entry.rest
        or signed
        or (key == "traits" and (entry.uses or not entry.rank))
        or not (name or entry.name[:1].isalpha())
    ):
        raise Refusal("pp.adjust.how")
    if entry.rank is not None and not 1 <= entry.rank <= MAX_RANK:
        raise Refusal("pp.gain.bounds", what=entry.name, lowest=1, highest=MAX_RANK)
    if name and entry.rank is None and not entry.uses:
        raise Refusal("adjust.has", typed=name)
    if name and rank and not entry.uses and entry.rank:
        _raise_trait(table, character, data, name, Adjustment(character.id, name, entry.rank, is_relative=False))
        return
    if entry.uses and not (entry.rank or rank):
        raise Faulty(Row(0, text).remark("pp.pasted.no_rank"))
    name = name or entry.name[0].upper() + entry.name[1:]
    data[key][name] = entry.rank if key == "traits" else earlier | entry.as_power | {"rank": entry.rank or rank}
    shown = next((display.trait_line(t) for t in checked(PpSheet, data).all_traits if t.name == name), name)
    say_gained(table, character, Phrase("pp.gain.what", group=key, what=shown), is_gained=True)
