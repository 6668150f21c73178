"""Noting which NPCs the GM has named in public. Until then, no public reply names them."""

import re

from pbp_assistant.game.game import Game
from pbp_assistant.game.names import is_named_in, strangers
from pbp_assistant.words import fold


def note_those_named(game: Game, thread: str, text: str) -> None:
    """A whole name counts, and so does a word that only one name has, if both write it with a capital."""
    table = game.trial(thread)
    names, capitals = table.present(), {fold(word) for word in re.findall(r"\w{3,}", text) if word[0].isupper()}
    folded, unmet = fold(text), strangers(table)
    named = {who for name, who in names.items() if who in unmet and fold(name.split()[-1]) in folded}
    named = {who for who in named if is_named_in(folded, table.characters.name_of(who))}
    owners: dict[str, list[str]] = {}
    for name in names:
        for word in capitals.intersection(fold(word) for word in name.split() if word[0].isupper()):
            owners.setdefault(word, []).append(name)
    named |= {names[its[0]] for word, its in owners.items() if len(its) == 1 and word not in ("los", "las", "the")}
    if named & unmet:
        with game.step(thread) as table:
            for who in named & unmet:
                table.characters.seat(who).met = True
