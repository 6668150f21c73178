"""Voices that no dash, quotation mark or formatting sets off: `Ya es tarde, pensó.`"""

import re
from collections.abc import Iterator

from pbp_assistant.style.conjugation import Tense
from pbp_assistant.style.cues import CUES, REACH, Cue
from pbp_assistant.style.sentences import read_sentences

_SENTENCE_END = re.compile(r"[.!?…] ++(?=[¿¡A-ZÁÉÍÓÚÑ])(?!Pens[óo](?:[.,]| [A-Z]| para| mientras| el| ella))")
_JOINT = re.compile(r"[,?!…] ?(?=[a-záéíóú])|: |\.? (?=[Pp]ens[óo]\b)|(?<=[?!]), ")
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
    text = text[:REACH]
    if language != "es":
        return bool(_ENGLISH_TALK.search(text))
    return bool(_INTERJECTION.match(text)) or any(
        sentence.is_exclaimed or sentence.addresses_someone or sentence.is_first_person or sentence.is_present
        for sentence in read_sentences(text)
    )


def bare_voices(text: str, language: str) -> Iterator[tuple[int, int, Cue]]:
    """The start, the end and the cue of each."""
    edges = [0, *(end.end() for end in _SENTENCE_END.finditer(text))]
    for start, end in zip(edges, [*edges[1:], len(text)], strict=True):
        sentence = text[start:end].rstrip()
        if sentence.isupper() and sentence.endswith("!") and _SHOUTED.search(sentence):
            yield start, end, Cue.SHOUT
        elif not sentence.endswith(":") and (found := _cued(sentence, language)):
            yield start + found[0], start + found[1], found[2]


def _cued(sentence: str, language: str) -> tuple[int, int, Cue] | None:
    cues = CUES[language]
    for joint in _JOINT.finditer(sentence, 0, REACH):
        head, tail = sentence[: joint.start()], sentence[joint.end() : joint.end() + REACH]
        if joint[0] == ": ":
            start, end, teller, cue = joint.end(), len(sentence), head, cues.before(head)
        else:
            start, end, teller, cue = 0, joint.start() + (joint[0][0] in "?!…."), tail, cues.after(tail)
        if cue and cue is not Cue.UNUSUAL and _is_literal(sentence[start:end][:REACH], teller, cue, language):
            return start, end, cue
    return None


def _is_literal(words: str, teller: str, cue: Cue, language: str) -> bool:
    """Whether these are the very words. `Era tarde, pensó` only reports them."""
    if language != "es":
        return sounds_spoken(words, language) and (cue is Cue.THOUGHT or words.endswith(("?", "!")))
    # Whoever writes "pensó" with its accent means "I arrive" by "llego".
    sentences = read_sentences(words, first_person="ó" in teller)
    if any(sentence.is_past for sentence in sentences):
        return False
    if not (sounds_spoken(words, language) or any(sentence.is_present for sentence in sentences)):
        return False
    # In a story told in the present, "Se gira, pregunta por ella" is all narration.
    told = [verb for sentence in read_sentences(teller) for verb in sentence.main_verbs]
    return words.rstrip().endswith(("?", "!")) or not told or told[0].tense is not Tense.PRESENT
