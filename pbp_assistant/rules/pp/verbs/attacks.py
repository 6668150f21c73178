"""[ataque], with all its options."""

from pbp_assistant.game.kit.standard_verbs import standard_verb
from pbp_assistant.game.kit.waiting_orders import NotYet
from pbp_assistant.game.names import AND, OR, aimed_at_all, read_target, split_names, targets_of
from pbp_assistant.game.phrases import Phrase, Refusal, Secret
from pbp_assistant.game.state import Condition
from pbp_assistant.rules.pp import acting, defenses, holds, judging, ranges
from pbp_assistant.rules.pp.character import TOTAL, Mark, PpCharacter
from pbp_assistant.rules.pp.orders import Attack, read_attempt
from pbp_assistant.rules.pp.places import Range
from pbp_assistant.rules.pp.plan import Harm, Move, Plan
from pbp_assistant.rules.pp.pools import ATTACKS
from pbp_assistant.rules.pp.resolve import RESOLVE
from pbp_assistant.rules.pp.sheet import Ability, Trait, half
from pbp_assistant.rules.pp.table import PpCall, PpResolution, PpTable, PpWording
from pbp_assistant.rules.pp.traits import find_trait, trait_and_target
from pbp_assistant.words import fold

_WAYS = {
    "all_out": ("con todo", "all out", "all-out", "ir con todo", "a por todas"),
    "charge": ("carga", "charge", "cargando", "a la carga"),
    "area": ("área", "area", "de area", "en area"),
    "team": ("en equipo", "team", "equipo", "as a team", "team attack"),
    "knockback": ("empujón", "knockback", "empujar"),
    "armed": ("arma", "weapon", "con arma", "letal", "lethal"),
    "clobber": ("aporrear", "clobber"),
    "throw": ("lanzar", "throw", "arrojar"),
    "subdual": ("no letal", "nonlethal", "non-lethal", "sin arma", "unarmed"),
    "mental": ("mental",),
}
_BONUSES = {"all_out": 2, "charge": 2, "area": 2, "team": 2, "knockback": -2}
_MINION_BONUS = (0, 2, 2, 4, 4, 4, 6)
_HUMAN_MIGHT = 6
_CHARGING_POWERS = ("densidad", "density", "crecimiento", "growth")


def read_attack(table: PpTable, wording: PpWording) -> Attack:
    actor, effect = wording.actor, wording.options.take(r"(?:efecto|effect)(?: especial)?(?::? (.+))?", "efecto")
    ways = [way for way, spellings in _WAYS.items() if wording.options.flag(*spellings)]
    attempt = read_attempt(table, wording, team="team" in ways)
    typed_trait, typed = trait_and_target(actor, wording.argument)
    trait = _fit_trait(table, actor, typed_trait, ways)
    harm = _harm(actor, trait, ways)
    if "knockback" in ways and (effect or (trait.power and trait.power.effect)):
        raise Refusal("pp.knockback.effect")
    if "area" in ways:
        typed = " y ".join(aimed_at_all(table, wording, typed)) or typed
    on_all = len(split_names(table, typed, AND)) > 1
    if on_all and ("area" not in ways or "team" in ways or "charge" in ways):
        raise Refusal("pp.attack.one_target", area="area" in ways)
    target = read_target(table, wording, typed, AND if on_all else OR)
    if (
        "area" in ways
        and not table.characters[target.named[0]].sheet.are_minions
        and not (on_all and len(target.named) > 1)
    ):
        raise Refusal("pp.attack.area_of_one", trait=trait.label, other=target.named[0])
    label = effect[1] if effect else None
    return Attack(**dict(attempt), trait=trait.name, target=target, on_all=on_all, harm=harm, ways=ways, effect=label)


def _can_attack_with(actor: PpCharacter, trait: Trait, *, charge: bool) -> bool:
    if actor.sheet.are_minions:
        return True
    if not trait.power:
        return trait.ability is Ability.MIGHT or (trait.ability is Ability.AGILITY and not charge)
    rams = trait.power.travel or fold(trait.name) in _CHARGING_POWERS
    return trait.power.attack is not None or (charge and rams)


def _imitates(actor: PpCharacter, trait: Trait) -> bool:
    return any(stunt.trait == trait.name for stunt in actor.has(Mark.IMITATING))


