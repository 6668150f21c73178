"""[ataque], with all its options."""

from dataclasses import dataclass

from pbp_assistant.game.names import AND, find_target, find_targets, split_names
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.system import Use, Verb
from pbp_assistant.rules.pp import acting, defenses, holds, judging, ranges, teams
from pbp_assistant.rules.pp.pools import Dice
from pbp_assistant.rules.pp.records import Condition, Harm, Mark, Move, PpCall, PpCharacter, PpTable, PpVerdict, Strike
from pbp_assistant.rules.pp.rolling import Attempt
from pbp_assistant.rules.pp.sheet import Ability, Trait
from pbp_assistant.rules.pp.traits import find_trait
from pbp_assistant.words import fold

BONUS = 2
"""What each option adds, and what a knockback takes."""
_HUMAN_MIGHT = 6
_CHARGING_POWERS = ("densidad", "density", "crecimiento", "growth")
_MINION_BONUS = (0, 2, 2, 4, 4, 4, 6)


@dataclass(frozen=True)
class _Style:
    """An attack's own options."""

    area: bool
    charge: bool
    knockback: bool
    team: bool
    clobber: bool
    armed: bool
    subdual: bool
    mental: bool
    effect: str | None

    @classmethod
    def read(cls, call: PpCall) -> "_Style":
        options = call.options
        effect = options.take(r"(?:efecto|effect)(?: especial)?(?::? (.+))?", "efecto")
        return cls(
            area=options.flag("área", "area", "de area", "en area"),
            charge=options.flag("carga", "charge", "cargando", "a la carga"),
            knockback=options.flag("empujón", "knockback", "empujar"),
            team=teams.take_flag(options),
            clobber=options.flag("aporrear", "clobber"),
            armed=options.flag("arma", "weapon", "con arma", "letal", "lethal"),
            subdual=options.flag("no letal", "nonlethal", "non-lethal", "sin arma", "unarmed"),
            mental=options.flag("mental"),
            effect=effect[1] if effect else None,
        )


def attack(table: PpTable, call: PpCall) -> None:
    actor, style = call.actor, _Style.read(call)
    attempt = Attempt.read(call, team=style.team)
    typed_trait, typed_targets = acting.trait_and_target(actor, call.argument)
    trait = _trait(table, actor, typed_trait, typed_targets, style)
    harm = _harm(actor, trait, style)
    targets = _targets(table, actor, typed_targets, style)
    if not acting.can_act(table, actor, physical=harm != "mental"):
        return
    for target in targets:
        _check_target(table, actor, trait, target, style)
    club = _club(table, actor, trait, targets) if style.clobber else None
    attempt.afford(table, actor, trait)

    teamed = style.team and bool(actor.marks(Mark.TEAMED, other=targets[0].name))
    _announce(table, actor, trait, targets, style, teamed, club)
    dice = attempt.dice(actor, trait)
    _add_bonuses(table, dice, actor, style, teamed)
    if style.charge:
        actor.mark(Mark.CHARGING)
    if teamed:
        targets[0].mark(Mark.GANGED_UP)
    actor.conditions += [Condition(kind=Mark.STRUCK, other=target.name) for target in targets]
    verdict = PpVerdict(
        rolls=[],
        move=Move.ATTACK,
        pool=attempt.roll(table, actor, trait, dice),
        harm=harm,
        effect=_effect(table, actor, trait, harm, style),
        sweeps=style.area or _sweeps(actor, trait),
        charge=style.charge,
        knockback=style.knockback,
        team=teamed,
    )
    for target in targets:
        verdict.strikes.append(_strike(table, verdict, trait, target, targets))
    if club:
        verdict.strikes.append(defenses.defend(table, club, actor, harm))
    judging.conclude(table, verdict, [spend for spend in attempt.spends if teamed or spend.buys != "explosion"])


def _can_attack_with(actor: PpCharacter, trait: Trait, *, charge: bool) -> bool:
    if actor.sheet.are_minions or _imitates(actor, trait):
        return True
    if not trait.power:
        return trait.ability is Ability.MIGHT or (trait.ability is Ability.AGILITY and not charge)
    rams = trait.power.travel or fold(trait.name) in _CHARGING_POWERS
    return trait.power.attack is not None or (charge and rams)


def _imitates(actor: PpCharacter, trait: Trait) -> bool:
    return any(stunt.trait == trait.name for stunt in actor.marks(Mark.IMITATING))


def _trait(table: PpTable, actor: PpCharacter, typed: str, target: str, style: _Style) -> Trait:
    usable = [trait for trait in actor.sheet.all_traits if _can_attack_with(actor, trait, charge=style.charge)]
    trait = find_trait(table, actor, typed) if typed or actor.sheet.are_minions else None
    if trait is None or trait not in usable:
        raise Refusal(
            "pp.attack.trait",
            name=actor.name,
            tried=trait.label if trait else "",
            charge=style.charge,
            names=[trait.label for trait in usable],
            best=max(usable, key=lambda trait: trait.rank).name,
            target=target or "…",
        )
    return trait


