"""The Tirada de Combate, and the order of play that comes of it."""

from pbp_assistant.game.phrases import Phrase, arithmetic
from pbp_assistant.rules.spu import bonuses, choices, health, throws
from pbp_assistant.rules.spu.character import Mark, Round, SpuCharacter
from pbp_assistant.rules.spu.table import SpuTable
from pbp_assistant.rules.spu.voice import tell


def turns_have_begun(table: SpuTable) -> bool:
    return any(fighter.acted for fighter in table.fight.fighters.values())


def deal(table: SpuTable, character: SpuCharacter) -> None:
    roll, resolution = throws.throw(table, character, None)
    character.round = Round(number=table.fight.round, roll=roll.number)
    choices.start_round(character)
    terms = _initiative(character, roll.total)
    character.round.initiative = sum(terms)
    table.show(roll, character.id, Phrase("spu.round.roll", total=roll.total, sum=arithmetic(*terms), to=sum(terms)))
    throws.report_special(table, resolution)


def _initiative(character: SpuCharacter, roll: int) -> list[int]:
    return [character.figures.initiative, roll, health.penalty(character), *bonuses.modifiers(character, "initiative")]


def initiative(table: SpuTable, character: SpuCharacter) -> int | None:
    """Until turns begin, it includes a bonus that a waiting order chooses."""
    if not character.round:
        return None
    return character.round.initiative + (0 if turns_have_begun(table) else choices.gain(table, character, "initiative"))


def fix_order(table: SpuTable) -> None:
    """As the round's first turns are played, the bonuses that put the fighters in this order become final."""
    if any(c.round and c.round.played for c in table.fighters):
        return
    for character in table.fighters:
        if character.round and not character.out:
            gain = choices.gain(table, character, "initiative")
            choices.count_on(table, character, "initiative")
            _move(table, character, [character.round.initiative, gain])


def reorder(table: SpuTable, character: SpuCharacter) -> None:
    """Work a fighter's Iniciativa out again. Once turns have begun, the order stays."""
    if character.round and not character.out and table.is_fighting(character.id) and not turns_have_begun(table):
        terms = _initiative(character, throws.combat_roll(table, character).throw.total)
        if _move(table, character, terms):
            point_out_ties(table, character)


def _move(table: SpuTable, character: SpuCharacter, terms: list[int]) -> bool:
    if not character.round or sum(terms) == character.round.initiative:
        return False
    character.round.initiative = sum(terms)
    tell(table, character, "spu.round.initiative", sum=arithmetic(*terms), total=sum(terms))
    return True


def ties(table: SpuTable) -> list[list[SpuCharacter]]:
    """The groups of allies who have the same Iniciativa. One who holds their action ties with nobody."""
    places: dict[tuple[int, int | None], list[SpuCharacter]] = {}
    for character in table.fighters:
        if character.round and not (fighter := table.fight.fighters[character.id]).after:
            places.setdefault((fighter.side, initiative(table, character)), []).append(character)
    return [allies for allies in places.values() if len(allies) > 1]


def point_out_ties(table: SpuTable, involving: SpuCharacter | None = None) -> None:
    for tied in ties(table):
        able = [c.id for c in tied if not (c.out or c.has(Mark.HELPLESS) or table.fight.fighters[c.id].acted)]
        rivals = table.rivals_of(tied[0])
        if len(able) > 1 and rivals and (involving is None or involving.id in able):
            table.say_secret(able, "spu.round.tie", names=able, rival=rivals[0].id)
