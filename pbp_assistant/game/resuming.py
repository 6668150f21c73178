"""A fight that ended by itself goes on if a spend or a correction brings its fallen back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from pbp_assistant.game import turns, undoing
from pbp_assistant.game.game import Game, GameTable
from pbp_assistant.game.journal import Kind, Step
from pbp_assistant.game.orders import AnyVerb, Use
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import CharacterId

_LEAVE_IT_OPEN = (
    *("correct", "adjust", "mark", "unmark"),
    *("create", "approve", "reject", "rename", "make_npc", "give_to_player"),
)
"""Any other order of the GM's, such as a rest, puts the fight in the past."""


def ending_in_question(game: Game, thread: str, verb: AnyVerb, play: Callable[[GameTable], None]) -> Step | None:
    """The step that ended the last fight, if this order changes a roll of that fight or gets a fighter up."""
    if game.scene(thread).fight or not (verb.use is Use.INSTANT or verb.id == "correct"):
        return None
    stored = game.trial(thread)
    ending, later_rolls = _last_ending(stored)
    if not ending:
        return None
    after, inside = game.trial(thread), game.trial(thread)
    undoing.revert(inside, [ending])
    was_decided = inside.is_decided()
    for trial in (after, inside):
        with suppress(Refusal):
            play(trial)
            versions = [(stored.resolution(now.rolls[0]), now) for now in trial.step.resolutions]
            # What only the fight would allow is not played there unless it bears on something that was done.
            changed = {now.rolls[0] for was, now in versions if was and was != now and (was.applied or trial is after)}
            if changed:
                return ending if changed - later_rolls else None
    return ending if was_decided and not inside.is_decided() else None


def _last_ending(table: GameTable) -> tuple[Step | None, set[int]]:
    """The step by which the last fight ended itself, if it can still be taken back, and the rolls made since."""
    later_rolls: set[int] = set()
    for step in table.journal.last_orders(table.step.thread, undoing.MAX_UNDONE):
        if fight := next((event.before for event in step.fight_events if len(event.path) == 3), None):
            is_free = step.kind is Kind.FLOW and not any(table.fight_of(CharacterId(who)) for who in fight["fighters"])
            return step if is_free and step.id > table.scene.moved_on_at else None, later_rolls
        verb = table.config.vocabulary.verb_named(step.word)
        if verb and verb.use is Use.GM and verb.id not in _LEAVE_IT_OPEN:
            break
        later_rolls |= {roll.number for roll in step.rolls}
    return None, later_rolls


@contextmanager
def back_in_the_fight(table: GameTable, ending: Step | None) -> Iterator[None]:
    """Inside, things stand as they did before that ending, so that a spend costs and does what it would have then."""
    if not ending:
        yield
        return
    undoing.revert(table, [ending])
    was_decided = table.is_decided()  # if not, the fallen have got up by other means
    yield
    if was_decided and not table.is_decided():
        table.say("fight.goes_on")
        undoing.wait_anew(table, [ending])
        return
    for character in table.fighters:
        since = table.before(character)
        unspent = [spend for spend in since.reserves if spend in character.reserves]
        turns.leave(table, character)
        character.conditions, character.reserves = list(since.conditions), unspent
    table.scene.fight = None
