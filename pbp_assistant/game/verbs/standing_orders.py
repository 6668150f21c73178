"""What a character does when no order comes: every round, or when a deadline is missed."""

from pbp_assistant.game import queue
from pbp_assistant.game.game import GameTable
from pbp_assistant.game.grammar import Options, match
from pbp_assistant.game.kit.waiting_orders import NotYet
from pbp_assistant.game.names import ids_in, unmet_npcs
from pbp_assistant.game.orders import Call, Use, Verb, Wording
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import Character, CharacterId, Fight, Fighter, WaitingTurn
from pbp_assistant.game.verbs.seats import wait_for_again
from pbp_assistant.words import fold


def read_standing_order(table: GameTable, wording: Wording[Character]) -> WaitingTurn | None:
    """It is meant for fights to come too, so it may name anyone, and is good if it could be played then or now."""
    text, wording.options = wording.tag.text.strip(", "), Options([])  # the options are the order's own
    if match(r"nada|no|nothing|none|off", text):
        return None
    tag, actor, thread = table.config.vocabulary.parse(text) if text else None, wording.actor.id, table.step.thread
    verb = table.config.vocabulary.verb_of(tag) if tag else None
    if verb and verb.use is Use.INSTANT:
        raise Refusal("standing.instant", tag=str(tag))
    if not verb or verb.use is not Use.ACTION:
        raise Refusal("standing.not_an_action", verb=wording.tag.verb)
    real = table.fight_of(actor)
    try:
        order = _mock_fight(table, actor, real, []).read_standing(wording.actor, text)
    except Refusal:
        order = _mock_fight(table, actor, real, _nameable(table, text)).read_standing(wording.actor, text)
    turn = WaitingTurn(orders=[verb.stored(order)])
    mock = _mock_fight(table, actor, real, list(ids_in(order.details)))
    for character in mock.fighters:
        mock.characters.loaded[character.id] = fresh = mock.system.new_character(character.sheet)
        fresh.id = character.id
    mock.system.open_round(mock)
    refusal = queue.fault_in(mock, actor, turn)
    if isinstance(refusal, NotYet):
        return turn
    if refusal and (not table.is_fighting(actor) or queue.fault_in(table.game.trial(thread), actor, turn)):
        raise refusal
    return turn


def _nameable(table: GameTable, text: str) -> list[CharacterId]:
    """Everyone, but for the hidden NPCs whom the table has not met and the order does not name in full."""
    unmet = unmet_npcs(table)
    return [who for name, who in table.present().items() if who not in unmet or fold(name) in fold(text)]


def _mock_fight(table: GameTable, actor: CharacterId, real: Fight | None, others: list[CharacterId]) -> GameTable:
    """A trial table where the actor's fight, if there is one, has these others in it too."""
    mock, players = table.game.trial(table.step.thread), table.characters.seats_with("player")
    sides = {who: fighter.side for who, fighter in real.fighters.items()} if real else {actor: 0}
    sides = {who: sides[actor] + ((who in players) != (actor in players)) for who in others} | sides
    fighters = {who: Fighter(number=number, side=side) for number, (who, side) in enumerate(sides.items())}
    mock.scene.fight = Fight(cause="s0", round=1, fighters=fighters)
    return mock


def always(table: GameTable, call: Call[Character], turn: WaitingTurn | None) -> None:
    table.seat(call.actor).always = turn
    _confirm(table, call.actor, "standing.always", turn)
    table.scene.asked_again = [who for who in table.scene.asked_again if who != call.actor.id]


def if_absent(table: GameTable, call: Call[Character], turn: WaitingTurn | None) -> None:
    table.seat(call.actor).if_absent = turn
    _confirm(table, call.actor, "standing.if_absent", turn)
    scene = table.scene
    if turn and scene.fight and scene.deadline and scene.deadline.expired and call.actor in queue.owing(table):
        scene.waiting[call.actor.id] = turn


def _confirm(table: GameTable, character: Character, key: str, turn: WaitingTurn | None) -> None:
    if turn:
        table.say(key, name=character.id, tag=f"[{turn.orders[0].tag}]")
    else:
        table.say("standing.dropped", name=character.id)
        wait_for_again(table, character)


_NOT_NOTHING = r"\w+ (?!(?:nada|no|nothing|none|off)$).+"
VERBS = (
    Verb(
        "always",
        "siempre|always",
        Use.INSTANT,
        read_standing_order,
        always,
        prose=_NOT_NOTHING,
        undoable=False,
        in_place=True,
    ),
    Verb(
        "if_absent",
        "si falto|if absent|if i miss",
        Use.INSTANT,
        read_standing_order,
        if_absent,
        undoable=False,
        in_place=True,
    ),
)
