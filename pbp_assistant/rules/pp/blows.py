"""What an attack does. Judged again, it applies only the difference."""

from pbp_assistant.game.phrases import Phrase
from pbp_assistant.rules.pp import defenses, effects, health, ranges
from pbp_assistant.rules.pp.ranges import Range
from pbp_assistant.rules.pp.records import Condition, Mark, PpCharacter, PpTable, PpVerdict, Strike
from pbp_assistant.rules.pp.sheet import half

# The damage that throws a target that far, after an active and after a passive defence.
_KNOCKBACK = {Range.EXTREME: (12, 9), Range.DISTANT: (6, 3), Range.CLOSE: (3, 0)}


def parties(table: PpTable, verdict: PpVerdict, strike: Strike) -> list[PpCharacter]:
    return [table.characters[name] for name in (verdict.pool.by, strike.defense.by, strike.target)]


def announce(table: PpTable, verdict: PpVerdict, strike: Strike, outcome: Phrase, veiled: Phrase | None = None) -> None:
    """Say an outcome with its arithmetic, or without where that would give a hidden sheet away."""
    margin = Phrase("pp.margin", total=verdict.pool.total, threshold=strike.threshold, net=verdict.net(strike))
    told = Phrase("pp.outcome", margin=margin, outcome=outcome)
    instead = Phrase("pp.outcome", margin="", outcome=veiled or outcome)
    table.confide(told, instead, about=parties(table, verdict, strike))


def land(table: PpTable, verdict: PpVerdict, strike: Strike) -> None:
    target, net = table.characters[strike.target], verdict.net(strike)
    if verdict.effect and not target.sheet.are_minions:
        _afflict(table, verdict, strike, verdict.effect)
    else:
        toll = health.toll(target, net, sweeps=verdict.sweeps)
        earlier = 0 if toll == strike.applied else strike.applied
        if net <= 0:
            outcome = veiled = Phrase("pp.blow.misses", name=target.name)
        elif target.sheet.are_minions:
            # Only as many fall as were still standing before this blow.
            standing = max(0, target.sheet.full_health - target.damage + strike.applied)
            outcome = Phrase(
                "pp.blow.minions", name=target.name, count=min(toll, standing), none=not toll, earlier=earlier
            )
            veiled = Phrase("pp.blow.hits", name=target.name) if toll else Phrase("pp.blow.misses", name=target.name)
        else:
            outcome = Phrase("pp.blow.damage", name=target.name, damage=toll, earlier=earlier)
            veiled = Phrase("pp.blow.hits", name=target.name)
        announce(table, verdict, strike, outcome, veiled)
        change, strike.applied = toll - strike.applied, toll
        health.hurt(table, target, change)
    if verdict.knockback:
        knock_back(table, verdict, strike)


def _afflict(table: PpTable, verdict: PpVerdict, strike: Strike, effect: Condition) -> None:
    """An effect that would last as many pages as its victim has health is a defeat."""
    target, pages = table.characters[strike.target], max(0, half(verdict.net(strike)))
    change, strike.applied = pages - strike.applied, pages
    outcome = veiled = Phrase("pp.blow.misses", name=target.name)
    if pages:
        outcome = Phrase("pp.effect.takes", name=target.name, label=effect.label, pages=pages)
        veiled = Phrase("pp.effect.takes", name=target.name, label=effect.label, pages=0)
    announce(table, verdict, strike, outcome, veiled)
    if not change or not effects.is_fighting(table, target):
        return
    left = effects.prolong(table, target, effect, change, verdict.page)
    if change > 0:
        table.ask_gm("pp.gm.effect", name=target.name, label=effect.label, pages=left)
    if left >= target.health > 0:
        target.fainted = target.fainted or "effect"
    elif target.fainted == "effect":
        target.fainted = None
    health.rejudge(table, target)


def thrown_to(verdict: PpVerdict, strike: Strike) -> Range | None:
    return next((far for far, needed in _KNOCKBACK.items() if verdict.net(strike) >= needed[strike.passive]), None)


def knock_back(table: PpTable, verdict: PpVerdict, strike: Strike) -> None:
    attacker, target = table.characters[verdict.pool.by], table.characters[strike.target]
    take_back(table, strike)
    far = thrown_to(verdict, strike)
    if far is None:
        table.say("pp.knockback.none", name=target.name)
        return
    table.say("pp.knockback.flies", name=target.name, distance=far.phrase)
    table.ask_gm("pp.gm.knockback", name=target.name, distance=far.phrase)
    tracked = ranges.are_in_use(table)
    health.untie(table, target)
    if tracked and effects.is_fighting(table, target):
        where = ranges.place_at(far, attacker)
        target.conditions.append(Condition(kind=Mark.PLACED, amount=where, source=strike.defense.rolls[0]))


def take_back(table: PpTable, strike: Strike) -> None:
    """Remove the conditions that a strike left."""
    for character in table.fighters:
        character.conditions = [c for c in character.conditions if c.source != strike.defense.rolls[0]]


def recoil(table: PpTable, verdict: PpVerdict) -> None:
    """A charge that meets a passive defence hurts the charger, hit or miss."""
    if not any(strike.passive for strike in verdict.strikes):
        return
    charger = table.characters[verdict.pool.by]
    armor = half(max(trait.rank for trait in defenses.passive_traits(charger, "subdual")))
    toll = health.toll(charger, verdict.pool.total - armor)
    if toll or verdict.applied:
        minions = charger.sheet.are_minions
        told = Phrase("pp.recoil", name=charger.name, total=verdict.pool.total, armor=armor, toll=toll, minions=minions)
        table.confide(told, Phrase("pp.recoil.veiled", name=charger.name, hurt=toll > 0), about=[charger])
    change, verdict.applied = toll - verdict.applied, toll
    health.hurt(table, charger, change)
