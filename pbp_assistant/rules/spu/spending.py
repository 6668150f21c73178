"""What epic effects and special effects do. Whoever calls has asked `costs.need`, and judges the roll afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from pbp_assistant.game.kit.spends import IN_RESERVE
from pbp_assistant.game.phrases import Phrase, Refusal, Secret
from pbp_assistant.game.state import Spend
from pbp_assistant.rules.spu import bonuses, costs, rounds, throws
from pbp_assistant.rules.spu.character import Mark, SpuCharacter
from pbp_assistant.rules.spu.effects import CHOSEN_EACH_ROUND, Effect
from pbp_assistant.rules.spu.parameters import OFFENSIVE
from pbp_assistant.rules.spu.plan import Blow, Task
from pbp_assistant.rules.spu.table import SpuCall, SpuResolution, SpuTable
from pbp_assistant.rules.spu.voice import tell, term, title

Reach = Literal["dice", "total", "parameter", "rival", "nothing"]

_REACH: dict[str, Reach] = {
    **dict.fromkeys(("reroll", "improve", "specialty", "fortune"), "dice"),
    **dict.fromkeys(("unique_technique", "adaptable", "environment"), "parameter"),
    "worsen": "rival",
}


def reach(character: SpuCharacter, spend: Spend) -> Reach:
    """What a spend changes."""
    if spend.buys == "bonus":
        return "parameter" if spend.to else "total"
    effect = costs.effect_of(character, spend)
    return _REACH.get(effect.kind if effect else spend.buys, "nothing")


def raised_by(character: SpuCharacter, spend: Spend) -> set[str | None]:
    effect = costs.effect_of(character, spend)
    return set(effect.to or []) if effect else {spend.to}


def need_fitting_condition(character: SpuCharacter, spend: Spend) -> None:
    changes = reach(character, spend)
    fits = {
        None: True,
        "miss": changes in ("dice", "total") or "attack" in raised_by(character, spend),
        "fall": changes in ("dice", "total"),
        "hurt": changes in ("rival", "total") or (spend.buys == "bonus" and spend.to == "defense"),
    }
    if not fits[spend.when]:
        raise Refusal("spu.epic.condition")


@contextmanager
def for_turn(table: SpuTable, call: SpuCall, spends: list[Spend], plan: Task | Blow | None = None) -> Iterator[None]:
    """Refuse an action's spends before it is played, and make those without a condition once it has been told."""
    roll, at_once = throws.combat_roll(table, call.actor), [spend for spend in spends if not spend.when]
    unspent = [spend for spend in spends if spend.when not in IN_RESERVE or spend in call.actor.reserves]
    costs.need(table, call.actor, unspent if call.is_new else at_once, roll)
    if any(costs.would_undo_fumble(spend, roll) for spend in at_once):
        raise Refusal("spu.epic.fumble")
    yield
    for spend in at_once:
        # A turn that tries nothing has only its Defensa to raise.
        is_idle = spend.buys == "bonus" and not (plan or spend.to)
        apply(table, call.actor, spend.model_copy(update={"to": "defense"}) if is_idle else spend, roll, plan)


def apply(
    table: SpuTable, character: SpuCharacter, spend: Spend, roll: SpuResolution | None, plan: Task | Blow | None = None
) -> None:
    """Make a spend on a roll, or on the plan that goes by it. With no plan, a bonus waits for the character's turn."""
    if effect := costs.effect_of(character, spend):
        _use(table, character, effect, spend, roll, plan)
        return
    if spend.buys == "multiaction":
        return  # it is paid for by the turn that has two actions
    costs.pay(table, character, spend, roll)
    if spend.buys == "twist":
        if spend.text:
            table.say("spu.epic.twist", text=spend.text)
        table.add_to_digest("spu.gm.twist", name=character.id, text=spend.text or "")
    elif spend.buys == "bonus" and roll and roll.sources and not spend.to:
        roll.throw.modifiers.append(table.rules.epic_bonus)
    elif spend.buys == "bonus":
        table.tell(Secret(_raise(table, character, spend.to, table.rules.epic_bonus, "epic", plan), [character.id]))
    elif roll and spend.buys == "reroll":
        throws.reroll(table, roll)
    elif roll and spend.buys == "improve":
        throws.add_dice(table, roll, table.rules.epic_dice)
    elif roll:
        throws.take_dice(table, roll, character, table.rules.epic_dice)


def _use(
    table: SpuTable,
    character: SpuCharacter,
    effect: Effect,
    spend: Spend,
    roll: SpuResolution | None,
    plan: Task | Blow | None,
) -> None:
    costs.use_up(table, character, effect)
    if spend.to and effect.kind in CHOSEN_EACH_ROUND:
        raised = [_choose(table, character, effect, spend.to, plan)]
    else:
        raised = [_raise(table, character, to, effect.bonus or 0, effect.key, plan) for to in effect.to or []]
    if raised or effect.dice:
        tell(table, character, "spu.effect.uses", effect=title(effect), bonuses=raised)
    if roll and effect.dice:
        (throws.reroll if effect.kind == "fortune" else throws.add_dice)(table, roll, effect.dice)


def _choose(table: SpuTable, character: SpuCharacter, effect: Effect, to: str, plan: Task | Blow | None) -> Phrase:
    is_new, character.choices[effect.key] = character.choices.get(effect.key) != to, to
    if isinstance(plan, Blow) and plan.defense and is_new:
        return _raise(table, character, to, effect.bonus or 0, effect.key, plan)
    granted = [bonus.since for bonus in character.has(Mark.BONUS) if bonus.trait == effect.key]
    late = _too_late_for(table, character, to) and (is_new or bool(granted))
    if late and effect.kind == "environment" and character.round_number + 1 not in granted:
        bonuses.grant(character, to, effect.bonus or 0, effect.key, late=True)
    has_acted = to in OFFENSIVE and effect.kind == "adaptable" and character.round and character.round.played
    return Phrase("spu.bonus", amount=effect.bonus, to=term(to), late=bool(late or (is_new and has_acted)))


def _too_late_for(table: SpuTable, character: SpuCharacter, to: str | None) -> bool:
    return to == "initiative" and table.is_fighting(character.id) and rounds.turns_have_begun(table)


def _raise(
    table: SpuTable, character: SpuCharacter, to: str | None, amount: int, effect: str, plan: Task | Blow | None
) -> Phrase:
    to, late = to or ("attack" if isinstance(plan, Blow) else None), _too_late_for(table, character, to)
    if to is None and isinstance(plan, Task):
        plan.terms.append(amount)
    elif to in OFFENSIVE and isinstance(plan, Blow):
        own = next(attacker for attacker in plan.team if attacker.who == character.id)
        own.effects.setdefault(to, []).append(amount)
    elif to == "defense" and table.is_fighting(character.id) and table.fight.fighters[character.id].acted:
        bonuses.grant_until_turn(character, amount)
    else:
        bonuses.grant(character, to, amount, effect, late=late)
    return Phrase("spu.bonus", amount=amount, to=term(to or "roll"), late=late)
