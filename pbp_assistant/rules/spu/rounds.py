"""The Tirada de Combate, and the order of play that comes of it."""

from collections.abc import Sequence
from itertools import groupby

from pbp_assistant.game import views
from pbp_assistant.game.phrases import Line, Phrase, arithmetic
from pbp_assistant.game.system import Turn
from pbp_assistant.rules.spu import bonuses, early, health, throws
from pbp_assistant.rules.spu.state import Round, SpuCharacter
from pbp_assistant.rules.spu.verdicts import SpuTable, SpuVerdict
from pbp_assistant.rules.spu.voice import tell


def is_fighting(table: SpuTable, character: SpuCharacter) -> bool:
    """In this thread's fight."""
    return table.scene.fight is not None and character.name in table.scene.fight.fighters


def turns_have_begun(table: SpuTable) -> bool:
    return any(fighter.acted for fighter in table.fight.fighters.values())


def deal(table: SpuTable, character: SpuCharacter) -> None:
    roll, verdict = throws.throw(table, character)
    terms = _initiative(character, verdict, table.fight.round)
    table.show(roll, character.name, Phrase("spu.round.roll", total=roll.total, sum=arithmetic(*terms), to=sum(terms)))
    throws.report_special(table, verdict)


def _initiative(character: SpuCharacter, verdict: SpuVerdict, number: int) -> list[int]:
    part = character.round = character.round or Round(number=number, roll=verdict.rolls[0])
    modifiers = bonuses.modifiers(character, "initiative")
    terms = [character.figures.initiative, verdict.total, health.penalty(character), *modifiers]
    part.initiative = sum(terms)
    return terms


def initiative(table: SpuTable, character: SpuCharacter) -> int | None:
    """Until turns begin, it includes a bonus that a waiting order chooses."""
    if not character.round:
        return None
    spends = [] if turns_have_begun(table) else early.asked(table, character)
    return character.round.initiative + early.gain(character, spends, "initiative")


def fix_order(table: SpuTable, turns: Sequence[Turn[SpuCharacter]]) -> None:
    """If these are the round's first turns, the bonuses that put the fighters in this order become final."""
    if any(c.round and c.round.played for c in table.fighters):
        return
    playing = {turn.character.name: early.spends_in(turn.calls) for turn in turns}
    for character in table.fighters:
        spends = playing[character.name] if character.name in playing else early.asked(table, character)
        if character.round and not character.out and (gain := early.gain(character, spends, "initiative")):
            early.choose(character, spends, "initiative")
            terms = character.round.initiative, gain
            character.round.initiative = sum(terms)
            tell(table, character, "spu.round.initiative", sum=arithmetic(*terms), total=sum(terms))


def combat_roll(table: SpuTable, character: SpuCharacter) -> SpuVerdict:
    assert character.round
    return throws.kept(table, character.round.roll)


def reorder(table: SpuTable, character: SpuCharacter) -> None:
    """Work a fighter's Iniciativa out again. Once turns have begun, the order stays."""
    if not character.round or character.out or not is_fighting(table, character) or turns_have_begun(table):
        return
    verdict, earlier = table.verdict(character.round.roll), character.round.initiative
    assert isinstance(verdict, SpuVerdict)
    terms = _initiative(character, verdict, table.fight.round)
    if sum(terms) != earlier:
        tell(table, character, "spu.round.initiative", sum=arithmetic(*terms), total=sum(terms))
        table.step.lines.append(Line(views.order_of_play(table)))
        point_out_ties(table, character)


def tied_allies(table: SpuTable, character: SpuCharacter) -> list[SpuCharacter]:
    """One who holds their action ties with nobody."""
    return [
        c for c in table.fighters if c is not character and c.round and _place(table, c) == _place(table, character)
    ]


def _place(table: SpuTable, character: SpuCharacter) -> tuple[int, int, int]:
    fighter = table.fight.fighters[character.name]
    return fighter.side, initiative(table, character) or 0, fighter.number if fighter.after else 0


def point_out_ties(table: SpuTable, involving: SpuCharacter | None = None) -> None:
    fighters = table.fight.fighters
    able = [c for c in table.fighters if c.round and not (c.out or c.helpless or fighters[c.name].acted)]
    for _, group in groupby(sorted(able, key=lambda c: _place(table, c)), key=lambda c: _place(table, c)):
        allies = list(group)
        rivals = [c.name for c in table.fighters if not c.out and not table.are_allies(c, allies[0])]
        if len(allies) > 1 and rivals and (involving is None or involving in allies):
            table.confide(Phrase("spu.round.tie", names=[c.name for c in allies], rival=rivals[0]), about=allies)
