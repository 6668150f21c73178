"""How a character means to meet attacks, by its waiting order or else by its last turn."""

from pbp_assistant.game.kit.waiting_orders import waiting
from pbp_assistant.game.state import CharacterId, Condition
from pbp_assistant.rules.pp.character import Mark, PpCharacter
from pbp_assistant.rules.pp.orders import Action, DefenseChoice, Lure, Protect
from pbp_assistant.rules.pp.table import PpTable


def chosen_defense(table: PpTable, character: PpCharacter) -> DefenseChoice:
    ordered = [order.defense for order in waiting(table, character, Action) if order.defense]
    kinds = [Mark.SHIELDING] if character.id in table.playing else [Mark.SHIELDING, Mark.PREFERS]
    kept = [DefenseChoice(name=each.label, auto=bool(each.amount)) for each in character.has(*kinds)]
    return next(iter([*ordered, *kept]), DefenseChoice(name=character.defense, auto=character.auto_defense))


def shield(character: PpCharacter, choice: DefenseChoice) -> bool:
    """Whether the defence chosen is a power stunt, which then stays chosen until it is used."""
    character.lose(Mark.SHIELDING)
    if is_stunt := any(stunt.trait == choice.name for stunt in character.has(Mark.IMITATING)):
        character.mark(Mark.SHIELDING, label=choice.name, amount=choice.auto)
    return is_stunt


def _first_present(table: PpTable, named: list[CharacterId]) -> CharacterId | None:
    here = [who for who in named if table.is_fighting(who)]
    return next((who for who in here if table.is_standing(table.characters[who])), here[0] if here else None)


def is_guarding(table: PpTable, guard: PpCharacter, ward: PpCharacter) -> bool:
    wards = (_first_present(table, order.ward.named) for order in waiting(table, guard, Protect))
    return bool(guard.has(Mark.GUARDING, other=ward.id)) or ward.id in wards


def lure_for(table: PpTable, character: PpCharacter, attacker: PpCharacter) -> Condition | None:
    lures = character.has(Mark.LURING)
    for order in waiting(table, character, Lure):
        lures.append(Condition(kind=Mark.LURING, other=_first_present(table, order.enemy.named), onto=order.onto))
    return next((lure for lure in reversed(lures) if lure.other == attacker.id), None)
