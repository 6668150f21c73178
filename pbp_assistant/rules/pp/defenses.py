"""Choosing and rolling a defence: the largest legal pool, passive on a tie, unless the player chose another."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbp_assistant.game.grammar import match
from pbp_assistant.game.names import is_standing
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.rules.pp import holds, pools, ranges, stances
from pbp_assistant.rules.pp.pools import Dice
from pbp_assistant.rules.pp.records import Harm, Mark, Pool, PpCharacter, PpTable, PpVerdict, Strike
from pbp_assistant.rules.pp.sheet import Ability, Trait
from pbp_assistant.rules.pp.traits import traits_called

ALL_OUT_BONUS = 2
ACTIVE, PASSIVE = r"activ[ae]", r"pasiva|passive"


@dataclass(frozen=True, slots=True)
class Defense:
    trait: Trait
    passive: bool
    dice: Dice


def _powers(character: PpCharacter, kind: str) -> list[Trait]:
    return [trait for trait in character.sheet.power_traits if trait.power and trait.power.defense == kind]


def active_traits(character: PpCharacter) -> list[Trait]:
    return [character.sheet.ability(Ability.AGILITY), *_powers(character, "active")]


def passive_traits(character: PpCharacter, harm: Harm) -> list[Trait]:
    if harm == "mental":
        return [character.sheet.ability(Ability.WILLPOWER), *_powers(character, "mental")]
    return [character.sheet.ability(Ability.TOUGHNESS), *_powers(character, "passive")]


def _defense(table: PpTable, character: PpCharacter, trait: Trait, *, passive: bool, lethal: bool = False) -> Defense:
    exposed = bool(character.marks(Mark.ALL_OUT) or (not passive and character.marks(Mark.CHARGING)))
    pierced = lethal and trait.ability is Ability.TOUGHNESS and table.rules.half_toughness
    dice = Dice(trait.label, trait.rank, int(exposed or pierced) if table.rules.halve_once else exposed + pierced)
    dice.add(ALL_OUT_BONUS if character.marks(Mark.DEFENDING) else 0, "defending")
    dice.add(0 if passive else -character.attacks_faced, "worn")
    return Defense(trait, passive, dice)


def active(table: PpTable, character: PpCharacter, attacker: PpCharacter) -> list[Defense]:
    traits = active_traits(character) if holds.can_dodge(table, character, attacker) else []
    return [_defense(table, character, trait, passive=False) for trait in traits]


def passive(table: PpTable, character: PpCharacter, harm: Harm) -> list[Defense]:
    traits = passive_traits(character, harm)
    return [_defense(table, character, trait, passive=True, lethal=harm == "lethal") for trait in traits]


def resisting(table: PpTable, character: PpCharacter, *traits: Ability | Trait) -> list[Defense]:
    """Standing firm with these, as in a grapple."""
    found = [character.sheet.ability(trait) if isinstance(trait, Ability) else trait for trait in traits]
    return [_defense(table, character, trait, passive=True) for trait in found]


def _against(table: PpTable, character: PpCharacter, attacker: PpCharacter, harm: Harm) -> list[Defense]:
    return [*passive(table, character, harm), *([] if harm == "mental" else active(table, character, attacker))]


def choose(table: PpTable, character: PpCharacter, legal: Sequence[Defense]) -> Defense:
    choice = stances.chosen_defense(table, character) or ""
    if match(f"{ACTIVE}|{PASSIVE}", choice):
        chosen = [defense for defense in legal if defense.passive == bool(match(PASSIVE, choice))]
    else:
        chosen = [defense for defense in legal if choice and defense.trait in traits_called(character, choice)]
    return max(chosen or legal, key=lambda defense: (defense.dice.size, defense.passive))


def roll(table: PpTable, character: PpCharacter, dice: Dice) -> Pool:
    dice.name = Phrase("pp.pool.of", trait=dice.name, name=character.name)
    return pools.roll(table, character, dice, defense=True)


def oppose(table: PpTable, target: PpCharacter, legal: Sequence[Defense]) -> Strike:
    """Meet a stunt or a grapple, which wears active defences down only if one is used."""
    defense = choose(table, target, legal)
    target.attacks_faced += not defense.passive
    return Strike(target=target.name, defense=roll(table, target, defense.dice), passive=defense.passive)


def defend(
    table: PpTable, defender: PpCharacter, attacker: PpCharacter, harm: Harm, *, crushed: bool = False
) -> Strike:
    """Meet an attack. One who is `crushed` in the attacker's hold can only resist it."""
    legal = _against(table, defender, attacker, harm)
    if crushed:
        legal = resisting(table, defender, Ability.MIGHT, Ability.TOUGHNESS)
    elif stances.lure_for(table, defender, attacker):
        legal = [defense for defense in legal if not defense.passive] or legal
    defense = choose(table, defender, legal)
    defender.attacks_faced += 1
    return Strike(target=defender.name, defense=roll(table, defender, defense.dice), passive=defense.passive)


def guard_of(table: PpTable, ward: PpCharacter, involved: Sequence[PpCharacter]) -> PpCharacter | None:
    """Who steps in for `ward`, other than those `involved` in the attack."""
    for guard in table.fighters:
        able = is_standing(table, guard) and not guard.marks(Mark.SURPRISED) and not ranges.is_rooted(table, guard)
        near = ranges.distance(guard, ward) <= ranges.Range.CLOSE
        if able and near and all(guard is not c for c in involved) and stances.is_guarding(table, guard, ward):
            return guard
    return None


def defend_for(table: PpTable, guard: PpCharacter, ward: PpCharacter, attacker: PpCharacter, harm: Harm) -> Strike:
    """A passive defence takes the blow. After an active one, what gets through still goes to the ward."""
    if not guard.marks(Mark.GUARDING, other=ward.name):
        guard.mark(Mark.PLEDGED)
    table.say("pp.guard.steps_in", name=guard.name, other=ward.name)
    strike = defend(table, guard, attacker, harm)
    if not strike.passive:
        strike.target = ward.name
    return strike


def back_up(table: PpTable, verdict: PpVerdict) -> None:
    """Roll the passive defence of each ward whose guard has been beaten."""
    for strike in verdict.strikes:
        if verdict.harm and strike.defense.by != strike.target and not strike.backup and verdict.net(strike) > 0:
            ward = table.characters[strike.target]
            ward.attacks_faced += 1
            strike.backup = roll(table, ward, choose(table, ward, passive(table, ward, verdict.harm)).dice)
