"""From a post to the sheets in it, with a note on each line that needs a look."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from pbp_assistant.game.grammar import match
from pbp_assistant.game.pasted import Remark
from pbp_assistant.rules.spu import traits
from pbp_assistant.rules.spu.effects import Effect
from pbp_assistant.rules.spu.pasted import combat_lines
from pbp_assistant.rules.spu.pasted.effect_lines import read_effect
from pbp_assistant.rules.spu.pasted.layout import Row, blocks_of, rows_of
from pbp_assistant.rules.spu.sheet import Combat, SpuSheet

NOT_UNDERSTOOD = "not understood, and left out."
_GROUPS = ("attributes", "domains", "powers", "descriptions")


@dataclass
class _Draft:
    title: Row
    data: dict[str, Any] = field(default_factory=lambda: {"essences": [], "effects": []} | {g: {} for g in _GROUPS})
    parameters: dict[str, Row] = field(default_factory=dict)
    notes: list[Remark] = field(default_factory=list)


def read_post(text: str) -> tuple[list[SpuSheet], list[Remark]]:
    sheets, notes = [], []
    for block in blocks_of(rows_of(text)):
        if any(found[0] in traits.ATTRIBUTES for found in map(_trait, block) if found):
            draft = _read_block(block)
            sheets.append(_finished(draft))
            notes += draft.notes
        else:
            notes += [row.remark(NOT_UNDERSTOOD) for row in block]
    return sheets, sorted(notes, key=lambda note: note.number)


def _read_block(block: list[Row]) -> _Draft:
    draft, section = _Draft(block[0]), None
    for row in block:
        if row.heading:
            section = row.heading
        elif row.field:
            _take_field(draft, row, *row.field)
        elif row is draft.title and not _trait(row):
            _take_field(draft, row, "name", row.text)
        elif section == "essences" and not _trait(row):
            draft.data["essences"].append(row.text)
        elif not (_take_parameter(draft, row) or _take_trait(draft, row) or _take_effect(draft, row)):
            draft.notes.append(row.remark(NOT_UNDERSTOOD))
    return draft


def _take_field(draft: _Draft, row: Row, key: str, value: str) -> None:
    if key in ("level", "bcat", "epic"):
        if not (found := match(r"\+?(\d{1,2})(?![.,]?\d).*", value)):
            raise row.remark("write a whole number here.")
        draft.data[key] = int(found[1])
    elif key == "name" and (found := match(r"(.+) - (.+)", value)):
        draft.data["real_name"], draft.data["name"] = found[1:]
    elif value:
        draft.data[key] = value


def _trait(row: Row) -> tuple[str, int, str, str] | None:
    """A trait's name, its value, the value in parentheses after it, and its description."""
    found = match(r"(.{3,60}?)(?: ?[:=] ?| )(\d{1,3})(?![.,]?\d)(?: ?\((\d{1,2})\))?[ .,:-]*(.*)", row.text)
    if not found:
        return None
    label = match(r"(.*?)(?: ?\(([^()]*)\))?", found[1])
    assert label
    code = traits.code_of(label[1]) or traits.code_of(label[2])
    own = match(
        r"(?:dominio (?:de )?)?(?:poder(?:es)?|power|dpod)\b(?: de\b)?[ :(-]*(\w[\w ']*)\)?(?: ?\(dpod\))?", found[1]
    )
    if own and not traits.code_of(own[1]):
        code = f"Poder {own[1]}" if own[1][0].isdigit() else own[1]
    return (code, int(found[2]), found[3], found[4]) if code else None


def _take_trait(draft: _Draft, row: Row) -> bool:
    if not (found := _trait(row)):
        return False
    name, value, other, description = found
    if not traits.LOWEST <= value <= traits.HIGHEST:
        if value or name in traits.ATTRIBUTES:
            raise row.remark("attributes and domains go from 1 to 12. Correct the value.")
        draft.notes.append(row.remark("a domain of 0 is one that the character lacks. Left out."))
        return True
    if name == traits.POWER and name in draft.data["domains"]:
        name = f"Poder {len(draft.data['powers']) + 2}"
        draft.notes.append(row.remark(f"a further power with no name. Called it '{name}'."))
    group = "attributes" if name in traits.ATTRIBUTES else "domains" if name in traits.DOMAINS else "powers"
    if name in draft.data[group]:
        raise row.remark(f"{name} is given twice. Keep one, or start the next sheet with its name and level.")
    draft.data[group][name] = value
    if description:
        draft.data["descriptions"][name] = description
    if other:
        draft.notes.append(row.remark(f"took {value}, and left out the {other} in parentheses."))
    return True


def _take_parameter(draft: _Draft, row: Row) -> bool:
    found = combat_lines.read_parameter(row.text)
    if not found or found[0] in draft.parameters or (found[0].endswith("health") and not found[1]):
        return False
    draft.parameters[found[0]] = row
    return True


def _take_effect(draft: _Draft, row: Row) -> bool:
    if not (found := read_effect(row.text)):
        return False
    try:
        draft.data["effects"].append(Effect(**found))
    except ValidationError:
        draft.notes.append(
            row.remark("cannot tell this effect's bonus, or what it goes to. Add it to the YAML yourself.")
        )
    return True


def _finished(draft: _Draft) -> SpuSheet:
    data = draft.data
    if "name" not in data:
        raise draft.title.remark("this sheet has no name. Put it on a line of its own above this one.")
    if "bcat" not in data:
        raise draft.title.remark("this sheet has no BCAT. Add a line such as 'Bono de categoría: 1'.")
    if missing := [code for code in traits.ATTRIBUTES if code not in data["attributes"]]:
        problem = f"this sheet has no {', '.join(missing)}. Add a line such as '{missing[0]}: 3'."
        raise draft.title.remark(problem)
    try:
        sheet = SpuSheet(**data)
    except ValidationError as error:
        raise draft.title.remark(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
    combat = combat_lines.work_out(sheet, draft.parameters, draft.notes)
    return sheet.model_copy(update={"combat": Combat(**combat)})
