"""One order for several characters: `como Garra 1 y Garra 2: paso`, `como Garras: paso`, "las Garras pasan"."""

import re
from dataclasses import dataclass

from pbp_assistant.game.grammar import EVERYONE, match
from pbp_assistant.game.names import AND, listed_names
from pbp_assistant.game.reading.mentions import singular
from pbp_assistant.game.reading.speaker import Speaker
from pbp_assistant.game.state import CharacterId
from pbp_assistant.words import candidates, fold

_ARTICLE = r"(?:(?:todos |todas |all )?(?:los|las|the|mis|my) )"
_PARTY = rf"{EVERYONE}|heroes|jugadores|players"
_NPCS = r"pnjs?|npcs?|enemigos|enemies"


@dataclass(frozen=True)
class GroupOrder:
    members: list[CharacterId]
    """The fallen too, where a word stands for them all."""
    order: str
    are_named: bool = False
    """Each was named, so none is left out in silence."""
    is_stated: bool = True
    """It has a `como`. Without one, it may be narration."""


def group_order(speaker: Speaker, text: str) -> GroupOrder | None:
    if found := match(r"(?:como|as) ([^:]+):(.*)", text):
        if _one_named(speaker, found[1]):
            return None
        if members := _called(speaker, found[1]):
            return GroupOrder(members, found[2])
        named = _listed(speaker, found[1])
        return GroupOrder(named, found[2], are_named=True) if len(named) > 1 else None
    if match(rf"{_ARTICLE}.+", text):
        for end in [space.start() for space in re.finditer(" ", text)][1:6]:
            who = text[:end].rstrip(":")
            if not _one_named(speaker, who) and (members := _called(speaker, who)):
                return GroupOrder(members, text[end:].strip(), is_stated=False)
    return None


def may_be_for_a_group(text: str) -> bool:
    """As far as can be told with no sheets."""
    return bool(match(rf"(?:(?:como|as) [^:]*(?:s\b|,|\b(?:{AND}|{_PARTY}|{_NPCS})\b)[^:]*:|{_ARTICLE}).*", text))


def _bare(typed: str) -> str:
    return found[1] if (found := match(rf"(?:{_ARTICLE}|el |la )(.+)", typed)) else typed


def _one_named(speaker: Speaker, typed: str) -> bool:
    """A name comes before a plural: "Ratas" may be one group of minions, or the template of Ratas 1 and Ratas 2."""
    present = speaker.table.present()
    named = [present[name] for name in candidates(typed, present) or candidates(_bare(typed), present)]
    return len(named) == 1 and (named[0] in speaker.sides or not _copies(speaker, typed))


def _called(speaker: Speaker, typed: str) -> list[CharacterId]:
    """Those whom one word stands for. In a fight, only its fighters."""
    if match(_PARTY, typed) or match(_PARTY, _bare(typed)):
        members = list(speaker.players) if speaker.source.is_gm else speaker.own
    elif match(_NPCS, _bare(typed)):
        members = [who for who in speaker.sides if who not in speaker.players]
    else:
        members = _copies(speaker, typed)
    fighting = [who for who in speaker.sides if who in members]
    return [who for who in fighting or members if speaker.may_play(who)]


def _copies(speaker: Speaker, typed: str) -> list[CharacterId]:
    """The numbered namesakes that a plural means, as "Lobos grises" does Lobo gris 1 and Lobo gris 2."""
    words = fold(_bare(typed)).split()
    if not any(word.endswith("s") for word in words):
        return []
    wanted, by_name = list(map(singular, words)), dict[str, list[CharacterId]]()
    for name, who in speaker.table.present().items():
        found = match(r"(?:(?:el|la|los|las|the) )?(.+) \d+", name)
        if found and list(map(singular, fold(found[1]).split()))[: len(wanted)] == wanted:
            by_name.setdefault(fold(found[1]), []).append(who)
    kinds = [by_name[name] for name in by_name if len(name.split()) == len(wanted)] or list(by_name.values())
    return kinds[0] if len(kinds) == 1 else []


def _listed(speaker: Speaker, typed: str) -> list[CharacterId]:
    """Those of "Ogro, Garra 1 y 2". None if any is in doubt or another's, so that the tag is refused whole."""
    present, stem, named = speaker.table.present(), "", list[CharacterId]()
    for each in listed_names(speaker.table, typed):
        name = f"{stem} {each}" if each.isdigit() else each
        stem = name.rstrip("0123456789 ")
        found = [present[name] for name in candidates(name, present) or candidates(_bare(name), present)]
        found = [who for who in found if who in speaker.sides] or found
        group = [] if len(found) == 1 and _one_named(speaker, name) else _called(speaker, name)
        if not group and (len(found) != 1 or not speaker.may_play(found[0])):
            return []
        named += [who for who in group if not speaker.table.characters[who].out] if group else found
    return list(dict.fromkeys(named))
