"""What comes of a roll. Nothing here reads or changes the table, so it can be worked out any number of times."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pbp_assistant.game.outcomes import Change, Check, Outcome
from pbp_assistant.game.phrases import Phrase, Secret
from pbp_assistant.game.state import CharacterId, Condition
from pbp_assistant.rules.pp.character import PARTIAL, TOTAL, Mark
from pbp_assistant.rules.pp.places import Range, landing
from pbp_assistant.rules.pp.plan import Move, Plan, Strike, Totals
from pbp_assistant.rules.pp.sheet import half

_TOTAL_FROM = 3
# The damage that throws a target that far, after an active and after a passive defence.
_KNOCKBACK = {Range.EXTREME: (12, 9), Range.DISTANT: (6, 3), Range.CLOSE: (3, 0)}


@dataclass(frozen=True)
class Clash:
    """A strike with its totals."""

    plan: Plan
    strike: Strike
    own: int
    against: list[int]

    @property
    def net(self) -> int:
        return self.own - max(self.against)

    @property
    def degree(self) -> int:
        return TOTAL if self.net >= _TOTAL_FROM else PARTIAL if self.net > 0 else 0

    @property
    def is_passive(self) -> bool:
        """A ward's own defence is passive, and is the one that counts when it is no worse than the protector's."""
        first, *own_defense = self.against
        return self.strike.passive or any(total >= first and self.own > first for total in own_defense)

    @property
    def is_effect(self) -> bool:
        return self.plan.effect is not None and self.strike.minions is None

    @property
    def toll(self) -> int:
        """What an attack costs its target: pages of an effect, minions or health."""
        if self.is_effect:
            return max(0, half(self.net))
        return max(0, self.net // 2 if self.strike.minions is not None and not self.plan.sweeps else self.net)

    @property
    def thrown_to(self) -> Range | None:
        return next((far for far, needed in _KNOCKBACK.items() if self.net >= needed[self.is_passive]), None)

    def told(self, result: Phrase, for_hidden: Phrase | None = None) -> Secret:
        """A result with its arithmetic, or without where that would give a hidden sheet away."""
        parties = [self.plan.actor, self.strike.defender, self.strike.target]
        plain = Phrase("pp.outcome", margin="", outcome=for_hidden or result)
        return Secret(_with_margin(result, self.own, max(self.against)), parties, plain)


def clashes(plan: Plan, totals: Totals) -> list[Clash]:
    every = (Clash(plan, strike, totals.own, each) for strike, each in zip(plan.strikes, totals.against, strict=True))
    return [clash for clash in every if plan.counts(clash.strike)]


def outcome(plan: Plan, totals: Totals, earlier: Sequence[Change] = ()) -> Outcome:
    """`earlier` is what the same roll did before it was changed, and affects only the words."""
    result, each = Outcome(), clashes(plan, totals)
    if plan.move is Move.CHECK:
        _check(result, plan, totals.own, each[0] if each else None)
    elif plan.move is Move.HEAL:
        _heal(result, plan, totals.own)
    elif plan.move is Move.ATTACK:
        for clash in each:
            _blow(result, clash, dealt(earlier, clash.strike.target))
            if plan.knockback:
                _knock_back(result, clash)
    else:
        {Move.STUNT: _stunt, Move.SHAKE_OFF: _shake_off}.get(plan.move, _grapple)(result, each[0])
    if plan.armor is not None and any(clash.is_passive for clash in each):
        _recoil(result, plan, totals.own, plan.armor, dealt(earlier, plan.actor))
    return result


def dealt(changes: Sequence[Change], who: CharacterId) -> int:
    return sum(change.amount for change in changes if change.who == who and change.kind in ("damage", "effect"))


def describe(condition: Condition) -> Phrase:
    return Phrase("pp.lasting", kind=condition.kind, amount=condition.amount, label=condition.label)


def _with_margin(result: Phrase, total: int, threshold: int | None) -> Phrase:
    margin = "" if threshold is None else Phrase("pp.margin", total=total, threshold=threshold, net=total - threshold)
    return Phrase("pp.outcome", margin=margin, outcome=result)


def _check(result: Outcome, plan: Plan, total: int, clash: Clash | None) -> None:
    name = plan.actor or plan.account
    result.check = Check(by=name, total=total)
    if clash is None and plan.threshold is None:
        return
    net = clash.net if clash else total - (plan.threshold or 0)
    is_alone = net >= plan.narrates_alone[0] or net <= plan.narrates_alone[1]
    result.check.outcome = ("actor" if net > 0 else "opponent") + ("" if is_alone else "_embellished")
    told = Phrase("pp.check.control", outcome=result.check.outcome, name=name, other=clash and clash.strike.target)
    result.lines.append(clash.told(told) if clash else _with_margin(told, total, plan.threshold))
    if plan.concerns_gm and not is_alone:
        result.for_digest.append(Phrase("pp.gm.embellishment", name=name, outcome=told))


def _heal(result: Outcome, plan: Plan, total: int) -> None:
    points = min(plan.room, max(0, total - (plan.threshold or 0)))
    told = _with_margin(Phrase("pp.heal.regains", name=plan.actor, points=points), total, plan.threshold)
    result.lines.append(Secret(told, [plan.actor]))
    result.changes.append(Change(kind="healing", who=plan.actor, amount=points))


def _blow(result: Outcome, clash: Clash, earlier: int) -> None:
    name, toll, effect = clash.strike.target, clash.toll, clash.plan.effect if clash.is_effect else None
    earlier = 0 if earlier == toll else earlier
    for_hidden = Phrase("pp.blow.hits" if toll else "pp.blow.misses", name=name)
    if clash.net <= 0:
        told = for_hidden
    elif effect:
        told, for_hidden = (Phrase("pp.effect.takes", name=name, label=effect.label, pages=n) for n in (toll, 0))
    elif clash.strike.minions is not None:
        told = Phrase("pp.blow.minions", name=name, count=min(toll, clash.strike.minions), toll=toll, earlier=earlier)
    else:
        told = Phrase("pp.blow.damage", name=name, damage=toll, earlier=earlier)
    result.lines.append(clash.told(told, for_hidden))
    result.changes.append(Change(kind="effect" if effect else "damage", who=name, amount=toll, condition=effect))


def _knock_back(result: Outcome, clash: Clash) -> None:
    name, far = clash.strike.target, clash.thrown_to
    if far is None:
        result.lines.append(Phrase("pp.knockback.none", name=name))
        return
    minions = clash.strike.minions is not None
    result.lines.append(Phrase("pp.knockback.flies", name=name, distance=far.phrase, minions=minions))
    result.changes += [Change(kind="condition", who=who, amount=-1, condition=tie) for who, tie in clash.strike.ties]
    result.for_digest.append(Phrase("pp.gm.knockback", name=name, distance=far.phrase))
    placed = Condition(kind=Mark.PLACED, label=landing(far, clash.strike.place, clash.plan.place), other=name)
    result.changes.append(Change(kind="knockback", who=name, condition=placed))


def _recoil(result: Outcome, plan: Plan, total: int, armor: int, earlier: int) -> None:
    """A charge that meets a passive defence hurts the charger, hit or miss."""
    toll = max(0, total - armor) // (2 if plan.by_minions else 1)
    result.changes.append(Change(kind="damage", who=plan.actor, amount=toll))
    if toll or earlier:
        told = Phrase("pp.recoil", name=plan.actor, total=total, armor=armor, toll=toll, minions=plan.by_minions)
        result.lines.append(Secret(told, [plan.actor], Phrase("pp.recoil.hidden", name=plan.actor, hurt=toll > 0)))


def _stunt(result: Outcome, clash: Clash) -> None:
    plan, degree = clash.plan, clash.degree
    assert plan.effect
    amount = (0, *plan.stunt_dice)[degree] * (1 if plan.ally else -1) if plan.effect.kind == Mark.DICE else degree
    left = plan.effect.model_copy(update={"amount": amount, "until": plan.page + 1})
    bearer = plan.ally or clash.strike.target
    values: dict[str, Any] = {"name": plan.actor, "other": clash.strike.target, "what": describe(left)}
    result.lines.append(clash.told(Phrase("pp.stunt.result", degree=degree, bearer=bearer, **values)))
    if degree:
        result.changes.append(Change(kind="stunt", who=bearer, condition=left))
        result.for_digest += [Phrase("pp.gm.stunt", **values)] if left.kind == Mark.STUNT else []


def _shake_off(result: Outcome, clash: Clash) -> None:
    plan = clash.plan
    assert plan.effect
    left = max(0, plan.room - max(0, half(clash.net)))
    values = {"name": plan.actor, "label": plan.effect.label, "free": not left}
    result.lines.append(clash.told(*(Phrase("pp.effect.shaken", left=shown, **values) for shown in (left, 0))))
    result.changes.append(Change(kind="relief", who=plan.actor, amount=plan.room - left, condition=plan.effect))


def _grapple(result: Outcome, clash: Clash) -> None:
    move, degree, before = clash.plan.move, clash.degree, clash.strike.held_before
    actor, other = clash.plan.actor, clash.strike.target
    told = Phrase(f"pp.{move}.result", name=actor, other=other, degree=degree, free=degree >= before)
    result.lines.append(clash.told(told))
    if move is Move.HOLD:
        result.changes.append(_tie("grip", actor, other, max(0, degree - before), max(degree, before)))
    elif move is Move.ESCAPE:
        result.changes.append(_tie("slip", other, actor, min(degree, before), max(0, before - degree)))
    elif move is Move.GRAB:
        result.changes.append(_tie("tug", actor, other, ((degree or before) == PARTIAL) - before))
        result.for_digest += [Phrase("pp.gm.grab", name=actor, other=other)] if degree == TOTAL else []
    elif degree:
        result.for_digest.append(Phrase("pp.gm.submit", name=actor, other=other, net=clash.net))


def _tie(kind: str, holder: CharacterId, who: CharacterId, amount: int, grip: int = 0) -> Change:
    """`amount` is by how much it tightens or slips, and `grip` what that leaves."""
    return Change(kind=kind, who=who, amount=amount, condition=Condition(kind=kind, other=holder, amount=grip))
