"""Reading `3 pociones y una cuerda`, and the words that follow "dar" and are no things."""

import re
from dataclasses import dataclass

from pbp_assistant.game.grammar import NUMBER_WORDS, match
from pbp_assistant.game.kit.belongings import MAX_NAME_LENGTH
from pbp_assistant.words import fold

_FIGURES = (
    r"salud|vida|pv|hp|health|danos?|damage|heridas?|dados?|d6?|puntos?|points?|h|horas?|hours?|dias?|days?"
    r"|nivel(?:es)?|levels?"
)
MONEY = (
    r"(?:doblon|moneda|pieza|credito|euro|dolar|peso|real|coin|credit|doubloon|dollar)(?:e?s)?(?: de \w+)?"
    r"|oro|plata|dinero|gold(?: \w+)?|silver|money|px|xp|exp|(?:puntos? de )?experiencia|experience(?: points?)?"
)
"""Given with an amount, these start a counter, which the GM can then adjust."""
_GESTURE = (
    r"(?:(?:el|la|los|las|una?|unos|unas|mis?|sus?|otr[oa]|dos|tres|media|buena?|gran|fuerte|the|an?|my|his|her) )*"
    r"(?:manos?|abrazos?|besos?|besitos?|palmad(?:it)?as?|gracias|razon|bienvenida|susto|espalda|cara|vueltas?|pasos?"
    r"|ordenes|orden|permiso|animos?|consejos?|caza|alcance|muerte|paliza|leccion|oportunidad|respiro|tiempo|plazo"
    r"|turno|palabra|senal|aviso|alarma|noticias?|pesame|enhorabuena|cobertura|apoyo|ayuda|miedo|pena|asco|igual"
    r"|golpes?|patadas?|punetazos?|codazos?|cabezazos?|rodillazos?|tortazos?|bofetadas?|tortas?|hostias?|collejas?"
    r"|empujon|estocadas?|tajos?|mordiscos?|toque|vistazo|ojo|pausa|ventaja|importancia|buen[oa]s \w+|way|chase"
    r"|baja|alta|descanso|iniciativa|esquinazo|momento|aim|moment|break|rest|initiative|stock|note"
    r"|hand|hug|kiss|thanks|nod|wink|smile|look|punch|kick|slap|shove|push|pat|chance|time|orders?|cover|breath)"
    r"(?: .*)?"
)
_AMOUNTS = NUMBER_WORDS | dict.fromkeys(("a", "an", "otro", "otra", "another"), 1)
_AMOUNT = rf"\+?\d{{1,3}}(?:[.,]\d{{3}})+|\+?\d{{1,12}}|{'|'.join(_AMOUNTS)}"
_ARTICLE = r"el|la|los|las|unos|unas|mis?|sus?|the|my|his|her|their|some"


@dataclass(frozen=True)
class Thing:
    name: str
    amount: int | None
    is_all: bool

    @property
    def is_plural(self) -> bool:
        return self.name.partition(" ")[0].endswith("s")

    @property
    def has_a_fit_name(self) -> bool:
        if (
            fold(self.name).partition(" ")[0] in NUMBER_WORDS
            and self.name.islower()
            and self.name.split()[1:2] != ["de"]
        ):
            return False  # the rest of a number, as in "dos mil doblones"
        return len(self.name) <= MAX_NAME_LENGTH and bool(
            match(r"(?!(?:o|u|or|cuant[oa]s|poc[oa]s|vari[oa]s|algun[oa]s|few|several) )[^-+\d\[\]][^\[\]]*", self.name)
        )


def is_a_figure(text: str, points: str) -> bool:
    """As "2 de salud" is, and "Poción de salud" is not. `points` is a pattern for the system's own."""
    lead = r"[-+]?\d+|una?|dos|tres|an?|one|two|mas|more|algo|some|much[oa]|poc[oa]|toda|la|su|mi|de|of|puntos?|points?"
    tail = r"[-+]?\d+|mas|extra|more|fisic[oa]|mental|points?"
    return bool(match(rf"(?:(?:{lead}) ?){{0,5}}(?:{_FIGURES}|{points or _FIGURES})(?: (?:{tail}))*", text))


def is_no_thing(text: str) -> bool:
    """A capital makes a thing of "Mano de gloria", but not of "con Rayo"."""
    return bool(
        match(r"(?:por|de|con|en|up|in|with|off|out|on)(?: .*)?", text) or (text.islower() and match(_GESTURE, text))
    )


def read_things(text: str, *, cut: bool = True) -> list[Thing]:
    """A list is cut at its commas, and at an "y" that an amount or an article follows, unlike "Arco y flechas"."""
    joint = rf",(?!\d{{3}})|\s(?:y|e|and)\s(?=(?:{_AMOUNT}|{_ARTICLE})\s)"
    parts = re.split(joint, text, flags=re.IGNORECASE) if cut else [text]
    return [_thing(part.strip()) for part in parts if part.strip()] or [Thing("", None, False)]


def _thing(text: str) -> Thing:
    pattern = (
        rf"(tod[oa]s? |all (?:of )?)?(?:(?:{_ARTICLE}) )?(?:({_AMOUNT})(?: ?[x×])? (?:de |of )?(?:mis |sus |my )?)?"
    )
    found = match(rf"{pattern}(.+?)(?: \(?[x×] ?(\d{{1,12}})\)?)?", text)
    assert found
    typed = fold(found[2] or found[4])
    amount = _AMOUNTS.get(typed, None if not typed or typed.isalpha() else int(re.sub("[.,]", "", typed)))
    return Thing(found[3].strip('"«»“” '), amount, bool(found[1]))
