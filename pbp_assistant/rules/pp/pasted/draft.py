"""A sheet as it is being read, with what is doubtful or wrong in it."""

from typing import Any

from pbp_assistant.game.grammar import match
from pbp_assistant.game.pasted import Remark, Row, checked
from pbp_assistant.game.state import valid_name
from pbp_assistant.rules.pp.pasted.entries import Entry, misspelt
from pbp_assistant.rules.pp.sheet import LARGEST_GROUP, Ability, PpSheet, ability_called
from pbp_assistant.words import fold

MAX_RANK = 99
USUAL_THREAT, USUAL_COUNT = 2, 4
BOUNDS = {"health": (1, 999), "initiative": (0, 999), "resolve": (0, 99), "count": (1, LARGEST_GROUP)}


class Draft:
    def __init__(self) -> None:
        self.data: dict[str, Any] = {"traits": {}, "powers": {}, "flaws": [], "equipment": [], "notes": []}
        self.notes: list[Remark] = []
        self.faults: list[Remark] = []
        self.given: dict[object, Row] = {}

    def keep(self, row: Row, why: str = "sheet.not_understood") -> None:
        self.data["notes"].append(row.text)
        self.notes.append(row.remark(why))

    def take(self, row: Row, entry: Entry, *, is_power: bool) -> None:
        """`row` is what a remark quotes."""
        key, (lowest, highest) = (
            ability_called(entry.name) or entry.figure,
            BOUNDS.get(entry.figure or "", (1, MAX_RANK)),
        )
        is_power = not key and (is_power or len(entry.as_power) > 1)
        if not key and not is_power and (guess := misspelt(entry.name)) and ability_called(guess) not in self.given:
            self.faults.append(row.remark("sheet.misspelt", guess=guess))
        elif (key or fold(entry.name)) in self.given:
            self.faults.append(row.remark("sheet.twice"))
        elif entry.rank is not None and not lowest <= entry.rank <= highest:
            self.faults.append(row.remark("sheet.limit", lowest=lowest, highest=highest))
        elif not match(r"[^][,:]{1,60}", entry.name):
            self.faults.append(row.remark("sheet.bad_name"))
        elif entry.rank is None and entry.uses.keys() - {"cost"}:
            self.faults.append(row.remark("pp.pasted.no_rank"))
        elif entry.figure:
            self.data[entry.figure] = entry.rank
        else:
            self.data["powers" if is_power else "traits"][entry.name] = entry.as_power if is_power else entry.rank
        self.given[key or fold(entry.name)] = row

    def finished(self, first: Row, *, is_npc: bool) -> PpSheet:
        data, given = self.data, self.given
        try:
            valid_name(data["name"])
        except KeyError:
            self.faults.append(first.remark("sheet.no_name"))
        except ValueError:
            self.faults.append(Row(first.number, data["name"]).remark("sheet.bad_name"))
        of_minions = [key for key in ("threat", "count") if key in given]
        others = [row for key, row in given.items() if key not in (*of_minions, "resolve")]
        usual = "minions" if of_minions and not others else "villain" if is_npc else "hero"
        if data.setdefault("kind", usual) == "minions":
            self.faults += [row.remark("pp.pasted.not_of_minions") for row in dict.fromkeys(others)]
            data = {"threat": USUAL_THREAT, "count": USUAL_COUNT} | data
        else:
            self.faults += [given[key].remark("pp.pasted.only_minions") for key in of_minions]
        return checked(PpSheet, data, self.faults)

    @property
    def lacking(self) -> list[Ability]:
        return [] if self.data["kind"] == "minions" else [each for each in Ability if each not in self.given]
