"""Making the adjustments that the GM has ordered for the end of each round."""

from pbp_assistant.game.game import Game, GameTable
from pbp_assistant.game.journal import Kind
from pbp_assistant.game.names import ids_in
from pbp_assistant.game.orders import AnyVerb, Call
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import CharacterId, RoundEffect


def _verb(table: GameTable, effect: RoundEffect) -> AnyVerb:
    return next(verb for verb in table.config.vocabulary.verbs if verb.id == effect.order.verb)


def targets(table: GameTable, effect: RoundEffect) -> list[CharacterId]:
    """It spares whoever has left the fight."""
    named = ids_in(_verb(table, effect).loaded(effect.order).details)
    return [who for who in named if table.is_fighting(who) and who not in effect.spared]


def in_force(table: GameTable) -> list[RoundEffect]:
    lasting = (effect for effect in table.fight.each_round if table.fight.round <= (effect.until or table.fight.round))
    return [effect for effect in lasting if targets(table, effect)]


def next_due(table: GameTable) -> RoundEffect | None:
    waiting = (effect for effect in in_force(table) if effect.order.cause not in table.fight.effects_made)
    return next(waiting, None) if table.fight.round else None


def play(table: GameTable, effect: RoundEffect) -> None:
    verb = _verb(table, effect)
    order = verb.loaded(effect.order)
    if isinstance(order.details, list):
        order.details = [each for each in order.details if set(ids_in(each)) <= set(targets(table, effect))]
    # A wound may call for a roll, whose cause is the effect's tag in this round.
    order.cause = table.unspent(f"{order.cause}.r{table.fight.round}")
    table.system.play_call(table, verb, Call(table.config.gm, True, None, order.tag, order, effect.is_private))


def make(game: Game, thread: str, effect: RoundEffect) -> None:
    with game.step(thread, Kind.FLOW) as table:
        is_first = not table.fight.effects_made
        table.fight.effects_made.append(effect.order.cause or "")
        try:
            play(game.trial(thread), effect)
        except Refusal as refusal:
            table.fight.each_round.remove(effect)
            table.say_secret(None, "each_round.failed", tag=effect.order.tag, reason=refusal.phrase)
            return
        if is_first and not effect.order.hidden:
            table.say("each_round.title")
        play(table, effect)
