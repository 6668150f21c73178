"""What a loosely worded order may name from a sheet."""

from pbp_assistant.game.terms import Terms
from pbp_assistant.rules.pp.character import Mark, PpCharacter
from pbp_assistant.rules.pp.settings import Rules
from pbp_assistant.rules.pp.sheet import Ability, Trait


def terms_of(character: PpCharacter, rules: Rules) -> dict[str, Terms]:
    sheet, traits = character.sheet, character.sheet.all_traits
    levels = Terms({name: name for _, names in rules.thresholds for name in names})
    if sheet.are_minions:
        any_trait = [traits[0].name, "Threat", *(spelling for ability in Ability for spelling in ability.value)]
        return {"trait": Terms(dict.fromkeys(any_trait, traits[0].name)), "weapon": Terms({}, only=""), "level": levels}
    might, imitating = sheet.ability(Ability.MIGHT), [stunt.trait for stunt in character.has(Mark.IMITATING)]
    powers = [t for t in traits if (t.power and t.power.attack) or t.name in imitating]
    weapons = sorted([*powers, might], key=lambda trait: -trait.rank)
    # A flight or a dash can charge, and nimbleness can strike, but neither is what a bare "ataco" means.
    others = [sheet.ability(Ability.AGILITY), *(t for t in traits if t.power and t.power.travel)]
    attacks = Terms(_spellings([*weapons, *others]), only=None if powers else might.name, best=weapons[0].name)
    afflictions = Terms({str(effect.label): str(effect.label) for effect in character.has(Mark.EFFECT)})
    rolled = {"trait": Terms(_spellings(traits)), "skill": Terms(_spellings([t for t in traits if not t.power]))}
    return rolled | {"weapon": attacks, "level": levels, "affliction": afflictions}


def _spellings(traits: list[Trait]) -> dict[str, str]:
    """Players often write their rank after a trait, as in "Agilidad (8d)"."""
    names = [(name, t) for t in traits for name in (t.name, *(t.ability.value if t.ability else ()))]
    ranked = {f"{name} {t.rank}{dice}": t.name for name, t in names for dice in ("d", "d6", " dados")}
    return {name: trait.name for name, trait in names} | ranked
