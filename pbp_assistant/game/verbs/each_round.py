"""[cada ronda: ajustar X salud +1]: ordering an effect for each round, listing those in force, and ending them."""

from dataclasses import dataclass

from pbp_assistant.game import round_effects
from pbp_assistant.game.game import GameTable
from pbp_assistant.game.grammar import Options, match
from pbp_assistant.game.journal import Kind
from pbp_assistant.game.names import find_characters, ids_in, without
from pbp_assistant.game.orders import Call, Use, Verb, Wording
from pbp_assistant.game.phrases import Phrase, Prose, Refusal, Secret, Text
from pbp_assistant.game.state import Character, Order, RoundEffect

MAX_EFFECTS = 20
_STOP = r"(?:quitar|quita|borrar|cancelar|parar|terminar|fin|remove|stop|end|cancel)"


@dataclass(frozen=True)
class Ending:
    effects: list[RoundEffect]


def read_each_round(table: GameTable, wording: Wording[Character]) -> Order | Ending | None:
    """None asks for the list."""
    text, wording.options = wording.tag.text.strip(", "), Options([])  # the options are the adjustment's
    if match(r"|\?|lista|ver|list|show", text):
        return None
    if found := match(rf"nada|no|nothing|none|off|{_STOP}(?: (?:todos?|all))?|{_STOP} (?:el |la |#)?(\d+|\D+)", text):
        return _read_ending(table, found[1])
    if not match(r"(?:ajustar|adjust)\b.*", text) or "adjust" not in table.system.verbs_by_id:
        # An NPC's [cada ronda: paso] is a standing order, which the loose reader finds.
        raise Refusal("each_round.how") if wording.tag.has_colon else Prose("each_round.how")
    tag = table.config.vocabulary.parse(text)
    verb = table.config.vocabulary.verb_of(tag)
    order = verb.read_order(table, Wording(wording.account, True, None, tag.inside, tag))
    if len(round_effects.in_force(table)) >= MAX_EFFECTS:
        raise Refusal("each_round.too_many", limit=MAX_EFFECTS)
    if not any(map(table.is_fighting, named := list(ids_in(order.details)))):
        raise Refusal("fight.not_in", name=named[0])
    round_effects.play(table.game.trial(table.step.thread), RoundEffect(order=verb.stored(order)))
    return verb.stored(order)


def _read_ending(table: GameTable, typed: str) -> Ending:
    """All of them, one by its number, or those on some characters."""
    effects = round_effects.in_force(table)
    if typed.isdigit():
        effects = effects[int(typed) - 1 : int(typed)]
    elif typed:
        named = {character.id for character in find_characters(table, without("a|al|de|del|from|on", typed))}
        effects = [effect for effect in effects if named.intersection(round_effects.targets(table, effect))]
    if not effects:
        raise Refusal("each_round.which")
    return Ending(effects)


def _line(
    table: GameTable, call: Call[Character], key: str, effect: RoundEffect, instead: Text = "", **values: int
) -> Secret:
    """What was ordered in private, in secret or for a hidden NPC is the GM's to know."""
    is_secret = call.is_private or effect.is_private or effect.order.hidden
    about = None if is_secret else round_effects.targets(table, effect)
    return Secret(Phrase(key, tag=effect.order.tag, **values), about, instead)


def each_round(table: GameTable, call: Call[Character], order: Order | Ending | None) -> None:
    effects, elsewhere = table.fight.each_round, "" if call.is_private else Phrase("each_round.in_private")
    if isinstance(order, Order):
        order.cause, order.hidden = table.cause, order.hidden or call.order.hidden
        effects.append(RoundEffect(order=order, is_private=call.is_private))
        table.tell(_line(table, call, "each_round.set", effects[-1], elsewhere))
    elif order:
        for effect in order.effects:
            effects.remove(effect)
            table.tell(_line(table, call, "each_round.ended", effect, elsewhere))
    else:
        table.step.kind = Kind.NOTE  # a list is nothing to undo
        for number, effect in enumerate(listed := round_effects.in_force(table), 1):
            table.tell(_line(table, call, "each_round.line", effect, number=number))
        table.say_secret(None if call.is_private else [], "each_round.listed", has_any=bool(listed))


_WORDS = "cada ronda|each round|cada asalto|cada página|cada turno|every round|efectos por ronda|round effects"
VERBS = (Verb("each_round", _WORDS, Use.GM, read_each_round, each_round, only_from="gm"),)
