"""Finds speech and thoughts that no dash, quotation mark or formatting sets off: `Ya es tarde, pensó.`"""

import re
from collections.abc import Iterator

from pbp_assistant.style.conjugation import Tense
from pbp_assistant.style.cues import CUES, MAX_CUE_DISTANCE, Cue
from pbp_assistant.style.sentences import read_sentences

_SENTENCE_END = re.compile(r"[.!?…] ++(?=[¿¡A-ZÁÉÍÓÚÑ])(?!Pens[óo](?:[.,]| [A-Z]| para| mientras| el| ella))")
_CLAUSE_BREAK = re.compile(r"[,?!…] ?(?=[a-záéíóú])|: |\.? (?=[Pp]ens[óo]\b)|(?<=[?!]), ")
_INTERJECTION = re.compile(
    r"\W{0,3}(?:maldit[oa]|maldici[oó]n|mierda|joder|vaya|menud[oa]|qué|ojal[aá]|genial|estupendo|perfecto|demonios"
    r"|diablos|rayos|vale|venga|bueno|sí|hola|adi[oó]s|gracias|por favor|de acuerdo|buen[oa]s \w+"
    r"|claro que|\w+monos)\b",
    re.IGNORECASE,
)
_ENGLISH_TALK = re.compile(r"[?!]|\b(?:I|[Mm]y|me|[Ww]e|[Yy]our?|is|are|can't|won't|don't)\b")
# Capitals with none of these words are more likely a noise: "¡CATAPLÁN!"
_SHOUTED = re.compile(
    r"\b(?:A|AL|DE|EL|EN|LA|L[OA]S|ME|MI|TE|OS|QU[EÉ]|POR|CON|YA|NO+|ES|TODOS|AQU[IÍ]|AHORA|ALTO|ATR[AÁ]S|BASTA|FUERA|VAMOS"
    r"|SOCORRO|AYUDA|CUIDADO|SILENCIO|QUIETOS?|\w{2,}[AEI](?:D|OS|TE)|THE|GET|YOU|STOP|HELP|RUN|NOW)\b"
)


def sounds_spoken(text: str, language: str) -> bool:
    """Whether the text has something that narration in the past and the third person would not."""
    text = text[:MAX_CUE_DISTANCE]
    if language != "es":
        return bool(_ENGLISH_TALK.search(text))
    return bool(_INTERJECTION.match(text)) or any(
        sentence.is_exclaimed or sentence.addresses_someone or sentence.is_first_person or sentence.is_present
        for sentence in read_sentences(text)
    )


def find_unmarked_voices(text: str, language: str) -> Iterator[tuple[int, int, Cue]]:
    """Yield the start, the end and the cue of each speech or thought in plain narration."""
    edges = [0, *(end.end() for end in _SENTENCE_END.finditer(text))]
    for start, end in zip(edges, [*edges[1:], len(text)], strict=True):
        sentence = text[start:end].rstrip()
        if sentence.isupper() and sentence.endswith("!") and _SHOUTED.search(sentence):
            yield start, end, Cue.SHOUT
        elif not sentence.endswith(":") and (found := _voice_with_cue(sentence, language)):
            yield start + found[0], start + found[1], found[2]


def _voice_with_cue(sentence: str, language: str) -> tuple[int, int, Cue] | None:
    cues = CUES[language]
    for clause_break in _CLAUSE_BREAK.finditer(sentence, 0, MAX_CUE_DISTANCE):
        head, tail = (
            sentence[: clause_break.start()],
            sentence[clause_break.end() : clause_break.end() + MAX_CUE_DISTANCE],
        )
        if clause_break[0] == ": ":
            start, end, narration, cue = clause_break.end(), len(sentence), head, cues.before(head)
        else:
            start, end, narration, cue = (
                0,
                clause_break.start() + (clause_break[0][0] in "?!…."),
                tail,
                cues.after(tail),
            )
        if (
            cue
            and cue is not Cue.UNUSUAL
            and _is_literal(sentence[start:end][:MAX_CUE_DISTANCE], narration, cue, language)
        ):
            return start, end, cue
    return None


def _is_literal(words: str, narration: str, cue: Cue, language: str) -> bool:
    """Whether these are the very words. `Era tarde, pensó` only reports them."""
    if language != "es":
        return sounds_spoken(words, language) and (cue is Cue.THOUGHT or words.endswith(("?", "!")))
    # Whoever writes "pensó" with its accent means "I arrive" by "llego".
    sentences = read_sentences(words, first_person="ó" in narration)
    if any(sentence.is_past for sentence in sentences):
        return False
    if not (sounds_spoken(words, language) or any(sentence.is_present for sentence in sentences)):
        return False
    # In a story told in the present, "Se gira, pregunta por ella" is all narration.
    told = [verb for sentence in read_sentences(narration) for verb in sentence.main_verbs]
    return words.rstrip().endswith(("?", "!")) or not told or told[0].tense is not Tense.PRESENT
