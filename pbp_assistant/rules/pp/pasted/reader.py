"""From a post, or the figures of a tag, to sheets."""

import re
from dataclasses import replace

from pbp_assistant.game.grammar import match
from pbp_assistant.game.pasted import KEPT_HEADINGS, WHOLE, Faulty, Remark, Row, kept_heading
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.rules.pp.pasted import layout
from pbp_assistant.rules.pp.pasted.draft import Draft
from pbp_assistant.rules.pp.pasted.entries import TALENTS, Entry, entries_in, entry_of, kind_of, misspelt, uses_in
from pbp_assistant.rules.pp.sheet import ORDINARY_RANK, Ability, PpSheet
from pbp_assistant.words import fold

_NO_TRAIT = r"(?:edad|altura|estatura|peso|nivel|total|puntos|experiencia|age|height|weight|level|hero points)\b.*"
_SHARED_WITH_OTHER_GAMES = {Ability.MIGHT, Ability.WILLPOWER, Ability.INTELLECT, "health", "initiative"}
_OF_OTHER_GAMES = r"(?:dinamismo|din|bcat|bono de categoria|impacto?)\b.*\d.*"


def read_post(rows: list[Row], *, is_npc: bool = False) -> tuple[list[PpSheet], list[Remark]]:
    sheets, notes, faults = [], [], []
    for block in layout.blocks_of(layout.untabled(rows)):
        basics = set().union(*map(layout.basics_in, block))
        is_anothers = basics <= _SHARED_WITH_OTHER_GAMES and any(match(_OF_OTHER_GAMES, row.text) for row in block)
        if not basics or is_anothers:
            notes += [row.remark("sheet.outside") for row in block]
            continue
        draft = _read_block(block)
        try:
            sheets.append(draft.finished(block[0], is_npc=is_npc))
        except Faulty as error:
            faults += error.faults
        notes += draft.notes
        if lacking := [Phrase("pp.ability", ability=each.name.lower()) for each in draft.lacking]:
            whose = Row(block[0].number, draft.data.get("name", ""))
            notes.append(whose.remark("pp.pasted.lacking", names=lacking, rank=ORDINARY_RANK))
    if faults:
        raise Faulty(*faults)
    return sheets, notes


def _read_block(block: list[Row]) -> Draft:
    draft, section, is_one_line = Draft(), "", False
    named = any(field[0] in ("name", "alias") for row in block if (field := layout.field_of(row.text)))
    title = None if named else _title(block)
    for row in block:
        text = row.text
        if row is title:
            _take_name(draft, row, text)
            continue
        if (field := layout.field_of(text)) and _take_field(draft, row, *field):
            continue
        if kind := kind_of(text):
            draft.data["kind"] = kind
            continue
        if heading := layout.heading_of(text):
            section, text = heading
            is_one_line = section in KEPT_HEADINGS and bool(text)
        elif is_one_line and _is_plainly_a_trait(text):
            section, is_one_line = "", False  # "Equipo: una pistola" was all that it had to say
        if text:
            _take_line(draft, row, text, section)
    if "alias" in draft.data:
        # Beside an alias, "Nombre" is the one behind the mask.
        if "name" in draft.data:
            draft.data["notes"] += filter(None, [draft.data.get("real_name")])
            draft.data["real_name"] = draft.data["name"]
        draft.data["name"] = draft.data.pop("alias")
    return draft


def _title(block: list[Row]) -> Row | None:
    """Of the lines before the first figure, one in capitals, or else the first that could be a name."""
    end = next(n for n, row in enumerate(block) if layout.basics_in(row))
    titles = [row for row in block[:end] if layout.may_be_a_title(row.text)]
    return next((row for row in titles if row.text.isupper()), titles[0] if titles else None)


def _take_name(draft: Draft, row: Row, text: str, key: str = "name") -> None:
    found = match(r"(?:ficha de |sheet of )?(.+?)(?: ?\((.*)\)|(?: -|,) (.+))?\W*", text)
    name, aside = (found[1].strip('"“”«»'), found[2] or found[3]) if found else (text, "")
    draft.data[key] = name.title() if name.isupper() and len(name) > 3 else name
    if kind := kind_of(aside):
        draft.data["kind"] = kind
    elif aside:
        draft.keep(Row(row.number, aside))


def _take_field(draft: Draft, row: Row, key: str, value: str) -> bool:
    if key in draft.data or (key == "kind" and not kind_of(value)):
        return False
    if key in ("name", "alias"):
        _take_name(draft, row, value, key)
    else:
        draft.data[key] = kind_of(value) if key == "kind" else value
    return True


