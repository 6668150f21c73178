"""Challenges: [tirada], and the one that an [accion] may carry."""

import re
from itertools import zip_longest

from pbp_assistant.game.grammar import Options, match, splits
from pbp_assistant.game.kit.standard_verbs import DIFFICULTY, act_freely, standard_verb
from pbp_assistant.game.names import find_met
from pbp_assistant.game.phrases import Phrase, Refusal, Secret
from pbp_assistant.game.state import CharacterId
from pbp_assistant.rules.pp import acting, defenses, judging, pools, spending
from pbp_assistant.rules.pp.character import PpCharacter
from pbp_assistant.rules.pp.orders import DEFENSE, MODIFIER, Action, Attempt, modifier_of, read_action, read_attempt
from pbp_assistant.rules.pp.plan import Move, Plan
from pbp_assistant.rules.pp.pools import Dice
from pbp_assistant.rules.pp.resolve import RESOLVE
from pbp_assistant.rules.pp.sheet import Ability, Trait
from pbp_assistant.rules.pp.table import PpCall, PpResolution, PpTable, PpWording
from pbp_assistant.rules.pp.traits import find_trait, traits_called
from pbp_assistant.words import candidates, fold

_POOL = r"\(? ?([1-9]\d{0,8}) ?(d6|d|dados|dice) ?\)?"
_OPPOSITION = rf"(?:{DIFFICULTY}|umbral |threshold |contra |against )(.+?)"
_MODIFIERS = rf"((?: ?{MODIFIER})*)"


class Challenge(Attempt):
    trait: str | int
    """A trait's name, or a bare number of dice."""
    summed: bool
    label: str
    threshold: int | None
    rival: tuple[CharacterId, str] | None
    """The opponent, and the trait that it rolls."""


class FreeAction(Action):
    text: str
    challenge: Challenge | None


def is_pool(dice: str) -> bool:
    return match(_POOL + _MODIFIERS.replace("d6?", "d"), dice) is not None


def read_challenge(table: PpTable, wording: PpWording, *, in_turn: bool = False) -> Challenge:
    found = match(rf"(.*?){_MODIFIERS}(?: \"(.*)\")?(?:(?:^| ){_OPPOSITION}{_MODIFIERS})?", wording.argument)
    assert found
    _, what, before, label, opposition, after = found
    if option := wording.options.take(_OPPOSITION, "dif 2"):
        opposition = option[1]
    attempt, bare = read_attempt(table, wording, in_turn=in_turn), match(_POOL, what)
    attempt.modifier += sum(map(modifier_of, re.findall(MODIFIER, fold(before + after))))
    trait = Trait("", int(bare[1]), "") if bare else find_trait(table, wording.actor, what)
    threshold = _threshold(table, opposition)
    rival = _rival(table, wording, trait, opposition) if opposition and threshold is None else None
    summed = bool(bare and bare[2].lower() == "d6")
    return Challenge(
        **dict(attempt), trait=trait.name or trait.rank, summed=summed, label=label, threshold=threshold, rival=rival
    )


def _threshold(table: PpTable, typed: str) -> int | None:
    """None if what was typed is no difficulty, and so may be an opponent."""
    if found := match(r"(?:\D+ \()?(\d{1,3})\)?", typed):
        return int(found[1])
    named, ids = {name: threshold for threshold, names in table.rules.thresholds for name in names}, table.present()
    meant = candidates(typed, [*named, *ids])
    thresholds = {named.get(name) for name in meant}
    if len(thresholds) > 1:
        shown = [name for name in meant if name in named or not table.is_hidden_npc(ids[name])]
        raise Refusal("name.ambiguous", typed=typed, names=shown)
    return thresholds.pop() if thresholds else None


def _rival_named(table: PpTable, typed: str) -> tuple[str, str] | None:
    """The name and the trait in `Ogro`, `Voluntad de Ogro` or `Ogro con Voluntad`."""
    readings = [(typed, ""), *(cut[::-1] for cut in splits(typed, "de|del|of")), *splits(typed, "con|with")]
    return next(((name, trait) for name, trait in readings if candidates(name, table.present())), None)


def _rival(table: PpTable, wording: PpWording, trait: Trait, typed: str) -> tuple[CharacterId, str]:
    """An opponent rolls the same trait, unless another is named."""
    if not (reading := _rival_named(table, typed)):
        names = [f"{names[0]} ({threshold})" for threshold, names in table.rules.thresholds]
        raise Refusal("pp.check.difficulty", typed=typed, names=names)
    opponent = find_met(table, wording, reading[0])
    if opponent is wording.actor:
        raise Refusal("target.self", name=opponent.id)
    if reading[1]:
        return opponent.id, find_trait(table, opponent, reading[1], theirs=True).name
    if trait.ability:
        return opponent.id, opponent.sheet.ability(trait.ability).name
    if len(same := traits_called(opponent, "" if opponent.sheet.are_minions else trait.name)) != 1:
        raise Refusal("pp.check.which_trait", what=trait.name or f"{trait.rank}d", other=opponent.id)
    return opponent.id, same[0].name


