"""Makes the words around a name agree with it: "al Yunque", "Matones atacan"."""

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

from pbp_assistant.words import fold

_EL = re.compile(r"\A((?:<\w+>)*)[Ee]l ")

# Carlos, Ares and Rompehuesos are one each, so a final s proves nothing. These endings and nouns do.
_PLURAL = re.compile(
    r"""
    los|las|unos|unas
    |(?!dolores|cervantes|contreras|cisneros|ballesteros|granados|[cs]ifuentes|quinones|briones)
    \w{3,}(?:ones|dores|tores|antes|entes|ianos|arios|arias|eros|eras
        |ados|adas|idos|istas|oides|bots|ists|ians|lings)
    |(?:acolito|arana|automata|bestia|bruja|cazadora|cuervo|cyborg|demonio|enemigo|esbirro|esclavo|espectro|espia
        |esqueleto|fanatico|fantasma|gargola|goblin|golem|gorila|guardia|hermana|hermano|hija|hijo|hombre|insecto
        |kobold|lacayo|lobo|marino|masilla|momia|monje|monstruo|muerto|murcielago|ninja|ogro|orco|perro|pirata|policia
        |rata|robot|serpiente|sombra|trasgo|troll|tropa|vampiro|vigia|zombi|zombie|drone|clone
        |agent|bandit|crook|demon|ghost|goon|guard|minion|ogre|orc|pirate|rat|raider|sailor|skeleton|soldier|thug|troop)s
    |secuaces|guardianes|rufianes|criminales|rebeldes|thieves|wolves|mercenaries|henchmen
    """,
    re.VERBOSE,
)
# "Cazadragones" and "Matagigantes" are a verb and its object.
_COMPOUND = re.compile(r"(?:caza|mata|rompe|quebranta|devora|traga|salta|corta|lanza|guarda|pisa)(?!dor)\w{4,}")


def is_list(names: object) -> bool:
    return isinstance(names, Iterable) and not isinstance(names, str)


def after(preposition: str, names: str | Iterable[str]) -> Markup | list[Markup]:
    """Put "a" or "de" before a name or a list of them. It takes in an "El", and is then repeated along the list."""

    def joined(name: object) -> Markup:
        contracted, found = _EL.subn(r"\1", str(escape(name)))
        return Markup("{} {}").format(f"{preposition}l" if found else preposition, Markup(contracted))

    if not is_list(names):
        return joined(names)
    names = [escape(name) for name in names]
    is_repeated = any(map(_EL.match, names[1:]))
    return [joined(name) if is_repeated or not position else name for position, name in enumerate(names)]


def agree(names: str | Iterable[str], one: str, several: str, is_group: bool = False) -> str:
    """Choose the wording that suits a name, or a list. Of a known group's name, a final s is proof enough."""
    listed = list(names) if is_list(names) else [names]
    if len(listed) != 1:
        return several
    name = fold(escape(listed[0]).striptags())
    # The noun comes first in "Matones del Puerto", and last in "The Dock Thugs".
    noun = name.partition(" of ")[0].rpartition(" ")[2] if name.startswith("the ") else name.partition(" ")[0]
    is_plural = _PLURAL.fullmatch(noun) and not _COMPOUND.fullmatch(noun)
    return several if is_plural or (is_group and noun.endswith("s")) else one
