"""Tells narration from voices: the words that characters say or think."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from pbp_assistant.style.cues import CUES, MAX_CUE_DISTANCE, Cue, Cues
from pbp_assistant.style.lines import PLAIN, Line
from pbp_assistant.style.pieces import DASHES, QUOTES, Piece, split_line
from pbp_assistant.style.sentences import read_sentences
from pbp_assistant.style.unmarked_voices import find_unmarked_voices, sounds_spoken

_CLOSING_VERB = re.compile(r" y (?:les? )?\w+\.$")
_LIST_ITEM = re.compile(r"\d|^[^:]{1,30}: ?\S")


class Role(Enum):
    NARRATION = auto()
    VOICE = auto()
    UNSURE = auto()  # a list item, a nickname, a letter: no rule judges it


@dataclass(slots=True)
class Passage:
    """A piece of a line, with whose words it is and how they were said."""

    line: Line
    piece: Piece
    role: Role
    cue: Cue | None = None


def read_passages(lines: list[Line], language: str) -> list[list[Passage]]:
    """Split each line into passages, and mark each as narration, voice or unsure."""
    cues = CUES[language]
    post: list[list[Passage]] = []
    in_list = in_letter = False
    pieces = [*map(split_line, lines), []]
    for number, line in enumerate(lines):
        above = post[-1][-1] if post and post[-1] else None
        narration_above = above.piece.text if above and above.role is not Role.VOICE else ""
        below = next(iter(pieces[number + 1]), None)
        if line.text[0] not in DASHES:
            in_list = False
        elif not in_list and number and below and below.dashed:
            in_list = _heads_list(lines[number - 1].text, cues)
        passages = _LineReader(line, cues, language, narration_above, in_list).read(pieces[number], below)
        in_letter = in_letter or (narration_above.endswith(":") and cues.before(narration_above) is Cue.UNUSUAL)
        for passage in passages:
            # Where a letter ends cannot be told, so no plain text behind it counts as narration.
            if in_letter and passage.role is Role.NARRATION:
                passage.role = Role.UNSURE
        post.append(passages)
    return post


def _heads_list(text: str, cues: Cues) -> bool:
    if text[0] in DASHES:
        return False
    if text.endswith(":"):
        return cues.before(text) in (None, Cue.UNUSUAL)
    return text[-1].isalnum() and len(text.split()) <= 2


def _is_personal(text: str) -> bool:
    return any(
        sentence.is_first_person or sentence.addresses_someone for sentence in read_sentences(text[:MAX_CUE_DISTANCE])
    )


def _has_past_sentence(text: str) -> bool:
    return any(sentence.is_past for sentence in read_sentences(text[:MAX_CUE_DISTANCE]))


@dataclass
class _LineReader:
    line: Line
    cues: Cues
    language: str
    narration_above: str
    """The narration that ends the line above."""
    in_list: bool

    def read(self, pieces: list[Piece], below: Piece | None) -> list[Passage]:
        """Give each piece its role and cue.

        `below` opens the next line, where some players put the narrator's aside.
        """
        passages: list[Passage] = []
        for at, piece in enumerate(pieces):
            following = pieces[at + 1] if at + 1 < len(pieces) else None
            cue = self._cue_before(passages[-1] if passages else None)
            if cue is None or piece.dashed:
                cue = self._cue_after(piece, following) or cue
            if not (cue or following) and below:
                cue = self._cue_below(piece, below)
            role = self._role(piece, cue, passages[-2:], following)
            if not cue and piece.dashed and len(passages) > 1 and passages[-2].cue in (Cue.THOUGHT, Cue.MUSING):
                cue = None if piece.emphasis else passages[-2].cue  # the thought goes on behind the aside
            if role is Role.NARRATION and not piece.dashed and piece.emphasis == PLAIN:
                passages += self._split_unmarked_voices(piece)
            else:
                passages.append(Passage(self.line, piece, role, cue if role is Role.VOICE else None))
        return passages

    def _cue_after(self, piece: Piece, following: Piece | None) -> Cue | None:
        if following is None or following.quoted or (following.emphasis != PLAIN and not following.dashed):
            return None
        if following.emphasis != PLAIN and following.text[0].isupper():
            return None
        if following.text.endswith(":") and not re.search(r"[.,]| y ", following.text):
            return None
        if self.language == "en" and piece.text.rstrip('"”').endswith("."):
            return None
        is_set_off = piece.dashed or piece.quoted or following.dashed or not piece.text[-1].isalnum()
        # Otherwise it may be a name in bold, and the subject of the verb.
        return self.cues.after(following.text) if is_set_off or self._sounds_spoken(piece.text) else None

    def _cue_below(self, piece: Piece, below: Piece) -> Cue | None:
        if (
            not (piece.dashed or piece.emphasis)
            or below.emphasis != PLAIN
            or (below.dashed and below.text[0].isupper())
        ):
            return None
        cue = self._cue_after(piece, below)
        # At this distance, "Gritó el ogro" may be another's cry.
        return None if cue is Cue.SHOUT and "!" not in piece.text else cue

    def _cue_before(self, last: Passage | None) -> Cue | None:
        text = last.piece.text if last else self.narration_above
        if not text or (last and (last.role is Role.VOICE or (last.piece.dashed and not text.endswith(":")))):
            return None
        if text[-1] == "." and _CLOSING_VERB.search(text[-MAX_CUE_DISTANCE:]):
            cue = self.cues.before(text)
            return cue if cue in (Cue.SPEECH, Cue.WHISPER) else None
        return None if text[-1] in ".!?…" else self.cues.before(text)

    def _role(self, piece: Piece, cue: Cue | None, earlier: list[Passage], following: Piece | None) -> Role:
        last = earlier[-1] if earlier else None
        if piece.quoted:
            return self._quoted_role(piece, cue, last, following)
        if piece.emphasis != PLAIN:
            is_aside = last and last.role is Role.VOICE and piece.dashed and piece.text[0].islower()
            return Role.NARRATION if is_aside and self.cues.after(piece.text) else Role.VOICE
        if last and last.role is Role.VOICE:
            return Role.NARRATION
        if not piece.dashed:
            is_voice = following and following.dashed and cue and following.text[0].islower() and not last
            is_voice = is_voice and self._sounds_spoken(piece.text) and not _has_past_sentence(piece.text)
            return Role.VOICE if is_voice else Role.NARRATION
        if last is None:
            return self._opening_role(piece, cue, following)
        if last.piece.dashed and len(earlier) == 2 and earlier[0].role is Role.VOICE:
            return self._resumed_role(piece, earlier[0])
        if not piece.text.lstrip("¿¡")[:1].isupper():
            # With no second dash it is no parenthesis.
            is_open = following is None and len(piece.text.split()) > 3 and not _has_past_sentence(piece.text)
            is_voice = (is_open or (cue and following)) and not last.piece.dashed and self._sounds_spoken(piece.text)
            return Role.VOICE if is_voice and (cue or _is_personal(piece.text)) else Role.NARRATION
        if not cue and following and last.piece.text[-1].isalnum() and piece.text[0] in "¿¡":
            return Role.UNSURE  # the narrator's own exclamation, between dashes
        return self._opening_role(piece, cue, following) if cue or self._sounds_spoken(piece.text) else Role.UNSURE

    def _quoted_role(self, piece: Piece, cue: Cue | None, last: Passage | None, following: Piece | None) -> Role:
        words = piece.text.strip(QUOTES + " ,.")
        inside_sentence = last is not None and last.piece.text[-1].isalnum()
        if inside_sentence and last and last.role is not Role.VOICE:
            # A nickname or a cited word, unless a whole sentence follows the verb of saying.
            is_sentence = self._is_sentence(words) or (len(words.split()) > 2 and self._sounds_spoken(words))
            is_near = self.cues.before(" ".join(last.piece.text[-MAX_CUE_DISTANCE:].split()[-3:]))
            return Role.VOICE if cue and is_near and is_sentence else Role.UNSURE
        if cue and following and not following.dashed and words.istitle() and piece.text[-2].isalpha():
            return Role.VOICE if following.text.startswith(",") else Role.UNSURE
        if cue or piece.emphasis != PLAIN or (last and last.role is Role.VOICE) or (piece.dashed and last is None):
            return Role.VOICE
        # With no verb of saying, English quotation marks hold dialogue. Spanish ones do if they speak to someone.
        is_dialogue = self._is_sentence(words) and (
            piece.text[-2] in ".?!"
            if self.language == "en"
            else any(sentence.addresses_someone for sentence in read_sentences(words[:MAX_CUE_DISTANCE]))
        )
        about = (last.piece.text if last else self.narration_above) + " " + (following.text[:40] if following else "")
        return Role.VOICE if is_dialogue and not self.cues.tells_of_writing(about) else Role.UNSURE

    def _opening_role(self, piece: Piece, cue: Cue | None, following: Piece | None) -> Role:
        """Classify plain text after a line's first dash: speech, a list item, or an aside on a line of its own."""
        if piece.text[0].islower() and self.cues.after(piece.text):
            return Role.NARRATION
        if following and following.emphasis != PLAIN and not self._sounds_spoken(piece.text):
            return Role.UNSURE
        if cue:
            return Role.VOICE
        is_typeset, is_exclaimed = self.line.text[0] in "—―", bool(re.search("[¿¡?!]", piece.text))
        if (self.in_list or _LIST_ITEM.search(piece.text)) and not is_exclaimed:
            is_line = is_typeset and piece.text[-1] in ".…" and self._sounds_spoken(piece.text)
            return Role.VOICE if is_line else Role.UNSURE
        if self._sounds_spoken(piece.text):
            return Role.VOICE
        if self.language != "es" or (_has_past_sentence(piece.text) and not is_typeset):
            return Role.UNSURE
        # What is left has no verb. A list item has a space behind its hyphen; a line of dialogue is short or typeset.
        has_end = piece.text[-1] in ".…" or following is not None
        is_item = self.line.text[piece.start] == " " and not (has_end and (is_typeset or len(piece.text.split()) <= 2))
        return Role.UNSURE if is_item or (not has_end and len(piece.text.split()) > 2) else Role.VOICE

    def _resumed_role(self, piece: Piece, voice: Passage) -> Role:
        """Classify plain text after the dash that closes an aside. Players go on with either speech or narration."""
        if voice.piece.emphasis == PLAIN:
            return Role.VOICE
        first = next(iter(read_sentences(piece.text[:MAX_CUE_DISTANCE])), None)
        if first and self.language == "es" and not first.is_past and (first.addresses_someone or first.is_exclaimed):
            return Role.VOICE if first.addresses_someone or first.is_present else Role.UNSURE
        if first and first.is_present and not any(s.is_present for s in read_sentences(self._aside(voice, piece))):
            return Role.VOICE if first.is_first_person or piece.text[0] in ".," else Role.UNSURE
        return Role.NARRATION

    def _aside(self, voice: Passage, resumed: Piece) -> str:
        return self.line.text[voice.piece.end : min(resumed.start, voice.piece.end + MAX_CUE_DISTANCE)]

    def _split_unmarked_voices(self, piece: Piece) -> list[Passage]:
        passages, told_from = [], piece.start
        if not self.cues.tells_of_writing(self.narration_above):
            for left, right, cue in find_unmarked_voices(self.line.text[piece.start : piece.end], self.language):
                start, end = piece.start + left, piece.start + right
                passages += [
                    self._passage(told_from, start, Role.NARRATION),
                    self._passage(start, end, Role.VOICE, cue),
                ]
                told_from = end
        passages.append(self._passage(told_from, piece.end, Role.NARRATION))
        return [passage for passage in passages if passage.piece.text]

    def _passage(self, start: int, end: int, role: Role, cue: Cue | None = None) -> Passage:
        return Passage(self.line, Piece(start, end, self.line.text[start:end].strip(), PLAIN), role, cue)

    def _is_sentence(self, words: str) -> bool:
        return words[:1] in ("¿", "¡") or (words[:1].isupper() and not words.istitle() and " " in words)

    def _sounds_spoken(self, text: str) -> bool:
        return sounds_spoken(text, self.language)
