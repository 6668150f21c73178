"""One entry of a sheet, such as `Fuerza: 7d` or `Rayo 9 (ataque, área)`."""

import re
from dataclasses import dataclass
from typing import Any

from pbp_assistant.game.grammar import match, shadow
from pbp_assistant.rules.pp.sheet import KIND_WORDS, Ability, ability_called
from pbp_assistant.words import fold, likely

FIGURES = {
    "health": "salud(?: maxima| total)?|(?:puntos de )?vida|pv|hp|(?:max(?:imum)? )?health",
    "initiative": "iniciativa|ini|initiative|edge",
    "resolve": "(?:puntos de )?audacia(?: inicial)?|(?:starting )?resolve",
    "threat": "amenaza|threat",
    "count": "cantidad|numero|son|count",
}
FIGURE_NAMES = ("Salud", "Health", "Iniciativa", "Initiative", "Audacia", "Resolve", "Amenaza", "Threat", "Cantidad")
TALENTS = (
    *("Academics", "Charm", "Command", "Covert", "Investigation", "Medicine", "Professional", "Science", "Streetwise"),
    *("Survival", "Technology", "Vehicles", "Academicismo", "Encanto", "Mando", "Sigilo", "Investigación", "Medicina"),
    *("Profesión", "Ciencia", "Callejeo", "Supervivencia", "Tecnología", "Vehículos"),
)
"""The book's twelve, and their likeliest Spanish. A sheet may have any other."""
_SHORT = {
    "agi": "Agilidad",
    "fue": "Fuerza",
    "dur": "Dureza",
    "vol": "Voluntad",
    "int": "Intelecto",
    "per": "Percepción",
}
_USUAL_USES: dict[str, dict[str, Any]] = {
    "vuelo|volar|flight|super ?velocidad|super ?speed|teletransporte|teleportation": {"travel": True},
    "armadura|armou?r|campo de fuerza|force field": {"defense": "passive"},
    "blast|strike": {"attack": "physical"},
}
"""What a power of a well-known name does, if its line does not say."""
_USES: dict[str, dict[str, Any]] = {
    "ataque mental|mental attack": {"attack": "mental"},
    "defensa mental|mental defen[cs]e": {"defense": "mental"},
    "defensa (?:fisica )?activa|active defen[cs]e": {"defense": "active"},
    "defensa(?: fisica)?(?: pasiva)?|(?:passive )?defen[cs]e": {"defense": "passive"},
    "ataque(?: fisico)?|(?:physical )?attack": {"attack": "physical"},
    "area": {"area": True},
    "viaje|movimiento|desplazamiento|travel|movement": {"travel": True},
    "barre|barrido|sweeps": {"sweeps": True},
    "a distancia|cuerpo a cuerpo|ranged|melee|poder|power|de|en|y|and": {},
}
_ENTRY = re.compile(
    r"([^\W\d](?:[^:=()\[\]]|\([^()\d]*\))*?)[\s:=.(\[|–—-]*(?:(?:rango|rank|nivel) )?(?<![\d,])(\d{1,4})(?![.,]?\d)"
    r"( ?[dD]6?\b| dados\b| dice\b)?(?: ?/ ?(\d{1,3}))?(?![\w%])[)\]]?(.*)"
)


@dataclass(frozen=True)
class Entry:
    name: str
    rank: int | None
    has_dice: bool
    uses: dict[str, Any]
    rest: str
    """What follows and says nothing that the rules know."""

    @property
    def figure(self) -> str | None:
        return next((key for key, words in FIGURES.items() if match(words, self.name)), None)

    @property
    def is_basic(self) -> bool:
        """An ability or a figure, which mean the same wherever they stand."""
        return self.rank is not None and bool(self.figure or ability_called(self.name))

    @property
    def as_power(self) -> dict[str, Any]:
        usual = next((uses for words, uses in _USUAL_USES.items() if match(words, self.name)), {})
        return {"rank": self.rank} | (self.uses or (usual if self.rank else {}))


