"""What each roll other than an attack does. Judged again, it applies only the difference."""

from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.state import Check
from pbp_assistant.rules.pp import effects, health, holds
from pbp_assistant.rules.pp.blows import announce, parties, take_back
from pbp_assistant.rules.pp.records import Condition, Mark, PpCharacter, PpTable, PpVerdict, Strike
from pbp_assistant.rules.pp.settings import Rules
from pbp_assistant.rules.pp.sheet import half


def control(net: int, rules: Rules) -> str:
    """Who narrates, and whether the other may embellish."""
    if net > 0:
        return "actor" if net >= rules.actor_alone_from else "actor_embellished"
    return "opponent" if net <= rules.opponent_alone_from else "opponent_embellished"


def check(table: PpTable, verdict: PpVerdict) -> None:
    name, earlier = verdict.pool.by, verdict.check
    verdict.check = Check(by=name, total=verdict.pool.total)
    strike = verdict.strikes[0] if verdict.strikes else None
    if strike is None and verdict.threshold is None:
        return
    outcome = verdict.check.outcome = control(verdict.net(strike), table.rules)
    told = Phrase("pp.check.control", outcome=outcome, name=name, other=strike.target if strike else "")
    if strike:
        announce(table, verdict, strike, told)
    else:
        table.say("pp.outcome", margin=_margin(verdict), outcome=told)
    gm_has_a_say = strike is None or not all(table.seat(c).player for c in parties(table, verdict, strike))
    if gm_has_a_say and outcome.endswith("embellished") and (earlier is None or earlier.outcome != outcome):
        table.ask_gm("pp.gm.embellishment", name=name, outcome=told)


def _margin(verdict: PpVerdict) -> Phrase:
    return Phrase("pp.margin", total=verdict.pool.total, threshold=verdict.threshold, net=verdict.net())


def heal(table: PpTable, verdict: PpVerdict) -> None:
    patient = table.characters[verdict.pool.by]
    if verdict.applied:
        patient.damage += verdict.applied
    verdict.applied = health.heal(patient, max(0, verdict.net()))
    outcome = Phrase("pp.heal.regains", name=patient.name, points=verdict.applied)
    margin = "" if verdict.threshold is None else _margin(verdict)
    table.confide(Phrase("pp.outcome", margin=margin, outcome=outcome), about=[patient])
    health.update(table, patient)
    health.show(table, patient)


def shake_off(table: PpTable, verdict: PpVerdict, strike: Strike) -> None:
    victim, effect = table.characters[verdict.pool.by], verdict.effect
    assert effect
    pages, left = max(0, half(verdict.net(strike))), 0
    if effects.is_fighting(table, victim):
        # An effect that was shaken off altogether comes back from where this roll had cut it to.
        left = effects.prolong(table, victim, effect, strike.applied - pages, (effect.until or 0) - strike.applied)
    strike.applied = pages
    values = {"name": victim.name, "label": effect.label, "free": not left}
    told, veiled = (Phrase("pp.effect.shaken", left=shown, **values) for shown in (left, 0))
    announce(table, verdict, strike, told, veiled)


def _degree(
    table: PpTable, verdict: PpVerdict, strike: Strike, **values: object
) -> tuple[PpCharacter, PpCharacter] | None:
    """Announce a result that is partial or total. Gives the two sides, if it is news to the fight."""
    actor, target = table.characters[verdict.pool.by], table.characters[strike.target]
    degree = holds.degree(verdict.net(strike))
    told = Phrase(f"pp.{verdict.move}.result", name=actor.name, other=target.name, degree=degree, **values)
    announce(table, verdict, strike, told)
    changed, strike.applied = degree != strike.applied, degree
    return (
        (actor, target)
        if changed and effects.is_fighting(table, actor) and effects.is_fighting(table, target)
        else None
    )


def stunt(table: PpTable, verdict: PpVerdict, strike: Strike) -> None:
    assert verdict.effect
    amount = degree = holds.degree(verdict.net(strike))
    if verdict.effect.kind is Mark.DICE:
        amount = (0, *table.rules.stunt_dice)[degree] * (1 if verdict.ally else -1)
    left = verdict.effect.model_copy(
        update={"amount": amount, "until": verdict.page + 1, "source": strike.defense.rolls[0]}
    )
    bearer = table.characters[verdict.ally or strike.target]
    if not _degree(table, verdict, strike, bearer=bearer.name, what=effects.describe(left)):
        return
    take_back(table, strike)
    if degree and effects.pages_left(table, left) > 0:
        bearer.conditions.append(left)
        if left.kind is Mark.STUNT:
            table.ask_gm("pp.gm.stunt", name=verdict.pool.by, other=strike.target, what=effects.describe(left))


def grab(table: PpTable, verdict: PpVerdict, strike: Strike) -> None:
    if sides := _degree(table, verdict, strike):
        actor, target = sides
        holds.stop_tugging(actor, target)
        if (strike.applied or strike.held_before) == holds.PARTIAL:
            target.conditions.append(Condition(kind=Mark.TUGGING, other=actor.name))
        elif strike.applied:
            table.ask_gm("pp.gm.grab", name=actor.name, other=target.name)


def hold(table: PpTable, verdict: PpVerdict, strike: Strike) -> None:
    if sides := _degree(table, verdict, strike):
        actor, target = sides
        holds.set_grip(actor, target, max(strike.held_before, strike.applied))
        if strike.applied == holds.TOTAL:
            holds.set_grip(target, actor, 0)


def submit(table: PpTable, verdict: PpVerdict, strike: Strike) -> None:
    if _degree(table, verdict, strike) and strike.applied:
        table.ask_gm("pp.gm.submit", name=verdict.pool.by, other=strike.target, net=verdict.net(strike))


def escape(table: PpTable, verdict: PpVerdict, strike: Strike) -> None:
    grip = max(0, strike.held_before - holds.degree(verdict.net(strike)))
    if sides := _degree(table, verdict, strike, free=not grip):
        actor, holder = sides
        holds.set_grip(holder, actor, grip)
        if not grip and holds.grip(actor, holder) == holds.PARTIAL:
            holds.set_grip(actor, holder, 0)