def _take_line(draft: Draft, row: Row, text: str, section: str) -> None:
    entries = entries_in(text)
    if section != "powers" and any(entry.rank is None for entry in entries):
        entries = [replace(entry, rest=text) for entry in entries if entry.rank is not None]
    are_basic = bool(entries) and all(entry.is_basic for entry in entries)
    if section in KEPT_HEADINGS and not (are_basic and not any(entry.rest for entry in entries)):
        draft.data[section].append(text)
    elif entries and all(_is_a_trait(entry, text, section) for entry in entries):
        for entry in entries:
            quoted = row if len(entries) == 1 else Row(row.number, f"{entry.name} {entry.rank}")
            draft.take(quoted, entry, is_power=section == "powers")
        if any(entry.rest for entry in entries):
            draft.keep(row, "pp.pasted.in_part")
    elif section == "powers" and (powers := _unranked(text)):
        for entry in powers:
            draft.take(row, entry, is_power=True)
        if any(entry.rest for entry in powers):
            draft.keep(row, "pp.pasted.in_part")
    else:
        draft.keep(row)


def _is_plainly_a_trait(text: str) -> bool:
    entries = entries_in(text)
    return bool(entries) and all(each.rank and not each.rest and _is_a_trait(each, text, "") for each in entries)


def _is_a_trait(entry: Entry, text: str, section: str) -> bool:
    """Unlike "Edad: 25", or a sentence with a number in it."""
    if entry.is_basic or entry.rank is None:
        return True
    runs_on = entry.rest[:1].islower() and f"{entry.rank} {entry.rest}" in text
    if match(_NO_TRAIT, entry.name) or len(entry.name.split()) > 5 or runs_on:
        return False
    is_known = fold(entry.name) in map(fold, TALENTS) or len(entry.as_power) > 1 or misspelt(entry.name)
    return bool(section in ("traits", "powers") or entry.has_dice or is_known)


def _unranked(text: str) -> list[Entry]:
    """Powers of which some have no rank: `Inmortalidad`, `Sentidos agudos: oye de todo` or `Vuelo 8d, Longevidad`."""
    if described := match(r"([^:(,\d]+?)(?: ?[:(]| - )(.+)", text):
        parts, rest = [described[1]], "" if match(r"(?:sin rango|no rank|si|yes|-)\W*", described[2]) else described[2]
    else:
        parts, rest = [part.strip(" .") for part in re.split(r"[,;](?![^()]*\))", text)], ""
    entries = [entry_of(part) or Entry(part, None, False, {}, rest) for part in parts if part]
    is_a_sentence = text.endswith(".") and not described and len(entries) == 1 and len(text.split()) > 2
    are_names = all(len(each.name.split()) <= 4 and match(r"[^][,:]{1,60}", each.name) for each in entries)
    return entries if are_names and not is_a_sentence and text[0].isupper() and not match(_NO_TRAIT, text) else []


def read_figures(name: str, figures: list[str], *, is_npc: bool) -> PpSheet:
    """In a tag, what is not understood is a mistake, since a stray word may be a figure that is misspelt."""
    draft = Draft()
    draft.data["name"] = name
    for text in _with_their_uses(figures):
        first, _, rest = text.partition(" ")
        if kind := kind_of(text) or (kind_of(first) if entries_in(rest) else None):
            draft.data["kind"], text = kind, "" if kind_of(text) else rest.removeprefix("con ").removeprefix("with ")
        if (group := match(r"(\d{1,3}) (.+)", text)) and kind_of(group[2]) == "minions":
            draft.data["kind"], text = "minions", f"cantidad {group[1]}"
        if kept := kept_heading(text):
            draft.data[kept[0]] += filter(None, [kept[1]])
        elif text and not ((field := layout.field_of(text)) and _take_field(draft, WHOLE, *field)):
            _take_figure(draft, text)
    return draft.finished(WHOLE, is_npc=is_npc)


def _with_their_uses(figures: list[str]) -> list[str]:
    """In `Rayo 7, ataque, área` the commas part nothing."""
    joined: list[str] = []
    for text in figures:
        if joined and entry_of(joined[-1]) and not uses_in(text)[1]:
            joined[-1] += f", {text}"
        else:
            joined.append(text)
    return joined


def _take_figure(draft: Draft, text: str) -> None:
    marked = match(r"(?:(poder(?:es)?|powers?)|talentos?|talents?):? (\D.*)", text)
    is_power, row = bool(marked and marked[1]), Row(0, text)
    entries = entries_in(marked[2] if marked else text)
    if marked and is_power and not entries:
        entries = [Entry(marked[2], None, False, {}, "")]
    lacks_a_rank = not is_power and any(entry.rank is None for entry in entries)
    if not entries or lacks_a_rank or any(entry.rest or (entry.uses and entry.is_basic) for entry in entries):
        draft.faults.append(row.remark("pp.pasted.unknown_figure"))
        return
    for entry in entries:
        name = entry.name[0].upper() + entry.name[1:]
        quoted = row if len(entries) == 1 else Row(0, f"{entry.name} {entry.rank}")
        if match(r"ataque|defensa|attack|defen[cs]e", name) and not entry.uses:
            entry = replace(entry, uses=uses_in(name)[0])
        draft.take(quoted, replace(entry, name=name), is_power=is_power)
