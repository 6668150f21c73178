"""How characters come to be: from the sheets in the GM's files, or as copies of a template."""

from collections.abc import Sequence
from itertools import count

from pbp_assistant.game.cast import MAX_CHARACTERS
from pbp_assistant.game.game import Game, GameTable
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import GM_THREAD, Character, CharacterId, Seat, Sheet
from pbp_assistant.words import fold


def adopt(game: Game, sheets: Sequence[Sheet]) -> None:
    """Journal the files' sheets and the rule settings as they now stand. They count from here on."""
    table = game.trial(GM_THREAD)
    cast, taken = table.characters, {fold(sheet.name) for sheet in sheets}
    table.state.rules = table.rules.model_dump(mode="json", exclude_none=True)
    owners = _owners(table, sheets)
    missing = cast.seats_with("name_in_file").keys() - set(owners.values())
    for sheet in sheets:
        if sheet.name not in owners:
            cast.create(table.system.new_character(sheet), Seat(name_in_file=sheet.name, player=sheet.player))
            continue
        character, seat = cast[owners[sheet.name]], cast.seat(owners[sheet.name])
        if sheet.player != character.sheet.player:
            seat.player = sheet.player
        # A name given in play outlasts the file's, until the file gives it to another.
        keeps_name = seat.name_in_file == sheet.name and fold(character.name) not in taken
        _follow(table, character, sheet, character.name if keeps_name else sheet.name)
        seat.name_in_file, seat.template, seat.retired = sheet.name, None, False
    for who in missing:
        cast.seat(who).retired = True
    for who, template in cast.seats_with("template").items():
        _follow(table, cast[who], cast[template].sheet, cast[who].name)
        cast.seat(who).retired |= cast.seat(template).retired
    if (step := table.finished()).events:
        game.journal.append(step)


def _owners(table: GameTable, sheets: Sequence[Sheet]) -> dict[str, CharacterId]:
    """Whose each sheet is: by its name in the file, or by the name in play, or because only the name has changed."""
    cast, present = table.characters, {fold(name): who for name, who in table.present().items()}
    filed = {name: who for who, name in cast.seats_with("name_in_file").items()}
    owners = {sheet.name: filed[sheet.name] for sheet in sheets if sheet.name in filed}
    for sheet in sheets:
        if (who := present.get(fold(sheet.name))) and who not in owners.values():
            owners.setdefault(sheet.name, who)
    new = [sheet for sheet in sheets if sheet.name not in owners]
    for who in sorted(set(filed.values()) - set(owners.values())):
        alike = [s.name for s in new if not cast.seat(who).retired and s == named(cast[who].sheet, s.name)]
        if len(alike) == 1 and alike[0] not in owners:
            owners[alike[0]] = who
            table.add_to_digest("gm.renamed", earlier=cast[who].name, name=alike[0])
    return owners


def _follow(table: GameTable, character: Character, sheet: Sheet, name: str) -> None:
    character.sheet = named(sheet, name)
    table.system.clamp(character)


def named(sheet: Sheet, name: str) -> Sheet:
    return sheet.model_copy(update={"name": name})


def copy_of(table: GameTable, original: Character) -> Character:
    """A new, unhurt character of the GM's with the same sheet, and its template's name with the first free number."""
    template, taken = table.characters[table.seat(original).template or original.id], set(map(fold, table.present()))
    if len(taken) >= MAX_CHARACTERS:
        raise Refusal("cast.full", limit=MAX_CHARACTERS)
    name = next(name for number in count(1) if fold(name := f"{template.name[:55]} {number}") not in taken)
    seat = Seat(template=template.id, revealed=table.seat(original).revealed)
    return table.characters.create(table.system.new_character(named(template.sheet, name)), seat)
