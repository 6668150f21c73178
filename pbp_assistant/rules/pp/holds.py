"""Who has hold of whom, and what that forbids."""

from pbp_assistant.rules.pp.records import Condition, Mark, PpCharacter, PpTable

PARTIAL, TOTAL = 1, 2
_TOTAL_FROM = 3


def degree(net: int) -> int:
    """How well a grapple or a stunt went: 0, PARTIAL or TOTAL."""
    return TOTAL if net >= _TOTAL_FROM else PARTIAL if net > 0 else 0


def grip(holder: PpCharacter, victim: PpCharacter) -> int:
    return max((hold.amount for hold in victim.marks(Mark.HELD, other=holder.name)), default=0)


def set_grip(holder: PpCharacter, victim: PpCharacter, amount: int) -> None:
    victim.unmark(Mark.HELD, other=holder.name)
    if amount and not holder.out and not victim.out:
        victim.conditions.append(Condition(kind=Mark.HELD, other=holder.name, amount=amount))


def holders(table: PpTable, victim: PpCharacter) -> list[PpCharacter]:
    return [c for c in table.fighters if grip(c, victim)]


def locked_with(table: PpTable, character: PpCharacter) -> list[PpCharacter]:
    """Those who keep a character from any physical move but a contest of Might."""
    return [c for c in table.fighters if grip(c, character) or grip(character, c) == PARTIAL]


def tugging_with(table: PpTable, character: PpCharacter) -> list[PpCharacter]:
    return [
        c
        for c in table.fighters
        if c.marks(Mark.TUGGING, other=character.name) or character.marks(Mark.TUGGING, other=c.name)
    ]


def stop_tugging(one: PpCharacter, other: PpCharacter) -> None:
    one.unmark(Mark.TUGGING, other=other.name)
    other.unmark(Mark.TUGGING, other=one.name)


def is_grappling(table: PpTable, character: PpCharacter) -> bool:
    return bool(locked_with(table, character) or tugging_with(table, character))


def can_dodge(table: PpTable, character: PpCharacter, attacker: PpCharacter) -> bool:
    """Whether active defences are open to a character."""
    if character.marks(Mark.SURPRISED, Mark.HELPLESS) or (character.out and character.name not in table.just_fallen):
        return False
    if any(hold.amount == TOTAL for hold in character.marks(Mark.HELD)):
        return False
    return all(c is attacker for c in [*locked_with(table, character), *tugging_with(table, character)])
