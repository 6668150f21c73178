"""Telling the characters' voices from the narrator's."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from pbp_assistant.style.cues import CUES, REACH, Cue, Cues
from pbp_assistant.style.lines import PLAIN, Line
from pbp_assistant.style.pieces import DASHES, STOPS, Piece, cut
from pbp_assistant.style.sentences import read_sentences

_LIST_ITEM = re.compile(r"\d|^[^:]{1,30}: ?\S")
_COMMA = re.compile(r"[,?!…] ?(?=[a-záéíóú])|: ")
_SENTENCE_END = re.compile(r"[.!?…] +(?=[¿¡A-ZÁÉÍÓÚÑ])")


class Role(Enum):
    NARRATION = auto()
    VOICE = auto()
    UNSURE = auto()  # a list item, a nickname, a letter: no rule judges it


@dataclass(slots=True)
class Passage:
    line: Line
    piece: Piece
    role: Role
    cue: Cue | None = None


def read_passages(lines: list[Line], language: str) -> list[list[Passage]]:
    """The passages of each line."""
    cues = CUES[language]
    post: list[list[Passage]] = []
    in_list = in_letter = False
    for number, line in enumerate(lines):
        above = post[-1][-1] if post and post[-1] else None
        lead = above.piece.text if above and above.role is not Role.VOICE else ""
        if line.text[0] not in DASHES:
            in_list = False
        elif not in_list and number + 1 < len(lines) and lines[number + 1].text[0] in DASHES:
            in_list = _heads_list(lines[number - 1].text if number else "", cues)
        passages = _Reader(line, cues, language, lead, in_list).read()
        in_letter = in_letter or (lead.endswith(":") and cues.tells_of_writing(lead))
        for passage in passages:
            # Where a letter ends cannot be told, so nothing behind it counts as narration.
            if in_letter and passage.role is Role.NARRATION:
                passage.role = Role.UNSURE
        post.append(passages)
    return post


def _heads_list(text: str, cues: Cues) -> bool:
    if not text or text[0] in DASHES:
        return False
    return text[-1].isalnum() or (text.endswith(":") and cues.before(text) in (None, Cue.UNUSUAL))


@dataclass
class _Reader:
    line: Line
    cues: Cues
    language: str
    lead: str
    """The narration that ends the line above."""
    in_list: bool

    def read(self) -> list[Passage]:
        pieces = cut(self.line)
        passages: list[Passage] = []
        for at, piece in enumerate(pieces):
            following = pieces[at + 1] if at + 1 < len(pieces) else None
            cue = self._cue_behind(piece, following) or self._cue_ahead(passages[-1] if passages else None)
            role = self._role(piece, cue, passages[-2:], following)
            if role is Role.NARRATION and not piece.dashed and piece.look == PLAIN:
                passages += self._with_bare_voices(piece)
            else:
                passages.append(Passage(self.line, piece, role, cue if role is Role.VOICE else None))
        return passages

    def _cue_behind(self, piece: Piece, following: Piece | None) -> Cue | None:
        if following is None or following.quoted or (following.look != PLAIN and not following.dashed):
            return None
        if following.look != PLAIN and following.text[0].isupper():
            return None
        if following.text.endswith(":") and not re.search(r"[.,]| y ", following.text):
            return None
        if self.language == "en" and piece.text.rstrip('"”').endswith("."):
            return None
        is_set_off = piece.dashed or piece.quoted or following.dashed or not piece.text[-1].isalnum()
        # Otherwise it may be a name in bold, and the subject of the verb.
        return self.cues.after(following.text) if is_set_off or self._sounds_spoken(piece.text) else None

    def _cue_ahead(self, last: Passage | None) -> Cue | None:
        if last is None:
            return self.cues.before(self.lead) if self.lead.endswith(":") else None
        if last.role is Role.VOICE or (last.piece.text[-1] in ".!?…"):
            return None
        if last.piece.dashed and not last.piece.text.endswith(":"):
            return None
        return self.cues.before(last.piece.text)

    def _role(self, piece: Piece, cue: Cue | None, earlier: list[Passage], following: Piece | None) -> Role:
        last = earlier[-1] if earlier else None
        if piece.quoted:
            return self._quoted_role(piece, cue, last, following)
        if piece.look != PLAIN:
            is_aside = last and last.role is Role.VOICE and piece.dashed and piece.text[0].islower()
            return Role.NARRATION if is_aside and self.cues.after(piece.text) else Role.VOICE
        if last and last.role is Role.VOICE:
            return Role.NARRATION
        if not piece.dashed:
            is_voice = following and following.dashed and cue and following.text[0].islower() and not last
            return Role.VOICE if is_voice and self._sounds_spoken(piece.text) else Role.NARRATION
        if last is None:
            return self._opening_role(piece, cue, following)
        if last.piece.dashed and len(earlier) == 2 and earlier[0].role is Role.VOICE:
            return self._resumed_role(piece, earlier[0])
        if not (piece.text[0].isupper() or piece.text[0] in "¿¡"):
            return Role.NARRATION
        opens = last.piece.text[-1] in STOPS and following is None and self._sounds_spoken(piece.text)
        return Role.VOICE if cue or opens else Role.UNSURE

    def _quoted_role(self, piece: Piece, cue: Cue | None, last: Passage | None, following: Piece | None) -> Role:
        words = piece.text.strip('«»“”"<> ,.')
        inside_sentence = last is not None and last.piece.text[-1].isalnum()
        if inside_sentence and last and last.role is not Role.VOICE:
            # A nickname or a cited word, unless the verb of saying comes right before a whole sentence.
            verb = last.piece.text[-REACH:].split()[-1]
            return Role.VOICE if cue and self.cues.after(verb) and self._is_sentence(words) else Role.UNSURE
        if cue and following and not following.dashed and words.istitle() and piece.text[-2].isalpha():
            return Role.VOICE if following.text.startswith(",") else Role.UNSURE
        if cue or piece.look != PLAIN or (last and last.role is Role.VOICE) or (piece.dashed and last is None):
            return Role.VOICE
        # English sets its dialogue in quotation marks, often with no verb.
        is_dialogue = self.language == "en" and piece.text[-2] in ".?!" and self._is_sentence(words)
        about = (last.piece.text if last else self.lead) + " " + (following.text[:40] if following else "")
        return Role.VOICE if is_dialogue and not self.cues.tells_of_writing(about) else Role.UNSURE

    def _opening_role(self, piece: Piece, cue: Cue | None, following: Piece | None) -> Role:
        """Plain text behind the dash that opens a line: speech, a list item, or an aside on a line of its own."""
        if piece.text[0].islower() and self.cues.after(piece.text):
            return Role.NARRATION
        if following and following.look != PLAIN and not self._sounds_spoken(piece.text):
            return Role.UNSURE
        if cue:
            return Role.VOICE
        if self.in_list or (_LIST_ITEM.search(piece.text) and not re.search("[¿¡?!]", piece.text)):
            return Role.UNSURE
        if self._sounds_spoken(piece.text):
            return Role.VOICE
        is_typeset = self.line.text[0] in "—―"
        is_told = any(sentence.is_past for sentence in read_sentences(piece.text[:REACH]))
        has_end = piece.text[-1] in ".…" or following is not None
        if has_end and self.language == "es" and (is_typeset or not is_told):
            return Role.VOICE
        return Role.UNSURE

    def _resumed_role(self, piece: Piece, voice: Passage) -> Role:
        """Plain text behind the dash that closes an aside. Players go on with either speech or narration."""
        if voice.piece.look == PLAIN:
            return Role.VOICE
        first = next(iter(read_sentences(piece.text[:REACH])), None)
        if first and self.language == "es" and not first.is_past and (first.addresses_someone or first.is_exclaimed):
            return Role.VOICE if first.addresses_someone or first.is_present else Role.UNSURE
        if first and first.is_present and not any(s.is_present for s in read_sentences(self._aside(voice, piece))):
            return Role.VOICE if first.is_first_person or piece.text[0] in ".," else Role.UNSURE
        return Role.NARRATION

    def _aside(self, voice: Passage, resumed: Piece) -> str:
        return self.line.text[voice.piece.end : min(resumed.start, voice.piece.end + REACH)]

    def _with_bare_voices(self, piece: Piece) -> list[Passage]:
        """Find words that nothing but their cue sets off: `Ya es tarde, pensó.` and `Pensó: ya es tarde.`"""
        passages, told_from = [], piece.start
        edges = [piece.start, *(end.end() for end in _SENTENCE_END.finditer(self.line.text, piece.start, piece.end))]
        for start, end in zip(edges, [*edges[1:], piece.end], strict=True):
            if found := self._bare_voice(start, end):
                left, right, cue = found
                passages += [
                    self._passage(told_from, left, Role.NARRATION),
                    self._passage(left, right, Role.VOICE, cue),
                ]
                told_from = right
        passages.append(self._passage(told_from, piece.end, Role.NARRATION))
        return [passage for passage in passages if passage.piece.text]

    def _bare_voice(self, start: int, end: int) -> tuple[int, int, Cue] | None:
        text = self.line.text
        for mark in _COMMA.finditer(text, start, min(end, start + REACH)):
            if mark[0] == ": ":
                left, right, cue = mark.end(), end, self.cues.before(text[start : mark.start()])
            else:
                left, right, cue = start, mark.start() + (mark[0][0] != ","), self.cues.after(text[mark.end() : end])
            if cue in (None, Cue.UNUSUAL):
                continue
            # In a story told in the present, "Se gira, pregunta por ella" is all narration.
            teller = text[start : mark.start()] if mark[0] == ": " else text[mark.end() : mark.end() + 30]
            told = [verb for sentence in read_sentences(teller) for verb in sentence.main_verbs]
            is_past = self.language == "en" or (told and told[0].tense)
            if cue and is_past and self._is_literal(text[left:right], cue):
                return left, right, cue
        return None

    def _is_literal(self, text: str, cue: Cue) -> bool:
        """Whether these are the very words. `Era tarde, pensó` and `¿Dónde estaba?, pensó` only report them."""
        if self.language == "en":
            return cue is Cue.THOUGHT and bool(re.search(r"\b(?:I|my|me|we|is|are|can't|won't)\b", text))
        sentences = read_sentences(text[:REACH])
        if any(sentence.is_past and not sentence.is_first_person for sentence in sentences):
            return False
        is_interjection = cue is Cue.THOUGHT and not re.search(
            r"ndo\b|\w[aei]r\b|^(?:Al|Tras|Por|En|De|Con|Sin)\b", text
        )
        return self._sounds_spoken(text) or (is_interjection and len(text.split()) > 1)

    def _passage(self, start: int, end: int, role: Role, cue: Cue | None = None) -> Passage:
        return Passage(self.line, Piece(start, end, self.line.text[start:end].strip(), PLAIN), role, cue)

    def _is_sentence(self, words: str) -> bool:
        return words[:1] in ("¿", "¡") or (words[:1].isupper() and not words.istitle() and " " in words)

    def _sounds_spoken(self, text: str) -> bool:
        if self.language != "es":
            return bool(re.search(r"[?!]", text[:REACH]))
        return any(
            sentence.is_exclaimed or sentence.addresses_someone or sentence.is_first_person or sentence.is_present
            for sentence in read_sentences(text[:REACH])
        )
