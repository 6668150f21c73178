"""Noting which NPCs the GM has named in public. Until then, no public reply names them."""

import re

from pbp_assistant.game.game import Game
from pbp_assistant.game.names import is_named_in, strangers
from pbp_assistant.words import fold


def note_those_named(game: Game, thread: str, text: str) -> None:
    """A name of several words counts, and so does a word with a capital that only one name has."""
    table = game.trial(thread)
    names, capitals = table.present(), _capitals(text)
    folded, unmet = fold(text), strangers(table)
    long_names = (
        name for name, who in names.items() if who in unmet and " " in name.removeprefix("El ").removeprefix("La ")
    )
    named = {names[name] for name in long_names if fold(name.split()[-1]) in folded and is_named_in(folded, name)}
    owners: dict[str, list[str]] = {}
    for name in names:
        for word in capitals & _words(name):
            owners.setdefault(word, []).append(name)
    named |= {names[its[0]] for word, its in owners.items() if len(its) == 1 and word not in ("los", "las", "the")}
    named |= {who for name, who in names.items() if fold(name) in capitals}
    if named & unmet:
        with game.step(thread) as table:
            for who in named & unmet:
                table.characters.seat(who).met = True


def _words(name: str) -> set[str]:
    return {fold(word) for word in name.split() if word[0].isupper()}


def _capitals(text: str) -> set[str]:
    """The capital that opens a sentence proves nothing, as in "Sombra y silencio llenan la sala"."""
    rest = re.sub(r"(?m)(?:^|[.!?])[\s¡¿—–«\"-]*\w+", " ", text)
    return {fold(word) for word in re.findall(r"\w{3,}", rest) if word[0].isupper()}
