"""[truco]: an edge over an opponent instead of damage, declared before the roll or after an attack's."""

from pbp_assistant.game.grammar import Options, match
from pbp_assistant.game.names import find_fighter, find_target
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.spends import roll_to_spend_on
from pbp_assistant.game.system import Use, Verb
from pbp_assistant.rules.pp import acting, defenses, effects, health, judging
from pbp_assistant.rules.pp.defenses import Defense
from pbp_assistant.rules.pp.records import Condition, Mark, Move, PpCall, PpCharacter, PpTable, PpVerdict
from pbp_assistant.rules.pp.rolling import Attempt
from pbp_assistant.rules.pp.sheet import Ability, Trait
from pbp_assistant.rules.pp.traits import find_trait
from pbp_assistant.words import fold

_PENALTY = r"penalizar|penalizacion|penalty|"
_BONUS = r"(?:bono|bonus)(?: (?:a|para|to|for) (.+))?"
_SLOW = r"frenar|inmovilizar|slow|immobili[sz]e"
_CLASSICS = r"desarmar|cegar|sorprender|desequilibrar|derribar|disarm|blind|surprise|unbalance|trip"


def _take_effect(options: Options) -> str:
    named = options.take(r"(?:efecto|effect):? (.+)", "efecto desarmar")
    bare = options.take(f"{_PENALTY}{_BONUS}|{_SLOW}|{_CLASSICS}")
    return named[1] if named else bare[0] if bare else ""


def _read_effect(table: PpTable, actor: PpCharacter, target: PpCharacter, typed: str) -> tuple[Condition, str | None]:
    """What a success will leave, and on which ally if not on the target."""
    if match(_PENALTY, typed):
        return Condition(kind=Mark.DICE, other=actor.name), None
    if found := match(_BONUS, typed):
        ally = find_fighter(table, found[1]) if found[1] and not match("mi|me", found[1]) else actor
        return Condition(kind=Mark.DICE, other=actor.name), ally.name
    effect = Condition(kind=Mark.SLOWED if match(_SLOW, typed) else Mark.STUNT, other=actor.name, label=typed)
    if any(earlier.label == _surprise(effect) for earlier in target.marks(Mark.TRICKED)):
        raise Refusal("pp.stunt.once", other=target.name, label=typed)
    return effect, None


def _surprise(effect: Condition) -> str:
    return effect.kind.value if effect.kind is Mark.SLOWED else fold(effect.label or "")


def _spend_surprise(target: PpCharacter, effect: Condition) -> None:
    if effect.kind is not Mark.DICE:
        target.conditions.append(Condition(kind=Mark.TRICKED, label=_surprise(effect)))


def _is_physical(actor: PpCharacter, trait: Trait) -> bool:
    if trait.power:
        return "mental" not in (trait.power.attack, trait.power.defense)
    return actor.sheet.are_minions or trait.ability in (Ability.AGILITY, Ability.MIGHT, Ability.TOUGHNESS)


def _resistance(table: PpTable, actor: PpCharacter, trait: Trait, target: PpCharacter) -> list[Defense]:
    """Footwork is dodged, force is dodged or withstood, and wits meet the will."""
    if not _is_physical(actor, trait):
        return defenses.passive(table, target, "mental")
    dodges = defenses.active(table, target, actor)
    footwork = trait.ability is Ability.AGILITY or (trait.power and trait.power.travel)
    return dodges if footwork and dodges else [*dodges, *defenses.resisting(table, target, Ability.MIGHT)]


def stunt(table: PpTable, call: PpCall) -> None:
    actor, attempt, typed_effect = call.actor, Attempt.read(call), _take_effect(call.options)
    against = call.options.take(r"(?:contra|against|vs) (.+)", "contra Voluntad")
    typed_trait, typed_target = acting.trait_and_target(actor, call.argument)
    if not typed_target or not (typed_trait or actor.sheet.are_minions):
        raise Refusal("pp.stunt.how")
    trait = find_trait(table, actor, typed_trait)
    target = find_target(table, actor, typed_target)
    effect, ally = _read_effect(table, actor, target, typed_effect)
    legal = _resistance(table, actor, trait, target)
    if against:
        theirs = find_trait(table, target, against[1], theirs=True)
        legal = [d for d in legal if d.trait.name == theirs.name] or defenses.resisting(table, target, theirs)
    if not acting.can_act(table, actor, physical=_is_physical(actor, trait)):
        return
    attempt.afford(table, actor, trait)

    values = {"name": actor.name, "other": target.name, "label": effect.label}
    told = Phrase("pp.stunt.tries", trait=trait.label, **values)
    table.confide(told, Phrase("pp.stunt.tries", trait="", **values), about=[actor])
    _spend_surprise(target, effect)
    verdict = PpVerdict(rolls=[], move=Move.STUNT, pool=attempt.roll(table, actor, trait), effect=effect, ally=ally)
    verdict.strikes.append(defenses.oppose(table, target, legal))
    judging.conclude(table, verdict, attempt.spends)


def turn_into_stunt(table: PpTable, call: PpCall) -> None:
    """The stunt replaces the attack's damage."""
    actor, typed_effect = call.actor, _take_effect(call.options) or call.argument
    verdict, _ = roll_to_spend_on(table, call)
    plain = verdict.move is Move.ATTACK and not verdict.effect and not verdict.knockback and len(verdict.strikes) == 1
    if verdict.pool.by != actor.name or not plain:
        raise Refusal("pp.stunt.not_an_attack")
    strike = verdict.strikes[0]
    target = table.characters[strike.target]
    if not effects.is_fighting(table, target):
        raise Refusal("fight.none")
    verdict.effect, verdict.ally = _read_effect(table, actor, target, typed_effect)
    table.say("pp.stunt.instead", name=actor.name, other=target.name)
    _spend_surprise(target, verdict.effect)
    health.hurt(table, target, -strike.applied)
    verdict.move, strike.applied = Move.STUNT, 0
    judging.judge(table, verdict, strike.defense)


VERBS = (
    Verb(("truco", "stunt", "truco de combate"), stunt, Use.ACTION, prose=r"\w+ de .+"),
    Verb(("convertir en truco", "turn into stunt"), turn_into_stunt, Use.INSTANT, joins_turn=True),
)
