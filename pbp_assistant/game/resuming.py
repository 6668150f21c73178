"""A fight that ended by itself goes on if a spend or a correction brings its fallen back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pbp_assistant.game import turns, undoing
from pbp_assistant.game.game import GameTable
from pbp_assistant.game.journal import Kind, Step
from pbp_assistant.game.orders import AnyVerb, Use
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import CharacterId

_LEAVE_IT_OPEN = ("correct", "adjust", "mark", "unmark")
"""Any other order of the GM's, such as a rest, puts the fight in the past."""


def ending_in_question(trial: GameTable, verb: AnyVerb, play: Callable[[GameTable], None]) -> Step | None:
    """The step that ended the last fight, if this order wakes a fighter or changes a roll of that fight."""
    if trial.scene.fight or not (verb.use is Use.INSTANT or verb.id == "correct"):
        return None
    later_rolls: set[int] = set()
    for step in trial.journal.last_orders(trial.step.thread, undoing.MAX_UNDONE):
        if fight := next((event.before for event in step.fight_events if len(event.path) == 3), None):
            if step.kind is not Kind.FLOW or any(trial.fight_of(CharacterId(who)) for who in fight["fighters"]):
                return None
            undoing.revert(trial, [step])
            try:
                play(trial)
            except Refusal:
                return None
            changed = {kept.rolls[0] for kept in trial.step.resolutions} - {roll.number for roll in trial.step.rolls}
            return step if (changed - later_rolls if changed else not trial.is_decided()) else None
        earlier = trial.config.vocabulary.verb_named(step.word)
        if earlier and earlier.use is Use.GM and earlier.id not in _LEAVE_IT_OPEN:
            return None
        later_rolls |= {roll.number for roll in step.rolls}
    return None


@contextmanager
def back_in_the_fight(table: GameTable, ending: Step | None) -> Iterator[None]:
    """Inside, things stand as they did before that ending, so that a spend costs and does what it would have then."""
    if ending:
        undoing.revert(table, [ending])
    yield
    if ending and table.is_decided():
        for character in table.fighters:
            turns.leave(table, character)
        table.scene.fight = None
    elif ending:
        table.say("fight.goes_on")
        undoing.wait_anew(table, [ending])
