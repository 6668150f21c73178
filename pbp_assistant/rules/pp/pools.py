"""Rolling pools of dice and counting their successes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pbp_assistant.dice.notation import MAX_EXPLOSIONS
from pbp_assistant.dice.receipts import Roll
from pbp_assistant.game.kit import own_conditions
from pbp_assistant.game.kit.roll_changes import open_roll
from pbp_assistant.game.phrases import Phrase, Text, arithmetic
from pbp_assistant.game.state import CharacterId
from pbp_assistant.rules.pp.character import PpCharacter
from pbp_assistant.rules.pp.sheet import half
from pbp_assistant.rules.pp.table import Pool, PpTable

SCORING = 4
ATTACKS, DEFENSES = "ataque", "defensa"
"""What a condition falls on, in place of a trait, to change every attack or every defence."""


@dataclass
class Dice:
    """A pool before it is rolled, with the reason for each die."""

    name: Text
    rank: int
    halvings: int = 0
    modifiers: list[tuple[int, str]] = field(default_factory=list)

    def add(self, dice: int, reason: str) -> None:
        if dice:
            self.modifiers.append((dice, reason))

    def add_conditions(self, character: PpCharacter, trait: str, used_for: str = "") -> None:
        """Those of the GM's own that fall on this roll."""
        for condition in own_conditions.on_roll(character, [trait, used_for], is_defense=used_for == DEFENSES):
            self.add(condition.amount, condition.label or "")

    @property
    def size(self) -> int:
        rank = self.rank
        for _ in range(self.halvings):
            rank = half(rank)
        return rank + sum(dice for dice, _ in self.modifiers)

    @property
    def label(self) -> Phrase:
        modifiers = [Phrase("pp.modifier", dice=dice, reason=reason) for dice, reason in self.modifiers]
        return Phrase("pp.pool", name=self.name, rank=self.rank, halvings=self.halvings, modifiers=modifiers)


def successes(faces: Sequence[int], *, tiny: bool = False) -> int:
    """In a `tiny` pool, which is one of less than a die, the first die scores only on a six, and once."""
    if tiny:
        return (faces[0] == 6) + successes(faces[1:])
    return sum((face >= SCORING) + (face == 6) for face in faces)


def roll(
    table: PpTable,
    by: PpCharacter | str,
    dice: Dice,
    *,
    auto: bool = False,
    defense: bool = False,
    summed: bool = False,
) -> Pool:
    pool = Pool(by=CharacterId() if isinstance(by, str) else by.id, dice=dice.size, auto=auto)
    if auto:
        pool.rolls, pool.successes = [table.number_without_dice()], max(0, pool.dice // 2)
        values = {"label": dice.label, "dice": max(0, pool.dice), "count": pool.successes}
        table.say_secret([pool.by] if pool.by else [], "pp.roll.auto", **values)
    else:
        thrown, tiny = table.roll(by, max(1, pool.dice)), pool.dice < 1
        pool.rolls, pool.sixes = [thrown.number], thrown.faces.count(6)
        pool.successes = successes(thrown.faces, tiny=tiny)
        result = Phrase("pp.roll.result", count=pool.successes, tiny=tiny, sum=thrown.total if summed else None)
        table.show(thrown, dice.label, result, 6 if tiny else SCORING)
    if not isinstance(by, str):
        open_roll(table, by, pool.rolls[0], by_name_only=defense)
    return pool


def buy(table: PpTable, pool: Pool, count: int) -> None:
    pool.bought += count
    sixes = _add(table, pool, count, "pp.roll.bought")
    pool.sixes += sixes
    if pool.exploding:
        _waves(table, pool, sixes)


def explode(table: PpTable, pool: Pool) -> None:
    pool.exploding = True
    _waves(table, pool, pool.sixes)


def reroll(table: PpTable, pool: Pool) -> None:
    """One roll of the whole pool, bought dice and all."""
    earlier = pool.successes, pool.sixes
    thrown = _throw(table, pool, max(1, pool.dice) + pool.bought)
    pool.successes, pool.sixes = successes(thrown.faces, tiny=pool.dice < 1), thrown.faces.count(6)
    result = Phrase("pp.roll.result", count=pool.successes, tiny=pool.dice < 1, sum=None)
    table.show(thrown, Phrase("pp.roll.again"), result, SCORING)
    if pool.exploding:
        _waves(table, pool, pool.sixes)
    if table.rules.keep_better_reroll and earlier[0] > pool.successes:
        pool.successes, pool.sixes = earlier
        table.say_secret([pool.by], "pp.roll.kept", count=pool.successes)


def _waves(table: PpTable, pool: Pool, sixes: int) -> None:
    for _ in range(MAX_EXPLOSIONS):
        if sixes:
            sixes = _add(table, pool, sixes, "pp.roll.exploding")


def _add(table: PpTable, pool: Pool, count: int, label: str) -> int:
    """Add some dice to a pool's successes, and count their sixes."""
    thrown = _throw(table, pool, count)
    earlier, gained = pool.successes, successes(thrown.faces)
    pool.successes += gained
    result = Phrase("pp.roll.added", sum=arithmetic(earlier, gained) if gained else "", count=pool.successes)
    table.show(thrown, Phrase(label), result, SCORING)
    return thrown.faces.count(6)


def _throw(table: PpTable, pool: Pool, count: int) -> Roll:
    character = table.characters[pool.by]
    thrown = table.roll(character, count)
    pool.rolls.append(thrown.number)
    open_roll(table, character, thrown.number, by_name_only=True)
    return thrown
