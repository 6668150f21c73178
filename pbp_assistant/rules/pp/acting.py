"""Whether a character can take an action at all, and reading whom it is aimed at."""

import re

from pbp_assistant.game.grammar import match, splits
from pbp_assistant.game.names import AND, OR, is_standing
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.rules.pp import holds
from pbp_assistant.rules.pp.records import Mark, PpCharacter, PpTable
from pbp_assistant.rules.pp.traits import traits_called
from pbp_assistant.words import candidates, fold


def can_act(table: PpTable, actor: PpCharacter, *, physical: bool = True) -> bool:
    """False if the action hung on an escape, earlier in the turn, that has failed. That is no fault in the order."""
    if not is_standing(table, actor):
        raise Refusal("actor.out", name=actor.name)
    if actor.marks(Mark.PLEDGED):
        raise Refusal("pp.guard.pledged", name=actor.name)
    locked = holds.locked_with(table, actor) if physical else []
    if any(locked or struggle.label for struggle in actor.marks(Mark.STRUGGLED)):
        table.say("pp.escape.action_lost", name=actor.name)
        return False
    if locked:
        raise Refusal("pp.hold.locked", name=actor.name, others=[c.name for c in locked])
    return True


def trait_and_target(actor: PpCharacter, argument: str) -> tuple[str, str]:
    """Read `TRAIT a TARGET`, where either may hold an "a" of its own, and the trait may be missing."""
    cuts = list(splits(argument, "a|al|at|to|on|contra|against|vs"))
    for before, after in reversed(cuts):
        if before and traits_called(actor, before):
            return before, after
    for target, trait in splits(cuts[0][1] if cuts and not cuts[0][0] else argument, "con|with"):
        if target and traits_called(actor, trait):
            return trait, target
    if not cuts:
        # The longest run of first words that names a trait, as in `Rayo Ogro`.
        words = argument.split()
        size = next((n for n in range(len(words), 0, -1) if traits_called(actor, " ".join(words[:n]))), 0)
        return " ".join(words[:size]), " ".join(words[size:])
    return cuts[0]


def refuse_missing_comma(table: PpTable, typed: str) -> None:
    """`Ogro con todo` would otherwise be refused as an unknown name."""
    if candidates(typed, table.characters) or any(splits(typed, f"{AND}|{OR}")):
        return
    for name in sorted(table.fight.fighters, key=len, reverse=True):
        if found := match(rf"{re.escape(fold(name))} (.+)", typed):
            raise Refusal("pp.attack.comma", name=name, option=found[1])
