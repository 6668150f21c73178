"""Making the changes that an outcome lists. A negative amount takes one back."""

from pbp_assistant.game.outcomes import Change
from pbp_assistant.game.state import Condition
from pbp_assistant.rules.pp import health, holds
from pbp_assistant.rules.pp.character import PARTIAL, STUNTS, TOTAL, Mark, PpCharacter
from pbp_assistant.rules.pp.outcome import describe
from pbp_assistant.rules.pp.table import PpTable


def apply_wounds(table: PpTable, change: Change) -> None:
    character = table.characters[change.who]
    if change.kind == "damage":
        character.wounds.hurt(change.amount)
        health.after_blow(table, character)
    elif change.kind == "healing":
        character.wounds.set_left(character.health + change.amount, character.sheet.full_health)
        health.update(table, character)


def apply(table: PpTable, change: Change) -> None:
    character, amount, condition = table.characters[change.who], change.amount, change.condition
    if not condition or not table.is_fighting(change.who):
        apply_wounds(table, change)
    elif change.kind == "effect":
        _afflict(table, character, condition, amount)
    elif change.kind == "relief":
        _prolong(table, character, condition, -amount)
    elif change.kind in ("grip", "slip", "tug"):
        if condition.other and table.is_fighting(condition.other):
            _grapple(table.characters[condition.other], character, change, condition.amount)
    elif amount < 0:
        if condition in character.conditions:
            character.conditions.remove(condition)
    elif change.kind == "knockback":
        holds.untie(table, character)
        character.lose(Mark.TRAVELLING)
        character.conditions.append(condition)
    elif pages_left(table, condition) > 0:
        character.conditions.append(condition)


def pages_left(table: PpTable, condition: Condition) -> int:
    """How many more times its maker's turn will close."""
    maker = table.fight.fighters.get(condition.other) if condition.other else None
    return (condition.until or 0) - table.fight.round + bool(maker and not maker.acted)


def tell_ended(table: PpTable, character: PpCharacter, condition: Condition) -> None:
    if condition.kind in (*STUNTS, Mark.EFFECT) and not character.out:
        table.say("pp.effect.ends", name=character.id, what=describe(condition))


def _afflict(table: PpTable, victim: PpCharacter, effect: Condition, pages: int) -> None:
    """An effect that would last as many pages as its victim has health is a defeat."""
    left = _prolong(table, victim, effect, pages)
    if pages > 0:
        table.add_to_digest("pp.gm.effect", name=victim.id, label=effect.label, pages=left)
    if left >= victim.health > 0:
        victim.fainted = victim.fainted or "effect"
    elif victim.fainted == "effect" and left - pages >= victim.health:
        victim.fainted = None
    health.after_blow(table, victim)


def _prolong(table: PpTable, victim: PpCharacter, effect: Condition, pages: int) -> int:
    """Add pages to a special effect, or cut them, and give how many are left."""
    running = [c for c in victim.has(Mark.EFFECT, other=effect.other) if c.label == effect.label]
    victim.conditions = [c for c in victim.conditions if c not in running]
    changed = effect.model_copy(update={"until": ((running[0] if running else effect).until or 0) + pages})
    if (left := max(0, pages_left(table, changed))) > 0:
        victim.conditions.append(changed)
    return left


def _grapple(holder: PpCharacter, victim: PpCharacter, change: Change, grip: int) -> None:
    """A full hold ends any that its victim had, and an escape ends a partial one for both."""
    if change.kind == "tug":
        holds.stop_tugging(holder, victim)
        if change.amount > 0:
            victim.mark(Mark.TUGGING, other=holder.id)
        return
    grip += min(0, change.amount) * (1 if change.kind == "grip" else -1)
    holds.set_grip(holder, victim, grip)
    if grip == TOTAL or (change.kind == "slip" and not grip and holds.grip(victim, holder) == PARTIAL):
        holds.set_grip(victim, holder, 0)
