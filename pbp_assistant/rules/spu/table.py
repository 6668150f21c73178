"""Rolled dice as they are stored, and the table with this system's types."""

from typing import TypeAlias

from pydantic import Field

from pbp_assistant.game.orders import Call, Wording
from pbp_assistant.game.outcomes import Outcome, RollResolution
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.state import CharacterId
from pbp_assistant.game.table import Table
from pbp_assistant.rules.spu.character import SpuCharacter
from pbp_assistant.rules.spu.outcome import Strike, has_failed, outcome
from pbp_assistant.rules.spu.plan import Blow, Task, Throw, Totals
from pbp_assistant.rules.spu.settings import SpuRules


class SpuResolution(RollResolution):
    """A roll of 2d6, or a deed: a turn's action or attack, which goes by Tiradas de Combate that are already rolled."""

    by: CharacterId
    throw: Throw = Field(default_factory=Throw)
    plan: Task | Blow | None = None
    """None for a Tirada de Combate."""
    deeds: list[int] = Field(default_factory=list)
    """The numbers of those that go by this roll."""
    sources: list[int] = Field(default_factory=list)
    """A deed's Tiradas de Combate."""
    source_totals: list[int] = Field(default_factory=list)
    source_added: list[int] = Field(default_factory=list)
    free_effect_used: bool = False

    @property
    def totals(self) -> Totals:
        return Totals(self.source_totals or [self.throw.total], self.throw, self.source_added)

    def outcome(self) -> Outcome:
        return (
            outcome(self.plan, self.totals, sum(change.amount for change in self.applied)) if self.plan else Outcome()
        )

    def questions(self) -> list[Phrase]:
        """The epic effect of a crítico or a pifia, until the dice change or the player chooses it."""
        if self.sources or not self.throw.special or self.free_effect_used:
            return []
        return [Phrase("spu.gm.special", name=self.by, special=self.throw.special, number=self.rolls[0])]

    @property
    def has_failed(self) -> bool:
        return self.plan is not None and has_failed(self.plan, self.totals)

    @property
    def strike(self) -> Strike:
        assert isinstance(self.plan, Blow)
        return Strike(self.plan, self.totals)

    @property
    def has_free_effect(self) -> bool:
        """The first epic effect on a crítico is free."""
        return not self.sources and self.throw.special == "critical" and not self.free_effect_used


SpuTable: TypeAlias = Table[SpuCharacter, SpuResolution, SpuRules]
SpuCall: TypeAlias = Call[SpuCharacter]
SpuWording: TypeAlias = Wording[SpuCharacter]
