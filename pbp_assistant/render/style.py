"""A style note, in words."""

from pbp_assistant.game.phrases import Phrase
from pbp_assistant.style.check import StyleNote
from pbp_assistant.style.settings import StyleSettings


def note_phrase(note: StyleNote, settings: StyleSettings) -> Phrase:
    advice = Phrase(f"style.{note.advice}", markup=Phrase("style.markup", name=str(getattr(settings, note.rule))))
    return Phrase("style.note", advice=advice, excerpt=note.excerpt, fix=note.fix)
