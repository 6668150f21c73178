"""The figures that follow from a sheet, and the game's tables."""

from bisect import bisect_left
from dataclasses import dataclass

from pbp_assistant.rules.spu import traits
from pbp_assistant.rules.spu.parameters import Health
from pbp_assistant.rules.spu.sheet import USUAL_FORMULAS, SpuSheet

BASE_DEFENSE = 7
STARTING_EPIC = 5
_HIGHEST_IMPACT_FOR_DICE = (10, 16, 22, 26, 30, 34, 37, 40)


@dataclass(frozen=True, slots=True)
class Figures:
    physical_health: int
    mental_health: int
    physical_resistance: int
    mental_resistance: int
    initiative: int
    defense: int
    attack: int
    impact: int
    max_damage: int
    endurance: int
    hero_points: int

    def health(self, track: Health) -> int:
        return self.physical_health if track == "physical" else self.mental_health

    def resistance(self, track: Health) -> int:
        return self.physical_resistance if track == "physical" else self.mental_resistance


def figures_of(sheet: SpuSheet) -> Figures:
    given, values = sheet.combat, sheet.values
    worked = {key: _work_out(sheet, key, values) for key in USUAL_FORMULAS}
    attributes = sum(sheet.attributes.values())
    return Figures(
        physical_health=given.physical_health or values["FUE"] * 4 + values["VOL"] * 2,
        mental_health=given.mental_health or values["INT"] * 4 + values["VOL"] * 2,
        initiative=values["DIN"] + sheet.bcat if given.initiative is None else given.initiative,
        max_damage=worked["impact"] + sheet.level if given.max_damage is None else given.max_damage,
        hero_points=attributes + sum(values.values()) + 4 * sheet.traded_effects,
        **worked,
    )


def formula(sheet: SpuSheet, key: str) -> tuple[list[str], int]:
    """The traits that a parameter adds up, and the number added to them."""
    given = getattr(sheet.combat, key)
    names, constant = traits.split_sum(given or USUAL_FORMULAS[key])
    return [sheet.meanings(name)[0] if given else name for name in names], constant


def _work_out(sheet: SpuSheet, key: str, values: dict[str, int]) -> int:
    names, constant = formula(sheet, key)
    base = BASE_DEFENSE if key == "defense" and names else 0
    return base + constant + sum(values.get(name, 0) for name in names)


def half_domain(sheet: SpuSheet, key: str) -> int:
    """Half the domain behind a parameter, rounded up. A parameter given as a bare number goes by DBAT."""
    domains = [name for name in formula(sheet, key)[0] if name not in traits.ATTRIBUTES] or ["DBAT"]
    return (max(sheet.values.get(name, 0) for name in domains) + 1) // 2


def starting_epic(sheet: SpuSheet) -> int:
    return min(STARTING_EPIC, sheet.attributes["SUE"]) if sheet.epic is None else sheet.epic


def damage_dice(impact: int) -> int:
    return bisect_left(_HIGHEST_IMPACT_FOR_DICE, impact) + 1
