"""The spends that any action of a turn may carry as options."""

from pbp_assistant.game.phrases import Refusal
from pbp_assistant.rules.spu import costs, rounds, spending
from pbp_assistant.rules.spu.spend_grammar import take_spends
from pbp_assistant.rules.spu.state import Spend
from pbp_assistant.rules.spu.verdicts import Deed, SpuCall, SpuTable


def take(table: SpuTable, call: SpuCall) -> list[Spend]:
    assert call.actor.round
    spends = [spend for spend in take_spends(call) if spend not in call.actor.round.spent_early]
    for spend in spends:
        spending.need_fitting_condition(call.actor, spend)
        if spend.kind == "worsen" and not spend.when:
            raise Refusal("spu.epic.worsen_alone")
    costs.need(table, call.actor, spends, rounds.combat_roll(table, call.actor))
    return spends


def make(table: SpuTable, call: SpuCall, spends: list[Spend], deed: Deed | None = None) -> None:
    verdict = rounds.combat_roll(table, call.actor)
    for spend in spends:
        if spend.kind == "bonus" and not (deed or spend.to or spend.when):
            # The turn tries nothing that a bonus could raise.
            spend.to = "defense"
        if spend.when:
            spending.set_aside(call.actor, spend)
        else:
            spending.apply(table, call.actor, spend, verdict, deed)
