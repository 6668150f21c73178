"""The GM's hand on characters: adjustments, marks, rest and a new adventure."""

from pbp_assistant.game import views
from pbp_assistant.game.grammar import match, number
from pbp_assistant.game.names import leading_name
from pbp_assistant.game.phrases import Line, Phrase, Refusal
from pbp_assistant.game.system import Use, Verb
from pbp_assistant.game.verbs.fight import named_characters
from pbp_assistant.rules.pp import effects, health, judging, pools, ranges, resolve
from pbp_assistant.rules.pp.pools import Dice
from pbp_assistant.rules.pp.records import Condition, Mark, Move, PpCall, PpCharacter, PpTable, PpVerdict
from pbp_assistant.rules.pp.sheet import Ability, Kind
from pbp_assistant.rules.pp.verbs.actions import read_place

NIGHT_THRESHOLD, DAY_THRESHOLD = 2, 1

_HEALTH = r"salud|vida|health|cantidad|count|masillas|minions"
_DAMAGE = r"dano(?: fisico)?|(?:physical )?damage"
_RESOLVE = r"audacia|resolve|adversidad|adversity"
_MARKS = {
    Mark.SURPRISED: r"desprevenid[oa]s?|sorprendid[oa]s?|surprised|unaware",
    Mark.HELPLESS: r"inmovilizad[oa]s?|indefens[oa]s?|immobili[sz]ed|helpless",
    Mark.DROP: r"(?:con )?(?:la )?ventaja|(?:the )?drop",
}
_UNCONSCIOUS = r"inconscientes?|unconscious"
_FULL_DAY = r"24 ?h(?:oras|ours)?|(?:de )?(?:un )?dia(?: completo| entero)?|completo|(?:a )?(?:full )?day|full"
_NIGHT = r"(?:de )?(?:una )?noche|(?:a )?night"


def adjust(table: PpTable, call: PpCall) -> None:
    """With a sign the number is a change, and without one the new value."""
    figure, amount = f"({_HEALTH}|{_DAMAGE}|{_RESOLVE})", r"([-+]? ?\d{1,3})"
    found = leading_name(table, call.argument, rf"{figure} ?(?:= ?|a |to )?{amount}|{amount} (?:de )?{figure}")
    if not found:
        raise Refusal("pp.adjust.how")
    character, words = found
    what, typed = words[0] or words[3], words[1] or words[2]
    value, relative = number(typed), not typed[0].isdigit()
    if match(_RESOLVE, what):
        earlier = resolve.available(table, character)
        now = max(0, earlier + value if relative else value)
        character.resolve_spent -= now - earlier
        unseen = 0 if table.hidden else character.unseen_spend
        _say_adjusted(table, character, resolve.currency(table, character), earlier + unseen, now + unseen)
        return
    earlier, full = character.health, character.sheet.full_health
    if match(_DAMAGE, what):
        value = -value if relative else full - value
    health.set_health(character, earlier + value if relative else value)
    now = character.health
    if now and now >= earlier:
        character.fainted = None
    _say_adjusted(table, character, Phrase("pp.adjust.health", minions=character.sheet.are_minions), earlier, now)
    health.update(table, character)


def _say_adjusted(table: PpTable, character: PpCharacter, what: Phrase, earlier: int, now: int) -> None:
    told = Phrase("pp.adjust.adjusted", name=character.name, what=what, earlier=earlier, now=now)
    table.confide(told, Phrase("pp.adjust.veiled", name=character.name), about=[character])


