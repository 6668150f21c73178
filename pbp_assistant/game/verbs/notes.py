"""The GM's private notes. In public, and from a player, [nota: …] is a remark to the table."""

import re

from pbp_assistant.game.game import GameTable
from pbp_assistant.game.grammar import Options, match
from pbp_assistant.game.orders import Call, Use, Verb, Wording, read_nothing
from pbp_assistant.game.phrases import Phrase, Prose, Refusal, Secret
from pbp_assistant.game.state import GM_THREAD, Character, Scene
from pbp_assistant.words import fold

MAX_NOTES = 30


def _notes(table: GameTable) -> dict[str, str]:
    return table.state.scenes.get(GM_THREAD, Scene()).notes


def _tell_the_gm(table: GameTable, line: Phrase) -> None:
    is_private = table.step.thread == GM_THREAD
    table.tell(line if is_private else Secret(line, None, Phrase("note.in_private")))


def read_note(table: GameTable, wording: Wording[Character]) -> str:
    if wording.tag.verb in _ALSO_OTHER_ORDERS and not wording.tag.has_colon:
        raise Prose("note.how")
    wording.options = Options([])  # its commas are its own
    if not (text := wording.tag.text.strip(", ")):
        raise Refusal("note.how")
    if table.step.thread != GM_THREAD:
        raise Refusal("note.private")
    if len(_notes(table)) >= MAX_NOTES:
        raise Refusal("note.too_many", limit=MAX_NOTES)
    return text


def write(table: GameTable, call: Call[Character], text: str) -> None:
    notes = table.scene.notes
    if not (number := next((number for number in notes if notes[number] == text), None)):
        notes[number := str(1 + max(map(int, notes), default=0))] = text
        table.add_to_digest("gm.new_note")
    table.say("note.written", number=number, text=text)


def lines_of(notes: dict[str, str]) -> list[Phrase]:
    return [Phrase("note.line", number=number, text=notes[number]) for number in sorted(notes, key=int)]


def show(table: GameTable, call: Call[Character], order: None) -> None:
    _tell_the_gm(table, Phrase("note.list", lines=lines_of(_notes(table))))


def read_removal(table: GameTable, wording: Wording[Character]) -> list[str]:
    """All, or some by their numbers, or one by words that no other has."""
    notes, typed = _notes(table), wording.whole_text()
    if match(r"#?\d{1,9}(?:(?:, ?| y | and | )#?\d{1,9})*", typed):
        if (numbers := set(re.findall(r"\d+", typed))) <= notes.keys():
            return sorted(numbers, key=int)
    elif notes and (wording.tag.verb in _REMOVE_ALL or match("todas|all", typed)):
        return list(notes)
    elif table.step.thread != GM_THREAD and typed.islower():
        raise Prose("note.which")  # "quitar la nota de la puerta"
    elif len(found := [number for number, note in notes.items() if typed and fold(typed) in fold(note)]) == 1:
        return found
    raise Refusal("note.which")


def remove(table: GameTable, call: Call[Character], numbers: list[str]) -> None:
    _tell_the_gm(table, Phrase("note.removed", texts=[_notes(table).pop(number) for number in numbers]))


_ALSO_OTHER_ORDERS = ("anotar", "anota", "apuntar", "apunta", "recordar", "remember")
_WRITE = "|".join(["nota|note|nota privada|nota del dj|nueva nota|new note|recordatorio|reminder", *_ALSO_OTHER_ORDERS])
_SHOW = "notas|notes|mis notas|ver notas|ver mis notas|my notes|show notes"
_REMOVE_ALL = ("borrar todas las notas", "delete all notes")
_REMOVE = (
    "borrar nota|delete note|borrar notas|borrar la nota|borra la nota|quitar nota|quitar la nota|quita la nota"
    f"|eliminar nota|eliminar la nota|delete notes|remove note|{'|'.join(_REMOVE_ALL)}"
)
VERBS = (
    Verb("note", _WRITE, Use.GM, read_note, write, in_place=True, only_from="gm_in_private"),
    Verb("notes", _SHOW, Use.GM, read_nothing, show, bare=True, undoable=False, in_place=True, only_from="gm"),
    Verb("remove_note", _REMOVE, Use.GM, read_removal, remove, in_place=True, only_from="gm"),
)
