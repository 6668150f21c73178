"""Cutting a post's lines into sheets."""

from itertools import pairwise

from pbp_assistant.game.grammar import match
from pbp_assistant.game.pasted import Row

FIELDS = {
    "name": "nombre|name",
    "alias": "alias|apodo",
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


def field_of(row: Row) -> tuple[str, str] | None:
    """`Nivel: 0` is ("level", "0")."""
    for key, words in FIELDS.items():
        if found := match(rf"(?:{words})(?: ?\(\w+\))?(?: ?[:=] ?(.*)| \+?(\d+))", row.text):
            return key, found[1] or found[2]
    return None


def heading_of(row: Row) -> str | None:
    """A total after it counts for nothing, since tables add up in different ways."""
    total = r"[ :(\-]*(?:\d[\d +]*(?:puntos|points|ptos?|pts)?)?[ .):]*"
    return next((key for key, words in HEADINGS.items() if match(rf"(?:{words}){total}", row.text)), None)


def blocks_of(rows: list[Row]) -> list[list[Row]]:
    """A block for each sheet, from its title on, and one for whatever precedes them.

    A field or a heading that comes round again belongs to the next sheet.
    """
    starts: list[int] = []
    seen: set[str] = set()
    for index, row in enumerate(rows):
        key = field[0] if (field := field_of(row)) else heading_of(row)
        if key and (key in seen or not starts):
            start, floor = index, starts[-1] + 1 if starts else 0
            while start > floor and field_of(rows[start - 1]):
                start -= 1
            seen = {each[0] for each in map(field_of, rows[start:index]) if each}
            has_title = start > floor and {"name", "alias"}.isdisjoint({*seen, key})
            starts.append(start - has_title)
        if key:
            seen.add(key)
    edges = [0, *starts, len(rows)]
    return [rows[start:end] for start, end in pairwise(edges) if start < end]
