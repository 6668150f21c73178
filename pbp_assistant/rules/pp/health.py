"""Defeat, and getting up again."""

from functools import partial

from pbp_assistant.game.phrases import Phrase
from pbp_assistant.rules.pp import holds
from pbp_assistant.rules.pp.character import Mark, PpCharacter
from pbp_assistant.rules.pp.resolve import RESOLVE, withdraw_sacrifice
from pbp_assistant.rules.pp.sheet import Kind
from pbp_assistant.rules.pp.table import PpTable


def update(table: PpTable, character: PpCharacter) -> None:
    """Let a character fall or rise, if it now must."""
    if character.is_down == character.out:
        return
    character.out = not character.out
    if not character.out:
        table.tell_openly(character, Phrase("pp.defeat.rises", name=character.id))
        return
    falls = partial(Phrase, "pp.defeat.falls", name=character.id, minions=character.sheet.are_minions)
    table.tell_openly(character, falls(why=character.fainted), falls(why=None))
    holds.untie(table, character)
    character.lose(Mark.GUARDING, Mark.LURING, Mark.TRAVELLING, Mark.PLEDGED, Mark.DEFENDING)
    withdraw_sacrifice(table, character)
    beaten = character.fainted != "sacrifice" and table.fight_of(character.id)
    if beaten and character.sheet.kind is Kind.HERO and not character.rewarded:
        character.rewarded = True
        character.resolve_spent -= 1
        table.say("pp.defeat.reward", name=character.id)


def after_blow(table: PpTable, character: PpCharacter) -> None:
    """Like `update`, but a defeat that never was gives its point back, unless that is already spent."""
    was_out = character.out
    update(table, character)
    unearned = was_out and not character.out and character.rewarded and not character.recovered
    if unearned and character.resolve(table.rules):
        character.resolve_spent += 1
        character.rewarded = False
        table.say("pp.defeat.unearned", name=character.id)


def wake(table: PpTable, character: PpCharacter) -> None:
    """Fainting lasts only for its scene. Wounds last longer."""
    character.fainted = None
    update(table, character)


def can_recover(table: PpTable, character: PpCharacter) -> bool:
    spent = character.recovered or character.fainted == "sacrifice" or character.sheet.are_minions
    return not spent and RESOLVE.left(table, character) > 0


def recover(table: PpTable, character: PpCharacter) -> None:
    RESOLVE.pay(table, character, 1, Phrase("pp.for.recovery"))
    character.recovered = True
    if character.fainted == "effect":
        character.lose(Mark.EFFECT)
    character.wounds.set_left(max(character.health, table.rules.recovery_health), character.sheet.full_health)
    wake(table, character)
    show(table, character)


def show(table: PpTable, character: PpCharacter) -> None:
    values = {"name": character.id, "left": character.health, "full": character.sheet.full_health}
    table.say_secret([character.id], "pp.health", minions=character.sheet.are_minions, **values)


def collapse_the_spent(table: PpTable) -> None:
    """Whoever has used the point of a sacrifice faints, once that has had its effect."""
    for character in [c for c in table.characters.loaded.values() if c.sacrifice == "spent"]:
        character.sacrifice, character.fainted = None, "sacrifice"
        update(table, character)
