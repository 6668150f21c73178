"""[truco]: an edge over an opponent instead of damage, declared before the roll or after an attack's."""

from pbp_assistant.game.grammar import match
from pbp_assistant.game.kit.roll_changes import read_roll_number, roll_meant
from pbp_assistant.game.names import Target, find_fighter, read_target, targets_of
from pbp_assistant.game.orders import Use, Verb
from pbp_assistant.game.phrases import Refusal, Secret
from pbp_assistant.game.state import CharacterId, Condition, Record
from pbp_assistant.rules.pp import acting, defenses, judging, ranges
from pbp_assistant.rules.pp.character import Mark, PpCharacter
from pbp_assistant.rules.pp.defenses import Defense
from pbp_assistant.rules.pp.orders import Attempt, read_attempt
from pbp_assistant.rules.pp.plan import Move, Plan
from pbp_assistant.rules.pp.resolve import RESOLVE
from pbp_assistant.rules.pp.sheet import Ability, Trait
from pbp_assistant.rules.pp.table import PpCall, PpResolution, PpTable, PpWording
from pbp_assistant.rules.pp.traits import find_trait, trait_and_target
from pbp_assistant.words import fold

_PENALTY = r"penalizar|penalizacion|penalty|"
_BONUS = r"(?:bono|bonus)(?: (?:a|para|to|for) (.+))?"
_SAME = {
    "slowed": r"slowed|frenar|inmovilizar|slow|immobili[sz]e",
    "desarmar": r"desarm(?:e|ar\w*)|disarm",
    "cegar": r"cegar\w*|ceguera|blind",
    "sorprender": r"sorprender\w*|sorpresa|surprise",
    "desequilibrar": r"desequilibr(?:io|ar\w*)|unbalance",
    "derribar": r"derrib(?:o|ar\w*)|trip|knock down",
}
"""Each classic effect, with the words that mean it."""


class Edge(Record):
    """What a stunt leaves: a condition of that kind, on the target or else on an ally."""

    kind: Mark
    label: str | None = None
    ally: CharacterId | None = None


class Stunt(Attempt):
    trait: str
    target: Target
    edge: Edge
    against: str | None


def _read_edge(table: PpTable, wording: PpWording, argument: str = "") -> Edge:
    named = wording.options.take(r"(?:efecto|effect):? (.+)", "efecto desarmar")
    bare = wording.options.take("|".join([_PENALTY + _BONUS, *_SAME.values()]))
    typed = named[1] if named else bare[0] if bare else argument
    if match(_PENALTY, typed):
        return Edge(kind=Mark.DICE)
    if found := match(_BONUS, typed):
        ally = find_fighter(table, found[1]) if found[1] and not match("mi|me", found[1]) else wording.actor
        return Edge(kind=Mark.DICE, ally=ally.id)
    return Edge(kind=Mark.SLOWED if _meaning(typed) == "slowed" else Mark.STUNT, label=typed)


def _meaning(label: str) -> str:
    return next((meaning for meaning, words in _SAME.items() if match(words, label)), fold(label))


def _require_new(target: PpCharacter, edge: Edge) -> None:
    if edge.label and any(_meaning(seen.label or "") == _meaning(edge.label) for seen in target.has(Mark.TRICKED)):
        raise Refusal("pp.stunt.once", other=target.id, label=edge.label)


def _aim(table: PpTable, plan: Plan, target: PpCharacter, edge: Edge) -> None:
    """Make a stunt of a plan. Whatever comes of it, its target has now seen it."""
    plan.move, plan.ally, plan.stunt_dice = Move.STUNT, edge.ally, table.rules.stunt_dice
    plan.effect = Condition(kind=edge.kind, ends="others_turn_end", other=plan.actor, label=edge.label)
    if edge.label:
        target.mark(Mark.TRICKED, label=_meaning(edge.label))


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


def read_stunt(table: PpTable, wording: PpWording) -> Stunt:
    actor, attempt, edge = wording.actor, read_attempt(table, wording), _read_edge(table, wording)
    against = wording.options.take(r"(?:contra|against|vs) (.+)", "contra Voluntad")
    typed_trait, typed_target = trait_and_target(actor, wording.argument)
    if not typed_target or not (typed_trait or actor.sheet.are_minions):
        raise Refusal("pp.stunt.how")
    trait, target = find_trait(table, actor, typed_trait), read_target(table, wording, typed_target)
    return Stunt(**dict(attempt), trait=trait.name, target=target, edge=edge, against=against and against[1])


def stunt(table: PpTable, call: PpCall, order: Stunt) -> None:
    actor = call.actor
    trait, target = find_trait(table, actor, order.trait), targets_of(table, actor, order.target)[0]
    _require_new(target, order.edge)
    if trait.ability is Ability.MIGHT:
        ranges.require_close(actor, target)
    legal = _resistance(table, actor, trait, target)
    theirs = find_trait(table, target, order.against, theirs=True) if order.against else None
    if theirs and RESOLVE.can_use(table, target, theirs):
        legal = [d for d in legal if d.trait == theirs and not d.stunt] or defenses.resisting(table, target, theirs)
    if not acting.can_act(table, actor, physical=_is_physical(actor, trait)):
        return
    dice, plan = acting.prepare(table, actor, trait, order, call.actions), Plan(move=Move.STUNT, actor=actor.id)
    shown = Secret(trait.label, [actor.id])
    table.say("pp.stunt.tries", name=actor.id, other=target.id, trait=shown, label=order.edge.label)
    _aim(table, plan, target, order.edge)
    resolution = acting.roll(table, plan, trait, dice, order)
    defenses.oppose(table, resolution, target, legal)
    judging.conclude(table, resolution, order.spends)


def read_conversion(table: PpTable, wording: PpWording) -> tuple[Edge, int | None]:
    argument, number = read_roll_number(wording)
    return _read_edge(table, wording, argument), number


def turn_into_stunt(table: PpTable, call: PpCall, order: tuple[Edge, int | None]) -> None:
    """The stunt replaces the attack's damage."""
    resolution, _ = roll_meant(table, call.actor, order[1], PpResolution, or_unrolled=True)
    plan: Plan = resolution.plan
    is_plain = plan.move is Move.ATTACK and not plan.effect and not plan.knockback and len(resolution.clashes) == 1
    if plan.actor != call.actor.id or not is_plain:
        raise Refusal("pp.stunt.not_an_attack")
    target = table.characters[plan.strikes[0].target]
    if not table.is_fighting(target.id):
        raise Refusal("fight.none")
    _require_new(target, order[0])
    with table.in_secret(resolution.hidden):
        table.say("pp.stunt.instead", name=plan.actor, other=target.id)
        told = resolution.outcome()
        _aim(table, plan, target, order[0])
        judging.judge(table, resolution, told)


VERBS = (
    Verb("stunt", "truco|stunt|truco de combate", Use.ACTION, read_stunt, stunt, prose=r"\w+ de .+"),
    Verb(
        "convert", "convertir en truco|turn into stunt", Use.INSTANT, read_conversion, turn_into_stunt, joins_turn=True
    ),
)
