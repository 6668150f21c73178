"""[tirada INT+DTEC dif 15], and the reading of traits and difficulties that [accion] shares."""

from typing import Literal

from pbp_assistant.game.grammar import match, number, splits
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.spends import open_roll
from pbp_assistant.game.verbs.dice import DIFFICULTY
from pbp_assistant.rules.spu import costs, health, spending, tasks, throws, traits
from pbp_assistant.rules.spu.sheet import SpuSheet
from pbp_assistant.rules.spu.spend_grammar import take_spends
from pbp_assistant.rules.spu.state import Spend, SpuCharacter
from pbp_assistant.rules.spu.verdicts import SpuCall, SpuTable, Task
from pbp_assistant.rules.spu.voice import announce, tell, title
from pbp_assistant.words import candidates

AGAINST = rf"(?:{DIFFICULTY}|(?:dif|vs)(?=\d)|(?:contra|against) (?:{DIFFICULTY})?)"


def check(table: SpuTable, call: SpuCall) -> None:
    actor = call.actor
    found = match(rf"(?:de )?(?:2d6 ?\+ ?)?(.+?)(?: {AGAINST}(.+))?", call.argument)
    assert found
    names, modifier = read_traits(actor.grown, found[1])
    task = take_task(table, call, "check", names, modifier, found[2])
    spends = take_spends(call)
    need_fit_for(actor, task, spends)
    for spend in spends:
        if spend.when not in (None, "fail") or spending.reach(actor, spend) in ("parameter", "rival"):
            raise Refusal("spu.check.combat_only")
    costs.need(table, actor, spends, None)

    announce(table, actor, "spu.check.rolls", **described(table, actor, names))
    at_once = [spend for spend in spends if not spend.when]
    bonus_dice = [(spend, _pay_for_dice(table, actor, spend)) for spend in at_once]
    roll, verdict = throws.throw(table, actor, sum(count for _, count in bonus_dice))
    table.show(roll, "", str(roll.total))
    spending.rescue(table, verdict, task, [spend for spend, count in bonus_dice if not count], lambda: False)
    tasks.attempt(table, verdict, task, [spend for spend in spends if spend.when])
    throws.report_special(table, verdict)
    open_roll(table, actor, roll)


def _pay_for_dice(table: SpuTable, actor: SpuCharacter, spend: Spend) -> int:
    """How many dice a spend adds, if that is what it does. Asked for beforehand, they join the roll."""
    effect = costs.effect_of(actor, spend)
    if effect and effect.kind == "specialty":
        costs.use_up(table, actor, effect)
        tell(table, actor, "spu.effect.uses", effect=title(effect), bonuses=[])
        return effect.dice or 0
    if spend.kind == "improve":
        costs.pay(table, actor, spend)
        return table.rules.epic_dice
    return 0


def described(table: SpuTable, actor: SpuCharacter, names: list[str]) -> dict[str, object]:
    values = actor.grown.values
    return {"traits": [f"{name} {values[name]}" for name in names], "penalty": health.penalty(table.before(actor))}


def _find_trait(sheet: SpuSheet, typed: str) -> str:
    """Any trait of the game or power of the sheet, whether or not the character has it."""
    found = sheet.meanings(typed)
    if len(found) != 1:
        raise Refusal("name.ambiguous" if found else "name.unknown", typed=typed, names=found or list(sheet.values))
    return found[0]


def read_traits(sheet: SpuSheet, typed: str) -> tuple[list[str], int]:
    """An attribute and a domain, in that order, and the number added to them."""
    words, modifier = traits.split_sum(typed.strip("() "))
    if len(words) == 1 and not sheet.meanings(words[0]):
        pieces = words[0].split()
        at_spaces = [(" ".join(pieces[:n]), " ".join(pieces[n:])) for n in range(1, len(pieces))]
        cuts = [*splits(words[0], "y|e|and|con|mas"), *at_spaces]
        words = next((list(cut) for cut in cuts if all(map(sheet.meanings, cut))), words)
    names = sorted((_find_trait(sheet, word) for word in words), key=lambda name: name not in traits.ATTRIBUTES)
    domains = [name for name in sheet.values if name not in traits.ATTRIBUTES]
    if [name in traits.ATTRIBUTES for name in names] != [True, False]:
        raise Refusal("spu.check.pair", example=Phrase("spu.check_example"))
    if names[1] not in domains:
        raise Refusal("spu.check.no_domain", name=sheet.name, domain=names[1], domains=domains)
    return names, modifier


def take_task(
    table: SpuTable, call: SpuCall, purpose: Literal["check", "action"], names: list[str], modifier: int, against: str
) -> Task:
    if found := call.options.take(rf"{AGAINST}(.+)", "dif 15"):
        against = found[1]
    modifiers = [number(found[0]) for found in call.options.take_all(r"[-+] ?\d{1,3}")]
    values = call.actor.grown.values
    terms = [*(values[name] for name in names), modifier, *modifiers, health.penalty(table.before(call.actor))]
    return Task(purpose=purpose, terms=terms, difficulty=_difficulty(table, against) if against else None)


def _difficulty(table: SpuTable, typed: str) -> int:
    if match(r"\d{1,3}", typed):
        return int(typed)
    steps = table.rules.difficulties
    named = candidates(typed, steps)
    if len(named) != 1:
        raise Refusal("spu.check.difficulty", typed=typed, names=sorted(steps, key=lambda name: steps[name]))
    return steps[named[0]]


def need_fit_for(actor: SpuCharacter, task: Task, spends: list[Spend]) -> None:
    for spend in spends:
        spending.need_fitting_condition(actor, spend)
        if spend.when == "fail" and task.difficulty is None:
            raise Refusal("spu.check.needs_difficulty")
