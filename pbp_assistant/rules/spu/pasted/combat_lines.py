"""The combat parameters of a posted sheet: which traits give each, and whether its figure agrees."""

import re
from itertools import product
from typing import Any

from pbp_assistant.game.grammar import match
from pbp_assistant.game.pasted import Remark, Row
from pbp_assistant.rules.spu import traits
from pbp_assistant.rules.spu.figures import BASE_DEFENSE, figures_of
from pbp_assistant.rules.spu.sheet import USUAL_FORMULAS, Combat, SpuSheet
from pbp_assistant.words import fold, likely

# Daño máximo follows from Impacto, so it is judged after it.
LABELS = {
    "attack": "ataque|attack",
    "defense": "defensa|defen[cs]e",
    "impact": "impacto|impact",
    "physical_resistance": "resistencia(?: fisica)?|(?:physical )?resistance",
    "mental_resistance": "resistencia mental|mental resistance",
    "endurance": "aguante|endurance",
    "physical_health": "salud(?: fisica)?|vida|(?:physical )?health",
    "mental_health": "salud mental|mental health",
    "initiative": "iniciativa|initiative",
    "max_damage": r"dano max(?:imo|\.)?|max(?:imum)? damage",
}


def read_parameter(text: str) -> tuple[str, int, str] | None:
    """Its key, its figure and the remark after it."""
    for key, words in LABELS.items():
        if found := match(rf"(?:{words})[ :=]*\+?(\d{{1,3}})(?![.,]?\d)(.*)", text):
            return key, int(found[1]), found[2]
    return None


def read_formula(text: str) -> tuple[str, str] | None:
    """`Ataque DIN+DPOD`: its key and its traits."""
    for key in USUAL_FORMULAS:
        if (found := match(rf"(?:{LABELS[key]})[ :=]+([a-z].*)", text)) and traits.code_of(found[1].split("+")[0]):
            return key, found[1]
    return None


def work_out(sheet: SpuSheet, rows: dict[str, Row], notes: list[Remark]) -> dict[str, Any]:
    """The sheet's `combat:`. Where a figure and its formula disagree, the figure stands."""
    combat = sheet.combat.model_dump(exclude_none=True)
    for key in LABELS:
        if key not in rows or not (read := read_parameter(rows[key].text)):
            continue
        _, figure, remark = read
        if key in USUAL_FORMULAS:
            names = _named(sheet, remark) or _deduced(sheet, key, figure, rows[key], notes)
            combat[key] = "+".join(names) or figure
        computed = getattr(figures_of(sheet.model_copy(update={"combat": Combat(**combat)})), key)
        if computed != figure:
            notes.append(
                rows[key].remark("spu.pasted.disagrees", figure=figure, formula=combat.get(key), computed=computed)
            )
            combat[key] = f"{combat[key]}{figure - computed:+}" if key in USUAL_FORMULAS else figure
    return combat


def _named(sheet: SpuSheet, remark: str) -> list[str]:
    """The traits that a remark names, even with a letter too many, as in DDBAT."""
    powers = [name for name in sheet.powers if re.search(rf"\b{re.escape(fold(name))}\b", fold(remark))]
    words = re.findall(r"\w+", remark)
    codes = [traits.code_of(word) or (word.isupper() and likely(word, sheet.values, cutoff=0.85)) for word in words]
    found = [sheet.meanings(code) for code in codes if code and not (powers and code == traits.POWER)]
    names = [*(each[0] for each in found if len(each) == 1 and each[0] in sheet.values), *powers]
    return list(dict.fromkeys(names))


def _deduced(sheet: SpuSheet, key: str, figure: int, row: Row, notes: list[Remark]) -> list[str]:
    """The usual traits if they give the figure, or else the only ones that do."""
    values, usual = sheet.values, tuple(USUAL_FORMULAS[key].split("+"))
    domains = [name for name in values if name not in traits.ATTRIBUTES]
    attributes = [name for name in traits.ATTRIBUTES if name != "SUE"]
    choices = list(product(attributes, domains) if len(usual) > 1 else product([*attributes, *domains]))
    wanted = figure - BASE_DEFENSE * (key == "defense")
    fitting = [names for names in choices if sum(values[name] for name in names) == wanted]
    if usual in fitting:
        return list(usual)
    if len(fitting) == 1:
        notes.append(row.remark("spu.pasted.deduced", formula="+".join(fitting[0]), figure=figure))
        return list(fitting[0])
    notes.append(row.remark("spu.pasted.bare_figure", figure=figure))
    return []
