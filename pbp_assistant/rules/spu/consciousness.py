"""What follows from wounds: changes of state, and the roll to stay conscious."""

from pbp_assistant.game.kit.roll_changes import open_here, open_roll
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.state import Spend
from pbp_assistant.rules.spu import bonuses, costs, health, judging, rounds, throws
from pbp_assistant.rules.spu.character import SpuCharacter
from pbp_assistant.rules.spu.parameters import TRACKS
from pbp_assistant.rules.spu.plan import Task
from pbp_assistant.rules.spu.table import SpuResolution, SpuTable
from pbp_assistant.rules.spu.voice import announce, tell, term, title

FIRST_DIFFICULTY = 15


def endure(table: SpuTable, character: SpuCharacter) -> None:
    terms = [character.figures.endurance, health.penalty(character)]
    marks = bonuses.marked(character, "endurance")
    task = Task(by=[character.id], purpose="endurance", terms=[*terms, *bonuses.amounts(marks)])
    task.difficulty = FIRST_DIFFICULTY + character.endurance_rolls
    character.endurance_rolls += 1
    character.endured_in = fight.round if (fight := table.fight_of(character.id)) else 0
    announce(table, character, "spu.endure.tries", endurance=terms[0], penalty=terms[1])
    roll, resolution = throws.throw(table, character, task)
    table.show(roll, "", str(roll.total))
    judging.tell_so_far(table, resolution)
    judging.rescue(table, resolution, resolution, judging.authorised(table, character, "fall"))
    throws.report_special(table, resolution)
    open_roll(table, character, roll.number, by_name_only=not character.out)
    key = "spu.endure.falls" if character.out else "spu.endure.holds"
    table.tell_openly(character, Phrase(key, name=character.id))


def offer(table: SpuTable, character: SpuCharacter) -> Phrase | None:
    """What can still be spent on the roll by which a character fell, or against the attack that wounded it."""
    roll = table.resolution(here[-1].number) if (here := open_here(table, character)) else None
    if not isinstance(roll, SpuResolution) or not isinstance(roll.plan, Task) or not roll.applied:
        return None
    epic = [Spend(buys=buys) for buys in ("reroll", "improve", "bonus")]
    effects = [
        title(effect)
        for key, effect in character.effects.items()
        if effect.dice and costs.can_pay(table, character, Spend(buys="effect", effect=key))
    ]
    buys = [s.buys for s in epic if costs.can_pay(table, character, s, roll) and not costs.would_undo_fumble(s, roll)]
    missing = (roll.plan.difficulty or 0) - sum(roll.plan.terms) - roll.throw.total
    attack = _wounding_roll(table, character) if costs.can_pay(table, character, Spend(buys="worsen")) else None
    told = Phrase("spu.endure.offer", name=character.id, buys=buys, effects=effects, missing=missing, attack=attack)
    return told if buys or effects else None


def _wounding_roll(table: SpuTable, character: SpuCharacter) -> int | None:
    """The Tirada de Combate of the last attack that hurt a character, of those that can still be worsened."""
    rolls = (table.resolution(each.number) for fighter in table.fighters for each in open_here(table, fighter))
    numbers = [number for roll in rolls if isinstance(roll, SpuResolution) for number in roll.deeds]
    # Deeds are numbered downwards, so the last comes first.
    for deed in map(table.resolution, sorted(numbers)):
        if isinstance(deed, SpuResolution) and any(each.who == character.id and each.amount for each in deed.applied):
            return deed.sources[deed.strike.leader]
    return None


def settle(table: SpuTable, *, by_dice: bool = False) -> None:
    """End a step that may have wounded or healed. Blows struck at the same time have all landed by now."""
    for character in sorted(table.characters.loaded.values(), key=lambda each: each.name):
        if character != table.before(character):
            _settle(table, character, table.before(character), by_dice)


def _settle(table: SpuTable, character: SpuCharacter, before: SpuCharacter, by_dice: bool) -> None:
    for track in TRACKS:
        if (state := health.state_of(character, track)) != health.state_of(before, track):
            penalty = health.track_penalty(character, track)
            tell(table, character, "spu.health.state", track=track, state=term(state), penalty=penalty)
    was, now = health.is_catastrophic(before), health.is_catastrophic(character)
    if was and not now:
        character.out, character.endurance_rolls = False, 0
    if character.out != before.out:
        key = "spu.endure.falls" if character.out else "spu.endure.wakes"
        table.tell_openly(character, Phrase(key, name=character.id))
    # One whom a late spend wakes owes the roll of the round that has opened meanwhile. One whom the GM wakes does not.
    is_late = by_dice and before.out and table.is_fighting(character.id) and character.endured_in < table.fight.round
    if now and not character.out and (is_late or not was):
        endure(table, character)
    if not character.round and not character.out and table.is_fighting(character.id):
        rounds.deal(table, character)
    rounds.reorder(table, character)
