"""Changing a sheet in play. Where a tag and the sheet's file disagree, the later change wins."""

from typing import Any

from pydantic import ValidationError

from pbp_assistant.game.events import Document
from pbp_assistant.game.grammar import match
from pbp_assistant.game.names import is_unmet
from pbp_assistant.game.phrases import Phrase, Secret, Text
from pbp_assistant.game.state import Character, Sheet
from pbp_assistant.game.table import AnyTable
from pbp_assistant.words import fold

_LOSES = r"-|sin |quitar? |pierde |borrar? |eliminar? |without |remove |loses? "
_GAINS = r"\+|gana |anadir |anade |nuev[oa] |new |gains? |add "


def gain_pattern(nouns: str) -> str:
    """For `poder Vuelo 6`, `nueva esencia: …` or `sin efecto Pinza`. Its groups are for `read_gain`."""
    before = rf"(?:({_LOSES})|(?:{_GAINS})*) ?(?:(?:el|la|una?|the) )?"
    return rf"{before}({nouns})(?: nuev[oa])?(?: ?: ?| )(?![-+=] ?\d+$)(.+)"


def read_gain(pattern: str, text: str) -> tuple[str, str, bool]:
    """The noun, what follows it, and whether that is gained rather than lost."""
    found = match(pattern, text)
    assert found
    signed = match(r"([-+]) ?(\D.*)", found[3])
    is_lost = found[1] or (signed and signed[1] != "+")
    return fold(found[2]), (signed[2] if signed else found[3]).strip('"“”«» '), not is_lost


def stored(sheet: Sheet) -> Document:
    return sheet.model_dump(mode="json", exclude_none=True)


def amend(table: AnyTable, character: Character, sheet: Sheet) -> None:
    """Give a character a changed sheet, and pass the change on to its copies."""
    seat = table.seat(character)
    if seat.source is None and (seat.name_in_file or seat.template):
        seat.source = stored(character.sheet)
    character.sheet = sheet
    for who, template in table.characters.seats_with("template").items():
        if template == character.id:
            follow(table, table.characters[who], sheet, table.characters.name_of(who))


def say_gained(table: AnyTable, character: Character, what: Text, *, is_gained: bool) -> None:
    vague = Phrase("adjust.hidden", name="" if is_unmet(table, character.id) else character.id)
    told = Phrase("adjust.gained", name=character.id, what=what, is_gained=is_gained)
    table.tell(Secret(told, [character.id], vague))


def follow(table: AnyTable, character: Character, source: Sheet, name: str) -> None:
    """Take up what has changed in a character's file or template, and keep what only tags have changed."""
    seat, sheet = table.seat(character), source.model_copy(update={"name": name})
    if seat.source is not None:
        # Through the type, so that a field which is newer than the stored sheet does not count as a change.
        was = stored(type(source).model_validate(seat.source))
        merged, seat.source = _merged(was, stored(source), stored(character.sheet)), stored(source)
        try:
            sheet = type(source).model_validate(merged | {"name": name})
        except ValidationError:
            table.add_to_digest("gm.file_wins", name=character.id)
    character.sheet = sheet


def _merged(was: Any, now: Any, played: Any) -> Any:
    if now == was:
        return played
    if played == was:
        return now
    if all(isinstance(each, dict) for each in (was, now, played)):
        values = {key: _merged(was.get(key), now.get(key), played.get(key)) for key in now | played}
        return {key: value for key, value in values.items() if value is not None}
    if all(isinstance(each, list) for each in (was, now, played)):
        gained = [item for item in played if not any(_is_the_same(item, other) for other in (*was, *now))]
        return [*(item for item in now if item in played or item not in was), *gained]
    return now


def _is_the_same(item: Any, other: Any) -> bool:
    """Records are known by their name, since the file may describe one in more detail than the tag did."""
    if isinstance(item, dict) and item.get("name"):
        return bool(item["name"] == other.get("name"))
    return bool(item == other)
