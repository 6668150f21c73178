"""The finite verbs of a Spanish sentence, and so its tense and person."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pbp_assistant.style.conjugation import Form, Person, Tense
from pbp_assistant.style.verbs import SUBORDINATORS, WordContext, ends_in_pronoun, verb_readings, word_set

_FIRST_PERSON = word_set(
    "yo me mi mis mí conmigo mío mía míos mías nos nosotros nosotras nuestro nuestra nuestros nuestras"
)
_SECOND_PERSON = word_set(
    "tú tu tus te ti contigo os vosotros vosotras vuestro vuestra vuestros vuestras usted ustedes"
)
_LINKS = word_set("y e pero luego después entonces")
# These only lead in to the sentence's real verb: "lo cierto es que no sabía".
_IDIOMS = {("es", "decir"), *((word, "que") for word in ("es", "puede", "resulta", "así", "asi"))}
_NARRATORS_WE = re.compile(r"\b[Nn]uestr[oa]s? (?:h[eé]ro|protagonista|amig|aventurer|hombre|joven|querid|valiente)")
_TOKEN = re.compile(r"\([^()]*+\)|[^\W\d_]+|[,;:]")
_SENTENCE = re.compile(r"(?![\s.!?…])(?:\([^()]*+\)|[^.!?…])++[.!?…]*+")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    """The word in lower case."""
    start: int
    end: int
    is_name: bool = False
    verb: Form | None = None
    subordinate: bool = False
    is_ambiguous: bool = False
    """Whether it is a verb such as `miro`: the first person's present or the third's past without its accent."""

    @property
    def is_first_person(self) -> bool:
        if self.verb:
            return self.verb.person in (Person.YO, Person.NOSOTROS)
        return not self.is_name and (self.text in _FIRST_PERSON or ends_in_pronoun(self.text, "me", "nos"))


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    words: tuple[Word, ...]

    @property
    def main_verbs(self) -> list[Form]:
        return [word.verb for word in self.words if word.verb and not word.subordinate]

    @property
    def is_past(self) -> bool:
        return any(verb.tense is not Tense.PRESENT for verb in self.main_verbs)

    @property
    def is_present(self) -> bool:
        return bool(self.main_verbs) and not self.is_past

    @property
    def is_first_person(self) -> bool:
        return any(word.is_first_person for word in self.words) and not _NARRATORS_WE.search(self.text)

    @property
    def addresses_someone(self) -> bool:
        return any(
            word.text in _SECOND_PERSON
            or ends_in_pronoun(word.text, "te", "os")
            or word.text.endswith(("áis", "éis", "steis", "íais", "abais"))
            or (word.verb and word.verb.person is Person.TU)
            for word in self.words
        )

    @property
    def is_exclaimed(self) -> bool:
        return any(mark in self.text for mark in "¿?¡!")


def read_sentences(text: str, first_person: bool = False) -> list[Sentence]:
    """Split text into sentences and find their verbs. With `first_person`, `miro` is "I look" and not `miró`."""
    return [Sentence(found, tuple(_words(found, first_person))) for found in map(str.strip, _SENTENCE.findall(text))]


def _words(text: str, first_person: bool) -> Iterator[Word]:
    tokens = [token for token in _TOKEN.finditer(text) if token[0][0] != "("]
    typed = ["", "", *(token[0] for token in tokens), "", ""]
    lower = [word.lower() for word in typed]
    subordinate = after_verb = False
    for at, token in enumerate(tokens, start=2):
        context = WordContext(*lower[at - 2 : at + 3])
        is_name = at > 2 and token[0].istitle()
        after_name = typed[at - 1].istitle() and not context.opens_clause and not after_verb
        # What follows a verb is its object or its participle: "había visto", "estaba vacía".
        forms = () if is_name or (after_verb and not context.word.endswith("ó")) else verb_readings(context, after_name)
        verb, is_ambiguous = _choose_reading(
            () if (context.word, context.after) in _IDIOMS else forms, context, first_person
        )
        yield Word(context.word, *token.span(), is_name, verb, subordinate, is_ambiguous)
        after_verb = verb is not None and not subordinate
        if context.word in SUBORDINATORS:
            subordinate = (context.before, context.word) not in _IDIOMS
        elif context.word in ",;:" or (verb and context.after in _LINKS):
            subordinate = False


def _choose_reading(forms: tuple[Form, ...], context: WordContext, first_person: bool) -> tuple[Form | None, bool]:
    """The reading to take, and whether only the rest of the post can confirm it."""
    mine = next((form for form in forms if form[1:] == (Tense.PRESENT, Person.YO)), None)
    theirs = next((form for form in forms if form[1:] == (Tense.PRETERITE, Person.EL)), None)
    if not (mine and theirs):
        return (forms[0] if forms else None), False
    if context.before == "yo":
        return mine, False
    # "Olmo miro" has its subject before it.
    if not context.earlier and not context.opens_clause:
        return theirs, False
    return (mine if first_person else theirs), True
