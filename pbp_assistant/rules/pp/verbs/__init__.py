"""The tags of Prowlers & Paragons."""

from dataclasses import replace

from pbp_assistant.game.system import Verb
from pbp_assistant.rules.pp import health
from pbp_assistant.rules.pp.records import PpCall, PpTable
from pbp_assistant.rules.pp.verbs import actions, attacks, gm, grapples, heroics, spends, stunts


def _minding_sacrifices(verb: Verb) -> Verb:
    """Any tag may spend the point of a sacrifice, a defender's too."""

    def handle(table: PpTable, call: PpCall) -> None:
        verb.handle(table, call)
        health.collapse_the_spent(table)

    return replace(verb, handle=handle)


VERBS = tuple(
    _minding_sacrifices(verb)
    for module in (attacks, actions, stunts, grapples, spends, heroics, gm)
    for verb in module.VERBS
)
