"""The GM's hand on one character: damage, epic points, awards and conditions."""

from dataclasses import replace

from pbp_assistant.game.grammar import match
from pbp_assistant.game.kit import standard_verbs as standard
from pbp_assistant.game.kit.adjusting import Adjuster, Adjustment
from pbp_assistant.game.kit.amending import amend, say_gained, stored
from pbp_assistant.game.kit.conditions import last_round
from pbp_assistant.game.kit.standard_verbs import Marking, say_adjusted, standard_verb
from pbp_assistant.game.pasted import checked
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.rules.spu import advancement, consciousness, gains, traits
from pbp_assistant.rules.spu.character import Award, Mark, SpuCharacter
from pbp_assistant.rules.spu.figures import figures_of, formula
from pbp_assistant.rules.spu.parameters import Health
from pbp_assistant.rules.spu.pasted import combat_lines
from pbp_assistant.rules.spu.sheet import USUAL_FORMULAS, SpuSheet
from pbp_assistant.rules.spu.table import SpuCall, SpuTable, SpuWording
from pbp_assistant.rules.spu.voice import announce, tell, term
from pbp_assistant.words import fold

_HEALTH = r"(?:(mental) |physical )?(?:dano|damage|(salud|vida|health))(?: fisic[oa]| (mental))?"
_EPIC = r"(?:puntos? de )?epica|epic(?: points?)?|pep"
_WOUNDS = ("physical_health", "physical_damage", "mental_health", "mental_damage")
MAX_FIGURE = 999
_OF_COMBAT = "combat:"
"""No name holds a colon, so this keeps a combat figure apart from a trait."""
_NO_COUNTERS = (
    *("épica", "epic", "nivel", "level", "BCAT", "ataque", "attack", "defensa", "defense", "impacto", "impact"),
    *("iniciativa", "initiative", "resistencia", "resistance", "aguante", "endurance", "dominio", "atributo"),
    *("esencia", "essence", "efecto", "effect", "héroe", "hero", "mental", "audacia", "resolve"),
    *("agilidad", "agility", "dureza", "toughness", "percepción", "perception", "intelecto", "intellect"),
)
_STATES: dict[str, str] = {
    Mark.UNAWARE: "desprevenid[oa]s?|desprevencion|unaware",
    Mark.HELPLESS: "indefens[oa]s?|indefension|helpless",
    "unconscious": "inconscientes?|unconscious",
}


def _figure(character: SpuCharacter, typed: str) -> str | None:
    """A trait's key, "epic", or a track's damage or health, such as "mental_health". No trait has an underscore."""
    if found := match(_HEALTH, typed):
        return f"{'mental' if found[1] or found[3] else 'physical'}_{'health' if found[2] else 'damage'}"
    if found := match(r"(.+) max(?:ima)?|max(?:imum)? (.*health)", typed):
        typed = found[1] or found[2]
    if key := next((key for key, words in combat_lines.LABELS.items() if match(words, typed)), None):
        return _OF_COMBAT + key
    keys = ["epic"] if match(_EPIC, typed) else advancement.meanings(character.grown, typed)
    # "PH" is not the start of "physical".
    return keys[0] if len(keys) == 1 and (len(typed) > 2 or fold(keys[0]).startswith(fold(typed))) else None


def _words(character: SpuCharacter) -> list[str]:
    named = (word for words in (traits.ATTRIBUTES | traits.DOMAINS).values() for word in words)
    return [*named, *traits.ATTRIBUTES, *traits.DOMAINS, *character.sheet.powers, *_NO_COUNTERS]


def adjust(table: SpuTable, character: SpuCharacter, order: Adjustment) -> None:
    if order.kind == "gain":
        _gain(table, character, order.figure)
    elif order.figure == "epic":
        _grant_epic(table, character, order.amount)
    elif order.figure in _WOUNDS:
        health: Health = "mental" if order.figure.startswith("mental") else "physical"
        track, earlier = character.track(health), character.track(health).damage
        track.hurt(order.amount if order.figure.endswith("damage") else -order.amount)
        say_adjusted(table, character, term(f"{health}_damage"), earlier, track.damage)
    elif order.figure.startswith(_OF_COMBAT):
        _fix_figure(table, character, order)
    else:
        _award(table, character, order)
    consciousness.settle(table)


def _grant_epic(table: SpuTable, character: SpuCharacter, change: int) -> None:
    earlier, luck = character.epic, character.grown.attributes["SUE"]
    character.epic = max(0, min(earlier + change, max(luck, earlier)))
    # A public count above Suerte would give a hidden spend away.
    seen = earlier + character.unseen_spend
    character.unseen_spend = max(0, min(character.unseen_spend, max(luck, seen) - character.epic))
    say_adjusted(table, character, term("epic"), seen, character.epic + character.unseen_spend)
    if character.epic + character.unseen_spend < seen + change:
        tell(table, character, "spu.adjust.luck", luck=luck)


