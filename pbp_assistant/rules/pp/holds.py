"""Who has hold of whom, and what that forbids."""

from pbp_assistant.rules.pp.character import PARTIAL, TIES, TOTAL, Mark, PpCharacter
from pbp_assistant.rules.pp.table import PpTable


def grip(holder: PpCharacter, victim: PpCharacter) -> int:
    return max((hold.amount for hold in victim.has(Mark.HELD, other=holder.id)), default=0)


def set_grip(holder: PpCharacter, victim: PpCharacter, amount: int) -> None:
    victim.lose(Mark.HELD, other=holder.id)
    if amount and not holder.out:
        victim.mark(Mark.HELD, other=holder.id, amount=amount)


def is_pinned(character: PpCharacter) -> bool:
    return any(hold.amount == TOTAL for hold in character.has(Mark.HELD))


def locked_with(table: PpTable, character: PpCharacter) -> list[PpCharacter]:
    """Those who keep a character from any physical move but a contest of Might."""
    return [c for c in table.fighters if grip(c, character) or grip(character, c) == PARTIAL]


def are_tied(one: PpCharacter, other: PpCharacter, *kinds: Mark) -> bool:
    return bool(one.has(*kinds, other=other.id) or other.has(*kinds, other=one.id))


def grappling_with(table: PpTable, character: PpCharacter) -> list[PpCharacter]:
    return [*locked_with(table, character), *(c for c in table.fighters if are_tied(c, character, Mark.TUGGING))]


def stop_tugging(one: PpCharacter, other: PpCharacter) -> None:
    one.lose(Mark.TUGGING, other=other.id)
    other.lose(Mark.TUGGING, other=one.id)


def untie(table: PpTable, character: PpCharacter, kinds: tuple[Mark, ...] = TIES) -> None:
    character.lose(*kinds)
    for who in fight.fighters if (fight := table.fight_of(character.id)) else ():
        table.characters[who].lose(*kinds, other=character.id)


def can_dodge(table: PpTable, character: PpCharacter, attacker: PpCharacter) -> bool:
    """Whether active defences are open to a character."""
    if character.has(Mark.SURPRISED, Mark.HELPLESS) or not table.is_standing(character) or is_pinned(character):
        return False
    return all(c is attacker for c in grappling_with(table, character))
