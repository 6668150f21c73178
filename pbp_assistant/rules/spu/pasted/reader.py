"""From a post to the sheets in it, with a note on each line that needs a look."""

import re

from pbp_assistant.game.grammar import match
from pbp_assistant.game.pasted import WHOLE, Faulty, Remark, Row, kept_heading
from pbp_assistant.rules.spu import traits
from pbp_assistant.rules.spu.pasted import combat_lines
from pbp_assistant.rules.spu.pasted.draft import (
    LISTS,
    Draft,
    finished,
    from_figures,
    take_field,
    take_figures,
    trait_in,
)
from pbp_assistant.rules.spu.pasted.layout import blocks_of, field_of, heading_of
from pbp_assistant.rules.spu.sheet import SpuSheet


def read_post(rows: list[Row], *, is_npc: bool = False) -> tuple[list[SpuSheet], list[Remark]]:
    sheets, notes, faults = [], [], []
    for block in blocks_of([each for row in rows for each in _one_by_one(row)]):
        attributes = {found[0] for found in map(trait_in, block) if found} & traits.ATTRIBUTES.keys()
        figures = {found[0] for row in block if (found := combat_lines.read_parameter(row.text))}
        fields = {found[0] for found in map(field_of, block) if found}
        # Fuerza and Voluntad are in other games too.
        if not (attributes - {"FUE", "VOL"} or "impact" in figures or "bcat" in fields):
            notes += [row.remark("sheet.outside") for row in block]
            continue
        draft = _read_block(block)
        try:
            is_improvised = is_npc and not attributes
            sheets.append(from_figures(draft, is_npc=True) if is_improvised else finished(draft))
        except Faulty as error:
            faults += error.faults
        notes += draft.notes
    if faults:
        raise Faulty(*faults)
    return sheets, sorted(notes, key=lambda note: note.number)


def read_figures(name: str, figures: list[str], *, is_npc: bool) -> SpuSheet:
    draft = Draft(WHOLE)
    draft.data["name"] = name
    for row in (each for text in figures for each in _one_by_one(Row(0, text))):
        kept, essence = kept_heading(row.text), match(r"(?:esencia|essence):? (.+)", row.text)
        if kept:
            draft.data[kept[0]] += filter(None, [kept[1]])
        elif essence:
            draft.data["essences"].append(essence[1])
        elif (found := field_of(row)) and found[0] not in ("name", "alias"):
            take_field(draft, row, *found)
        elif match(r"villan[oa]|enemig[oa]|heroe|pnj|npc|villain|foe|hero", row.text):
            draft.data.setdefault("archetype", row.text)
        elif _goes_on(row) or not take_figures(draft, row):
            draft.faults.append(row.remark("spu.pasted.unknown_figure"))
    return from_figures(draft, is_npc=is_npc)


def _is_bare(row: Row) -> bool:
    """Whether a trait or a parameter ends with its number."""
    found = combat_lines.read_parameter(row.text) or trait_in(row)
    return found is not None and not found[-1].strip(" .")


def _goes_on(row: Row) -> bool:
    """In a tag, words after a number may be another figure that is misspelt."""
    return bool(trait_in(row) or combat_lines.read_parameter(row.text)) and not _is_bare(row)


def _one_by_one(row: Row) -> list[Row]:
    """`FUE 3, DIN 4 | INT 2` is three lines."""
    headed = match(r"([^:\d]+): (.+)", row.text)
    heading = [Row(row.number, headed[1])] if headed and heading_of(Row(0, headed[1])) else []
    text = headed[2] if headed and heading else row.text
    parts = [Row(row.number, part) for part in re.split(r"(?<=\d)[ ,;|/·.-]+(?:y |and )?(?=[^\W\d])", text)]
    are_figures = all(_is_bare(part) or (field_of(part) and part.text[-1].isdigit()) for part in parts)
    return [*heading, *(parts if are_figures else [Row(row.number, text)])]


def _read_block(block: list[Row]) -> Draft:
    draft, section, is_one_line = Draft(block[0]), None, False
    for row in block:
        if heading := heading_of(row):
            section, is_one_line = heading, False
        elif found := field_of(row):
            take_field(draft, row, *found)
        elif row is draft.title and not trait_in(row) and not _is_bare(row):
            take_field(draft, row, "name", row.text)
        elif kept := kept_heading(row.text):
            section, is_one_line = kept[0], bool(kept[1])
            draft.data[section] += filter(None, [kept[1]])
        elif is_one_line and take_figures(draft, row):
            section, is_one_line = None, False  # "Equipo: un sable" was all that it had to say
        elif (
            section in LISTS
            and section != "effects"
            and not (trait_in(row) if section == "essences" else _is_bare(row))
        ):
            draft.data[section].append(row.text)
        elif not take_figures(draft, row):
            draft.keep(row)
    if alias := draft.data.pop("alias", None):
        # Beside an alias, "Nombre" is the real one.
        if draft.data.get("name", alias) != alias:
            draft.data.setdefault("real_name", draft.data["name"])
        draft.data["name"] = alias
    return draft
