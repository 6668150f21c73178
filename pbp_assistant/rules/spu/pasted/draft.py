"""A sheet as it is being read, with what is doubtful or wrong in it."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from pbp_assistant.game.grammar import match
from pbp_assistant.game.pasted import Remark, Row, checked
from pbp_assistant.game.state import valid_name
from pbp_assistant.rules.spu import traits
from pbp_assistant.rules.spu.effects import Effect
from pbp_assistant.rules.spu.pasted import combat_lines
from pbp_assistant.rules.spu.pasted.effect_lines import read_effect
from pbp_assistant.rules.spu.sheet import Combat, SpuSheet

USUAL_ATTRIBUTE, USUAL_BCAT = 3, 1
_GROUPS = ("attributes", "domains", "powers", "descriptions", "combat")
LISTS = ("essences", "effects", "flaws", "equipment", "notes")


@dataclass
class Draft:
    title: Row
    data: dict[str, Any] = field(default_factory=lambda: {k: [] for k in LISTS} | {k: {} for k in _GROUPS})
    parameters: dict[str, Row] = field(default_factory=dict)
    notes: list[Remark] = field(default_factory=list)
    faults: list[Remark] = field(default_factory=list)

    def keep(self, row: Row, why: str = "sheet.not_understood") -> None:
        self.data["notes"].append(row.text)
        self.notes.append(row.remark(why))


def take_figures(draft: Draft, row: Row) -> bool:
    return _take_parameter(draft, row) or _take_trait(draft, row) or _take_effect(draft, row)


def take_field(draft: Draft, row: Row, key: str, value: str) -> None:
    if key in ("level", "bcat", "epic"):
        if not (found := match(r"\+?(\d{1,2})(?![.,]?\d).*", value)):
            draft.faults.append(row.remark("sheet.whole_number"))
        draft.data[key] = int(found[1]) if found else 0
    elif key == "name" and (found := match(r"(.+) - (.+)", value)):
        draft.data["real_name"], draft.data["name"] = found[1:]
    elif value:
        draft.data[key] = value


def trait_in(row: Row) -> tuple[str, int, str, str] | None:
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


def _take_trait(draft: Draft, row: Row) -> bool:
    if not (found := trait_in(row)):
        return False
    name, value, other, description = found
    if not traits.LOWEST <= value <= traits.HIGHEST:
        if value or name in traits.ATTRIBUTES:
            draft.faults.append(row.remark("sheet.limit", lowest=traits.LOWEST, highest=traits.HIGHEST))
            value = traits.LOWEST
        else:
            draft.notes.append(row.remark("spu.pasted.no_domain"))
            return True
    if name == traits.POWER and name in draft.data["domains"]:
        name = f"Poder {len(draft.data['powers']) + 2}"
        draft.notes.append(row.remark("spu.pasted.unnamed_power", name=name))
    group = "attributes" if name in traits.ATTRIBUTES else "domains" if name in traits.DOMAINS else "powers"
    if name in draft.data[group]:
        draft.faults.append(row.remark("sheet.twice"))
    draft.data[group][name] = value
    if description:
        draft.data["descriptions"][name] = description
    if other:
        draft.data["notes"].append(f"{name} {value} ({other})")
        draft.notes.append(row.remark("spu.pasted.two_values", value=value, other=other))
    return True


def _take_parameter(draft: Draft, row: Row) -> bool:
    if formula := combat_lines.read_formula(row.text):
        draft.data["combat"][formula[0]] = formula[1]
        return True
    found = combat_lines.read_parameter(row.text)
    if not found or (row.number and found[0] in draft.parameters):
        return False
    if found[0] in draft.parameters:
        draft.faults.append(row.remark("sheet.twice"))
    elif found[0].endswith("health") and not found[1]:
        draft.faults.append(row.remark("sheet.limit", lowest=1, highest=None))
    draft.parameters[found[0]] = row
    return True


def _take_effect(draft: Draft, row: Row) -> bool:
    if not (found := read_effect(row.text)):
        return False
    try:
        draft.data["effects"].append(Effect(**found))
    except ValidationError:
        draft.keep(row, "spu.pasted.odd_effect")
    return True


def _named(draft: Draft) -> None:
    try:
        valid_name(draft.data["name"])
    except KeyError:
        draft.faults.append(draft.title.remark("sheet.no_name"))
    except ValueError:
        draft.faults.append(Row(draft.title.number, draft.data["name"]).remark("sheet.bad_name"))


def finished(draft: Draft) -> SpuSheet:
    data, whole = draft.data, Row(draft.title.number, draft.data.get("name", ""))
    _named(draft)
    if "bcat" not in data:
        draft.faults.append(whole.remark("spu.pasted.no_bcat"))
    if missing := [code for code in traits.ATTRIBUTES if code not in data["attributes"]]:
        draft.faults.append(whole.remark("spu.pasted.no_attribute", codes=missing))
    sheet = checked(SpuSheet, data, draft.faults)
    combat = combat_lines.work_out(sheet, draft.parameters, draft.notes)
    return sheet.model_copy(update={"combat": Combat(**combat)})


def from_figures(draft: Draft, *, is_npc: bool) -> SpuSheet:
    """The figures stand as they are given, and the rest is ordinary. An NPC has Épica only if it is given some."""
    data: dict[str, Any] = {"bcat": USUAL_BCAT} | ({"epic": 0} if is_npc else {}) | draft.data
    _named(draft)
    data["attributes"] = dict.fromkeys(traits.ATTRIBUTES, USUAL_ATTRIBUTE) | data["attributes"]
    figures = filter(None, (combat_lines.read_parameter(row.text) for row in draft.parameters.values()))
    data["combat"] |= {key: figure for key, figure, _ in figures}
    return checked(SpuSheet, data, draft.faults)