def _fit_trait(table: PpTable, actor: PpCharacter, typed: str, ways: list[str]) -> Trait:
    usable = [
        trait
        for trait in actor.sheet.all_traits
        if _imitates(actor, trait) or _can_attack_with(actor, trait, charge="charge" in ways)
    ]
    trait = find_trait(table, actor, typed) if typed or actor.sheet.are_minions else None
    if trait is None or trait not in usable:
        values = {"name": actor.id, "tried": trait.label if trait else "", "charge": "charge" in ways}
        raise Refusal("pp.attack.trait", names=[trait.label for trait in usable], **values)
    return trait


def _harm(actor: PpCharacter, trait: Trait, ways: list[str]) -> Harm:
    is_mental_power = trait.power and trait.power.attack == "mental"
    if "mental" in ways or is_mental_power:
        if {"charge", "knockback", "clobber", "throw", "armed"} & set(ways):
            raise Refusal("pp.attack.not_physical")
        if not (actor.sheet.are_minions or _imitates(actor, trait) or is_mental_power):
            raise Refusal("pp.attack.not_mental", trait=trait.label)
        return "mental"
    return "subdual" if "subdual" in ways or (trait.ability is Ability.MIGHT and "armed" not in ways) else "lethal"


def attack(table: PpTable, call: PpCall, order: Attack) -> None:
    actor = call.actor
    trait = _fit_trait(table, actor, order.trait, order.ways)
    targets = targets_of(table, actor, order.target)[: None if order.on_all else 1]
    if not acting.can_act(table, actor, physical=order.harm != "mental"):
        return
    for target in targets:
        _check_target(table, actor, trait, target, order.ways)
    club = _club(table, actor, trait, targets) if {"clobber", "throw"} & set(order.ways) else None
    dice = acting.prepare(table, actor, trait, order, call.actions, ATTACKS)

    is_alone = "team" in order.ways and not actor.has(Mark.TEAMED, other=targets[0].id)
    dropped = {"all_out": True, "team": is_alone, "area": not order.on_all and not targets[0].sheet.are_minions}
    ways = [way for way in order.ways if not dropped.get(way)]
    ways = ["all_out", *ways] if actor.has(Mark.ALL_OUT) else ways
    is_thrown = bool(club) and ("throw" in ways or any(ranges.distance(actor, t) > Range.CLOSE for t in targets))
    who = {"name": actor.id, "targets": [target.id for target in targets], "minions": actor.sheet.are_minions}
    whole = Phrase(
        "pp.attack.attacks",
        trait="" if actor.sheet.are_minions else Secret(trait.label, [actor.id]),
        ways=[way for way in ways if way in (*_BONUSES, "armed")],
        club=club.id if club else "",
        thrown=is_thrown,
        **who,
    )
    table.tell_openly(actor, whole, Phrase("pp.attack.attacks", trait="", ways=[], club="", thrown=False, **who))
    if is_alone:
        table.say("pp.team.alone")
    if "area" in ways and not (trait.power and trait.power.area):
        table.add_to_digest("pp.gm.area", name=actor.id, trait=trait.label)
    for way in ways:
        dice.add(_BONUSES.get(way, 0), way)
    if actor.sheet.are_minions and table.rules.minion_bonus:
        dice.add(_MINION_BONUS[table.before(actor).health], "group")
    _leave_marks(table, actor, trait, targets, ways)

    resolution = acting.roll(table, _plan(table, actor, trait, order, ways), trait, dice, order)
    meets_minions = any(each.sheet.are_minions for each in [*targets, club] if each)
    resolution.plan.sweeps = "area" in ways or _sweeps(table, actor, trait, may_pay=meets_minions)
    for target in targets:
        _strike(table, resolution, trait, target, targets)
    if club:
        strike = defenses.defend(table, resolution, club)
        if is_thrown:
            strike.place, strike.ties = ranges.place(targets[0]), []
            holds.untie(table, club)
            ranges.put(table, club, strike.place)
    judging.conclude(table, resolution, [s for s in order.spends if "team" in ways or s.buys != "explosion"])


def _check_target(table: PpTable, actor: PpCharacter, trait: Trait, target: PpCharacter, ways: list[str]) -> None:
    # A foe who is used as a weapon can be thrown.
    if "charge" in ways or (trait.ability is Ability.MIGHT and not {"clobber", "throw"} & set(ways)):
        ranges.require_close(actor, target)
    if "charge" in ways and ranges.distance(actor, target) is Range.TOUCH:
        raise Refusal("pp.charge.touching", name=actor.id, other=target.id)
    if "charge" in ways and ranges.is_rooted(table, actor):
        raise Refusal("pp.move.rooted", name=actor.id)
    if not table.rules.repeat_target and actor.has(Mark.STRUCK, other=target.id):
        raise Refusal("pp.attack.repeated", other=target.id)
    if "team" in ways and table.before(target).has(Mark.GANGED_UP):
        raise Refusal("pp.team.once", other=target.id)


