"""The order of play, and what happens as pages and turns begin and end."""

from collections.abc import Sequence
from contextlib import suppress

from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.system import Turn, Use
from pbp_assistant.rules.pp import effects, health, ranges, resolve, spending, stances, teams
from pbp_assistant.rules.pp.records import Condition, Mark, PpCall, PpCharacter, PpTable
from pbp_assistant.rules.pp.sheet import Kind
from pbp_assistant.rules.pp.stances import verb_of
from pbp_assistant.rules.pp.verbs import actions, grapples

_STANCES = (Mark.ALL_OUT, Mark.CHARGING, Mark.DEFENDING, Mark.GUARDING, Mark.LURING)
_UNTIL_TURN_ENDS = (Mark.PLEDGED, Mark.TEAMED, Mark.STRUCK, Mark.STRUGGLED, Mark.IMITATING)
_ALL_OUT = ("con todo", "all out", "all-out", "ir con todo", "a por todas")
_NO_ACTIONS = ("mover", "provocar", "paso")
_WHOLE_TURN = ("defensa total", "proteger")

_END_OF_PAGE, _MINIONS, _BY_INITIATIVE = range(3)


def initiative(character: PpCharacter) -> int | None:
    if character.sheet.are_minions:
        return None
    return character.sheet.base_initiative * (2 if character.marks(Mark.SEIZED, Mark.DROP) else 1)


def _own_rank(character: PpCharacter) -> tuple[int, ...]:
    value = initiative(character)
    return (_MINIONS,) if value is None else (_BY_INITIATIVE, value, -list(Kind).index(character.sheet.kind))


def rank(table: PpTable, character: PpCharacter) -> tuple[int, ...]:
    return (_END_OF_PAGE,) if teams.is_waiting_for_team(table, character) else _own_rank(character)


def join(table: PpTable, character: PpCharacter) -> None:
    character.rewarded = character.recovered = False
    character.attacks_faced = 0
    for surprise in character.marks(Mark.SURPRISED):
        surprise.until = max(1, table.fight.round)


def leave(table: PpTable, character: PpCharacter) -> None:
    health.untie(table, character)
    resolve.withdraw_sacrifice(table, character)
    character.conditions, character.spent_early, character.attacks_faced = [], [], 0
    character.reserves = [spend for spend in character.reserves if spend.lasts == "always"]


def open_page(table: PpTable) -> None:
    effects.expire(table, table.fight.round - 1)
    for character in table.fighters:
        character.attacks_faced = 0
        resolve.withdraw_sacrifice(table, character)


def play(table: PpTable, turns: Sequence[Turn[PpCharacter]]) -> None:
    """Simultaneous turns each start from the same conditions, and their changes are joined at the end."""
    turns = sorted(turns, key=lambda turn: _own_rank(turn.character), reverse=True)
    _end_stunts_of_the_delayed(table, turns[-1].character)
    teams.gather(table, turns)
    for turn in turns:
        _declare(table, turn)
    fighters = table.fighters
    start = {c.name: list(c.conditions) for c in fighters}
    joined = {c.name: list(c.conditions) for c in fighters}
    for turn in turns:
        for character in fighters:
            character.conditions = list(start[character.name])
        table.play(turn)
        for character in fighters:
            earlier, now = start[character.name], character.conditions
            kept = [c for c in joined[character.name] if c in now or c not in earlier]
            joined[character.name] = [*kept, *(c for c in now if c not in earlier)]
    for character in fighters:
        character.conditions = joined[character.name]
    for character in fighters:
        if character.out:
            health.untie(table, character)


def _end_stunts_of_the_delayed(table: PpTable, acting: PpCharacter) -> None:
    """Putting off a turn does not make a stunt last longer."""
    for maker in table.fighters:
        if not table.fight.fighters[maker.name].acted and _own_rank(maker) > _own_rank(acting):
            effects.expire(table, table.fight.round, maker.name, effects.STUNTS)


def _declare(table: PpTable, turn: Turn[PpCharacter]) -> None:
    """What a turn says about defending, which must already hold against the turns that are simultaneous with it."""
    actor = turn.character
    actor.unmark(Mark.PREFERS)
    actor.reserves = [spend for spend in actor.reserves if spend.lasts != "turn"]
    for call in turn.calls:
        alone = stances.reserve_tag(call.tag)
        for spend in alone or spending.take_reserves(call.options):
            if spend.buys != "recovery":  # a fall brings its own point
                resolve.promise(table, call, spend.points)
            if spend in actor.spent_early:
                continue
            if alone:
                stances.keep(actor, spend)
            else:
                actor.reserves.append(spend)
        if typed := stances.take_defense(call.options):
            actor.conditions.append(Condition(kind=Mark.PREFERS, label=actions.read_defense(table, actor, typed)))
        # The action itself refuses a wrong name.
        with suppress(Refusal):
            if verb_of(table, call.tag) == "proteger":
                ward = stances.read_ward(table, actor, call.argument)
                actor.conditions.append(Condition(kind=Mark.GUARDING, other=ward.name))
            elif verb_of(table, call.tag) == "provocar":
                actor.conditions.append(stances.read_lure(table, actor, call.argument))
    actor.spent_early = []
    turn.calls = [call for call in turn.calls if not stances.reserve_tag(call.tag)]


def start_turn(table: PpTable, turn: Turn[PpCharacter]) -> None:
    character, calls = turn.character, turn.calls
    character.unmark(*_STANCES)
    if not calls and character.marks(Mark.SKIPS):
        character.unmark(Mark.SKIPS)
        table.say("pp.turn.skipped", name=character.name)
        return
    _count_actions(table, calls)
    for call in calls:
        if verb_of(table, call.tag) == "ataque" and call.options.flag(*_ALL_OUT):
            character.mark(Mark.ALL_OUT)
    if all(verb_of(table, call.tag) != "mover" for call in calls) and not ranges.is_rooted(table, character):
        ranges.travel_on(table, character)


def _count_actions(table: PpTable, calls: Sequence[PpCall]) -> None:
    verbs = [verb_of(table, call.tag) for call in calls]
    counted = [
        verb
        for verb, call in zip(verbs, calls, strict=True)
        if table.house.vocabulary.verb_of(call.tag).use is Use.ACTION
        and verb not in _NO_ACTIONS
        and (verb != "liberarse" or grapples.is_an_action(table, call))
    ]
    if verbs.count("mover") > 1 or verbs.count("liberarse") > 1:
        raise Refusal("pp.turn.twice", verb="mover" if verbs.count("mover") > 1 else "liberarse")
    if len(counted) > 1 and (whole := [verb for verb in counted if verb in _WHOLE_TURN]):
        raise Refusal("pp.turn.whole", verb=whole[0])
    for call in calls:
        call.actions = len(counted)


def end_turn(table: PpTable, turn: Turn[PpCharacter]) -> None:
    turn.character.unmark(*_UNTIL_TURN_ENDS)
    effects.expire(table, table.fight.round, turn.character.name)