def _fix_figure(table: SpuTable, character: SpuCharacter, order: Adjustment) -> None:
    """A formula of traits that the sheet has gains a number. Any other figure becomes a bare one."""
    key, data = order.figure.removeprefix(_OF_COMBAT), stored(character.sheet)
    earlier = getattr(figures_of(character.grown), key)
    if not 1 <= (value := order.applied_to(earlier)) <= MAX_FIGURE:
        raise Refusal("spu.adjust.bounds", what=term(key), lowest=1, highest=MAX_FIGURE)
    names, constant = formula(character.sheet, key) if key in USUAL_FORMULAS else ([], 0)
    has_them = names and all(name in character.sheet.values for name in names)
    data["combat"][key] = f"{'+'.join(names)}{constant + order.amount:+}" if has_them else value
    amend(table, character, checked(SpuSheet, data))
    say_adjusted(table, character, term(key), earlier, value)


def _award(table: SpuTable, character: SpuCharacter, order: Adjustment) -> None:
    before, key = character.grown, order.figure
    earlier, (lowest, highest) = advancement.value_of(before, key), advancement.bounds(key)
    what, value = term(key) if key in advancement.RANKS else key, order.applied_to(earlier)
    if not lowest <= value <= highest:
        raise Refusal("spu.adjust.bounds", what=what, lowest=lowest, highest=highest)
    say_adjusted(table, character, what, earlier, value)
    after = advancement.with_values(before, {key: value})
    _grow(table, character, before, after, key, may_level=key not in advancement.RANKS and value > earlier)


def _gain(table: SpuTable, character: SpuCharacter, text: str) -> None:
    before = character.grown
    if power := gains.known_power(before, text):
        _award(table, character, Adjustment(character.id, *power))
        return
    sheet, what, is_gained = gains.changed(character.sheet, text)
    amend(table, character, sheet)
    gains.drop_stale(character)
    say_gained(table, character, what, is_gained=is_gained)
    _grow(table, character, before, character.grown, "level", may_level=is_gained)


def _grow(
    table: SpuTable, character: SpuCharacter, before: SpuSheet, after: SpuSheet, key: str, *, may_level: bool
) -> None:
    """Record what has changed of `key`, and the level and the BCAT that follow."""
    level = advancement.level_earned(after, table.rules) if may_level else after.level
    after = advancement.at_level(after, before.level, level, table.rules, character.bcat_held(level))
    for each in dict.fromkeys((key, *advancement.RANKS)):
        if points := advancement.value_of(after, each) - advancement.value_of(before, each):
            character.awards.append(
                Award(key=each, sheet_value=advancement.value_of(character.sheet, each), points=points)
            )
    if level > before.level:
        if may_level:
            tell(table, character, "spu.adjust.level", level=level)
        is_known = level < len(table.rules.bcat_by_level)
        table.add_to_digest("spu.gm.level", name=character.id, level=level, is_known=is_known)
    changes = [("bcat", before.bcat, after.bcat)] * (key != "bcat" and before.bcat != after.bcat)
    if changes := changes + advancement.changed_figures(before, after):
        tell(table, character, "spu.adjust.figures", changes=[[term(key), old, new] for key, old, new in changes])
    character.epic = min(character.epic, character.epic_limit)


def read_mark(table: SpuTable, wording: SpuWording) -> Marking:
    order = standard.read_marking(table, wording, _STATES, "spu.mark.how")
    if order.rounds and order.state != Mark.UNAWARE:
        raise Refusal("spu.mark.rounds")
    return order


def read_unmark(table: SpuTable, wording: SpuWording) -> Marking:
    return replace(read_mark(table, wording), on=False)


def mark(table: SpuTable, call: SpuCall, order: Marking) -> None:
    for character in (table.characters[who] for who in order.who):
        if order.state != "unconscious":
            character.lose(order.state)
            if order.on:
                until = last_round(table, character, order.rounds or 1) if order.state == Mark.UNAWARE else None
                character.gain(order.state, until=until)
        elif character.out != order.on:
            character.out = order.on
            continue
        announce(table, character, "spu.mark.done", condition=order.state, on=order.on, rounds=order.rounds or 1)
    consciousness.settle(table)


VERBS = (
    # A bare number could be meant as a change or as the new value.
    Adjuster("spu.adjust.how", _figure, _words, adjust, gains.GAINS, in_sight=("epic", *_WOUNDS), needs_sign=True).verb,
    standard_verb("mark", read_mark, mark),
    standard_verb("unmark", read_unmark, mark),
)
