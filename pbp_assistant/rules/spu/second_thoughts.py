"""Changing a roll once it is seen: [epica …], [efecto …] and the GM's [corregir]."""

from pbp_assistant.game.grammar import match, number
from pbp_assistant.game.names import find_character
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.system import Use, Verb
from pbp_assistant.rules.spu import blows, consciousness, costs, rounds, spending, tasks, throws
from pbp_assistant.rules.spu.effects import CHOSEN_EACH_ROUND, KIND_WORDS, kind_of
from pbp_assistant.rules.spu.parameters import OFFENSIVE
from pbp_assistant.rules.spu.spend_grammar import read_effect, read_epic, take_details
from pbp_assistant.rules.spu.state import Spend, SpuCharacter
from pbp_assistant.rules.spu.verdicts import Deed, SpuCall, SpuTable, SpuVerdict
from pbp_assistant.rules.spu.voice import tell, title

_NUMBER = r"(?:en |on )?(# ?\d{1,9})"


def spend_epic(table: SpuTable, call: SpuCall) -> None:
    text, named = _take_number(call)
    (spend,) = take_details(call, [read_epic(text)])
    if spend.kind == "twist":
        spend.text = ", ".join(filter(None, [spend.text, *call.options.take_read(str)]))
    _spend(table, call, spend, named)


def use_effect(table: SpuTable, call: SpuCall) -> None:
    text, named = _take_number(call)
    typed = f"{call.tag.verb} {text}".strip() if kind_of(call.tag.verb) else text
    spend = read_effect(call.actor, typed)
    if spend is None:
        names = [title(effect) for effect in call.actor.sheet.effects]
        raise Refusal("spu.effect.which", name=call.actor.name, typed=typed, names=names, several=False)
    _spend(table, call, take_details(call, [spend])[0], named)


def _take_number(call: SpuCall) -> tuple[str, int | None]:
    """The argument, and the roll that it or an option names."""
    if found := match(rf"(.*?) ?{_NUMBER}", call.argument):
        return found[1], number(found[2])
    found = call.options.take(_NUMBER, "#12")
    return call.argument, number(found[1]) if found else None


def _spend(table: SpuTable, call: SpuCall, spend: Spend, named: int | None) -> None:
    actor = call.actor
    spending.need_fitting_condition(actor, spend)
    costs.need(table, actor, [spend], None)
    changes, effect = spending.reach(actor, spend), costs.effect_of(actor, spend)
    raised = (effect.to or []) if effect else [spend.to]
    is_choice = effect is not None and effect.kind in CHOSEN_EACH_ROUND
    if spend.when in ("hurt", "fall") or (spend.when and named is None and _has_turn_ahead(table, actor)):
        spending.set_aside(actor, spend)
        tell(table, actor, "spu.epic.set_aside", when=spend.when)
    elif spend.kind == "multiaction" or (effect and effect.kind == "resist_pain"):
        tell(table, actor, "spu.effect.automatic" if effect else "spu.epic.multiaction")
    elif changes == "rival":
        _worsen(table, actor, spend, named)
    elif changes == "nothing" or (effect and effect.kind == "adaptable"):
        spending.apply(table, actor, spend, None)
    elif is_choice or (changes == "parameter" and not set(raised) & set(OFFENSIVE)):
        if not rounds.is_fighting(table, actor):
            raise Refusal("spu.check.combat_only")
        spending.apply(table, actor, spend, None)
    else:
        _change_own_roll(table, actor, spend, named)
    consciousness.settle(table)
    rounds.reorder(table, actor)


def _has_turn_ahead(table: SpuTable, character: SpuCharacter) -> bool:
    return (
        rounds.is_fighting(table, character)
        and not character.out
        and bool(character.round and not character.round.played)
    )


