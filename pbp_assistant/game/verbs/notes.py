"""The GM's private notes. In public, and from a player, [nota: …] is a remark to the table."""

from pbp_assistant.game.game import GameTable
from pbp_assistant.game.grammar import Options, match
from pbp_assistant.game.orders import Call, Use, Verb, Wording, read_nothing
from pbp_assistant.game.phrases import Phrase, Prose, Refusal, Secret
from pbp_assistant.game.state import GM_THREAD, Character, Scene
from pbp_assistant.words import fold

MAX_NOTES = 30


def _notes(table: GameTable) -> list[str]:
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
    if text not in table.scene.notes:
        table.scene.notes.append(text)
        table.add_to_digest("gm.new_note")
    table.say("note.written", number=table.scene.notes.index(text) + 1, text=text)


def show(table: GameTable, call: Call[Character], order: None) -> None:
    lines = [Phrase("note.line", number=number, text=text) for number, text in enumerate(_notes(table), 1)]
    _tell_the_gm(table, Phrase("note.list", lines=lines))


def read_removal(table: GameTable, wording: Wording[Character]) -> list[str]:
    """By their numbers, or one by words that no other has."""
    notes, typed = _notes(table), wording.whole_text()
    if match(r"#?\d{1,9}(?:(?:, ?| y | and | )#?\d{1,9})*", typed):
        numbers = sorted({int(word) for word in "".join(c if c.isdigit() else " " for c in typed).split()})
        if all(0 < number <= len(notes) for number in numbers):
            return [notes[number - 1] for number in numbers]
    elif len(found := [note for note in notes if fold(typed) in fold(note)]) == 1:
        return found
    raise Refusal("note.which")


def remove(table: GameTable, call: Call[Character], texts: list[str]) -> None:
    for text in texts:
        _notes(table).remove(text)
    _tell_the_gm(table, Phrase("note.removed", texts=texts))


_ALSO_OTHER_ORDERS = ("anotar", "anota", "apuntar", "apunta", "recordar", "remember")
_WRITE = "|".join(["nota|note|nota privada|nota del dj|nueva nota|new note|recordatorio|reminder", *_ALSO_OTHER_ORDERS])
_SHOW = "notas|notes|mis notas|ver notas|ver mis notas|my notes|show notes"
_REMOVE = (
    "borrar nota|delete note|borrar notas|borrar la nota|borra la nota|quitar nota|quitar la nota|quita la nota"
    "|eliminar nota|eliminar la nota|delete notes|remove note"
)
VERBS = (
    Verb("note", _WRITE, Use.GM, read_note, write, in_place=True, only_from="gm_in_private"),
    Verb("notes", _SHOW, Use.GM, read_nothing, show, bare=True, undoable=False, in_place=True, only_from="gm"),
    Verb("remove_note", _REMOVE, Use.GM, read_removal, remove, prose=r"\D+", in_place=True, only_from="gm"),
)
