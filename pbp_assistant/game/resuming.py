"""A fight that ended by itself goes on if a spend or a correction brings its fallen back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from pbp_assistant.game import turns, undoing
from pbp_assistant.game.game import Game, GameTable
from pbp_assistant.game.journal import Kind, Step
from pbp_assistant.game.orders import AnyVerb, Use
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import CharacterId

_LEAVE_IT_OPEN = ("correct", "adjust", "mark", "unmark")
"""Any other order of the GM's, such as a rest, puts the fight in the past."""


def ending_in_question(game: Game, thread: str, verb: AnyVerb, play: Callable[[GameTable], None]) -> Step | None:
    """The step that ended the last fight, if this order changes a roll of that fight or gets a fighter up."""
    scene, after, inside = game.scene(thread), game.trial(thread), game.trial(thread)
    if scene.fight or scene.asked or not (verb.use is Use.INSTANT or verb.id == "correct"):
        return None
    ending, later_rolls = _last_ending(after)
    if not ending:
        return None
    undoing.revert(inside, [ending])
    if not inside.is_decided():  # the fallen have got up by other means
        return None
    with suppress(Refusal):
        play(after)
        stored = {
            kept.rolls[0]: (kept, game.trial(thread).resolution(kept.rolls[0])) for kept in after.step.resolutions
        }
        if changed := {number for number, (now, was) in stored.items() if was and now != was}:
            return ending if changed - later_rolls else None
    with suppress(Refusal):
        play(inside)
        return None if inside.is_decided() else ending
    return None


def _last_ending(table: GameTable) -> tuple[Step | None, set[int]]:
    """The step by which the last fight ended itself, if it can still be taken back, and the rolls made since."""
    later_rolls: set[int] = set()
    for step in table.journal.last_orders(table.step.thread, undoing.MAX_UNDONE):
        if fight := next((event.before for event in step.fight_events if len(event.path) == 3), None):
            is_free = step.kind is Kind.FLOW and not any(table.fight_of(CharacterId(who)) for who in fight["fighters"])
            return step if is_free else None, later_rolls
        verb = table.config.vocabulary.verb_named(step.word)
        if verb and verb.use is Use.GM and verb.id not in _LEAVE_IT_OPEN:
            break
        later_rolls |= {roll.number for roll in step.rolls}
    return None, later_rolls


@contextmanager
def back_in_the_fight(table: GameTable, ending: Step | None) -> Iterator[None]:
    """Inside, things stand as they did before that ending, so that a spend costs and does what it would have then."""
    if ending:
        undoing.revert(table, [ending])
    yield
    if ending and table.is_decided():
        for character in table.fighters:
            turns.leave(table, character)
            character.conditions, character.reserves = (
                table.before(character).conditions,
                table.before(character).reserves,
            )
        table.scene.fight = None
    elif ending:
        table.say("fight.goes_on")
        undoing.wait_anew(table, [ending])
