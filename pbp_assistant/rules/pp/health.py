"""Damage, healing, defeat and getting up again."""

from pbp_assistant.game.phrases import Phrase
from pbp_assistant.rules.pp import resolve
from pbp_assistant.rules.pp.records import Mark, PpCharacter, PpTable
from pbp_assistant.rules.pp.sheet import Kind

TIES = (Mark.HELD, Mark.TUGGING, Mark.TOUCHING)


def is_down(character: PpCharacter) -> bool:
    return not character.health or character.fainted is not None


def toll(character: PpCharacter, net: int, *, sweeps: bool = False) -> int:
    """What some net successes cost: health, or minions."""
    return max(0, net // 2 if character.sheet.are_minions and not sweeps else net)


def hurt(table: PpTable, character: PpCharacter, change: int) -> None:
    """A negative change takes back damage that a roll, judged again, did not deal."""
    if change > 0:
        character.overkill = 0
    absorbed = min(character.overkill, max(0, -change))
    character.overkill -= absorbed
    character.damage = max(0, character.damage + change + absorbed)
    rejudge(table, character)


def rejudge(table: PpTable, character: PpCharacter) -> None:
    """Like `update`, but a defeat that never was gives its point back, unless that is already spent."""
    was_out = character.out
    update(table, character)
    unearned = was_out and not character.out and character.rewarded and not character.recovered
    if unearned and character.resolve(table.rules):
        character.resolve_spent += 1
        character.rewarded = False
        table.say("pp.defeat.unearned", name=character.name)


def heal(character: PpCharacter, points: int) -> int:
    """Gives how many points were of use."""
    earlier = character.health
    set_health(character, earlier + points)
    return character.health - earlier


def set_health(character: PpCharacter, points: int) -> None:
    full = character.sheet.full_health
    character.overkill += max(0, character.damage - full)
    character.damage = full - min(full, max(0, points))


def update(table: PpTable, character: PpCharacter) -> None:
    """Let a character fall or rise, if it now must."""
    if is_down(character) == character.out:
        return
    character.out = not character.out
    if not character.out:
        table.say("pp.defeat.rises", name=character.name)
        return
    table.say("pp.defeat.falls", name=character.name, minions=character.sheet.are_minions, why=character.fainted)
    untie(table, character)
    character.unmark(Mark.GUARDING, Mark.LURING, Mark.TRAVELLING, Mark.PLEDGED)
    resolve.withdraw_sacrifice(table, character)
    beaten = character.fainted != "sacrifice" and table.fight_of(character)
    if beaten and character.sheet.kind is Kind.HERO and not character.rewarded:
        character.rewarded = True
        character.resolve_spent -= 1
        table.say("pp.defeat.reward", name=character.name)


def wake(table: PpTable, character: PpCharacter) -> None:
    """Fainting lasts only for its scene. Wounds last longer."""
    character.fainted = None
    update(table, character)


def untie(table: PpTable, character: PpCharacter) -> None:
    character.unmark(*TIES)
    for other in table.characters.values():
        other.unmark(*TIES, other=character.name)


def can_recover(table: PpTable, character: PpCharacter) -> bool:
    spent = character.recovered or character.fainted == "sacrifice" or character.sheet.are_minions
    return not spent and resolve.available(table, character) > 0


def recover(table: PpTable, character: PpCharacter) -> None:
    resolve.pay(table, character, 1, Phrase("pp.for.recovery"))
    character.recovered = True
    if character.fainted == "effect":
        character.unmark(Mark.EFFECT)
    character.fainted = None
    heal(character, max(0, table.rules.recovery_health - character.health))
    update(table, character)
    show(table, character)


def show(table: PpTable, character: PpCharacter) -> None:
    sheet = character.sheet
    now = Phrase("pp.health", name=sheet.name, left=character.health, full=sheet.full_health, minions=sheet.are_minions)
    table.confide(now, about=[character])


def collapse_the_spent(table: PpTable) -> None:
    """Whoever has used the point of a sacrifice faints, once that has had its effect."""
    for name in sorted(table.characters):
        character = table.characters[name]
        if character.sacrifice == "spent":
            character.sacrifice, character.fainted = None, "sacrifice"
            update(table, character)
