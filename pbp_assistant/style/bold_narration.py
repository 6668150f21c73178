"""Narration set in bold, where it reads as speech."""

import re
from collections.abc import Iterator

from pbp_assistant.posts.spans import Span
from pbp_assistant.style.cues import MAX_CUE_DISTANCE
from pbp_assistant.style.lines import BOLD
from pbp_assistant.style.markup import shortened
from pbp_assistant.style.notes import StyleNote
from pbp_assistant.style.passages import Passage, Role
from pbp_assistant.style.pieces import QUOTES
from pbp_assistant.style.sentences import read_sentences
from pbp_assistant.style.settings import Markup, StyleSettings

_MIN_WORDS = 6
"""Bold text of fewer words may be a heading."""
_SUBJECT = re.compile(
    r"(?!Luego|Después|Entonces|Nadie|Alguien|Algo|Todo|Cuando|Pero)([A-ZÁÉÍÓÚ]\w{2,}) (?:se )?\w+ó\b"
)
_ENGLISH_GESTURE = re.compile(
    r"\b(?:[Hh]e|[Ss]he|[A-Z]\w+) (?:\w+ed|drew|took|stood|sat|ran|shook|went)\b.*\b(?:his|her)\b"
)
_ENGLISH_TALK = re.compile(r"[?!]|\b(?:I|[Ww]e|[Yy]our?|[Mm]y|me|us|our|is|are|will)\b")


def bold_narration_notes(post: list[list[Passage]], settings: StyleSettings, language: str) -> Iterator[StyleNote]:
    if settings.speech is not Markup.BOLD:
        return
    for passage in _bold_narration(post, language):
        text = shortened(passage.line.part(passage.piece.start, passage.piece.end).stripped()).text
        yield StyleNote("speech", "plain_narration", text, (Span(text),))


def _bold_narration(post: list[list[Passage]], language: str) -> Iterator[Passage]:
    passages = [passage for line in post for passage in line]
    # A character may tell a story too. So bold is narration only if the post has no other, or both share a subject.
    plain = [
        passage.piece.text for passage in passages if passage.role is Role.NARRATION and not passage.piece.emphasis
    ]
    subjects = {subject[1] for text in plain if (subject := _SUBJECT.match(text))}
    is_speaking = False
    for passage in passages:
        piece = passage.piece
        if piece.emphasis != BOLD:
            is_speaking = piece.text.endswith(":") or (is_speaking and piece.dashed)
        elif passage.role is Role.NARRATION:
            if len(piece.text.split()) >= _MIN_WORDS:
                yield passage
        elif piece.dashed or piece.quoted or passage.cue or piece.text[0] in QUOTES:
            is_speaking = True
        elif not _is_past_narration(piece.text, language):
            is_speaking = is_speaking or piece.text[-1] in ".?!…"
        elif not is_speaking and (not plain or piece.text.split()[0] in subjects):
            yield passage


def _is_past_narration(text: str, language: str) -> bool:
    """Whether all of it is in the past and the third person."""
    if len(text.split()) < _MIN_WORDS or text.isupper():
        return False
    if language == "en":
        return bool(_ENGLISH_GESTURE.search(text[:MAX_CUE_DISTANCE])) and not _ENGLISH_TALK.search(text)
    sentences = read_sentences(text)
    if any(s.is_exclaimed or s.is_first_person or s.addresses_someone or s.is_present for s in sentences):
        return False
    return sum(len(sentence.main_verbs) for sentence in sentences) >= (1 if text[-1] in ".:" else 2)
