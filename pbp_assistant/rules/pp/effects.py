"""Conditions that last some pages: special effects, and what stunts leave."""

from pbp_assistant.game.phrases import Phrase
from pbp_assistant.rules.pp.records import Condition, Mark, PpCharacter, PpTable

STUNTS = (Mark.DICE, Mark.SLOWED, Mark.STUNT)


def page_of(table: PpTable) -> int:
    return table.scene.fight.round if table.scene.fight else 0


def is_fighting(table: PpTable, character: PpCharacter) -> bool:
    return table.scene.fight is not None and character.name in table.scene.fight.fighters


def pages_left(table: PpTable, condition: Condition) -> int:
    """How many more times its maker's turn will close."""
    maker = table.fight.fighters.get(condition.other or "")
    return (condition.until or 0) - table.fight.round + bool(maker and not maker.acted)


def prolong(table: PpTable, victim: PpCharacter, effect: Condition, pages: int, start: int) -> int:
    """Add pages to a special effect, or cut them, and give how many are left. A new one counts from page `start`."""
    running = [c for c in victim.marks(Mark.EFFECT, other=effect.other) if c.label == effect.label]
    victim.conditions = [c for c in victim.conditions if c not in running]
    until = running[0].until if running else None
    changed = effect.model_copy(update={"until": (until or start) + pages})
    left = pages_left(table, changed)
    if left > 0 or (running and not pages):
        victim.conditions.append(changed)
    return max(0, left)


def expire(table: PpTable, page: int, maker: str | None = None, kinds: tuple[Mark, ...] = tuple(Mark)) -> None:
    """End what lasts until that page: only what `maker` caused, if one is named."""
    for character in table.fighters:
        for condition in character.marks(*kinds, other=maker):
            if condition.until is not None and condition.until <= page:
                character.conditions.remove(condition)
                if condition.kind is not Mark.SURPRISED and not character.out:
                    table.say("pp.effect.ends", name=character.name, what=describe(condition))


def describe(condition: Condition) -> Phrase:
    return Phrase("pp.lasting", kind=condition.kind.value, amount=condition.amount, label=condition.label)