def _open_roll(table: SpuTable, character: SpuCharacter, named: int | None) -> SpuVerdict | None:
    """The Tirada de Combate before its turn, or else the latest check or attack.

    The number of a reroll or of a damage roll stands for the roll that it came of.
    """
    here = [roll for roll in character.open_rolls if roll.thread == table.step.thread]
    numbers = [roll.number for roll in here if named is not None or not roll.by_name_only]
    if character.round and _has_turn_ahead(table, character):
        numbers.append(character.round.roll)
    if named is not None:
        known = table.verdict(named)
        numbers = [known.rolls[0]] if known and known.rolls[0] in numbers else []
    return throws.kept(table, numbers[-1]) if numbers else None


def _is_secret(table: SpuTable, verdict: SpuVerdict) -> bool:
    """What a hidden NPC does is public but for its figures. What comes of a roll made `oculta` is not."""
    return verdict.hidden and not table.is_veiled(table.characters[verdict.by])


def _change_own_roll(table: SpuTable, actor: SpuCharacter, spend: Spend, named: int | None) -> None:
    verdict = _open_roll(table, actor, named)
    if verdict is None:
        here = [roll.number for roll in actor.open_rolls if roll.thread == table.step.thread]
        raise Refusal("spend.no_roll", name=actor.name, open=here)
    deeds: list[Deed] = [*verdict.tasks, *verdict.attacks]
    if spending.reach(actor, spend) == "parameter" and verdict.tasks and not verdict.attacks:
        raise Refusal("spu.check.combat_only")
    if _is_secret(table, verdict):
        table.say("spu.epic.on_hidden", name=actor.name)
        table.hidden = True
    if spend.when and not _has_failed(table, verdict):
        tell(table, actor, "spu.epic.not_needed")
        return
    if costs.would_undo_fumble(spend, verdict):
        if not _is_secret(table, verdict):
            raise Refusal("spu.epic.fumble")
        # A refusal would tell the thread what the dice were.
        table.say("spu.epic.fumble")
        return
    special = verdict.special
    spending.apply(table, actor, spend, verdict, deeds[-1] if deeds else None)
    judge_again(table, verdict)
    if verdict.special != special:
        throws.report_special(table, verdict)


def _has_failed(table: SpuTable, verdict: SpuVerdict) -> bool:
    missed = any(blows.strike_of(table, verdict, attack).margin < 0 for attack in verdict.attacks)
    return missed or any(tasks.has_failed(verdict, task) for task in verdict.tasks)


def _worsen(table: SpuTable, actor: SpuCharacter, spend: Spend, named: int | None) -> None:
    known = table.verdict(named) if named is not None else None
    if isinstance(known, SpuVerdict):
        rival = table.characters[known.by]
    elif named is None and spend.text:
        rival = find_character(table, spend.text)
    else:
        raise Refusal("spu.epic.worsen_whom")
    verdict = _open_roll(table, rival, named)
    if verdict is None:
        raise Refusal("spu.epic.worsen_closed", name=rival.name)
    spending.apply(table, actor, spend, verdict)
    table.hidden = table.hidden or _is_secret(table, verdict)
    judge_again(table, verdict)
    rounds.reorder(table, rival)


def judge_again(table: SpuTable, verdict: SpuVerdict) -> None:
    for task in verdict.tasks:
        tasks.judge(table, verdict, task)
    for attack in verdict.attacks:
        blows.judge_again(table, verdict, attack)


def amend(table: SpuTable, verdict: SpuVerdict, roll: int, change: int) -> None:
    character = table.characters[verdict.by]
    for attack in verdict.attacks:
        if attack.blow and roll in attack.blow.rolls:
            attack.blow.amended += change
            blows.judge_again(table, verdict, attack)
            break
    else:
        verdict.modifiers.append(change)
        if not verdict.tasks and not verdict.attacks:
            tell(table, character, "spu.roll.amended", total=verdict.total)
        judge_again(table, verdict)
    consciousness.settle(table)
    rounds.reorder(table, character)


_KINDS = [word for kind, words in KIND_WORDS.items() if kind != "resist_pain" for word in words]
VERBS = (
    Verb(("épica", "epic", "pep"), spend_epic, Use.INSTANT),
    Verb(("efecto", "effect", *_KINDS), use_effect, Use.INSTANT),
)
