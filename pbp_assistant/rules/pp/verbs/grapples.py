"""Grabbing, holding, and getting free of a hold or of a special effect."""

from pbp_assistant.game.kit.standard_verbs import read_aim
from pbp_assistant.game.kit.waiting_orders import NotYet
from pbp_assistant.game.names import Target, pick, read_target, targets_of, without
from pbp_assistant.game.orders import Use, Verb
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.state import Condition
from pbp_assistant.rules.pp import acting, changes, defenses, holds, judging, pools, ranges
from pbp_assistant.rules.pp.character import PARTIAL, TOTAL, Mark, PpCharacter
from pbp_assistant.rules.pp.defenses import Defense
from pbp_assistant.rules.pp.orders import Attempt, read_attempt
from pbp_assistant.rules.pp.plan import Move, Plan
from pbp_assistant.rules.pp.pools import Dice
from pbp_assistant.rules.pp.resolve import RESOLVE
from pbp_assistant.rules.pp.sheet import Ability
from pbp_assistant.rules.pp.table import PpCall, PpTable, PpWording
from pbp_assistant.rules.pp.traits import trait_and_target, traits_called
from pbp_assistant.words import candidates


class Grapple(Attempt):
    target: Target
    submit: bool = False


class Escape(Attempt):
    what: str
    """An effect's or a captor's name, as typed. Which of them there will be is known only when the turn comes."""


def read_grab(table: PpTable, wording: PpWording) -> Grapple:
    """A grapple is always of Might, so naming it is harmless."""
    trait, typed = trait_and_target(wording.actor, wording.argument)
    named_might = trait and traits_called(wording.actor, trait) == [wording.actor.sheet.ability(Ability.MIGHT)]
    target = read_target(table, wording, typed) if named_might and typed else read_aim(table, wording)
    return Grapple(**dict(read_attempt(table, wording)), target=target)


def read_hold(table: PpTable, wording: PpWording) -> Grapple:
    return read_grab(table, wording).model_copy(update={"submit": wording.options.flag("someter", "submit")})


def _contest(table: PpTable, call: PpCall, attempt: Attempt, move: Move, target: PpCharacter, held_before: int) -> None:
    actor, might = call.actor, call.actor.sheet.ability(Ability.MIGHT)
    dice = acting.prepare(table, actor, might, attempt, call.actions)
    table.say(f"pp.{move}.tries", name=actor.id, other=target.id)
    resolution = acting.roll(table, Plan(move=move, actor=actor.id), might, dice, attempt)
    defenses.oppose(table, resolution, target, _resistance(table, actor, move, target)).held_before = held_before
    judging.conclude(table, resolution, attempt.spends)


def _resistance(table: PpTable, actor: PpCharacter, move: Move, target: PpCharacter) -> list[Defense]:
    if move is Move.SUBMIT:
        return defenses.resisting(table, target, Ability.TOUGHNESS, Ability.WILLPOWER)
    engaged = move is Move.ESCAPE or holds.grappling_with(table, target) or holds.grip(target, actor)
    return defenses.resisting(table, target, Ability.MIGHT) + ([] if engaged else defenses.active(table, target, actor))


def _can_grapple(table: PpTable, actor: PpCharacter, target: PpCharacter) -> bool:
    """Two who are locked in a partial hold can still contest it."""
    contested = PARTIAL in (holds.grip(actor, target), holds.grip(target, actor))
    ranges.require_close(actor, target)
    return acting.can_act(table, actor, physical=holds.is_pinned(actor) or not contested)


def hold(table: PpTable, call: PpCall, order: Grapple) -> None:
    actor, target = call.actor, targets_of(table, call.actor, order.target)[0]
    grip = holds.grip(actor, target)
    if order.submit != (grip == TOTAL):
        raise NotYet("pp.submit.needs_hold" if order.submit else "pp.hold.already", name=actor.id, other=target.id)
    if _can_grapple(table, actor, target):
        _contest(table, call, order, Move.SUBMIT if order.submit else Move.HOLD, target, grip)


def grab(table: PpTable, call: PpCall, order: Grapple) -> None:
    actor, target = call.actor, targets_of(table, call.actor, order.target)[0]
    if _can_grapple(table, actor, target):
        _contest(table, call, order, Move.GRAB, target, PARTIAL * holds.are_tied(actor, target, Mark.TUGGING))


