"""Rewrites a sentence of narration in another tense or person, where that is safe."""

from itertools import pairwise

from pbp_assistant.style.conjugation import Form, Person, Tense, spell
from pbp_assistant.style.sentences import Sentence, Word
from pbp_assistant.style.verbs import CLITICS, STATES, may_be_verb

_THIRD = {Person.YO: Person.EL, Person.NOSOTROS: Person.ELLOS}
_POSSESSIVES = {"mi": "su", "mis": "sus", "nuestro": "su", "nuestra": "su", "nuestros": "sus", "nuestras": "sus"}
_BEFORE_VERBS = CLITICS | {"y", "pero", "que", "mientras", "cuando", "no", "luego", ","}
_REFLEXIVES = {"me": Person.YO, "nos": Person.NOSOTROS}


class _CannotRewriteError(Exception):
    """The sentence can be read in two ways, or has a verb whose forms are not known."""


def rewrite_sentence(sentence: Sentence, tense: str, person: str) -> str | None:
    """Put a sentence into the campaign's `tense` and `person`. Return None if that is unsafe or changes nothing."""
    if (person == "third" and sentence.addresses_someone) or _may_hide_verb(sentence):
        return None
    parts, start = [], 0
    try:
        for word, following in zip(sentence.words, [*sentence.words[1:], None], strict=True):
            new = _rewrite_word(word, following, sentence, tense, person)
            if new != word.text:
                parts += [sentence.text[start : word.start], new]
                start = word.end + (not new)
    except _CannotRewriteError:
        return None
    text = "".join([*parts, sentence.text[start:]])
    if sentence.text[0].isupper():
        text = text[:1].upper() + text[1:]
    return text if parts else None


def _may_hide_verb(sentence: Sentence) -> bool:
    """Whether the sentence may have an unrecognised verb, a future or a subjunctive, which would stay unchanged."""
    for before, word in pairwise(sentence.words):
        if word.text.endswith(("rá", "rán")) or (before.text, word.text) == ("para", "que"):
            return True
        in_verb_place = before.text in _BEFORE_VERBS and not word.verb and not word.is_name
        if in_verb_place and may_be_verb(word.text) and not word.text.endswith(("ndo", "mente", "ado", "ada")):
            return True
    return False


def _rewrite_word(word: Word, following: Word | None, sentence: Sentence, tense: str, person: str) -> str:
    if word.is_name:
        return word.text
    if word.verb:
        form = Form(
            word.verb.infinitive, _target_tense(word, word.verb, tense), _target_person(word.verb, sentence, person)
        )
        if form == word.verb:
            return word.text
        return _conjugated(form, word)
    if person == "third":
        return _in_third_person(word, following)
    if person == "first" and not sentence.is_first_person:
        if word.text in ("su", "sus", "él", "ella") or word.text.endswith(("rse", "dose")):
            raise _CannotRewriteError
        return "me" if word.text == "se" else word.text
    return word.text


def _conjugated(form: Form, word: Word) -> str:
    if word.text == "hay":
        return "había"
    if form.infinitive == "haber" and form.tense is Tense.PRESENT:
        raise _CannotRewriteError  # "ha" or "hay"
    if word.text.startswith("fu") and form.tense is not Tense.PRETERITE:
        raise _CannotRewriteError  # "ir" or "ser"
    if form.infinitive:
        return spell(form)
    raise _CannotRewriteError


def _target_tense(word: Word, verb: Form, wanted: str) -> Tense:
    if wanted == "present":
        return Tense.PRESENT
    if wanted == "past" and verb.tense is Tense.PRESENT:
        return Tense.IMPERFECT if word.subordinate or verb.infinitive in STATES else Tense.PRETERITE
    return verb.tense


def _target_person(verb: Form, sentence: Sentence, wanted: str) -> Person:
    if wanted == "third":
        return _THIRD.get(verb.person, verb.person)
    if wanted == "first" and not sentence.is_first_person:
        # Only a sentence that opens with its verb, and has no other, is surely about the writer's character.
        opening = next(word for word in sentence.words if word.text not in CLITICS)
        if not opening.verb or sum(bool(word.verb) for word in sentence.words) > 1 or verb.person is not Person.EL:
            raise _CannotRewriteError
        return Person.YO
    return verb.person


def _in_third_person(word: Word, following: Word | None) -> str:
    verb = following.verb if following else None
    if word.text == "yo" and (verb or (following and following.text in ("me", "no"))):
        return ""
    if word.text in _REFLEXIVES:
        if verb and verb.person is _REFLEXIVES[word.text]:
            return "se"
        if not verb or (verb.tense is Tense.IMPERFECT and verb.infinitive not in STATES):
            raise _CannotRewriteError  # "me miraba": at myself, or someone at me
        return "le" if word.text == "me" else "les"
    if word.text in _POSSESSIVES and following and following.text != ",":
        return _POSSESSIVES[word.text]
    if word.is_first_person:
        raise _CannotRewriteError
    return word.text
