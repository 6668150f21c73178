"""What spends cost, and whether a character can pay: epic points, and the limits of special effects."""

from collections.abc import Sequence

from pbp_assistant.game.grammar import match
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.rules.spu.bonuses import round_of
from pbp_assistant.rules.spu.effects import CHOSEN_EACH_ROUND, Effect, plain
from pbp_assistant.rules.spu.state import Spend, SpuCharacter
from pbp_assistant.rules.spu.verdicts import SpuTable, SpuVerdict
from pbp_assistant.rules.spu.voice import announce, term, title

SCENE = "scene"


def effect_of(character: SpuCharacter, spend: Spend) -> Effect | None:
    return character.effects.get(spend.effect or "")


def is_prepared(character: SpuCharacter) -> bool:
    return character.prepared_for == round_of(character)


def points(character: SpuCharacter) -> int:
    """How many epic effects a character can pay for."""
    return character.epic + is_prepared(character)


def need_points(character: SpuCharacter, count: int) -> None:
    if count > points(character):
        raise Refusal("spu.epic.short", name=character.name, needed=count)


def need(table: SpuTable, character: SpuCharacter, spends: Sequence[Spend], verdict: SpuVerdict | None) -> None:
    """Refuse unless all these spends could be made on that roll."""
    need_points(character, sum(spend.kind not in ("effect", "multiaction") for spend in spends))
    for position, spend in enumerate(spends):
        if effect := effect_of(character, spend):
            again = any(other.effect == spend.effect for other in spends[:position])
            _need_effect(table, character, effect, spend, again)
        if verdict and not spend.when and would_undo_fumble(spend, verdict):
            raise Refusal("spu.epic.fumble")
        _essence(character, spend)


def would_undo_fumble(spend: Spend, verdict: SpuVerdict) -> bool:
    return verdict.special == "fumble" and spend.kind in ("reroll", "improve")


def _need_effect(table: SpuTable, character: SpuCharacter, effect: Effect, spend: Spend, again: bool) -> None:
    this_round = character.round is not None and effect.key in character.round.used
    if effect.kind in CHOSEN_EACH_ROUND:
        if again or (this_round and character.choices.get(effect.key) != spend.to):
            raise Refusal("spu.effect.chosen", effect=title(effect))
    elif effect.per in ("round", "combat") and not table.fight_of(character):
        raise Refusal("spu.effect.in_fight", effect=title(effect))
    elif effect.per and (again or this_round or character.used.get(effect.key) == _period(table, character)):
        raise Refusal("spu.effect.used", effect=title(effect), per=effect.per)


def _period(table: SpuTable, character: SpuCharacter) -> str:
    fight = table.fight_of(character)
    return fight.cause if fight else SCENE


def use_up(table: SpuTable, character: SpuCharacter, effect: Effect) -> None:
    if effect.per in ("combat", "scene"):
        character.used[effect.key] = _period(table, character)
    elif character.round and effect.key not in character.round.used:
        character.round.used.append(effect.key)


def pay(table: SpuTable, character: SpuCharacter, spend: Spend) -> None:
    """One epic point, or the free effect of a prepared action."""
    free = is_prepared(character)
    if free:
        character.prepared_for = None
    else:
        character.epic -= 1
        character.unseen_spend += table.is_unseen
    essence = _essence(character, spend)
    announce(table, character, "spu.epic.spent", what=term(spend.kind), free=free, essence=essence or "")
    if essence and essence not in character.essences:
        table.ask_gm("spu.gm.essence", name=character.name, essence=essence)


def _essence(character: SpuCharacter, spend: Spend) -> str | None:
    """The essence named by its number or some of its words. Other words stand as typed, for the GM to judge."""
    if not spend.essence:
        return None
    listed = character.sheet.essences
    if match(r"\d{1,3}", spend.essence):
        if not 1 <= int(spend.essence) <= len(listed):
            raise Refusal("spu.epic.essence", name=character.name, count=len(listed))
        return listed[int(spend.essence) - 1]
    found = [essence for essence in character.essences if plain(spend.essence) in plain(essence)]
    return found[0] if len(found) == 1 else spend.essence.strip('"“”«»')
