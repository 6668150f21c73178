"""The table on which an order's odds are worked out: the real one, less what the asker may not know."""

from typing import Any

from pbp_assistant.dice.spreads import Work
from pbp_assistant.game.draft import DraftJournal, draft_of
from pbp_assistant.game.events import Document
from pbp_assistant.game.game import Game, GameTable
from pbp_assistant.game.journal import TrialDice
from pbp_assistant.game.kit import conditions, spends
from pbp_assistant.game.kit.odds import Question
from pbp_assistant.game.orders import Call, Turn, Use
from pbp_assistant.game.state import Character, CharacterId, Order


def play(table: GameTable, asker: Call[Character], order: Order, *, is_new: bool = False) -> None:
    """Play an order now, as the whole of its turn if it takes one."""
    verb = next(verb for verb in table.config.vocabulary.verbs if verb.id == order.verb)
    actor = table.characters[asker.character.id] if asker.character else None
    call = Call(asker.account, asker.is_gm, actor, order.tag, order, is_new=is_new)
    if actor and verb.use is Use.ACTION:
        table.system.play(table, [Turn(actor, [call])])
    else:
        table.system.play_call(table, verb, call)


def question(game: Game, thread: str, asker: Call[Character], order: Order, *, is_public: bool) -> Question[Any]:
    journal, actor = DraftJournal(game.journal), asker.character.id if asker.character else None
    supposed = draft_of(game, journal)

    def open_table(document: Document, dice: TrialDice) -> GameTable:
        journal.document = document
        return GameTable(supposed, dice, thread)

    def play_details(table: GameTable, details: Any) -> None:
        play(table, asker, order.model_copy(update={"details": details}))

    table = game.trial(thread)
    _forget_secrets(table, actor, is_public=is_public)
    is_late = actor is not None and order.verb != "roll" and _take_the_turn(table, actor)
    return Question(actor, order.details, table.dump(), open_table, play_details, Work(), is_late, is_public)


def _forget_secrets(table: GameTable, actor: CharacterId | None, *, is_public: bool) -> None:
    """Of the others, no reserve counts. In public, neither does an order that the players may not have read."""
    for other in (fighter for fighter in table.fighters if fighter.id != actor):
        if is_public:
            seat, turn = table.seat(other), table.scene.waiting.get(other.id)
            seat.always = seat.if_absent = None
            if turn and (turn.is_private or turn.is_automatic or any(order.hidden for order in turn.orders)):
                del table.scene.waiting[other.id]
        other.reserves = []
        other.spent_early += spends.reserves(table, other)


def _take_the_turn(table: GameTable, actor: CharacterId) -> bool:
    """Whether it has to be the next round's."""
    fight = table.fight
    if is_late := fight.fighters[actor].acted:
        conditions.end(table.fighters, lambda each: conditions.is_over(each, fight.round))
        fight.round += 1
    fight.fighters[actor].acted = True
    return is_late
