"""The GM's hand on one character: damage, epic points, awards and conditions."""

from pbp_assistant.game.grammar import match, number
from pbp_assistant.game.names import find_character
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.system import Use, Verb
from pbp_assistant.game.verbs.fight import named_characters
from pbp_assistant.rules.spu import advancement, consciousness
from pbp_assistant.rules.spu.parameters import Track
from pbp_assistant.rules.spu.state import Award, SpuCharacter
from pbp_assistant.rules.spu.verdicts import SpuCall, SpuTable
from pbp_assistant.rules.spu.voice import announce, tell, term
from pbp_assistant.words import candidates

_HEALTH = r"(?:(mental) |physical )?(?:dano|damage|(salud|health))(?: fisic[oa]| (mental))?"
_EPIC = r"(?:puntos? de )?epica|epic(?: points?)?|pep"
_CONDITIONS = {
    "unaware": "desprevenid[oa]s?|desprevencion|unaware",
    "helpless": "indefens[oa]s?|indefension|helpless",
    "unconscious": "inconscientes?|unconscious",
}


def adjust(table: SpuTable, call: SpuCall) -> None:
    found = match(r"(?:a )?(.+) ?([-+] ?\d{1,4})(?: (?:de |al? )?(.+))?", call.argument)
    words = f"{found[1]} {found[3]}".replace(":", " ").split() if found else []
    if not found or len(words) < 2:
        raise Refusal("spu.adjust.how")
    character, what = _name_and_rest(table, words)
    change = number(found[2])
    if health := match(_HEALTH, what):
        track: Track = "mental" if health[1] or health[3] else "physical"
        earlier = character.damage(track)
        character.add_damage(track, -change if health[2] else change)
        _report(table, character, term(f"{track}_damage"), earlier, character.damage(track))
    elif match(_EPIC, what):
        _grant_epic(table, character, change)
    else:
        keys = advancement.meanings(character.grown, what)
        if len(keys) != 1:
            raise Refusal("spu.adjust.how")
        _award(table, character, keys[0], change)
    consciousness.settle(table)


def _name_and_rest(table: SpuTable, words: list[str]) -> tuple[SpuCharacter, str]:
    """The name is the most words that start one."""
    cuts = [(" ".join(words[:count]), " ".join(words[count:])) for count in range(len(words) - 1, 0, -1)]
    name, rest = next((cut for cut in cuts if candidates(cut[0], table.characters)), cuts[-1])
    return find_character(table, name), rest


def _report(table: SpuTable, character: SpuCharacter, what: Phrase | str, earlier: int, now: int) -> None:
    announce(table, character, "spu.adjust.done", what=what, earlier=earlier, now=now)


def _grant_epic(table: SpuTable, character: SpuCharacter, change: int) -> None:
    earlier, luck = character.epic, character.grown.attributes["SUE"]
    character.epic = max(0, min(earlier + change, max(luck, earlier)))
    # A public count above Suerte would give a hidden spend away.
    seen = earlier + character.unseen_spend
    character.unseen_spend = max(0, min(character.unseen_spend, max(luck, seen) - character.epic))
    _report(table, character, term("epic"), seen, character.epic + character.unseen_spend)
    if character.epic + character.unseen_spend < seen + change:
        tell(table, character, "spu.adjust.luck", luck=luck)


def _award(table: SpuTable, character: SpuCharacter, key: str, points: int) -> None:
    before = character.grown
    earlier, (lowest, highest) = advancement.value_of(before, key), advancement.bounds(key)
    what = term(key) if key in advancement.RANKS else key
    if not lowest <= earlier + points <= highest:
        raise Refusal("spu.adjust.bounds", what=what, lowest=lowest, highest=highest)
    _set(character, key, earlier + points)
    _report(table, character, what, earlier, earlier + points)
    level = advancement.level_earned(character.grown, table.rules.level_thresholds)
    if key not in advancement.RANKS and points > 0 and level > before.level:
        _set(character, "level", level)
        tell(table, character, "spu.adjust.level", level=level)
        table.ask_gm("spu.gm.level", name=character.name, level=level)
    changes = advancement.changed_figures(before, character.grown)
    if changes:
        tell(table, character, "spu.adjust.figures", changes=[[term(key), old, new] for key, old, new in changes])
    character.epic = min(character.epic, epic_limit(character))


def _set(character: SpuCharacter, key: str, value: int) -> None:
    written = advancement.value_of(character.sheet, key)
    character.awards[key] = Award(sheet_value=written, points=value - written)


def epic_limit(character: SpuCharacter) -> int:
    """A sheet may start a character with more than its Suerte."""
    return max(character.grown.attributes["SUE"], character.sheet.epic or 0)


def mark(table: SpuTable, call: SpuCall) -> None:
    _set_condition(table, call, True)


def unmark(table: SpuTable, call: SpuCall) -> None:
    _set_condition(table, call, False)


def _set_condition(table: SpuTable, call: SpuCall, on: bool) -> None:
    length = r"(?:durante |for )?([1-9]\d?) (?:asaltos?|rounds?)"
    found = match(
        rf"(?:a )?(.+?):? (?:como |as )?(no |not )?({'|'.join(_CONDITIONS.values())})(?: {length})?", call.argument
    )
    if not found:
        raise Refusal("spu.mark.how")
    condition = next(name for name, words in _CONDITIONS.items() if match(words, found[3]))
    apart = call.options.take(length, "2 asaltos")
    rounds = apart[1] if apart else found[4]
    if rounds and condition != "unaware":
        raise Refusal("spu.mark.rounds")
    on = on and not found[2]
    for character in named_characters(table, found[1]):
        assert isinstance(character, SpuCharacter)
        if condition == "unaware":
            character.unaware_rounds = int(rounds or 1) * on
        elif condition == "helpless":
            character.helpless = on
        elif character.out != on:
            character.out = on
            continue
        announce(table, character, "spu.mark.done", condition=condition, on=on, rounds=int(rounds or 1))
    consciousness.settle(table)


VERBS = (
    Verb(("ajustar", "adjust"), adjust, Use.GM),
    Verb(("marcar", "mark"), mark, Use.GM),
    Verb(("desmarcar", "unmark"), unmark, Use.GM),
)
