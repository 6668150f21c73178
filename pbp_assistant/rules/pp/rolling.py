"""What every roll that a tag asks for has in common: its options, its cost and its dice."""

from dataclasses import dataclass

from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.rules.pp import pools, resolve, spending
from pbp_assistant.rules.pp.pools import Dice
from pbp_assistant.rules.pp.records import Mark, Pool, PpCall, PpCharacter, PpTable, Spend
from pbp_assistant.rules.pp.sheet import Trait

EXTRA_ACTION_PENALTY = 2


@dataclass
class Attempt:
    call: PpCall
    modifier: int
    auto: bool
    spends: list[Spend]
    actions: int

    @classmethod
    def read(cls, call: PpCall, *, team: bool = False) -> "Attempt":
        modifier = pools.take_modifier(call.options)
        auto = call.options.flag("auto", "automatic", "automatico", "automaticos", "automatica", "exitos automaticos")
        spends = spending.take_roll_spends(call.options, team=team)
        if auto and spends:
            raise Refusal("pp.auto.spends")
        return cls(call, modifier, auto, spends, call.actions)

    def afford(self, table: PpTable, actor: PpCharacter, trait: Trait) -> None:
        resolve.afford(table, actor, trait.cost + spending.cost([spend for spend in self.spends if not spend.when]))
        resolve.promise(table, self.call, trait.cost + spending.cost(self.spends))

    def dice(self, actor: PpCharacter, trait: Trait) -> Dice:
        dice = Dice(trait.label, trait.rank)
        dice.add(self.modifier, "")
        dice.add(-EXTRA_ACTION_PENALTY * max(0, self.actions - 1), "actions")
        dice.add(sum(stunt.amount for stunt in actor.marks(Mark.DICE)), "stunt")
        return dice

    def roll(self, table: PpTable, actor: PpCharacter, trait: Trait, dice: Dice | None = None) -> Pool:
        if trait.cost:
            resolve.pay(table, actor, trait.cost, Phrase("pp.for.power", power=trait.label))
        return pools.roll(table, actor, dice or self.dice(actor, trait), auto=self.auto)
