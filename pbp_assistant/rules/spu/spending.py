"""What epic effects and special effects do. Whoever calls has asked `costs.need`, and judges the roll afterwards."""

from collections.abc import Callable, Sequence
from typing import Literal

from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.rules.spu import bonuses, costs, rounds, throws
from pbp_assistant.rules.spu.effects import CHOSEN_EACH_ROUND, Effect
from pbp_assistant.rules.spu.parameters import OFFENSIVE, Parameter
from pbp_assistant.rules.spu.state import Condition, Spend, SpuCharacter
from pbp_assistant.rules.spu.verdicts import Attack, Deed, SpuTable, SpuVerdict, Task
from pbp_assistant.rules.spu.voice import tell, term, title

Reach = Literal["dice", "total", "parameter", "rival", "nothing"]

_REACH: dict[str, Reach] = {
    "reroll": "dice",
    "improve": "dice",
    "specialty": "dice",
    "fortune": "dice",
    "worsen": "rival",
    "unique_technique": "parameter",
    "adaptable": "parameter",
    "environment": "parameter",
}


def reach(character: SpuCharacter, spend: Spend) -> Reach:
    """What a spend changes."""
    if spend.kind == "bonus":
        return "parameter" if spend.to else "total"
    effect = costs.effect_of(character, spend)
    return _REACH.get(effect.kind if effect else spend.kind, "nothing")


def need_fitting_condition(character: SpuCharacter, spend: Spend) -> None:
    changes = reach(character, spend)
    effect = costs.effect_of(character, spend)
    raised = (effect.to or []) if effect else [spend.to]
    fits = {
        None: True,
        "fail": changes in ("dice", "total") or "attack" in raised,
        "fall": changes in ("dice", "total"),
        "hurt": changes in ("rival", "total") or (spend.kind == "bonus" and spend.to == "defense"),
    }
    if not fits[spend.when]:
        raise Refusal("spu.epic.condition")


def apply(
    table: SpuTable, character: SpuCharacter, spend: Spend, verdict: SpuVerdict | None, deed: Deed | None = None
) -> None:
    """With no `deed`, a bonus waits for the character's turn in this round."""
    if effect := costs.effect_of(character, spend):
        _use(table, character, effect, spend.to, verdict, deed)
        return
    if spend.kind == "multiaction":
        # It is paid for by the turn that has two actions.
        return
    costs.pay(table, character, spend)
    if spend.kind == "twist":
        if spend.text:
            table.say("spu.epic.twist", text=spend.text)
        table.ask_gm("spu.gm.twist", name=character.name, text=spend.text or "")
    elif spend.kind == "bonus":
        table.confide(_raise(table, character, spend.to, table.rules.epic_bonus, deed), about=[character])
    else:
        assert verdict
        if spend.kind == "reroll":
            throws.reroll(table, verdict)
        elif spend.kind == "improve":
            throws.add_dice(table, verdict, table.rules.epic_dice)
        else:
            throws.take_dice(table, verdict, character, table.rules.epic_dice)


def _use(
    table: SpuTable,
    character: SpuCharacter,
    effect: Effect,
    to: Parameter | None,
    verdict: SpuVerdict | None,
    deed: Deed | None,
) -> None:
    costs.use_up(table, character, effect)
    if effect.kind in CHOSEN_EACH_ROUND:
        assert to
        tell(table, character, "spu.effect.uses", effect=title(effect), bonuses=[_choose(table, character, effect, to)])
    elif effect.kind == "unique_technique":
        raised = [_raise(table, character, parameter, effect.bonus or 0, deed) for parameter in effect.to or []]
        tell(table, character, "spu.effect.uses", effect=title(effect), bonuses=raised)
    elif effect.dice:
        assert verdict
        tell(table, character, "spu.effect.uses", effect=title(effect), bonuses=[])
        (throws.reroll if effect.kind == "fortune" else throws.add_dice)(table, verdict, effect.dice)


def _choose(table: SpuTable, character: SpuCharacter, effect: Effect, to: Parameter) -> Phrase:
    late = _too_late_for(table, character, to) and character.choices.get(effect.key) != to
    if late and effect.kind == "environment":
        bonuses.grant(character, to, effect.bonus or 0, next_round=True)
    character.choices[effect.key] = to
    return Phrase("spu.bonus", amount=effect.bonus, to=term(to), late=late)


def _too_late_for(table: SpuTable, character: SpuCharacter, to: Parameter) -> bool:
    return to == "initiative" and rounds.is_fighting(table, character) and rounds.turns_have_begun(table)


def _raise(table: SpuTable, character: SpuCharacter, to: Parameter | None, amount: int, deed: Deed | None) -> Phrase:
    late = False
    if to is None and isinstance(deed, Task):
        deed.terms.append(amount)
    elif to is None and deed is None:
        bonuses.grant(character, None, amount)
    else:
        to = to or "attack"
        late = _too_late_for(table, character, to)
        if to in OFFENSIVE and isinstance(deed, Attack):
            deed.terms[to].append(amount)
        elif to == "defense" and table.fight.fighters[character.name].acted:
            bonuses.grant_until_turn(character, amount)
        else:
            bonuses.grant(character, to, amount, next_round=late)
    return Phrase("spu.bonus", amount=amount, to=term(to or "roll"), late=late)


def set_aside(character: SpuCharacter, spend: Spend) -> None:
    if spend not in character.precautions:
        character.precautions.append(spend)


def cross_off(character: SpuCharacter, spend: Spend) -> None:
    """A conditional spend is made once."""
    if spend in character.precautions:
        character.precautions.remove(spend)
    elif character.round and spend.when in ("hurt", "fall"):
        character.round.spent_early.append(spend)


def waiting(character: SpuCharacter, when: Condition) -> list[Spend]:
    return [spend for spend in character.precautions if spend.when == when]


def drop_waiting(character: SpuCharacter, when: Condition) -> None:
    character.precautions = [spend for spend in character.precautions if spend.when != when]


def can_pay(table: SpuTable, character: SpuCharacter, spend: Spend) -> bool:
    """Things may have changed since a spend was authorised."""
    try:
        costs.need(table, character, [spend], None)
    except Refusal:
        return False
    return spend.kind != "effect" or costs.effect_of(character, spend) is not None


def rescue(
    table: SpuTable, verdict: SpuVerdict, deed: Deed, spends: Sequence[Spend], judge: Callable[[], bool]
) -> bool:
    """Make the spends authorised for a failure, one at a time, until `judge` says that it is one no longer."""
    character = table.characters[verdict.by]
    for spend in spends:
        if costs.would_undo_fumble(spend, verdict):
            tell(table, character, "spu.epic.fumble")
        elif can_pay(table, character, spend):
            cross_off(character, spend)
            apply(table, character, spend, verdict, deed)
            if judge():
                return True
    return False
