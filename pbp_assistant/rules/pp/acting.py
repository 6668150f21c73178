"""What the actions have in common: whether one can be taken at all, its cost, and its dice."""

from pbp_assistant.game.phrases import Refusal
from pbp_assistant.rules.pp import holds, pools
from pbp_assistant.rules.pp.character import Mark, PpCharacter
from pbp_assistant.rules.pp.orders import Attempt
from pbp_assistant.rules.pp.plan import Plan
from pbp_assistant.rules.pp.pools import Dice
from pbp_assistant.rules.pp.resolve import RESOLVE
from pbp_assistant.rules.pp.sheet import Trait
from pbp_assistant.rules.pp.table import PpResolution, PpTable

EXTRA_ACTION_PENALTY = 2


def can_act(table: PpTable, actor: PpCharacter, *, physical: bool = True) -> bool:
    """False if the action hung on an escape, earlier in the turn, that has failed. That is no fault in the order."""
    if not table.is_standing(actor):
        raise Refusal("actor.out", name=actor.id)
    if actor.has(Mark.PLEDGED):
        raise Refusal("pp.guard.pledged", name=actor.id)
    locked = holds.locked_with(table, actor) if physical else []
    if any(locked or struggle.label for struggle in actor.has(Mark.STRUGGLED)):
        table.say("pp.escape.action_lost", name=actor.id)
        return False
    if locked:
        raise Refusal("pp.hold.locked", name=actor.id, others=[c.id for c in locked])
    return True


def prepare(
    table: PpTable, actor: PpCharacter, trait: Trait, attempt: Attempt, actions: int, used_for: str = ""
) -> Dice:
    """The dice of an attempt, which is refused if it cannot be paid for."""
    RESOLVE.afford(table, actor, trait.cost + sum(spend.points for spend in attempt.spends if not spend.when))
    dice = Dice(trait.label, trait.rank)
    dice.add(attempt.modifier, "")
    dice.add(-EXTRA_ACTION_PENALTY * max(0, actions - 1), "actions")
    dice.add(sum(stunt.amount for stunt in actor.has(Mark.DICE)), "stunt")
    dice.add_conditions(actor, trait.name, used_for)
    return dice


def roll(table: PpTable, plan: Plan, trait: Trait, dice: Dice, attempt: Attempt) -> PpResolution:
    actor = table.characters[plan.actor]
    RESOLVE.use(table, actor, trait)
    return PpResolution(plan=plan, pool=pools.roll(table, actor, dice, auto=attempt.auto))
