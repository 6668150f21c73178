"""What spends cost, and whether a character can pay: epic points, and the limits of special effects."""

from collections.abc import Sequence

from pbp_assistant.game.grammar import match
from pbp_assistant.game.kit.resources import Resource
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.state import Spend
from pbp_assistant.rules.spu.character import Mark, SpuCharacter
from pbp_assistant.rules.spu.effects import CHOSEN_EACH_ROUND, Effect, plain
from pbp_assistant.rules.spu.settings import SpuRules
from pbp_assistant.rules.spu.table import SpuResolution, SpuTable
from pbp_assistant.rules.spu.voice import announce, term, title

SCENE = "scene"


class Epic(Resource[SpuCharacter, SpuResolution, SpuRules]):
    def name(self, table: SpuTable, character: SpuCharacter) -> Phrase:
        return term("epic")

    def left(self, table: SpuTable, character: SpuCharacter) -> int:
        return character.epic

    def add(self, table: SpuTable, character: SpuCharacter, points: int) -> None:
        character.epic += points

    def hint(self, table: SpuTable, character: SpuCharacter) -> Phrase:
        return Phrase("spu.epic.hint")


EPIC = Epic()


def effect_of(character: SpuCharacter, spend: Spend) -> Effect | None:
    return character.effects.get(spend.effect) if spend.effect else None


def free_effects(character: SpuCharacter, roll: SpuResolution | None) -> list[str]:
    """What pays for epic effects before the points do."""
    is_critical = roll is not None and roll.by == character.id and roll.has_free_effect
    is_prepared = any(prepared.until == character.round_number for prepared in character.has(Mark.PREPARED))
    return ["critical"] * is_critical + ["prepared"] * is_prepared


def need(table: SpuTable, character: SpuCharacter, spends: Sequence[Spend], roll: SpuResolution | None) -> None:
    """Refuse unless all these spends could be made on that roll of the character's."""
    count = sum(spend.buys not in ("effect", "multiaction") for spend in spends)
    EPIC.afford(table, character, count - len(free_effects(character, roll)))
    for position, spend in enumerate(spends):
        if effect := effect_of(character, spend):
            again = any(other.effect == spend.effect for other in spends[:position])
            _need_effect(table, character, effect, spend, again)
        elif spend.effect:
            raise Refusal("spu.effect.which", name=character.id, typed=spend.effect, names=[], several=False)
        _essence(character, spend)


def can_pay(table: SpuTable, character: SpuCharacter, spend: Spend, roll: SpuResolution | None = None) -> bool:
    """Things may have changed since a spend was authorised."""
    try:
        need(table, character, [spend], roll)
    except Refusal:
        return False
    return True


def would_undo_fumble(spend: Spend, roll: SpuResolution) -> bool:
    return not roll.sources and roll.throw.special == "fumble" and spend.buys in ("reroll", "improve")


def _need_effect(table: SpuTable, character: SpuCharacter, effect: Effect, spend: Spend, again: bool) -> None:
    this_round = character.round is not None and effect.key in character.round.used
    if effect.kind in CHOSEN_EACH_ROUND:
        if again or (this_round and character.choices.get(effect.key) != spend.to):
            raise Refusal("spu.effect.chosen", effect=title(effect))
    elif effect.per in ("round", "combat") and not table.fight_of(character.id):
        raise Refusal("spu.effect.in_fight", effect=title(effect))
    elif effect.per and (again or this_round or character.used.get(effect.key) == _period(table, character)):
        raise Refusal("spu.effect.used", effect=title(effect), per=effect.per)


def _period(table: SpuTable, character: SpuCharacter) -> str:
    fight = table.fight_of(character.id)
    return fight.cause if fight else SCENE


def use_up(table: SpuTable, character: SpuCharacter, effect: Effect) -> None:
    if effect.per in ("combat", "scene"):
        character.used[effect.key] = _period(table, character)
    elif character.round and effect.key not in character.round.used:
        character.round.used.append(effect.key)


def pay(table: SpuTable, character: SpuCharacter, spend: Spend, roll: SpuResolution | None = None) -> None:
    """One epic point, unless a crítico on that roll or a prepared action makes it free."""
    free = next(iter(free_effects(character, roll)), "")
    if roll and free == "critical":
        roll.free_effect_used = True
    elif free:
        character.lose(Mark.PREPARED)
    else:
        EPIC.take(table, character, 1)
    essence = _essence(character, spend)
    announce(table, character, "spu.epic.spent", what=term(spend.buys), free=free, essence=essence or "")
    if essence and essence not in character.essences:
        table.add_to_digest("spu.gm.essence", name=character.id, essence=essence)


def _essence(character: SpuCharacter, spend: Spend) -> str | None:
    """The essence named by its number or some of its words. Other words stand as typed, for the GM to judge."""
    if not spend.reason:
        return None
    listed = character.sheet.essences
    if match(r"\d{1,3}", spend.reason):
        if not 1 <= int(spend.reason) <= len(listed):
            raise Refusal("spu.epic.essence", name=character.id, count=len(listed))
        return listed[int(spend.reason) - 1]
    found = [essence for essence in character.essences if plain(spend.reason) in plain(essence)]
    return found[0] if len(found) == 1 else spend.reason.strip('"“”«»')
