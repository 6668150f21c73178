"""[tirada]: a challenge against a threshold, against an opponent, or for the GM to judge."""

from pbp_assistant.game.grammar import match, splits
from pbp_assistant.game.names import find_character
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.verbs.dice import DIFFICULTY
from pbp_assistant.rules.pp import defenses, judging, pools
from pbp_assistant.rules.pp.pools import MODIFIER, Dice
from pbp_assistant.rules.pp.records import Move, PpCall, PpCharacter, PpTable, PpVerdict, Strike
from pbp_assistant.rules.pp.rolling import Attempt
from pbp_assistant.rules.pp.sheet import Trait
from pbp_assistant.rules.pp.traits import find_trait, traits_called
from pbp_assistant.words import candidates

_POOL = r"\(? ?([1-9]\d{0,8}) ?(d6|d|dados|dice) ?\)?"
_OPPOSITION = rf"(?:{DIFFICULTY}|umbral |threshold |contra |against )(.+?)"
_MODIFIERS = rf"((?: ?{MODIFIER})*)"


def is_pool(dice: str) -> bool:
    return match(_POOL + _MODIFIERS.replace("d6?", "d"), dice) is not None


def check(table: PpTable, call: PpCall) -> None:
    found = match(rf"(.*?){_MODIFIERS}(?: \"(.*)\")?(?:(?:^| ){_OPPOSITION}{_MODIFIERS})?", call.argument)
    assert found
    _, what, before, label, opposition, after = found
    if option := call.options.take(_OPPOSITION, "dif 2"):
        opposition = option[1]
    attempt = Attempt.read(call)
    attempt.modifier += sum(map(pools.modifier_of, _each_modifier(before + after)))
    bare = match(_POOL, what)
    trait = Trait("", int(bare[1]), "") if bare else find_trait(table, call.actor, what)
    threshold = _threshold(table, opposition)
    rival = _rival(table, call.actor, trait, opposition) if opposition and threshold is None else None
    if bare and not attempt.spends and not rival:
        by = call.character or call.account
    else:
        by = call.actor
        if by.out and table.fight_of(by):
            raise Refusal("actor.out", name=by.name)
        attempt.afford(table, by, trait)

    name = by if isinstance(by, str) else by.name
    veiled = [] if isinstance(by, str) or not table.is_veiled(by) else [by]
    table.hidden = table.hidden or bool(veiled and not rival)
    values = {"name": name, "threshold": threshold, "other": rival[0].name if rival else "", "label": label}
    what_rolled = f"{trait.rank}d" if bare else trait.label
    heading = Phrase("pp.check.rolls", what=what_rolled, **values)
    table.confide(heading, Phrase("pp.check.rolls", what="", **values), about=veiled)
    if bare:
        dice = Dice("", trait.rank)
        dice.add(attempt.modifier, "")
        pool = pools.roll(table, by, dice, auto=attempt.auto, summed=bare[2].lower() == "d6")
    else:
        pool = attempt.roll(table, call.actor, trait)
    verdict = PpVerdict(rolls=[], move=Move.CHECK, pool=pool, threshold=threshold)
    if rival:
        opponent, theirs = rival
        resistance = defenses.roll(table, opponent, Dice(theirs.label, theirs.rank))
        verdict.strikes.append(Strike(target=opponent.name, defense=resistance))
    judging.conclude(table, verdict, attempt.spends)


def _each_modifier(typed: str) -> list[str]:
    modifiers = []
    while found := match(rf"({MODIFIER})( ?[-+].*|)", typed):
        modifiers.append(found[1])
        typed = found[2]
    return modifiers


def _threshold(table: PpTable, typed: str) -> int | None:
    """None if what was typed is no difficulty, and so may be an opponent."""
    if found := match(r"(?:\D+ \()?(\d{1,3})\)?", typed):
        return int(found[1])
    named = {name: threshold for threshold, names in table.rules.thresholds for name in names}
    meant = candidates(typed, [*named, *table.characters])
    thresholds = {named.get(name) for name in meant}
    if len(thresholds) > 1:
        shown = [name for name in meant if name in named or not table.is_veiled(table.characters[name])]
        raise Refusal("name.ambiguous", typed=typed, names=shown)
    return thresholds.pop() if thresholds else None


def _rival(table: PpTable, actor: PpCharacter, trait: Trait, typed: str) -> tuple[PpCharacter, Trait]:
    """`Ogro`, who rolls the same trait, or `Voluntad de Ogro`, or `Ogro con Voluntad`."""
    readings = [
        (typed, ""),
        *((name, theirs) for theirs, name in splits(typed, "de|del|of")),
        *splits(typed, "con|with"),
    ]
    reading = next((reading for reading in readings if candidates(reading[0], table.characters)), None)
    if reading is None:
        names = [f"{names[0]} ({threshold})" for threshold, names in table.rules.thresholds]
        raise Refusal("pp.check.difficulty", typed=typed, names=names)
    opponent = find_character(table, reading[0])
    if opponent is actor:
        raise Refusal("target.self", name=actor.name)
    if reading[1]:
        return opponent, find_trait(table, opponent, reading[1], theirs=True)
    if trait.ability:
        return opponent, opponent.sheet.ability(trait.ability)
    same = traits_called(opponent, "" if opponent.sheet.are_minions else trait.name)
    if len(same) != 1:
        raise Refusal("pp.check.which_trait", what=trait.name or f"{trait.rank}d", other=opponent.name)
    return opponent, same[0]
