"""Whose turn it is, and who still owes an order."""

from itertools import groupby

from pbp_assistant.game.game import GameTable
from pbp_assistant.game.kit.waiting_orders import turn_in_hand
from pbp_assistant.game.orders import Call, Turn, Use
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import Character, CharacterId, WaitingTurn


def groups(table: GameTable) -> list[list[Character]]:
    """Those yet to act this round, in order. The members of a group act at the same time."""
    fighters = table.fight.fighters

    def place(character: Character) -> tuple[tuple[int, ...], tuple[int, ...]]:
        # One who waits stands just behind the one waited for, in the order in which they joined.
        behind: list[int] = []
        while (after := fighters[character.id].after) in fighters and len(behind) < len(fighters):
            behind.insert(0, fighters[character.id].number)
            character = table.characters[after]
        return tuple(-value for value in table.system.rank(table, character)), tuple(behind)

    to_act = [c for c in table.fighters if not c.out and not fighters[c.id].acted]
    places = {c.id: place(c) for c in to_act}
    return [list(group) for _, group in groupby(sorted(to_act, key=lambda c: places[c.id]), lambda c: places[c.id])]


def next_turn(table: GameTable, character: Character) -> WaitingTurn | None:
    """What a character will play: the turn posted, or else what stands in for one."""
    if table.system.loses_turn(table, character):
        return WaitingTurn(orders=[])
    return turn_in_hand(table, character) or (defending(table, character) if table.is_absent(character) else None)


def defending(table: GameTable, character: Character) -> WaitingTurn:
    verb = table.system.verbs_by_id["defend"]
    return WaitingTurn(orders=[verb.stored(table.read_standing(character, verb.words[0]))])


def owing(table: GameTable) -> list[Character]:
    scene = table.scene
    if scene.fight and not scene.last_chance:
        return [c for group in groups(table) for c in group if next_turn(table, c) is None]
    asked = (table.characters[who] for who in scene.last_chance or scene.asked)
    return [c for c in asked if not table.is_absent(c) and (scene.fight or not table.seat(c).retired)]


def turn_of(table: GameTable, who: CharacterId, waiting: WaitingTurn, *, is_new: bool = False) -> Turn[Character]:
    character, fight, player = table.characters[who], table.fight, table.characters.seat(who).player
    orders = [table.load_order(character, order) for order in waiting.orders]
    actions = sum(table.system.verbs_by_id[str(order.verb)].use is Use.ACTION for order in orders)
    for order in orders:
        # A standing order was echoed when it was given, which may have been in private.
        order.is_reworded &= order.cause is not None
        order.cause = order.cause or table.unspent(f"{fight.cause}.r{fight.round}.c{fight.fighters[who].number}")
    account, is_private = player or table.config.gm, waiting.is_private or (not player and waiting.is_automatic)
    return Turn(
        character, [Call(account, not player, character, o.tag, o, is_private, actions, is_new) for o in orders]
    )


def fault_in(trial: GameTable, who: CharacterId, waiting: WaitingTurn) -> Refusal | None:
    """Play a turn on a trial table, whose cause is then that of the faulty tag."""
    try:
        trial.system.play(trial, [turn_of(trial, who, waiting)])
    except Refusal as refusal:
        return refusal
    return None
