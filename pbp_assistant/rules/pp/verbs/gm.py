"""The GM's hand on characters: adjustments, marks, rest and a new adventure."""

from dataclasses import dataclass

from pbp_assistant.game.grammar import match
from pbp_assistant.game.kit import standard_verbs as standard
from pbp_assistant.game.kit.adjusting import Adjuster, Adjustment
from pbp_assistant.game.kit.conditions import last_round
from pbp_assistant.game.kit.own_conditions import OWN
from pbp_assistant.game.kit.standard_verbs import Marking, say_adjusted, standard_verb
from pbp_assistant.game.orders import read_nothing
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.state import CharacterId
from pbp_assistant.rules.pp import advancement, health, holds, ranges
from pbp_assistant.rules.pp.character import STUNTS, Mark, PpCharacter
from pbp_assistant.rules.pp.orders import AUTO
from pbp_assistant.rules.pp.pools import Dice
from pbp_assistant.rules.pp.resolve import RESOLVE
from pbp_assistant.rules.pp.sheet import Ability, Kind
from pbp_assistant.rules.pp.table import PpCall, PpTable, PpWording
from pbp_assistant.rules.pp.verbs.actions import FROM, RANGE, Destination, goal_of, read_destination
from pbp_assistant.rules.pp.verbs.heroics import roll_to_heal

NIGHT_THRESHOLD, DAY_THRESHOLD = 2, 1

_FIGURES = {
    "health": r"salud|vida|health|cantidad|count|masillas|minions",
    "damage": r"dano(?: fisico)?|(?:physical )?damage",
    "resolve": r"audacia|resolve|adversidad|adversity",
}
_STATES: dict[str, str] = {
    Mark.SURPRISED: r"desprevenid[oa]s?|sorprendid[oa]s?|surprised|unaware",
    Mark.HELPLESS: r"inmovilizad[oa]s?|indefens[oa]s?|immobili[sz]ed|helpless",
    Mark.DROP: r"(?:con )?(?:la )?ventaja|(?:the )?drop",
    "unconscious": r"inconscientes?|unconscious",
    "normal": r"normal",
    "place": rf"(?:a |at )?{RANGE}(?: (?:{FROM}) .+)?",
}
_FULL_DAY = r"24 ?h(?:oras|ours)?|(?:de )?(?:un )?dia(?: completo| entero)?|completo|(?:a )?(?:full )?day|full"
_NIGHT = r"(?:de )?(?:una )?noche|(?:a )?night"


def _figure(character: PpCharacter, typed: str) -> str | None:
    return next((key for key, words in _FIGURES.items() if match(words, typed)), None) or advancement.figure_named(
        character.sheet, typed
    )


def adjust(table: PpTable, character: PpCharacter, order: Adjustment) -> None:
    if order.kind == "gain" or order.figure not in _FIGURES:
        advancement.advance(table, character, order)
        return
    earlier, full = character.health, character.sheet.full_health
    if order.figure == "resolve":
        earlier, shown = RESOLVE.left(table, character), RESOLVE.shown(table, character)
        change = max(0, order.applied_to(earlier)) - earlier
        character.resolve_spent -= change
        say_adjusted(table, character, RESOLVE.name(table, character), shown, shown + change)
        return
    left = full - order.applied_to(full - earlier) if order.figure == "damage" else order.applied_to(earlier)
    character.wounds.set_left(left, full)
    if character.health >= max(1, earlier):
        character.fainted = None
    what = Phrase("pp.adjust.health", minions=character.sheet.are_minions)
    say_adjusted(table, character, what, earlier, character.health)
    health.update(table, character)


def read_marking(table: PpTable, wording: PpWording) -> tuple[Marking, Destination | None]:
    order = standard.read_marking(table, wording, _STATES, "pp.mark.how")
    to = read_destination(table, order.typed) if order.state == "place" else None
    if (order.state == "place" and not (to and order.on)) or (order.rounds and not isinstance(order.state, Mark)):
        raise Refusal("pp.mark.how")
    return order, to


