"""Rolled dice as they are stored, and the table with this system's types."""

from typing import TypeAlias

from pydantic import Field

from pbp_assistant.game.orders import Call, Wording
from pbp_assistant.game.outcomes import Outcome, RollResolution
from pbp_assistant.game.state import CharacterId, Record
from pbp_assistant.game.table import Table
from pbp_assistant.rules.pp.character import PpCharacter
from pbp_assistant.rules.pp.outcome import Clash, clashes, outcome
from pbp_assistant.rules.pp.plan import Plan, Totals
from pbp_assistant.rules.pp.settings import Rules


class Pool(Record):
    """One side's dice, with all that has been spent on them."""

    by: CharacterId
    """Empty if an account rolled them."""
    dice: int
    """Before any are bought. It may be under one."""
    auto: bool = False
    bought: int = 0
    successes: int = 0
    sixes: int = 0
    exploding: bool = False
    correction: int = 0
    rolls: list[int] = Field(default_factory=list)

    @property
    def total(self) -> int:
        return max(0, self.successes + self.correction)


class PpResolution(RollResolution):
    plan: Plan
    pool: Pool
    defenses: list[list[Pool]] = Field(default_factory=list)
    """For each of the plan's strikes."""

    @property
    def totals(self) -> Totals:
        return Totals(self.pool.total, [[pool.total for pool in pools] for pools in self.defenses])

    def outcome(self) -> Outcome:
        return outcome(self.plan, self.totals, self.applied)

    @property
    def clashes(self) -> list[Clash]:
        return clashes(self.plan, self.totals)

    def clash(self, position: int) -> Clash:
        return Clash(self.plan, self.plan.strikes[position], self.pool.total, self.totals.against[position])

    @property
    def pools(self) -> list[Pool]:
        return [self.pool, *(pool for pools in self.defenses for pool in pools)]

    def pool_of(self, number: int) -> Pool:
        return next(pool for pool in self.pools if number in pool.rolls)


PpTable: TypeAlias = Table[PpCharacter, PpResolution, Rules]
PpCall: TypeAlias = Call[PpCharacter]
PpWording: TypeAlias = Wording[PpCharacter]
