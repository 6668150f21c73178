"""Choosing and rolling a defence: the largest legal pool, passive on a tie, unless the player chose another."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbp_assistant.game.grammar import match
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.state import Condition
from pbp_assistant.rules.pp import holds, pools, ranges, stances
from pbp_assistant.rules.pp.character import Mark, PpCharacter
from pbp_assistant.rules.pp.orders import ACTIVE, PASSIVE
from pbp_assistant.rules.pp.places import Range
from pbp_assistant.rules.pp.plan import Harm, Strike
from pbp_assistant.rules.pp.pools import DEFENSES, Dice
from pbp_assistant.rules.pp.resolve import RESOLVE
from pbp_assistant.rules.pp.sheet import Ability, Trait
from pbp_assistant.rules.pp.table import Pool, PpResolution, PpTable

ALL_OUT_BONUS = 2
_ABILITIES = {"active": Ability.AGILITY, "passive": Ability.TOUGHNESS, "mental": Ability.WILLPOWER}
_IMITATED = {
    "mental": r".*\b(?:mental|mente\b|psiqui|mind\b|psychic).*",
    "active": r".*\b(?:activ[ae]\b|esquiv|reflej|desvi|parada|bloque[oa]|dodg|reflex|deflect|parry|blocking).*",
    "passive": r".*",
}
"""The kind of defence that a power stunt gives, by the name of what it imitates."""


@dataclass(frozen=True, slots=True)
class Defense:
    trait: Trait
    passive: bool
    dice: Dice
    stunt: Condition | None = None
    """The power stunt that makes a defence of this trait."""


def own_traits(character: PpCharacter, kind: str) -> list[Trait]:
    powers = [trait for trait in character.sheet.power_traits if trait.power and trait.power.defense == kind]
    return [character.sheet.ability(_ABILITIES[kind]), *powers]


def _defense(
    table: PpTable, character: PpCharacter, trait: Trait, kind: str, harm: Harm | None, stunt: Condition | None = None
) -> Defense:
    exposed = bool(character.has(Mark.ALL_OUT) or (kind == "active" and character.has(Mark.CHARGING)))
    pierced = harm == "lethal" and trait.ability is Ability.TOUGHNESS and table.rules.half_toughness and not stunt
    dice = Dice(trait.label, trait.rank, int(exposed or pierced) if table.rules.halve_once else exposed + pierced)
    dice.add(ALL_OUT_BONUS if character.has(Mark.DEFENDING) else 0, "defending")
    dice.add(-character.attacks_faced if kind == "active" else 0, "worn")
    dice.add_conditions(character, trait.name, DEFENSES)
    return Defense(trait, kind != "active", dice, stunt)


def _of_kind(table: PpTable, character: PpCharacter, kind: str, harm: Harm | None = None) -> list[Defense]:
    legal = [_defense(table, character, trait, kind, harm) for trait in own_traits(character, kind)]
    for stunt in character.has(Mark.IMITATING) if table.is_standing(character) else ():
        if kind == next(each for each, words in _IMITATED.items() if match(words, stunt.label or "")):
            traits = (trait for trait in character.sheet.all_traits if trait.name == stunt.trait)
            legal += [_defense(table, character, trait, kind, harm, stunt) for trait in traits]
    return legal


def active(table: PpTable, character: PpCharacter, attacker: PpCharacter) -> list[Defense]:
    return _of_kind(table, character, "active") if holds.can_dodge(table, character, attacker) else []


def passive(table: PpTable, character: PpCharacter, harm: Harm) -> list[Defense]:
    return _of_kind(table, character, "mental" if harm == "mental" else "passive", harm)


def resisting(table: PpTable, character: PpCharacter, *traits: Ability | Trait) -> list[Defense]:
    """Standing firm with these, as in a grapple."""
    found = [character.sheet.ability(trait) if isinstance(trait, Ability) else trait for trait in traits]
    return [_defense(table, character, trait, "passive", None) for trait in found]


def roll_best(table: PpTable, character: PpCharacter, legal: Sequence[Defense]) -> tuple[Pool, bool]:
    """The pool, and whether it is passive. A power stunt, or a power that an absentee must pay for, has to be named."""
    choice = stances.chosen_defense(table, character)
    legal = [defense for defense in legal if RESOLVE.can_use(table, character, defense.trait)]
    unasked = [d for d in legal if not d.stunt and not (d.trait.cost and table.is_absent(character))] or legal
    if match(f"{ACTIVE}|{PASSIVE}", choice.name or ""):
        chosen = [defense for defense in unasked if defense.passive == bool(match(PASSIVE, choice.name or ""))]
    else:
        chosen = [defense for defense in legal if defense.trait.name == choice.name]
    best = max(chosen or unasked, key=lambda d: (d.dice.size, -d.trait.cost, d.passive))
    if best.stunt:
        character.conditions.remove(best.stunt)
        character.lose(Mark.SHIELDING)
    RESOLVE.use(table, character, best.trait)
    best.dice.name = Phrase("pp.pool.of", trait=best.trait.label, name=character.id)
    auto = choice.auto and bool(chosen or not choice.name)
    return pools.roll(table, character, best.dice, auto=auto, defense=True), best.passive


def add_strike(resolution: PpResolution, target: PpCharacter, pool: Pool, *, is_passive: bool = False) -> Strike:
    minions = target.health if target.sheet.are_minions else None
    strike = Strike(target=target.id, defender=pool.by, passive=is_passive, minions=minions, place=ranges.place(target))
    resolution.plan.strikes.append(strike)
    resolution.defenses.append([pool])
    return strike


def oppose(table: PpTable, resolution: PpResolution, target: PpCharacter, legal: Sequence[Defense]) -> Strike:
    """Meet a stunt or a grapple, which wears active defences down only if one is used."""
    pool, is_passive = roll_best(table, target, legal)
    target.attacks_faced += not is_passive
    return add_strike(resolution, target, pool, is_passive=is_passive)


def defend(
    table: PpTable,
    resolution: PpResolution,
    target: PpCharacter,
    guard: PpCharacter | None = None,
    legal: Sequence[Defense] = (),
) -> Strike:
    """Meet an attack. A guard's passive defence takes the blow; after an active one, it still goes to the target."""
    attacker, harm, defender = table.characters[resolution.plan.actor], resolution.plan.harm, guard or target
    assert harm
    if guard:
        table.say("pp.guard.steps_in", name=guard.id, other=target.id)
        if not guard.has(Mark.GUARDING, other=target.id) and guard.id not in table.playing:
            guard.mark(Mark.PLEDGED)
    lure = stances.lure_for(table, defender, attacker)
    if not legal:
        dodges = [] if harm == "mental" else active(table, defender, attacker)
        legal = dodges if dodges and lure else [*passive(table, defender, harm), *dodges]
    pool, is_passive = roll_best(table, defender, legal)
    defender.attacks_faced += 1
    struck = defender if is_passive else target
    strike = add_strike(resolution, struck, pool, is_passive=is_passive)
    strike.lure, strike.ties = lure, ranges.ties_of(table, struck)
    return strike


def guard_of(table: PpTable, ward: PpCharacter, involved: Sequence[str]) -> PpCharacter | None:
    """Who steps in for `ward`, other than those `involved` in the attack."""
    for guard in table.fighters:
        if guard.id not in involved and table.is_standing(guard) and stances.is_guarding(table, guard, ward):
            is_able = not guard.has(Mark.SURPRISED) and not ranges.is_rooted(table, guard)
            if is_able and ranges.distance(guard, ward) <= Range.CLOSE:
                return guard
    return None


def back_up(table: PpTable, resolution: PpResolution) -> None:
    """Roll the passive defence of each ward whose guard has been beaten."""
    harm = resolution.plan.harm
    for strike, rolled in zip(resolution.plan.strikes, resolution.defenses, strict=True):
        if harm and strike.defender != strike.target and len(rolled) == 1 and resolution.pool.total > rolled[0].total:
            ward = table.characters[strike.target]
            ward.attacks_faced += 1
            rolled.append(roll_best(table, ward, passive(table, ward, harm))[0])
