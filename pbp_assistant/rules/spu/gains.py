"""What a sheet gains or loses besides points: essences, special effects and new powers."""

from typing import Any

from pbp_assistant.game.grammar import match, number
from pbp_assistant.game.kit.amending import gain_pattern, read_gain, stored
from pbp_assistant.game.pasted import checked
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.rules.spu import traits
from pbp_assistant.rules.spu.advancement import value_of
from pbp_assistant.rules.spu.character import SpuCharacter
from pbp_assistant.rules.spu.effects import KIND_WORDS, plain
from pbp_assistant.rules.spu.pasted.effect_lines import read_effect
from pbp_assistant.rules.spu.sheet import SpuSheet
from pbp_assistant.rules.spu.voice import title
from pbp_assistant.words import fold, likely

MAX_OF_EACH = 20
_KINDS = "|".join(
    fold(word) for words in KIND_WORDS.values() for word in words if word not in ("ambiental", "environment")
)
GAINS = gain_pattern(f"esencia|essence|efecto(?: especial)?|(?:special )?effect|poder|power|{_KINDS}")
_HOME_MADE = "★ "
"""What marks such an effect among the notes."""
_POWER = r"(.+?):? ?([-+]? ?\d{1,2})"


def known_power(sheet: SpuSheet, text: str) -> tuple[str, int, bool] | None:
    """`poder Rayo +1`, of a power that the sheet has, is an award like any other."""
    noun, rest, is_gained = read_gain(GAINS, text)
    found = match(_POWER, rest) if noun in ("poder", "power") and is_gained else None
    name = found and next((name for name in sheet.powers if fold(name) == fold(found[1])), None)
    return (name, number(found[2]), not found[2][0].isdigit()) if found and name else None


def changed(sheet: SpuSheet, text: str) -> tuple[SpuSheet, Phrase, bool]:
    """The new sheet, what has changed, and whether that was gained."""
    noun, rest, is_gained = read_gain(GAINS, text)
    data = stored(sheet)
    if noun in ("esencia", "essence"):
        what = _essence(data["essences"], rest, is_gained=is_gained)
    elif noun in ("poder", "power"):
        what = _power(data, rest, is_gained=is_gained)
    elif is_gained:
        what = _new_effect(data, rest if "effect" in noun or "efecto" in noun else f"{noun} {rest}")
    else:
        what = _lost_effect(sheet, data, rest)
    if is_gained and any(
        len(data[key]) > max(MAX_OF_EACH, len(getattr(sheet, key))) for key in ("essences", "effects", "powers")
    ):
        raise Refusal("adjust.full", limit=MAX_OF_EACH)
    return checked(SpuSheet, data), what, is_gained


def _the_one(typed: str, texts: list[str]) -> int:
    """By its number, its whole text, or some of its words."""
    if match(r"\d{1,2}", typed) and 1 <= int(typed) <= len(texts):
        return int(typed) - 1
    found = [n for n, text in enumerate(texts) if plain(typed) == plain(text)]
    if len(found := found or [n for n, text in enumerate(texts) if plain(typed) in plain(text)]) != 1:
        raise Refusal("adjust.lacks", typed=typed)
    return found[0]


def _essence(essences: list[str], text: str, *, is_gained: bool) -> Phrase:
    if not is_gained:
        return Phrase("spu.gain.essence", text=essences.pop(_the_one(text, essences)))
    if not match(r".*[a-z].*", text):
        raise Refusal("spu.adjust.how")
    if plain(text) in map(plain, essences):
        raise Refusal("adjust.has", typed=text)
    essences.append(text)
    return Phrase("spu.gain.essence", text=text)


def _power(data: dict[str, Any], text: str, *, is_gained: bool) -> Phrase:
    if not is_gained:
        name = list(data["powers"])[_the_one(text, list(data["powers"]))]
        if any(fold(name) in fold(str(formula)) for formula in data["combat"].values()):
            raise Refusal("spu.gain.in_use", name=name)
        del data["powers"][name]
        data["descriptions"].pop(name, None)
        return Phrase("spu.gain.power", name=name, value=None)
    if not (found := match(_POWER, text)) or found[1].isdigit():
        raise Refusal("spu.adjust.how")
    if not traits.LOWEST <= (value := number(found[2])) <= traits.HIGHEST:
        raise Refusal("spu.adjust.bounds", what=found[1], lowest=traits.LOWEST, highest=traits.HIGHEST)
    if guess := likely(found[1], data["powers"], cutoff=0.8):
        raise Refusal("adjust.near_miss", typed=found[1], guess=guess)
    data["powers"][found[1]] = value
    return Phrase("spu.gain.power", name=found[1], value=value)


def _new_effect(data: dict[str, Any], text: str) -> Phrase:
    """Each effect more is worth its hero points, even a home-made one, which is kept as text."""
    data["traded_effects"] += 1
    if not (found := read_effect(text)):
        if fold(f"{_HOME_MADE}{text}") in map(fold, data["notes"]):
            raise Refusal("adjust.has", typed=text)
        data["notes"].append(f"{_HOME_MADE}{text}")
        return Phrase("spu.gain.home_made", text=text, is_new=True)
    if found["kind"] in ("adaptable", "environment") and not found.get("to"):
        raise Refusal("spu.gain.to_what")
    key = plain(found.get("name", "")) or found["kind"]
    if key in (plain(effect.get("name", "")) or effect["kind"] for effect in data["effects"]):
        raise Refusal("adjust.has", typed=found.get("name", text))
    data["effects"].append(found)
    return Phrase("spu.gain.effect", effect=title(checked(SpuSheet, data).effects[-1]))


def _lost_effect(sheet: SpuSheet, data: dict[str, Any], text: str) -> Phrase:
    names = [f"{' '.join(KIND_WORDS[effect.kind])} {effect.name or ''}" for effect in sheet.effects]
    home_made = [note for note in sheet.notes if note.startswith(_HOME_MADE)]
    position = _the_one(text, [*names, *home_made])
    data["traded_effects"] -= 1
    if position >= len(names):
        data["notes"].remove(note := home_made[position - len(names)])
        return Phrase("spu.gain.home_made", text=note.removeprefix(_HOME_MADE), is_new=False)
    del data["effects"][position]
    return Phrase("spu.gain.effect", effect=title(sheet.effects[position]))


def drop_stale(character: SpuCharacter) -> None:
    """Forget the awards and the choices that the sheet has overtaken."""
    effects, sheet = character.effects, character.sheet
    character.awards = [award for award in character.awards if award.sheet_value == value_of(sheet, award.key)]
    character.choices = {
        key: to for key, to in character.choices.items() if key in effects and to in (effects[key].to or [])
    }
