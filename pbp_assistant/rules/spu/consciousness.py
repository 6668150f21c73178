"""What follows from wounds: changes of state, and the roll to stay conscious."""

from pbp_assistant.game.spends import open_roll
from pbp_assistant.rules.spu import early, health, rounds, tasks, throws
from pbp_assistant.rules.spu.parameters import TRACKS
from pbp_assistant.rules.spu.state import SpuCharacter
from pbp_assistant.rules.spu.verdicts import SpuTable, Task
from pbp_assistant.rules.spu.voice import announce, tell, term

FIRST_DIFFICULTY = 15


def endure(table: SpuTable, character: SpuCharacter) -> None:
    difficulty = FIRST_DIFFICULTY + character.endurance_rolls
    character.endurance_rolls += 1
    endurance, penalty = character.figures.endurance, health.penalty(character)
    announce(table, character, "spu.endure.tries", endurance=endurance, penalty=penalty)
    roll, verdict = throws.throw(table, character)
    table.show(roll, "", str(roll.total))
    task = Task(purpose="endurance", terms=[endurance, penalty], difficulty=difficulty)
    tasks.attempt(table, verdict, task, early.precautions(table, character, "fall"))
    throws.report_special(table, verdict)
    open_roll(table, character, roll, by_name_only=not character.out)
    table.say("spu.endure.falls" if character.out else "spu.endure.holds", name=character.name)


def settle(table: SpuTable) -> None:
    """End a step that may have wounded or healed. Blows struck at the same time have all landed by now."""
    for name in sorted(table.characters):
        character = table.characters[name]
        if character != table.before(character):
            _settle(table, character, table.before(character))


def _settle(table: SpuTable, character: SpuCharacter, before: SpuCharacter) -> None:
    for track in TRACKS:
        if (state := health.state_of(character, track)) != health.state_of(before, track):
            penalty = health.track_penalty(character, track)
            tell(table, character, "spu.health.state", track=track, state=term(state), penalty=penalty)
    was, now = health.is_catastrophic(before), health.is_catastrophic(character)
    if was and not now:
        character.out, character.endurance_rolls = False, 0
    if character.out != before.out:
        table.say("spu.endure.falls" if character.out else "spu.endure.wakes", name=character.name)
    if now and not was and not character.out:
        endure(table, character)
    if not character.round and not character.out and rounds.is_fighting(table, character):
        rounds.deal(table, character)
    rounds.reorder(table, character)
