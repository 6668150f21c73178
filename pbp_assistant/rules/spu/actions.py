"""The turns that are no attack."""

from pbp_assistant.game.grammar import match
from pbp_assistant.game.names import find_target
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import OpenRoll
from pbp_assistant.game.system import Use, Verb
from pbp_assistant.rules.spu import bonuses, checks, rounds, spending, tasks, traits, turn_options
from pbp_assistant.rules.spu.figures import half_domain
from pbp_assistant.rules.spu.parameters import Parameter, shares
from pbp_assistant.rules.spu.sheet import SpuSheet
from pbp_assistant.rules.spu.verdicts import SpuCall, SpuTable
from pbp_assistant.rules.spu.voice import announce

NOT_ACTING = 1


def act(table: SpuTable, call: SpuCall) -> None:
    """`[accion forzar la puerta, FUE+DFIS dif 15]`: the Tirada de Combate serves as the roll."""
    actor = call.actor
    apart = call.options.take_read(lambda option: option if _split_action(actor.grown, option)[1] else None)
    text, pair, against = _split_action(actor.grown, " ".join([call.argument, *apart]).strip())
    names, modifier = checks.read_traits(actor.grown, pair) if pair else ([], 0)
    task = checks.take_task(table, call, "action", names, modifier, against)
    if task.difficulty is not None and not names:
        raise Refusal("spu.action.traits")
    spends = turn_options.take(table, call)
    checks.need_fit_for(actor, task, spends)
    # What is left is the rest of a sentence that had commas.
    text = ", ".join(filter(None, [text, *call.options.take_read(str)]))

    announce(table, actor, "spu.action.acts", text=text, **checks.described(table, actor, names))
    turn_options.make(table, call, spends, task)
    task.terms += bonuses.take_for_action(actor)
    verdict = rounds.combat_roll(table, actor)
    tasks.attempt(table, verdict, task, spending.waiting(actor, "fail"))
    spending.drop_waiting(actor, "fail")
    actor.open_rolls.append(OpenRoll(thread=table.step.thread, number=verdict.rolls[0]))
    if task.difficulty is None:
        table.ask_gm("spu.gm.action", name=actor.name, text=text, total=verdict.total + sum(task.terms), traits=names)


def _split_action(sheet: SpuSheet, typed: str) -> tuple[str, str, str]:
    """What is done, the traits and the difficulty. Words are traits only where a `+` joins them."""
    found = match(rf"(.*?)(?:(?:^| )(?!(?:contra|against|vs) (?!\d+$)){checks.AGAINST}(.+))?", typed)
    assert found
    words = found[1].split()
    for start in range(len(words)):
        pair = " ".join(words[start:])
        names, _ = traits.split_sum(pair.strip("()"))
        if len(names) > 1 and sheet.meanings(names[0]):
            text = match(r"(.*?)(?:(?:^| )(?:con|with))?:?", " ".join(words[:start]))
            return text[1] if text else "", pair, found[2]
    return found[1], "", found[2]


def do_nothing(table: SpuTable, call: SpuCall) -> None:
    spends = turn_options.take(table, call)
    announce(table, call.actor, "spu.action.passes", bonus=NOT_ACTING)
    bonuses.grant(call.actor, "defense", NOT_ACTING)
    bonuses.grant(call.actor, "initiative", NOT_ACTING, next_round=True)
    turn_options.make(table, call, spends)


def defend(table: SpuTable, call: SpuCall) -> None:
    spends = turn_options.take(table, call)
    bonus = half_domain(call.actor.grown, "defense")
    announce(table, call.actor, "spu.action.defends", bonus=bonus)
    bonuses.grant_until_turn(call.actor, bonus)
    turn_options.make(table, call, spends)


def go_all_out(table: SpuTable, call: SpuCall) -> None:
    split = _take_split(call, half_domain(call.actor.grown, "attack"))
    spends = turn_options.take(table, call)
    announce(table, call.actor, "spu.action.all_out", attack=split["attack"], initiative=split["initiative"])
    for to, amount in split.items():
        if amount:
            bonuses.grant(call.actor, to, amount, next_round=True)
    turn_options.make(table, call, spends)


def _take_split(call: SpuCall, bonus: int) -> dict[Parameter, int]:
    """What is not shared out goes to the parameter that was not named."""
    refusal = Refusal("spu.action.split", bonus=bonus)
    first = shares(call.argument) if call.argument else []
    if first is None:
        raise refusal
    asked = first + [share for option in call.options.take_read(shares) for share in option]
    split = {to: bonus if points is None else points for to, points in asked}
    if len(split) < len(asked) or set(split) - {"attack", "initiative"} or sum(split.values()) > bonus:
        raise refusal
    split.setdefault("attack", bonus - sum(split.values()))
    split.setdefault("initiative", bonus - sum(split.values()))
    return split


def protect(table: SpuTable, call: SpuCall) -> None:
    found = match(r"(?:al? )?(.*)", call.argument)
    assert found
    ally = find_target(table, call.actor, found[1])
    spends = turn_options.take(table, call)
    table.say("spu.action.protects", name=call.actor.name, ally=ally.name)
    call.actor.protecting = ally.name
    turn_options.make(table, call, spends)


def prepare(table: SpuTable, call: SpuCall) -> None:
    spends = turn_options.take(table, call)
    table.say("spu.action.prepares", name=call.actor.name, text=call.argument)
    turn_options.make(table, call, spends)
    call.actor.prepared_for = bonuses.round_of(call.actor) + 1


ACT = Verb(("acción", "action", "acción normal"), act, Use.ACTION)
PASS = Verb(
    ("paso", "pass", "paso turno", "paso el turno", "pasar", "pasar turno", "no actuar"),
    do_nothing,
    Use.ACTION,
    bare=True,
)
VERBS = (
    ACT,
    PASS,
    Verb(
        ("defensa total", "full defense", "full defence", "total defense", "total defence", "me defiendo"),
        defend,
        Use.ACTION,
        bare=True,
    ),
    Verb(("ataque total", "full attack", "total attack", "all-out attack"), go_all_out, Use.ACTION),
    Verb(("proteger", "protect", "protejo"), protect, Use.ACTION),
    Verb(("preparar", "prepare", "acción preparada"), prepare, Use.ACTION),
)