def _club(table: PpTable, actor: PpCharacter, trait: Trait, targets: list[PpCharacter]) -> PpCharacter:
    held = [c for c in table.fighters if holds.grip(actor, c) == TOTAL and all(c is not t for t in targets)]
    if trait != actor.sheet.ability(Ability.MIGHT):
        raise Refusal("pp.clobber.needs_hold")
    if not held:
        raise NotYet("pp.clobber.needs_hold")
    if trait.rank <= _HUMAN_MIGHT:
        table.add_to_digest("pp.gm.clobber", name=actor.id, other=held[0].id, rank=trait.rank)
    return held[0]


def _leave_marks(table: PpTable, actor: PpCharacter, trait: Trait, targets: list[PpCharacter], ways: list[str]) -> None:
    for target in targets:
        actor.mark(Mark.STRUCK, other=target.id)
    if "mental" in ways or not _can_attack_with(actor, trait, charge="charge" in ways):
        for stunt in [stunt for stunt in actor.has(Mark.IMITATING) if stunt.trait == trait.name][:1]:
            actor.conditions.remove(stunt)
            actor.conditions.append(stunt.model_copy(update={"ends": "turn_end"}))
    if "team" in ways:
        targets[0].mark(Mark.GANGED_UP)
    if "charge" in ways:
        ranges.stop(table, actor)
        actor.mark(Mark.CHARGING)
        actor.mark(Mark.TOUCHING, other=targets[0].id)


def _plan(table: PpTable, actor: PpCharacter, trait: Trait, order: Attack, ways: list[str]) -> Plan:
    plan = Plan(move=Move.ATTACK, actor=actor.id, harm=order.harm, place=ranges.place(actor))
    plan.knockback, plan.team, plan.by_minions = "knockback" in ways, "team" in ways, actor.sheet.are_minions
    plan.melee = "charge" in ways or trait.ability is Ability.MIGHT
    if "charge" in ways:
        plan.armor = half(max(each.rank for each in defenses.own_traits(actor, "passive") if not each.cost))
    own = trait.power.effect if trait.power else None
    if own or order.effect is not None:
        # Everyone reads the effect's name on its victim, so it is never a hidden power's.
        label = order.effect or own or ("?" if table.is_hidden_npc(actor.id) else trait.name)
        resistance = (Ability.WILLPOWER if order.harm == "mental" else Ability.TOUGHNESS).value[0]
        plan.effect = Condition(kind=Mark.EFFECT, ends="others_turn_end", other=actor.id, until=table.fight.round)
        plan.effect.label, plan.effect.amount = label, trait.rank
        plan.effect.trait = (trait.power and trait.power.resisted_by) or resistance
    return plan


def _sweeps(table: PpTable, actor: PpCharacter, trait: Trait, *, may_pay: bool) -> bool:
    """Whether a power fells a minion per success. One that is not the attack's own, and has a cost, is paid for."""
    powers = [t for t in actor.sheet.power_traits if t.power and t.power.sweeps and (t == trait or not t.power.attack)]
    if any(power == trait or not power.cost for power in powers):
        return True
    payable = [power for power in powers if may_pay and RESOLVE.can_use(table, actor, power)]
    for power in payable[:1]:
        RESOLVE.use(table, actor, power)
    return bool(payable)


def _strike(
    table: PpTable, resolution: PpResolution, trait: Trait, target: PpCharacter, targets: list[PpCharacter]
) -> None:
    """One who is crushed in the attacker's hold can only resist it."""
    actor = table.characters[resolution.plan.actor]
    if holds.grip(actor, target) == TOTAL and trait == actor.sheet.ability(Ability.MIGHT):
        legal = defenses.resisting(table, target, Ability.MIGHT, Ability.TOUGHNESS)
        defenses.defend(table, resolution, target, legal=legal)
    else:
        involved = [actor.id, *(each.id for each in targets), *(strike.defender for strike in resolution.plan.strikes)]
        defenses.defend(table, resolution, target, defenses.guard_of(table, target, involved))


VERBS = (standard_verb("attack", read_attack, attack),)
