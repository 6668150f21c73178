"""Cutting a post into lines, and its lines into sheets."""

import re
from dataclasses import dataclass
from itertools import pairwise

from pbp_assistant.game.grammar import match
from pbp_assistant.game.pasted import Remark

FIELDS = {
    "name": "nombre|name",
    "player": "jugadora?|player",
    "archetype": "arquetipo|archetype",
    "faction": "faccion|faction",
    "level": "nivel|level",
    "bcat": "bono (?:de|por) categoria|bcat|category bonus",
    "epic": "(?:puntos de )?epica|pep|epic(?: points)?",
}
HEADINGS = {
    "essences": "esencias|essences",
    "attributes": "atributos|attributes",
    "domains": "dominios|domains",
    "combat": "parametros(?: de combate)?|combat parameters",
    "effects": "efectos(?: especiales)?|special effects",
}

_MARKUP = re.compile(
    r"\[/?(?:[biu*]|list|ul|ol|li|size|color|font|center|spoiler)(?:=[^\]]*)?\]|\*\*|__", re.IGNORECASE
)
_BULLET = re.compile(r"^(?:[-–—−*•·◦▪#>]\s*|\d{1,2}[.)]\s+)+")
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    text: str

    @property
    def field(self) -> tuple[str, str] | None:
        """`Nivel: 0` is ("level", "0")."""
        for key, words in FIELDS.items():
            if found := match(rf"(?:{words})(?: ?\(\w+\))?(?: ?[:=] ?(.*)| (\d+))", self.text):
                return key, found[1] or found[2]
        return None

    @property
    def heading(self) -> str | None:
        """A total after it counts for nothing, since tables add up in different ways."""
        total = r"[ :(\-]*(?:\d[\d +]*(?:puntos|points|ptos?|pts)?)?[ .):]*"
        return next((key for key, words in HEADINGS.items() if match(rf"(?:{words}){total}", self.text)), None)

    def remark(self, problem: str) -> Remark:
        return Remark(self.number, self.text, problem)


def rows_of(text: str) -> list[Row]:
    lines = (" ".join(_MARKUP.sub("", _UNSEEN.sub("", line)).split()) for line in text.split("\n"))
    rows = (Row(number, _BULLET.sub("", line)) for number, line in enumerate(lines, 1))
    return [row for row in rows if any(map(str.isalnum, row.text))]


def blocks_of(rows: list[Row]) -> list[list[Row]]:
    """A block for each sheet, from its title on, and one for whatever precedes them.

    A field or a heading that comes round again belongs to the next sheet.
    """
    starts: list[int] = []
    seen: set[str] = set()
    for index, row in enumerate(rows):
        key = row.field[0] if row.field else row.heading
        if key and (key in seen or not starts):
            start, floor = index, starts[-1] + 1 if starts else 0
            while start > floor and rows[start - 1].field:
                start -= 1
            seen = {each.field[0] for each in rows[start:index] if each.field}
            has_title = start > floor and "name" not in {*seen, key}
            starts.append(start - has_title)
        if key:
            seen.add(key)
    edges = [0, *starts, len(rows)]
    return [rows[start:end] for start, end in pairwise(edges) if start < end]
