"""Cutting a post's lines into sheets, whatever the forum has made of their tables."""

from itertools import pairwise

from pbp_assistant.game.grammar import match
from pbp_assistant.game.pasted import Row, kept_heading
from pbp_assistant.rules.pp.pasted.entries import entries_in, entry_of, kind_of
from pbp_assistant.rules.pp.sheet import Ability, ability_called

FIELDS = {
    "alias": "alias|apodo|nombre (?:de heroe|de heroina|heroico|en clave|de guerra)|hero name|code ?name",
    "name": "nombre(?: del? personaje)?|personaje|(?:character )?name|character",
    "real_name": "nombre (?:real|civil)|identidad(?: secreta| civil)?|real name|(?:secret )?identity",
    "player": "jugadora?|player",
    "kind": "tipo|kind|type",
    "motivation": "motivacion|motivation",
}
HEADINGS = {
    "traits": "caracteristicas|atributos|rasgos|talentos|habilidades|abilities|attributes|traits|talents|skills|stats",
    "powers": "(?:super)?poder(?:es)?|(?:super ?)?powers?",
    "figures": "(?:valores |rasgos )?derivados|combate|valores|estadisticas|combat(?: stats)?|derived(?: stats)?",
}
_NO_TITLE = r"(?:hola|buenas|aqui|ahi|esta es|os dejo|hi|hello|here)\b.*|ficha(?: de personaje)?|character sheet"
_RANK = r"\d{1,3} ?(?:d6?)?"


def field_of(text: str) -> tuple[str, str] | None:
    for key, words in FIELDS.items():
        if found := match(rf"(?:{words})(?: ?[:=] ?| - )(.+)", text):
            return key, found[1]
    return ("name", found[1]) if (found := match(r"(?:Nombre|nombre|name) (\w+)", text)) else None


def heading_of(text: str) -> tuple[str, str] | None:
    """Its section, and what follows on its line. A total of points counts for nothing."""
    total = r"(?: ?[(:-] ?\d+ ?(?:puntos|points|ptos?|pts|ph|hp)?\.?\)?)?"
    for key, words in HEADINGS.items():
        if found := match(rf"(?:{words})(?: (?:y|and) \w+)?{total}(?:\W*| ?: ?(.+))", text):
            return key, found[1]
    return kept_heading(text)


def untabled(rows: list[Row]) -> list[Row]:
    """Put each value beside its name, where it stands on the next line or in a row of values under a row of names."""
    joined: list[Row] = []
    for row in rows:
        last = joined[-1].text if joined else ""
        names, values = (text.replace("|", " ").split() for text in (last, row.text))
        is_label = (
            match(rf"(?:{'|'.join(FIELDS.values())}) ?:?", last) and not heading_of(row.text) and ":" not in row.text
        )
        are_values = last and not entry_of(last) and all(match(_RANK, value) for value in values)
        if is_label or (are_values and len(values) == 1):
            joined[-1] = Row(joined[-1].number, f"{last.rstrip(': ')}: {row.text}")
        elif are_values and len(names) == len(values):
            joined[-1] = Row(joined[-1].number, ", ".join(map(" ".join, zip(names, values, strict=True))))
        else:
            joined.append(row)
    return joined


def basics_in(row: Row) -> set[object]:
    """The abilities and the figures that a line gives."""
    heading = heading_of(row.text)
    entries = entries_in(heading[1] if heading and heading[0] in HEADINGS else row.text)
    return {ability_called(entry.name) or entry.figure for entry in entries if entry.is_basic}


def may_be_a_title(text: str) -> bool:
    is_greeting = match(_NO_TITLE, text)
    is_short = len(text.split()) <= 7 and text[-1] not in ".:?!," and ":" not in text
    return is_short and not (is_greeting or heading_of(text) or entry_of(text) or kind_of(text))


def blocks_of(rows: list[Row]) -> list[list[Row]]:
    """A sheet ends where a name comes round again, or a title with the same abilities or figures under it."""
    starts, last = [0], 0
    seen: set[object] = set()
    for index, row in enumerate(rows):
        field = field_of(row.text)
        keys = ({field[0]} & {"name", "alias"} if field else set()) or basics_in(row)
        # Minions have no abilities, so a sheet cannot have both.
        is_mixed = "threat" in keys ^ seen and any(isinstance(key, Ability) for key in keys | seen)
        if (keys & seen or (keys and is_mixed)) and seen - {"name", "alias"}:
            start = index
            while not field and start > last + 1 and not may_be_a_title(rows[start].text):
                start -= 1
                field = found if (found := field_of(rows[start].text)) and found[0] in ("name", "alias") else None
            if field or may_be_a_title(rows[start].text):
                starts.append(start)
                seen = set()
        if keys:
            seen, last = seen | keys, index
    return [rows[start:end] for start, end in pairwise([*starts, len(rows)]) if start < end]