def _harm(actor: PpCharacter, trait: Trait, style: _Style) -> Harm:
    if style.mental or (trait.power and trait.power.attack == "mental"):
        if style.charge or style.knockback or style.clobber or style.armed:
            raise Refusal("pp.attack.not_physical")
        if not (actor.sheet.are_minions or _imitates(actor, trait) or (trait.power and trait.power.attack == "mental")):
            raise Refusal("pp.attack.not_mental", trait=trait.label)
        return "mental"
    return "subdual" if style.subdual or (trait.ability is Ability.MIGHT and not style.armed) else "lethal"


def _targets(table: PpTable, actor: PpCharacter, typed: str, style: _Style) -> list[PpCharacter]:
    acting.refuse_missing_comma(table, typed)
    if len(split_names(table, typed, AND)) == 1:
        return [find_target(table, actor, typed)]
    if not style.area or style.team or style.charge:
        raise Refusal("pp.attack.one_target", area=style.area)
    return find_targets(table, actor, typed)


def _check_target(table: PpTable, actor: PpCharacter, trait: Trait, target: PpCharacter, style: _Style) -> None:
    # A foe who is used as a weapon can be thrown.
    if style.charge or (trait.ability is Ability.MIGHT and not style.clobber):
        ranges.require_close(actor, target)
    if style.charge and ranges.distance(actor, target) is ranges.Range.TOUCH:
        raise Refusal("pp.charge.touching", name=actor.name, other=target.name)
    if style.charge and ranges.is_rooted(table, actor):
        raise Refusal("pp.move.rooted", name=actor.name)
    if not table.rules.repeat_target and actor.marks(Mark.STRUCK, other=target.name):
        raise Refusal("pp.attack.repeated", other=target.name)
    if style.team and table.before(target).marks(Mark.GANGED_UP):
        raise Refusal("pp.team.once", other=target.name)


def _club(table: PpTable, actor: PpCharacter, trait: Trait, targets: list[PpCharacter]) -> PpCharacter:
    held = [c for c in table.fighters if holds.grip(actor, c) == holds.TOTAL and all(c is not t for t in targets)]
    if not held or trait != actor.sheet.ability(Ability.MIGHT):
        raise Refusal("pp.clobber.needs_hold")
    if trait.rank <= _HUMAN_MIGHT:
        table.ask_gm("pp.gm.clobber", name=actor.name, other=held[0].name, rank=trait.rank)
    return held[0]


def _announce(
    table: PpTable,
    actor: PpCharacter,
    trait: Trait,
    targets: list[PpCharacter],
    style: _Style,
    teamed: bool,
    club: PpCharacter | None,
) -> None:
    ways = {
        "all_out": bool(actor.marks(Mark.ALL_OUT)),
        "charge": style.charge,
        "area": style.area,
        "team": teamed,
        "knockback": style.knockback,
        "armed": style.armed,
    }
    values = {
        "name": actor.name,
        "targets": [target.name for target in targets],
        "ways": [way for way, used in ways.items() if used],
        "minions": actor.sheet.are_minions,
        "club": club.name if club else "",
    }
    told = Phrase("pp.attack.attacks", trait="" if actor.sheet.are_minions else trait.label, **values)
    table.confide(told, Phrase("pp.attack.attacks", trait="", **values), about=[actor])
    if style.team and not teamed:
        table.say("pp.team.alone")


def _add_bonuses(table: PpTable, dice: Dice, actor: PpCharacter, style: _Style, teamed: bool) -> None:
    dice.add(BONUS * bool(actor.marks(Mark.ALL_OUT)), "all_out")
    dice.add(BONUS * style.charge, "charge")
    dice.add(BONUS * style.area, "area")
    dice.add(BONUS * teamed, "team")
    dice.add(-BONUS * style.knockback, "knockback")
    if actor.sheet.are_minions and table.rules.minion_bonus:
        dice.add(_MINION_BONUS[table.before(actor).health], "group")


def _sweeps(actor: PpCharacter, trait: Trait) -> bool:
    return any(power.sweeps and (not power.attack or name == trait.name) for name, power in actor.sheet.powers.items())


def _effect(table: PpTable, actor: PpCharacter, trait: Trait, harm: Harm, style: _Style) -> Condition | None:
    own = trait.power.effect if trait.power else None
    if style.effect is None and not own:
        return None
    # Everyone reads the effect's name on its victim, so it is never a hidden power's.
    label = style.effect or own or ("?" if table.is_veiled(actor) else trait.name)
    resistance = (Ability.WILLPOWER if harm == "mental" else Ability.TOUGHNESS).value[0]
    resisted_by = (trait.power and trait.power.resisted_by) or resistance
    return Condition(kind=Mark.EFFECT, other=actor.name, label=label, trait=resisted_by, amount=trait.rank)


def _strike(
    table: PpTable, verdict: PpVerdict, trait: Trait, target: PpCharacter, targets: list[PpCharacter]
) -> Strike:
    actor, harm = table.characters[verdict.pool.by], verdict.harm
    assert harm
    if holds.grip(actor, target) == holds.TOTAL and trait == actor.sheet.ability(Ability.MIGHT):
        return defenses.defend(table, target, actor, harm, crushed=True)
    involved = [actor, *targets, *(table.characters[strike.defense.by] for strike in verdict.strikes)]
    if guard := defenses.guard_of(table, target, involved):
        return defenses.defend_for(table, guard, target, actor, harm)
    return defenses.defend(table, target, actor, harm)


VERBS = (Verb(("ataque", "attack", "atacar", "ataco"), attack, Use.ACTION, prose=r"\w+ de .+"),)
