"""Grabbing, holding, and getting free of a hold or of a special effect."""

from pbp_assistant.game.names import find_target, pick
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.system import Use, Verb
from pbp_assistant.rules.pp import acting, defenses, effects, holds, judging, pools, ranges
from pbp_assistant.rules.pp.defenses import Defense
from pbp_assistant.rules.pp.pools import Dice
from pbp_assistant.rules.pp.records import Condition, Mark, Move, PpCall, PpCharacter, PpTable, PpVerdict, Strike
from pbp_assistant.rules.pp.rolling import Attempt
from pbp_assistant.rules.pp.sheet import Ability
from pbp_assistant.rules.pp.stances import without_preposition
from pbp_assistant.rules.pp.traits import traits_called
from pbp_assistant.words import candidates


def _target(table: PpTable, call: PpCall) -> PpCharacter:
    """A grapple is always of Might, so naming it is harmless."""
    trait, target = acting.trait_and_target(call.actor, call.argument)
    might = call.actor.sheet.ability(Ability.MIGHT).name
    named_might = trait and target and [found.name for found in traits_called(call.actor, trait)] == [might]
    return find_target(table, call.actor, target if named_might else without_preposition(call.argument))


def _contest(
    table: PpTable, actor: PpCharacter, attempt: Attempt, move: Move, target: PpCharacter, held_before: int
) -> None:
    might = actor.sheet.ability(Ability.MIGHT)
    attempt.afford(table, actor, might)
    table.say(f"pp.{move}.tries", name=actor.name, other=target.name)
    verdict = PpVerdict(rolls=[], move=move, pool=attempt.roll(table, actor, might))
    strike = defenses.oppose(table, target, _resistance(table, actor, move, target))
    strike.held_before = held_before
    verdict.strikes.append(strike)
    judging.conclude(table, verdict, attempt.spends)


def _resistance(table: PpTable, actor: PpCharacter, move: Move, target: PpCharacter) -> list[Defense]:
    if move is Move.SUBMIT:
        return defenses.resisting(table, target, Ability.TOUGHNESS, Ability.WILLPOWER)
    engaged = move is Move.ESCAPE or holds.is_grappling(table, target) or holds.grip(target, actor)
    return [
        *defenses.resisting(table, target, Ability.MIGHT),
        *([] if engaged else defenses.active(table, target, actor)),
    ]


def _can_grapple(table: PpTable, actor: PpCharacter, target: PpCharacter) -> bool:
    """Two who are locked in a partial hold can still contest it."""
    contested = holds.PARTIAL in (holds.grip(actor, target), holds.grip(target, actor))
    pinned = any(hold.amount == holds.TOTAL for hold in actor.marks(Mark.HELD))
    ranges.require_close(actor, target)
    return acting.can_act(table, actor, physical=pinned or not contested)


def hold(table: PpTable, call: PpCall) -> None:
    actor, attempt = call.actor, Attempt.read(call)
    submit = call.options.flag("someter", "submit")
    target = _target(table, call)
    grip = holds.grip(actor, target)
    if submit != (grip == holds.TOTAL):
        raise Refusal("pp.submit.needs_hold" if submit else "pp.hold.already", name=actor.name, other=target.name)
    if _can_grapple(table, actor, target):
        _contest(table, actor, attempt, Move.SUBMIT if submit else Move.HOLD, target, grip)


def grab(table: PpTable, call: PpCall) -> None:
    actor, attempt, target = call.actor, Attempt.read(call), _target(table, call)
    if _can_grapple(table, actor, target):
        tugging = any(c is target for c in holds.tugging_with(table, actor))
        _contest(table, actor, attempt, Move.GRAB, target, holds.PARTIAL if tugging else 0)


def _effect_meant(table: PpTable, call: PpCall) -> Condition | None:
    """The special effect that a [liberarse] is about. A hold comes first, unless an effect is named."""
    running, typed = call.actor.marks(Mark.EFFECT), without_preposition(call.argument)
    if typed:
        named = candidates(typed, [str(effect.label) for effect in running])
        return next((effect for effect in running if [effect.label] == named), None)
    return running[0] if running and not holds.locked_with(table, call.actor) else None


def is_an_action(table: PpTable, call: PpCall) -> bool:
    """Only escaping a hold counts among a turn's actions."""
    return bool(holds.locked_with(table, call.actor)) and not _effect_meant(table, call)


def break_free(table: PpTable, call: PpCall) -> None:
    actor, attempt = call.actor, Attempt.read(call)
    if not acting.can_act(table, actor, physical=False):
        return
    if effect := _effect_meant(table, call):
        _shake_off(table, actor, attempt, effect)
        return
    captors = [c.name for c in holds.holders(table, actor) or holds.locked_with(table, actor)]
    typed = without_preposition(call.argument)
    if not captors and call.actions and not actor.marks(Mark.EFFECT):
        # Freed while the order waited: the rest of the turn is still good.
        table.say("pp.escape.already", name=actor.name)
        return
    if not captors:
        raise Refusal("pp.escape.nothing", name=actor.name, labels=[c.label for c in actor.marks(Mark.EFFECT)])
    captor = table.characters[pick(typed, captors) if typed else captors[0]]
    _contest(table, actor, attempt, Move.ESCAPE, captor, holds.grip(captor, actor) or holds.PARTIAL)
    actor.mark(Mark.STRUGGLED)


def _shake_off(table: PpTable, actor: PpCharacter, attempt: Attempt, effect: Condition) -> None:
    """It is no action: who gets free may act on the same page, and who does not has lost it."""
    named = traits_called(actor, effect.trait or "")
    trait = named[0] if len(named) == 1 else actor.sheet.ability(Ability.TOUGHNESS)
    attempt.afford(table, actor, trait)
    attempt.actions = 1
    maker = table.characters[str(effect.other)]
    table.say("pp.effect.struggles", name=actor.name, label=effect.label)
    verdict = PpVerdict(rolls=[], move=Move.SHAKE_OFF, pool=attempt.roll(table, actor, trait), effect=effect)
    strength = pools.roll(table, maker, Dice(Phrase("pp.effect.strength"), effect.amount), defense=True)
    verdict.strikes.append(Strike(target=maker.name, defense=strength))
    judging.conclude(table, verdict, attempt.spends)
    if any(c.label == effect.label for c in actor.marks(Mark.EFFECT, other=effect.other)):
        actor.conditions.append(Condition(kind=Mark.STRUGGLED, label=effect.label))


def release(table: PpTable, call: PpCall) -> None:
    actor = call.actor
    tugging = holds.tugging_with(table, actor) if effects.is_fighting(table, actor) else []
    gripped = {c.name: c for c in [*tugging, *(c for c in table.fighters if holds.grip(actor, c))]}
    if not gripped:
        raise Refusal("pp.release.nothing", name=actor.name)
    for name in [pick(without_preposition(call.argument), gripped)] if call.argument else gripped:
        holds.set_grip(actor, gripped[name], 0)
        holds.stop_tugging(actor, gripped[name])
        table.say("pp.release.releases", name=actor.name, other=name)


VERBS = (
    Verb(("presa", "hold", "apresar"), hold, Use.ACTION, prose=r"\w+ del? .+"),
    Verb(("agarrar", "grab", "agarrón"), grab, Use.ACTION),
    Verb(("liberarse", "escape", "liberarme", "break free"), break_free, Use.ACTION),
    Verb(("soltar", "release"), release, Use.INSTANT, prose=r"\w+ una? .+", joins_turn=True),
)