def mark(table: PpTable, call: PpCall) -> None:
    states = "|".join([*_MARKS.values(), _UNCONSCIOUS, "normal"])
    place = rf"(?:a |at )?{ranges.RANGE}(?: .+)?"
    found = leading_name(table, call.argument, rf"(?:como |as )?(?:(no|sin|not) )?({states})|({place})")
    if not found:
        raise Refusal("pp.mark.how")
    character, (negated, state, where) = found
    if where:
        _place(table, character, where)
        return
    table.say("pp.mark.marked", name=character.name, state=f"{negated} {state}".strip())
    if match("normal", state):
        health.untie(table, character)
        character.unmark(*_MARKS, *effects.STUNTS, Mark.EFFECT, Mark.SKIPS)
        character.fainted = None
    elif match(_UNCONSCIOUS, state):
        character.fainted = None if negated else "gm"
    else:
        kind = next(kind for kind, words in _MARKS.items() if match(words, state))
        character.unmark(kind)
        if not negated:
            fight = table.fight_of(character)
            until = (fight.round if fight else 1) if kind is Mark.SURPRISED else None
            character.conditions.append(Condition(kind=kind, until=until))
        if kind is Mark.DROP and effects.is_fighting(table, character):
            table.step.lines.append(Line(views.order_of_play(table), "gm" if table.hidden else "all"))
    health.update(table, character)


def _place(table: PpTable, character: PpCharacter, typed: str) -> None:
    goal = read_place(table, character, typed)
    if goal is None:
        raise Refusal("pp.mark.how")
    ranges.put(table, character, *goal)
    table.say("pp.mark.marked", name=character.name, state=typed)


def rest(table: PpTable, call: PpCall) -> None:
    """With no names, every hero and every player's character. The GM's recover as the plot needs."""
    found = match(
        rf"(?:({_FULL_DAY})|{_NIGHT})?(?:(?:^| )(?:de |para |for )?(.*?))??(?: ({_FULL_DAY}))?", call.argument
    )
    assert found
    full_day = bool(call.options.take(_FULL_DAY, "24h") or found[1] or found[3])
    call.options.take(_NIGHT)
    if found[2]:
        resting = [table.characters[c.name] for c in named_characters(table, found[2])]
    elif table.scene.fight:
        raise Refusal("pp.rest.in_fight", names=[])
    else:
        resting = [c for c in _party(table) if not table.fight_of(c)]
    if fighting := [c.name for c in resting if table.fight_of(c)]:
        raise Refusal("pp.rest.in_fight", names=fighting)
    table.say("pp.rest.rests", full_day=full_day, hurt=any(c.damage for c in resting))
    for character in {c.name: c for c in resting}.values():
        character.fainted, character.recovered = None, False
        if character.damage and not character.sheet.are_minions:
            toughness = character.sheet.ability(Ability.TOUGHNESS)
            character.open_rolls.clear()
            name = Phrase("pp.pool.of", trait=toughness.label, name=character.name)
            pool = pools.roll(table, character, Dice(name, toughness.rank))
            threshold = DAY_THRESHOLD if full_day else NIGHT_THRESHOLD
            judging.conclude(table, PpVerdict(rolls=[], move=Move.HEAL, pool=pool, threshold=threshold))
        health.update(table, character)


def _party(table: PpTable) -> list[PpCharacter]:
    present = (table.characters[name] for name in sorted(table.characters) if not table.state.seats[name].retired)
    return [c for c in present if c.sheet.kind is Kind.HERO or table.seat(c).player]


def new_adventure(table: PpTable, call: PpCall) -> None:
    for character in table.characters.values():
        character.resolve_spent = character.unseen_spend = 0
        character.sacrifice, character.recovered = None, False
        character.open_rolls.clear()
    for character in _party(table):
        if not table.fight_of(character):
            health.wake(table, character)
    heroes = [c for c in _party(table) if c.sheet.kind is Kind.HERO and not table.is_veiled(c)]
    table.say("pp.adventure", heroes=[{"name": c.name, "points": c.resolve(table.rules)} for c in heroes])


VERBS = (
    Verb(("ajustar", "adjust"), adjust, Use.GM),
    Verb(("marcar", "mark"), mark, Use.GM),
    Verb(("descanso", "rest", "descansar"), rest, Use.GM),
    Verb(("nueva aventura", "new adventure", "nuevo número", "new issue"), new_adventure, Use.GM, bare=True),
)
