"""[cada ronda: ajustar X salud +1]: ordering an effect for each round, listing those in force, and ending them."""

from dataclasses import dataclass

from pbp_assistant.game import round_effects
from pbp_assistant.game.game import GameTable
from pbp_assistant.game.grammar import Options, match
from pbp_assistant.game.journal import Kind
from pbp_assistant.game.kit.own_conditions import WHOLE_FIGHT
from pbp_assistant.game.names import find_characters, ids_in, without
from pbp_assistant.game.orders import Call, Use, Verb, Wording
from pbp_assistant.game.phrases import Phrase, Prose, Refusal, Secret, Text
from pbp_assistant.game.state import Character, CharacterId, RoundEffect
from pbp_assistant.game.verbs.mark_reading import without_length

MAX_EFFECTS = 20
_STOP = r"(?:quitar|quita|borrar|cancelar|parar|terminar|fin|remove|stop|end|cancel)"


@dataclass(frozen=True)
class Ending:
    effects: list[RoundEffect]
    only_for: list[CharacterId]


def read_each_round(table: GameTable, wording: Wording[Character]) -> RoundEffect | Ending | None:
    """None asks for the list."""
    text, wording.options = wording.tag.text.strip(", "), Options([])  # the options are the adjustment's
    if match(r"|\?|lista|ver|list|show", text):
        return None
    if found := match(rf"nada|no|nothing|none|off|{_STOP}(?: (?:todos?|all))?|{_STOP} (?:el |la |#)?(.+)", text):
        return _read_ending(table, found[1])
    if not match(r"(?:ajustar|adjust)\b.*", text) or "adjust" not in table.system.verbs_by_id:
        # An NPC's [cada ronda: paso] is a standing order, which the loose reader finds.
        raise Refusal("each_round.how") if wording.tag.has_colon else Prose("each_round.how")
    if not table.scene.fight:
        raise Refusal("each_round.no_fight")
    text, rounds = without_length(text)
    tag = table.config.vocabulary.parse(text)
    verb = table.config.vocabulary.verb_of(tag)
    order = verb.read_order(table, Wording(wording.account, True, None, tag.inside, tag))
    if len(round_effects.in_force(table)) >= MAX_EFFECTS:
        raise Refusal("each_round.too_many", limit=MAX_EFFECTS)
    if not any(map(table.is_fighting, named := list(ids_in(order.details)))):
        raise Refusal("fight.not_in", name=named[0])
    effect = RoundEffect(order=verb.stored(order))
    effect.until = table.fight.round + rounds - 1 if rounds and rounds != WHOLE_FIGHT else None
    round_effects.play(table.game.trial(table.step.thread), effect)
    return effect


def _read_ending(table: GameTable, typed: str) -> Ending:
    """All of them, one by its number, or those on some characters."""
    effects, named = round_effects.in_force(table), []
    if typed.isdecimal():
        effects = [effect for effect in effects if effect.number == int(typed)]
    elif typed:
        named = [character.id for character in find_characters(table, without("a|de|from|on", typed))]
        effects = [effect for effect in effects if set(named).intersection(round_effects.targets(table, effect))]
    if not effects:
        raise Refusal("each_round.which")
    return Ending(effects, named)


def _line(
    table: GameTable, call: Call[Character], key: str, effect: RoundEffect, instead: Text = "", **values: object
) -> Secret:
    """What was ordered in private, in secret or for a hidden NPC is the GM's to know."""
    is_secret = call.is_private or effect.is_private or effect.order.hidden
    about = None if is_secret else round_effects.targets(table, effect)
    left = effect.until - table.fight.round + 1 if effect.until else None
    return Secret(Phrase(key, tag=effect.order.tag, left=left, spared=effect.spared, **values), about, instead)


def each_round(table: GameTable, call: Call[Character], order: RoundEffect | Ending | None) -> None:
    effects, elsewhere = table.fight.each_round, "" if call.is_private else Phrase("each_round.in_private")
    if isinstance(order, RoundEffect):
        order.order.cause, order.order.hidden = table.cause, order.order.hidden or call.order.hidden
        order.is_private, order.number = call.is_private, 1 + max((each.number for each in effects), default=0)
        effects.append(order)
        table.tell(_line(table, call, "each_round.set", order, elsewhere))
    elif order:
        for effect in order.effects:
            theirs = round_effects.targets(table, effect)
            if order.only_for and not set(theirs) <= set(order.only_for):
                spared = [*effect.spared, *(who for who in order.only_for if who in theirs)]
                effects[effects.index(effect)] = kept = effect.model_copy(update={"spared": spared})
                table.tell(_line(table, call, "each_round.line", kept, elsewhere, number=effect.number))
            else:
                effects.remove(effect)
                table.tell(_line(table, call, "each_round.ended", effect, elsewhere))
    else:
        table.step.kind = Kind.NOTE  # a list is nothing to undo
        for effect in (listed := round_effects.in_force(table)):
            table.tell(_line(table, call, "each_round.line", effect, number=effect.number))
        table.say_secret(None if call.is_private else [], "each_round.listed", has_any=bool(listed))


_WORDS = "cada ronda|each round|cada asalto|cada página|cada turno|every round|efectos por ronda|round effects"
VERBS = (Verb("each_round", _WORDS, Use.GM, read_each_round, each_round, only_from="gm"),)
