"""How a character means to meet attacks.

Nobody can answer an attack on a forum before it is rolled, so what an order says about defending counts from the
moment it is posted, though the turn itself has yet to come.
"""

from contextlib import suppress

from pbp_assistant.game import queue
from pbp_assistant.game.grammar import Options, Tag, match
from pbp_assistant.game.names import find_fighter, find_target
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.rules.pp import spending
from pbp_assistant.rules.pp.records import Condition, Mark, PpCharacter, PpTable, Spend


def verb_of(table: PpTable, tag: Tag) -> str:
    return table.house.vocabulary.verb_of(tag).words[0]


def options_of(tag: Tag) -> Options:
    return Options(tag.text.split(",")[1:])


def _waiting(table: PpTable, character: PpCharacter) -> list[Tag]:
    order = table.scene.orders.get(character.name) or queue.order_of(table, character)
    return [table.house.vocabulary.parse(kept.tag) for kept in order.tags] if order else []


def _waiting_arguments(table: PpTable, character: PpCharacter, verb: str) -> list[str]:
    return [tag.text.partition(",")[0].strip() for tag in _waiting(table, character) if verb_of(table, tag) == verb]


def take_defense(options: Options) -> str | None:
    found = options.take(r"(?:defensa|defen[sc]e):? (?:con |with )?(.+)", "defensa Dureza")
    return found[1] if found else None


def chosen_defense(table: PpTable, character: PpCharacter) -> str | None:
    waiting = [take_defense(options_of(tag)) for tag in _waiting(table, character)]
    choices = [*waiting, *(choice.label for choice in character.marks(Mark.PREFERS)), character.defense]
    return next(filter(None, choices), None)


def reserve_tag(tag: Tag) -> list[Spend]:
    """What a tag such as [audacia 2 si me hieren] keeps for a defence, if that is all that it says."""
    spends = spending.take_reserves(Options([tag.inside.replace(",", "")]))
    return [spend.model_copy(update={"lasts": "use"}) for spend in spends]


def keep(character: PpCharacter, spend: Spend) -> None:
    """It replaces a reserve of the same kind, and one of no points only withdraws them all."""
    others = [kept for kept in character.reserves if kept.buys != spend.buys]
    character.reserves = [*others, spend] if spend.points else []


def reserves(table: PpTable, character: PpCharacter) -> list[Spend]:
    """A waiting order's reserves replace the last turn's. An absentee spends only what an order says."""
    tags = _waiting(table, character)
    waiting = [spend for tag in tags for spend in reserve_tag(tag) or spending.take_reserves(options_of(tag))]
    ordered = waiting or [spend for spend in character.reserves if spend.lasts == "turn"]
    lasting = [spend for spend in character.reserves if spend.lasts != "turn" and not table.is_absent(character)]
    return [*(spend for spend in ordered if spend not in character.spent_early), *lasting]


def use_up(character: PpCharacter, spend: Spend) -> None:
    if all(spend is not kept for kept in character.reserves):
        character.spent_early.append(spend)
    elif spend.lasts != "always":
        character.reserves = [kept for kept in character.reserves if kept is not spend]


def read_ward(table: PpTable, guard: PpCharacter, argument: str) -> PpCharacter:
    return find_target(table, guard, without_preposition(argument))


def is_guarding(table: PpTable, guard: PpCharacter, ward: PpCharacter) -> bool:
    return bool(guard.marks(Mark.GUARDING, other=ward.name)) or is_about_to_guard(table, guard, ward)


def is_about_to_guard(table: PpTable, guard: PpCharacter, ward: PpCharacter) -> bool:
    with suppress(Refusal):
        return any(read_ward(table, guard, typed) is ward for typed in _waiting_arguments(table, guard, "proteger"))
    return False


def read_lure(table: PpTable, actor: PpCharacter, argument: str) -> Condition:
    found = match(r"(.*?)(?: (?:hacia|contra|onto|into|towards?) (.+))?", without_preposition(argument))
    assert found
    enemy = find_target(table, actor, found[1])
    onto = find_fighter(table, found[2]) if found[2] else None
    if onto is enemy or onto is actor:
        raise Refusal("pp.lure.onto", other=enemy.name)
    return Condition(kind=Mark.LURING, other=enemy.name, label=onto.name if onto else None)


def lure_for(table: PpTable, character: PpCharacter, attacker: PpCharacter) -> Condition | None:
    lures = character.marks(Mark.LURING)
    with suppress(Refusal):
        lures += [read_lure(table, character, typed) for typed in _waiting_arguments(table, character, "provocar")]
    return next((lure for lure in reversed(lures) if lure.other == attacker.name), None)


def without_preposition(argument: str) -> str:
    found = match(r"(?:a|al|at|on|de|del|from|contra) (.+)", argument)
    return found[1] if found else argument