def challenge(table: PpTable, call: PpCall, order: Challenge) -> None:
    actor = call.actor if isinstance(order.trait, str) or order.spends or order.rival else call.character
    rival = table.characters[order.rival[0]] if order.rival else None
    for character in filter(None, (actor, rival)):
        if not table.is_standing(character):
            raise Refusal("pp.check.unconscious", name=character.id, is_own=character is actor)
    theirs = find_trait(table, rival, order.rival[1], theirs=True) if rival and order.rival else None
    if rival and theirs and not RESOLVE.can_use(table, rival, theirs):
        raise Refusal("pp.check.which_trait", what=order.trait, other=rival.id)
    trait = find_trait(table, call.actor, order.trait) if isinstance(order.trait, str) else Trait("", order.trait, "")
    dice = acting.prepare(table, actor, trait, order, call.actions) if actor else Dice("", trait.rank)
    if not trait.name and call.order.verb != "act":  # such a pool is nobody's, and nothing else changes it
        dice.modifiers = [(order.modifier, "")] if order.modifier else []

    plan = Plan(move=Move.CHECK, actor=actor.id if actor else CharacterId(), threshold=order.threshold)
    plan.account = "" if actor else call.account
    plan.narrates_alone = (table.rules.actor_alone_from, table.rules.opponent_alone_from)
    plan.concerns_gm = not (actor and rival and table.seat(actor).player and table.seat(rival).player)
    with table.in_secret(bool(actor and table.is_hidden_npc(actor.id) and not rival)):
        what = Secret(trait.label or f"{trait.rank}d", [actor.id] if actor else [])
        values = {"threshold": order.threshold, "other": rival.id if rival else "", "label": order.label}
        table.tell(Phrase("pp.check.rolls", name=plan.actor or plan.account, what=what, **values))
        if actor:
            RESOLVE.use(table, actor, trait)
        pool = pools.roll(table, actor or call.account, dice, auto=order.auto, summed=order.summed)
        resolution = PpResolution(plan=plan, pool=pool)
        if rival and theirs:
            resistance = defenses.Defense(theirs, True, Dice(theirs.label, theirs.rank))
            resistance.dice.add_conditions(rival, theirs.name)
            defenses.add_strike(resolution, rival, defenses.roll_best(table, rival, [resistance])[0])
        judging.conclude(table, resolution, order.spends)


def _challenge_in(table: PpTable, actor: PpCharacter, part: str) -> str | None:
    """`Fuerza dif 2`, `Fuerza contra Ogro` or `tirada Fuerza`. Words that only start like a trait are the action's."""
    found = match(rf"(tirada |roll )?(?:de |con |with )?((.+?){_MODIFIERS}(?: {_OPPOSITION})?)", part)
    if not found:
        return None
    is_rollable = traits_called(actor, found[3]) or match(_POOL, found[3])
    is_opposed = found[5] and (_threshold(table, found[5]) is not None or _rival_named(table, found[5]))
    has_difficulty = is_opposed and match(r".* (?:dif|umbral|threshold).*", part)
    return found[2] if has_difficulty or (is_rollable and (found[1] or is_opposed)) else None


def read_free_action(table: PpTable, wording: PpWording) -> FreeAction:
    """Its text may hold commas. From a challenge on, what follows them is options."""
    words, options, typed = [wording.argument], [], None
    parts = wording.options.take_read(str)
    for part, following in zip_longest(parts, parts[1:], fillvalue=""):
        if typed or match(f"{DEFENSE}|{MODIFIER}", part) or spending.take_reserves(Options([part])):
            options.append(part)
        elif match(_OPPOSITION, following) and _challenge_in(table, wording.actor, f"{part} {following}"):
            typed = part
        elif not (typed := _challenge_in(table, wording.actor, part)):
            words.append(part)
    if not typed:
        words += [option for option in options if match(MODIFIER, option)]
        options = [option for option in options if not match(MODIFIER, option)]
    wording.argument = typed or ""
    wording.options.put_back(options)
    order = read_challenge(table, wording, in_turn=True) if typed else None
    action = Action(spends=order.spends, defense=order.defense) if order else read_action(table, wording)
    return FreeAction(**dict(action), text=", ".join(filter(None, words)), challenge=order)


def act(table: PpTable, call: PpCall, order: FreeAction) -> None:
    rolled = traits_called(call.actor, str(order.challenge.trait)) if order.challenge else []
    if acting.can_act(table, call.actor, physical=any(t.ability in (Ability.MIGHT, Ability.AGILITY) for t in rolled)):
        act_freely(table, call, order.text)
        if order.challenge:
            challenge(table, call, order.challenge)


VERBS = (standard_verb("check", read_challenge, challenge), standard_verb("act", read_free_action, act))
