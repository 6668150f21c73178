"""The finite verbs of a Spanish sentence, and so its tense and person."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pbp_assistant.style import verb_list
from pbp_assistant.style.conjugation import Form, Person, Tense, readings


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


STATES = word_set(verb_list.STATES)
CLITICS = word_set("me te se nos os le les lo")
FIRST_PERSON = word_set(
    "yo me mi mis mí conmigo mío mía míos mías nos nosotros nosotras nuestro nuestra nuestros nuestras"
)
_SECOND_PERSON = word_set(
    "tú tu tus te ti contigo os vosotros vosotras vuestro vuestra vuestros vuestras usted ustedes"
)
_ALSO_NOUNS = word_set(verb_list.ALSO_NOUNS)
_ARTICLES = word_set("el la los las un una unos unas su sus mi mis al")
_BEFORE_NOUNS = _ARTICLES | word_set(
    "tu tus del de a en con sin por para tras hacia desde hasta entre sobre contra cada este esta ese esa aquel aquella"
    " estos estas esos esas otro otra gran buen buena mal mala mucha mucho tanta tanto muy tan cierta primer primera"
)
_BEFORE_OBJECTS = _ARTICLES | word_set("a hacia hasta sobre contra tras otra otro")
_SUBORDINATORS = word_set(
    "que qué quien quienes cual cuando como cómo donde dónde si porque aunque mientras pues cuyo cuya cuanto según"
)
_LINKS = word_set("y e pero luego después entonces")
_TIME = re.compile(
    r"(?:\w+ ){0,2}(?:tiempo|años?|mes(?:es)?|d[ií]as?|horas?|semanas?|siglos?|rato|mucho|poco|minutos?)\b"
)
_STATE_AFTER_ESTA = re.compile(r"\w+(?:ndo|ado|ido)$|(?:en|a|al|de|muy|tan|demasiado|bien|mal|cerca|lejos)$")
_ENDINGS = (
    (re.compile(r"\w{2,}ó|\w{3,}(?:aron|[iy]eron)"), Form("", Tense.PRETERITE, Person.EL)),
    (
        re.compile(r"\w{3,}(?<!sil)aban?|\w{2,}[aei]rían|(?:hab|pod|tend|sab|se|ha|di|i)rían?"),
        Form("", Tense.IMPERFECT, Person.EL),
    ),
    (re.compile(r"\w{3,}(?<![aei]r)(?<![bd]r)(?<!porqu)é"), Form("", Tense.PRETERITE, Person.YO)),
)
_ENDINGS_AFTER_CLITIC = (
    (re.compile(r"\w{2,}(?:[ií]an?|[ae]ran?|[ae]sen?)"), Form("", Tense.IMPERFECT, Person.EL)),
    (re.compile(r"\w{3,}o"), Form("", Tense.PRETERITE, Person.EL)),
    (re.compile(r"\w{3,}[ae]n?"), Form("", Tense.PRESENT, Person.EL)),
)
_TOKEN = re.compile(r"\([^()]*+\)|[^\W\d_]+|[,;:]")
_SENTENCE = re.compile(r"[^.!?…\s][^.!?…]*+[.!?…]*+")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    """In lower case."""
    start: int
    end: int
    is_name: bool = False
    verb: Form | None = None
    subordinate: bool = False
    doubtful: bool = False
    """A verb such as `miro`, which is the first person's present or the third's past without its accent."""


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
        return any(
            word.verb.person in (Person.YO, Person.NOSOTROS) if word.verb else word.text in FIRST_PERSON
            for word in self.words
            if not word.is_name
        )

    @property
    def addresses_someone(self) -> bool:
        return any(
            word.text in _SECOND_PERSON
            or word.text.endswith(("áis", "éis"))
            or (word.verb and word.verb.person is Person.TU)
            for word in self.words
        )

    @property
    def is_exclaimed(self) -> bool:
        return any(mark in self.text for mark in "¿?¡!")


def read_sentences(text: str, first_person: bool = False) -> list[Sentence]:
    """`first_person` settles the doubtful verbs: `miro` is then "I look"."""
    return [Sentence(found, tuple(_words(found, first_person))) for found in map(str.strip, _SENTENCE.findall(text))]


def _words(text: str, first_person: bool) -> Iterator[Word]:
    tokens = [token for token in _TOKEN.finditer(text) if token[0][0] != "("]
    typed = ["", "", *(token[0] for token in tokens), "", "", ""]
    lower = [word.lower() for word in typed]
    subordinate = False
    for at, token in enumerate(tokens, start=2):
        word = lower[at]
        is_name = at > 2 and token[0].istitle()
        forms = () if is_name else _verb_readings(lower[at - 2 : at + 4], after_name=typed[at - 1].istitle())
        doubtful = {form[1:] for form in forms} >= {(Tense.PRESENT, Person.YO), (Tense.PRETERITE, Person.EL)}
        if doubtful:
            has_subject = lower[at - 1] == "se" or (typed[at - 1].istitle() and lower[at - 1] not in _OPENERS)
            is_first = lower[at - 1] == "yo" or (first_person and not has_subject)
            forms = tuple(form for form in forms if (form.person is Person.YO) == is_first)
            doubtful = not has_subject
        yield Word(word, *token.span(), is_name, forms[0] if forms else None, subordinate, doubtful)
        if word in _SUBORDINATORS:
            subordinate = True
        elif word in ",;:" or (forms and lower[at + 1] in _LINKS):
            subordinate = False


_OPENERS = CLITICS | word_set(
    "la las los no y yo ya luego después despues entonces ahora también tambien finalmente así asi solo sólo primero"
)


def _verb_readings(near: list[str], after_name: bool) -> tuple[Form, ...]:
    """`near` holds the two words before the word in question, the word, and the three after it."""
    earlier, before, word, after = near[:4]
    after_clitic = before in CLITICS or (before in ("la", "las", "los") and earlier in CLITICS | {"no", "y"})
    forms = readings(word)
    if not forms:
        endings = _ENDINGS + _ENDINGS_AFTER_CLITIC if before in ("se", "le", "les") else _ENDINGS
        return next(((form,) for ending, form in endings if ending.fullmatch(word)), ())
    if before in _BEFORE_NOUNS and not after_clitic and not _is_plainly_past(word):
        return ()
    if word in _ALSO_NOUNS and not (after_clitic or before in ("no", "yo") or after in _BEFORE_OBJECTS):
        is_predicate = after_name and before not in _BEFORE_NOUNS and after not in ("", ",", "de", "y")
        if not is_predicate and (word != "son" or after in ("", "de")):
            return ()
    if (word in ("esta", "estas") and not _STATE_AFTER_ESTA.match(after)) or (
        word == "hace" and _TIME.match(" ".join(near[3:]))
    ):
        return ()
    if word.endswith("e") and before not in ("me", "yo"):
        # "Mire" is a subjunctive far more often than "miré" without its accent.
        return tuple(form for form in forms if form.person is not Person.YO or _is_strong(form))
    return forms


def _is_plainly_past(word: str) -> bool:
    return word.endswith(("ó", "é", "í", "aba", "aban", "ron", "ían"))


def _is_strong(form: Form) -> bool:
    return not form.infinitive.endswith("ar") or form.infinitive in verb_list.IRREGULAR
