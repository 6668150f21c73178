"""The rules on tense and person, for Spanish. One sentence is never enough: two must agree."""

import re
from collections.abc import Iterator
from itertools import groupby

from pbp_assistant.posts.spans import Span
from pbp_assistant.style.conjugation import Person, Tense
from pbp_assistant.style.lines import Line
from pbp_assistant.style.markup import shortened
from pbp_assistant.style.notes import MAX_EXCERPT, StyleNote
from pbp_assistant.style.passages import Passage, Role
from pbp_assistant.style.rewriting import rewrite_sentence
from pbp_assistant.style.sentences import Sentence, read_sentences
from pbp_assistant.style.settings import StyleSettings
from pbp_assistant.style.verbs import CLITICS, STATES, word_set

_TIMELESS = word_set("siempre nunca jamás jamas nadie quien veces suele suelen cualquiera")
_PLACES_AND_SAYINGS = word_set(
    "decir contar llamar valer hacer dar traer matar enseñar costar pagar servir ganar crecer extender encontrar alzar"
)
_ACCENT = re.compile("[áéíóú]")
_MAX_REWRITES_TRIED = 20


def narration_notes(post: list[list[Passage]], settings: StyleSettings) -> Iterator[StyleNote]:
    sentences = _narrated(post)
    if settings.person != "off":
        wrong = _not_in_third_person(sentences) if settings.person == "third" else _in_third_person(sentences)
        if len(wrong) >= 2:
            yield _note("person", f"use_{settings.person}", wrong, settings)
    if settings.tense != "off":
        wrong = _in_present(sentences) if settings.tense == "past" else _in_past(sentences)
        if len(wrong) >= 2:
            yield _note("tense", f"use_{settings.tense}", wrong, settings)


def _narrated(post: list[list[Passage]]) -> list[Sentence]:
    texts = [passage.piece.text.lstrip(",;: ") for line in post for passage in line if passage.role is Role.NARRATION]
    sentences = _statements(texts, first_person=False)
    accents = sum(len(_ACCENT.findall(passage.piece.text)) for line in post for passage in line)
    if _is_first_person_present(sentences, writes_accents=accents >= 2):
        return _statements(texts, first_person=True)
    return sentences


def _statements(texts: list[str], first_person: bool) -> list[Sentence]:
    # A question or an exclamation in the narration is the character's mind, not the narrator's voice.
    sentences = (sentence for text in texts for sentence in read_sentences(text, first_person))
    return [
        sentence
        for sentence in sentences
        if (sentence.main_verbs or sentence.is_first_person) and not sentence.is_exclaimed
    ]


def _is_first_person_present(sentences: list[Sentence], writes_accents: bool) -> bool:
    """Whether `miro` is "I look" in this post, and not `miró` without its accent."""
    words = [word for sentence in sentences for word in sentence.words]
    if not any(word.is_ambiguous for word in words):
        return False
    past = sum(
        any(word.verb and word.verb.tense and not word.is_ambiguous and not word.subordinate for word in sentence.words)
        for sentence in sentences
    )
    if sum(sentence.is_first_person for sentence in sentences) > past:
        return True
    return not past and writes_accents and not any(word.text in ("se", "su", "sus") for word in words)


def _not_in_third_person(sentences: list[Sentence]) -> list[Sentence]:
    personal = [s for s in sentences if (s.is_first_person or s.addresses_someone) and not _is_timeless(s)]
    told = sum(sentence.is_past for sentence in personal)
    others = sum(sentence.is_past for sentence in sentences) - told
    # Many of a first-person story's sentences are about others. But "I" in the present, amid the past, is a thought.
    return personal if len(personal) > others or (told >= 2 and told * 4 >= others) else []


def _in_third_person(sentences: list[Sentence]) -> list[Sentence]:
    if any(sentence.is_first_person for sentence in sentences):
        return []
    actions = [
        sentence for sentence in sentences if _is_action(sentence) and sentence.main_verbs[0].person is Person.EL
    ]
    return actions if sum(map(_opens_with_verb_or_name, actions)) >= 2 else []


def _in_present(sentences: list[Sentence]) -> list[Sentence]:
    present = [s for s in sentences if s.is_present and not _is_timeless(s) and not _is_either_tense(s)]
    past = sum(sentence.is_past for sentence in sentences)
    actions = [sentence for sentence in present if _is_action(sentence)]
    if not past:
        return actions + [sentence for sentence in present if not _is_action(sentence)]
    if len(actions) > past or (len(actions) >= 2 and len(present) > 2 * past):
        return actions
    # A story that slips into the present, and stays there.
    for is_present, run in groupby(sentences, key=lambda sentence: sentence.is_present):
        slip = [s for s in run if is_present and _is_action(s) and not _is_timeless(s) and not _is_either_tense(s)]
        if len(slip) >= 3 and sum(map(_opens_with_verb_or_name, slip)) >= 2:
            return slip
    return []


def _in_past(sentences: list[Sentence]) -> list[Sentence]:
    past = [sentence for sentence in sentences if sentence.is_past]
    # A story in the present may look back for a while.
    return past if len(past) > 3 * (len(sentences) - len(past)) else []


def _is_either_tense(sentence: Sentence) -> bool:
    return all(
        verb.person is Person.NOSOTROS and verb.infinitive.endswith(("ar", "ir")) and verb.infinitive not in STATES
        for verb in sentence.main_verbs
    )


def _is_timeless(sentence: Sentence) -> bool:
    if not sentence.is_present or any(verb.person is Person.YO for verb in sentence.main_verbs):
        return False
    return sentence.words[0].text in ("uno", "todos", "toda") or any(w.text in _TIMELESS for w in sentence.words[:4])


def _is_action(sentence: Sentence) -> bool:
    return any(
        verb.infinitive not in STATES and (verb.infinitive not in _PLACES_AND_SAYINGS or verb.tense is Tense.PRETERITE)
        for verb in sentence.main_verbs
    )


def _opens_with_verb_or_name(sentence: Sentence) -> bool:
    """Whether a sentence opens as those about one's own character do, and sayings and descriptions seldom do."""
    words = [word for word in sentence.words[:4] if word.text not in CLITICS]
    if words and words[0].verb:
        return True
    return len(words) > 1 and bool(words[1].verb) and words[0].text not in ("algo", "nadie", "todo", "alguien", "eso")


def _note(rule: str, advice: str, wrong: list[Sentence], settings: StyleSettings) -> StyleNote:
    # The fewer clauses a sentence has, the less can go wrong in rewriting it.
    for sentence in sorted(wrong[:_MAX_REWRITES_TRIED], key=_has_subordinate_clause):
        if len(sentence.text) <= 2 * MAX_EXCERPT and (
            fix := rewrite_sentence(sentence, settings.tense, settings.person)
        ):
            return StyleNote(rule, advice, sentence.text, (Span(fix),))
    text = wrong[0].text
    return StyleNote(rule, advice, shortened(Line(text, bytes(len(text)))).text, ())


def _has_subordinate_clause(sentence: Sentence) -> bool:
    return any(word.subordinate for word in sentence.words)