def entry_of(text: str) -> Entry | None:
    """None if it has no rank."""
    text = re.sub(r"(?i) ?\(\d+ ?(?:pts?|ptos?|puntos|points|ph|hp)\.?\)(?=:? ?\d)", "", text)
    if first := match(r"(\d{1,2}(?:d6?)?) (?:de |en )?([^\d(]+)(.*)", text):
        text = f"{first[2]} {first[1]} {first[3]}"
    if not (found := _ENTRY.fullmatch(text[:300])):
        return None
    name, _, aside = found[1].partition("(")
    uses, rest = uses_in(f"({aside}{found[5]}{text[300:]}" if aside else found[5] + text[300:])
    name = name.strip(" .,-")
    name = _SHORT.get(fold(name), name)
    if ability_called(name):
        name, rest = name.capitalize(), "" if match(r"\W*[a-z]{3}\W*", rest) else rest
    return Entry(name, int(found[4] or found[2]), bool(found[3]), uses, rest)


def uses_in(text: str) -> tuple[dict[str, Any], str]:
    """Only a clause that says nothing else counts, so "le protege de un ataque" makes no attack."""
    uses: dict[str, Any] = {}
    is_all = True
    for clause in filter(None, map(str.strip, re.split(r"[][(),;./|·]|\s[–—-]|^\s*[:–—-]", text))):
        if (more := _uses(clause) if len(clause) < 100 else None) is None:
            is_all = False
        uses |= more or {}
    if (uses.get("area") or uses.get("effect")) and not uses.get("defense"):
        uses.setdefault("attack", "physical")
    return uses, "" if is_all else text.strip(" ,:.–—-")


def _uses(clause: str) -> dict[str, Any] | None:
    if found := match(r"(?:coste|costo|cuesta|costs?):? (\d)(?: de audacia| audacia| resolve)?", clause):
        return {"cost": int(found[1])}
    if found := match(r"(?:efecto|effect):? (\w+)", clause):
        return {"effect": found[1]}
    if found := match(r"(?:se resiste con|resisted by) (\w+)", clause):
        return {"resisted_by": found[1]}
    for words, uses in _USES.items():
        if first := re.match(rf"(?:{words})\b[: ]*", shadow(clause)):
            more = _uses(clause[first.end() :]) if clause[first.end() :] else {}
            return None if more is None else uses | more
    return None


def entries_in(text: str) -> list[Entry]:
    """Several if the line is a list of them. Otherwise one with its description, or none."""
    pieces: list[str] = []
    for piece in re.split(r"(?:[,;|·•]| / | [–—-] )(?![^()]*\))(?!\d(?!d))", text):
        if pieces and (not uses_in(piece)[1] or match(r"\d{1,2}d?6?", piece.strip())):
            pieces[-1] += f" {piece}" if piece.strip()[:1].isdigit() else f", {piece}"
        elif piece.strip():
            pieces.append(piece.strip())
    found = [entry or _bare(piece) for piece in pieces for entry in _run_together(piece)]
    entries = [each for each in found if each and len(each.name.split()) <= 4]
    is_a_list = len(entries) == len(found) and all(map(_stands_alone, entries[1:]))
    if is_a_list and any(each.rank is not None for each in entries):
        return entries
    return list(filter(None, [entry_of(text)]))


def _bare(text: str) -> Entry | None:
    """A name with no rank, among others that have one."""
    return Entry(text.rstrip("."), None, False, {}, "") if text[0].isupper() and match(r"[a-z' -]+\.?", text) else None


def _stands_alone(entry: Entry) -> bool:
    """Unlike the "hasta 30 metros" of a description."""
    return entry.is_basic or not entry.rest or (entry.has_dice and entry.name[0].isupper())


def _run_together(text: str) -> list[Entry | None]:
    """`Fuerza 9 y Dureza 8`, or the same with nothing between them."""
    entries: list[Entry | None] = []
    start = 0
    for gap in re.finditer(r"(?<=[\w)])\.? (?:y |e |and )?(?=[^\W\d])", text[:300]):
        head, tail = entry_of(text[start : gap.start()]), entry_of(text[gap.end() :])
        is_next = tail and (tail.is_basic or (tail.name[0].isupper() and _uses(tail.name.split()[0]) is None))
        if head and not head.rest and is_next:
            entries.append(head)
            start = gap.end()
    return [*entries, entry_of(text[start:])]


def kind_of(text: str) -> str | None:
    return next(
        (kind for kind, words in KIND_WORDS.items() if match(rf"(?:una? |an? )?(?:{kind}|{words})\.?", text)), None
    )


def misspelt(name: str) -> str | None:
    """The ability or the figure that a name nearly is."""
    return likely(name, [*(spelling for ability in Ability for spelling in ability.value), *FIGURE_NAMES], cutoff=0.82)
