"""Team attacks, which wait for the end of the page and are played together."""

from collections.abc import Sequence
from contextlib import suppress

from pbp_assistant.game import queue
from pbp_assistant.game.grammar import Options, Tag
from pbp_assistant.game.names import find_target
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.system import Turn
from pbp_assistant.rules.pp.acting import trait_and_target
from pbp_assistant.rules.pp.records import Condition, Mark, PpCharacter, PpTable
from pbp_assistant.rules.pp.stances import options_of, verb_of


def take_flag(options: Options) -> bool:
    return options.flag("en equipo", "team", "equipo", "as a team", "team attack")


def is_team_attack(table: PpTable, tag: Tag) -> bool:
    return verb_of(table, tag) == "ataque" and take_flag(options_of(tag))


def is_waiting_for_team(table: PpTable, character: PpCharacter) -> bool:
    order = queue.order_of(table, character)
    return order is not None and any(is_team_attack(table, table.house.vocabulary.parse(t.tag)) for t in order.tags)


def gather(table: PpTable, turns: Sequence[Turn[PpCharacter]]) -> None:
    """Mark each attacker with the target that it shares with another."""
    aims: set[tuple[str, str]] = set()
    for turn in turns:
        for call in turn.calls:
            if is_team_attack(table, call.tag):
                # The attack itself refuses a wrong target.
                with suppress(Refusal):
                    target = find_target(table, turn.character, trait_and_target(turn.character, call.argument)[1])
                    aims.add((turn.character.name, target.name))
    for name, aim in sorted(aims):
        if any(other != name and theirs == aim for other, theirs in aims):
            table.characters[name].conditions.append(Condition(kind=Mark.TEAMED, other=aim))