def mark(table: PpTable, call: PpCall, marking: tuple[Marking, Destination | None]) -> None:
    order, to = marking
    for character in (table.characters[who] for who in order.who):
        table.say("pp.mark.marked", name=character.id, state=order.typed, on=order.on, rounds=order.rounds)
        if to:
            ranges.put(table, character, *goal_of(table, character, to))
        elif order.state == "normal":
            holds.untie(table, character)
            character.lose(Mark.SURPRISED, Mark.HELPLESS, Mark.DROP, *STUNTS, Mark.EFFECT, Mark.SKIPS, OWN)
            character.fainted = None
        elif order.state == "unconscious":
            character.fainted = "gm" if order.on else None
        else:
            character.lose(order.state)
            rounds = order.rounds or order.state == Mark.SURPRISED
            if order.on:
                character.mark(Mark(order.state), until=last_round(table, character, rounds) if rounds else None)
        health.update(table, character)


@dataclass(frozen=True)
class Rest:
    who: list[CharacterId]
    """With no names, every hero and every player's character. The GM's recover as the plot needs."""
    full_day: bool
    auto: bool


def read_rest(table: PpTable, wording: PpWording) -> Rest:
    pattern = rf"(?:({_FULL_DAY})|{_NIGHT})?(?:(?:^| )(?:de |para |for )?(.*?))??(?: ({_FULL_DAY}))?"
    found, options = match(pattern, wording.argument), wording.options
    assert found
    full_day, auto = bool(options.take(_FULL_DAY, "24h") or found[1] or found[3]), options.flag(*AUTO)
    options.take(_NIGHT)
    return Rest(standard.read_names(table, wording, found[2]), full_day, auto)


def rest(table: PpTable, call: PpCall, order: Rest) -> None:
    fighting = [who for who in order.who if table.fight_of(who)]
    if fighting or (table.scene.fight and not order.who):
        raise Refusal("pp.rest.in_fight", names=fighting)
    resting = [table.characters[who] for who in order.who] or [c for c in _party(table) if not table.fight_of(c.id)]
    table.say("pp.rest.rests", full_day=order.full_day, hurt=any(c.wounds.damage for c in resting))
    for character in resting:
        character.recovered = False
        if character.wounds.damage and not character.sheet.are_minions:
            toughness = character.sheet.ability(Ability.TOUGHNESS)
            character.open_rolls.clear()
            dice = Dice(Phrase("pp.pool.of", trait=toughness.label, name=character.id), toughness.rank)
            dice.add_conditions(character, toughness.name)
            roll_to_heal(table, character, dice, DAY_THRESHOLD if order.full_day else NIGHT_THRESHOLD, auto=order.auto)
        health.wake(table, character)


def _party(table: PpTable) -> list[PpCharacter]:
    return sorted(
        (c for c in table.everyone() if c.sheet.kind is Kind.HERO or table.seat(c).player), key=lambda c: c.name
    )


def new_adventure(table: PpTable, call: PpCall, order: None) -> None:
    for character in [*table.everyone(), *table.characters.having("resolve_spent")]:
        character.resolve_spent = character.unseen_spend = 0
        character.sacrifice, character.recovered, character.open_rolls = None, False, []
    for character in _party(table):
        if not table.fight_of(character.id):
            health.wake(table, character)
    heroes = [c for c in _party(table) if c.sheet.kind is Kind.HERO and not table.is_hidden_npc(c.id)]
    table.say("pp.adventure", heroes=[{"name": c.id, "points": c.resolve(table.rules)} for c in heroes])


VERBS = (
    Adjuster("pp.adjust.how", _figure, advancement.words, adjust, advancement.GAINS, in_sight=_FIGURES).verb,
    standard_verb("mark", read_marking, mark),
    standard_verb("rest", read_rest, rest),
    standard_verb("new_adventure", read_nothing, new_adventure),
)
