"""The order of play, and what happens as turns begin."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from pbp_assistant.game.kit import conditions
from pbp_assistant.game.kit.waiting_orders import waiting
from pbp_assistant.game.names import targets_of
from pbp_assistant.game.orders import Turn
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import CharacterId, Condition
from pbp_assistant.rules.pp import changes, holds, ranges, stances
from pbp_assistant.rules.pp.character import STUNTS, Mark, PpCharacter
from pbp_assistant.rules.pp.orders import Action, Attack
from pbp_assistant.rules.pp.sheet import Kind
from pbp_assistant.rules.pp.table import PpCall, PpTable
from pbp_assistant.rules.pp.verbs import grapples

_END_OF_PAGE, _MINIONS, _BY_INITIATIVE = range(3)
_USED_ONCE = (Mark.IMITATING, Mark.SHIELDING)
"""A power stunt that one of several simultaneous turns uses up is gone for the others."""


def initiative(character: PpCharacter) -> int | None:
    if character.sheet.are_minions:
        return None
    return character.sheet.base_initiative * (2 if character.has(Mark.SEIZED, Mark.DROP) else 1)


def _own_rank(character: PpCharacter) -> tuple[int, ...]:
    value = initiative(character)
    return (_MINIONS,) if value is None else (_BY_INITIATIVE, value, -list(Kind).index(character.sheet.kind))


def _team_attacks(table: PpTable, character: PpCharacter) -> list[Attack]:
    orders = [] if character.has(Mark.SKIPS) else waiting(table, character, Attack)
    return [order for order in orders if "team" in order.ways]


def rank(table: PpTable, character: PpCharacter) -> tuple[int, ...]:
    return (_END_OF_PAGE,) if _team_attacks(table, character) else _own_rank(character)


def play_together(
    table: PpTable, turns: Sequence[Turn[PpCharacter]], play: Callable[[PpTable, Turn[PpCharacter]], None]
) -> None:
    """Simultaneous turns each start from the same conditions, and their changes are joined at the end."""
    turns, fighters = sorted(turns, key=lambda turn: _own_rank(turn.character), reverse=True), table.fighters
    _end_stunts_of_the_delayed(table, turns[-1].character)
    _form_teams(table, [turn.character for turn in turns])
    start = {c.id: c.conditions for c in fighters}
    joined = dict(start)
    for turn in turns:
        for character in fighters:
            left = joined[character.id]
            character.conditions = [c for c in start[character.id] if c in left or c.kind not in _USED_ONCE]
        play(table, turn)
        for character in fighters:
            if (earlier := start[character.id]) != (now := character.conditions):
                kept = [c for c in joined[character.id] if c in now or c not in earlier]
                joined[character.id] = [*kept, *_gained(earlier, now)] if len(turns) > 1 else now
    for character in fighters:
        character.conditions = joined[character.id]
    for character in fighters:
        if character.id in table.just_fallen and character.out:
            holds.untie(table, character)
    ranges.part_the_distant(table)


def _gained(earlier: list[Condition], now: list[Condition]) -> list[Condition]:
    return [each for position, each in enumerate(now) if now[: position + 1].count(each) > earlier.count(each)]


def _form_teams(table: PpTable, attackers: list[PpCharacter]) -> None:
    """Mark each attacker with the target that it shares with another."""
    teams: dict[CharacterId, set[CharacterId]] = {}
    for attacker in attackers:
        for order in _team_attacks(table, attacker):
            with suppress(Refusal):  # the attack itself refuses a target who has gone
                teams.setdefault(targets_of(table, attacker, order.target)[0].id, set()).add(attacker.id)
    for target, team in teams.items():
        for who in team if len(team) > 1 else ():
            table.characters[who].mark(Mark.TEAMED, other=target)


def _end_stunts_of_the_delayed(table: PpTable, acting: PpCharacter) -> None:
    """Putting off a turn does not make a stunt last longer."""

    def is_due(stunt: Condition) -> bool:
        maker = table.fight.fighters.get(stunt.other) if stunt.other and stunt.kind in STUNTS else None
        if not stunt.other or not maker or maker.acted or not conditions.is_over(stunt, table.fight.round):
            return False
        return _own_rank(table.characters[stunt.other]) > _own_rank(acting)

    for character, stunt in conditions.end(table.fighters, is_due):
        changes.tell_ended(table, character, stunt)


def start_turn(table: PpTable, turn: Turn[PpCharacter]) -> None:
    character, orders = turn.character, [call.order.details for call in turn.calls]
    if not orders and character.has(Mark.SKIPS):
        character.lose(Mark.SKIPS)
        table.say("pp.turn.skipped", name=character.id)
        return
    _count_actions(table, [call for call in turn.calls if isinstance(call.order.details, Action)])
    for order in orders:
        if isinstance(order, Action) and order.defense and not stances.shield(character, order.defense):
            character.mark(Mark.PREFERS, label=order.defense.name, amount=order.defense.auto)
        if isinstance(order, Attack) and "all_out" in order.ways:
            character.mark(Mark.ALL_OUT)
    goes_on = character.has(Mark.TRAVELLING) and all(call.order.verb != "move" for call in turn.calls)
    if goes_on and not ranges.is_rooted(table, character):
        ranges.travel_on(table, character)


def _count_actions(table: PpTable, calls: Sequence[PpCall]) -> None:
    free = ["move", "lure", "pass"]
    counted = [c.order for c in calls if c.order.verb not in free and not grapples.is_free_escape(table, c)]
    for verb in ("move", "escape"):
        if len(twice := [call.order.word for call in calls if call.order.verb == verb]) > 1:
            raise Refusal("pp.turn.twice", verb=twice[0])
    if len(counted) > 1 and (whole := [order.word for order in counted if order.verb in ("defend", "protect")]):
        raise Refusal("pp.turn.whole", verb=whole[0])
    for call in calls:
        call.actions = len(counted)