def read_whom(table: PpTable, wording: PpWording) -> str:
    return without("a|de|from|of", wording.argument)


def read_escape(table: PpTable, wording: PpWording) -> Escape:
    return Escape(**dict(read_attempt(table, wording)), what=read_whom(table, wording))


def _effect_meant(table: PpTable, actor: PpCharacter, order: Escape) -> Condition | None:
    """A hold comes first, unless an effect is named."""
    running = actor.has(Mark.EFFECT)
    if order.what:
        named = candidates(order.what, [str(effect.label) for effect in running])
        return next((effect for effect in running if [effect.label] == named), None)
    return running[0] if running and not holds.locked_with(table, actor) else None


def is_free_escape(table: PpTable, call: PpCall) -> bool:
    """Only escaping a hold counts among a turn's actions."""
    if not isinstance(order := call.order.details, Escape):
        return False
    return not holds.locked_with(table, call.actor) or _effect_meant(table, call.actor, order) is not None


def escape(table: PpTable, call: PpCall, order: Escape) -> None:
    actor = call.actor
    if not acting.can_act(table, actor, physical=False):
        return
    locked = holds.locked_with(table, actor)
    captors = {c.name: c for c in [c for c in locked if holds.grip(c, actor)] or locked}
    if effect := _effect_meant(table, actor, order):
        _shake_off(table, actor, order, effect)
    elif captors:
        captor = captors[pick(order.what, captors) if order.what else next(iter(captors))]
        _contest(table, call, order, Move.ESCAPE, captor, holds.grip(captor, actor) or PARTIAL)
        actor.mark(Mark.STRUGGLED)
    elif call.actions and not actor.has(Mark.EFFECT):
        # Freed while the order waited: the rest of the turn is still good.
        table.say("pp.escape.already", name=actor.id)
    else:
        raise NotYet("pp.escape.nothing", name=actor.id, labels=[c.label for c in actor.has(Mark.EFFECT)])


def _shake_off(table: PpTable, actor: PpCharacter, attempt: Attempt, effect: Condition) -> None:
    """It is no action: who gets free may act on the same page, and who does not has lost it."""
    named = [trait for trait in traits_called(actor, effect.trait or "") if RESOLVE.can_use(table, actor, trait)]
    trait = named[0] if len(named) == 1 else actor.sheet.ability(Ability.TOUGHNESS)
    dice, left = acting.prepare(table, actor, trait, attempt, 1), changes.pages_left(table, effect)
    table.say("pp.effect.struggles", name=actor.id, label=effect.label)
    plan = Plan(move=Move.SHAKE_OFF, actor=actor.id, room=left)
    plan.effect = effect.model_copy(update={"until": (effect.until or 0) - left})
    resolution = acting.roll(table, plan, trait, dice, attempt)
    assert effect.other
    maker = table.characters[effect.other]
    strength = pools.roll(table, maker, Dice(Phrase("pp.effect.strength"), effect.amount), defense=True)
    defenses.add_strike(resolution, maker, strength)
    judging.conclude(table, resolution, attempt.spends)
    if any(c.label == effect.label for c in actor.has(Mark.EFFECT, other=effect.other)):
        actor.mark(Mark.STRUGGLED, label=effect.label)


def release(table: PpTable, call: PpCall, typed: str) -> None:
    actor = call.actor
    gripped = {c.name: c for c in table.fighters if holds.grip(actor, c) or holds.are_tied(actor, c, Mark.TUGGING)}
    if not gripped:
        raise Refusal("pp.release.nothing", name=actor.id)
    for other in [gripped[pick(typed, gripped)]] if typed else gripped.values():
        holds.set_grip(actor, other, 0)
        holds.stop_tugging(actor, other)
        table.say("pp.release.releases", name=actor.id, other=other.id)


VERBS = (
    Verb("hold", "presa|hold|apresar", Use.ACTION, read_hold, hold, prose=r"\w+ del? .+"),
    Verb("grab", "agarrar|grab|agarrón", Use.ACTION, read_grab, grab),
    Verb("escape", "liberarse|escape|liberarme|break free", Use.ACTION, read_escape, escape),
    Verb("release", "soltar|release", Use.INSTANT, read_whom, release, prose=r"\w+ una? .+", joins_turn=True),
)
