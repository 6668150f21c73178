"""Whether a Spanish word is a finite verb where it stands, and which."""

import re
from typing import NamedTuple

from pbp_assistant.style import verb_list
from pbp_assistant.style.conjugation import Form, Person, Tense, is_infinitive, readings


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


STATES = word_set(verb_list.STATES)
CLITICS = word_set("me te se nos os le les lo")
SUBORDINATORS = word_set(
    "que qué quien quienes cual cuando como cómo donde dónde si porque aunque mientras pues cuyo cuya cuanto según"
)
OPENERS = CLITICS | word_set(
    "la las los no y e o ni pero yo ya luego después despues entonces ahora también tambien tampoco finalmente así asi"
    " solo sólo primero nunca siempre apenas casi aún aun todavía , ; :"
)
"""What may stand right before a verb that has no subject."""

_ALSO_NOUNS = word_set(verb_list.ALSO_NOUNS)
_NEVER_VERBS = word_set(verb_list.NEVER_VERBS)
_ARTICLES = word_set("el la los las un una unos unas su sus mi mis al")
_BEFORE_NOUNS = _ARTICLES | word_set(
    "tu tus del de a en con sin por para tras hacia desde hasta entre sobre contra cada este esta ese esa aquel aquella"
    " estos estas esos esas otro otra gran buen buena mal mala mucha mucho tanta tanto muy tan cierta primer primera"
)
_BEFORE_OBJECTS = _ARTICLES | word_set("a hacia hasta sobre contra tras otra otro que")
_NOT_VERBS = OPENERS | SUBORDINATORS | _BEFORE_NOUNS | _NEVER_VERBS
_ADVERBIAL = word_set("con por en sin y para")
_TIME = re.compile(r"(?:\w+ )?(?:tiempo|años?|mes(?:es)?|d[ií]as?|horas?|semanas?|siglos?|rato|mucho|poco|minutos?)\b")
_AFTER_ESTA = re.compile(r"\w+(?:ndo|ado|ido)|en|a|al|de|muy|tan|demasiado|bien|mal|cerca|lejos|claro")
_CONDITIONAL = re.compile(r"(\w+r)[ií]an?")
_CONDITIONAL_STEMS = word_set("habr podr tendr sabr har dir pondr saldr vendr querr")

# A verb that is not in the list is known by its ending, and has no infinitive to conjugate.
_PAST, _PRESENT = Form("", Tense.PRETERITE, Person.EL), Form("", Tense.PRESENT, Person.EL)
_IMPERFECT = Form("", Tense.IMPERFECT, Person.EL)
_FIRST_PERSON_PAST, _FIRST_PERSON_PRESENT = Form("", Tense.PRETERITE, Person.YO), Form("", Tense.PRESENT, Person.YO)


class WordContext(NamedTuple):
    """A word in lower case, among its neighbours. Beyond the sentence's ends they are empty."""

    earlier: str
    before: str
    word: str
    after: str
    later: str

    @property
    def follows_clitic(self) -> bool:
        # "La mira" is a noun or a verb; "no la mira" is a verb.
        return self.before in CLITICS or (self.before in ("la", "las", "los") and self.earlier in CLITICS | {"no"})

    @property
    def opens_clause(self) -> bool:
        before = self.before
        return not before or before in OPENERS or before in SUBORDINATORS or before.endswith("mente")


def ends_in_pronoun(word: str, *pronouns: str) -> bool:
    """Whether one of the pronouns is attached to a verb, as in `acercarme` and `mirándote` but not `firme`."""
    stems = (word.removesuffix(pronoun) for pronoun in pronouns if word.endswith(pronoun))
    return any(stem.endswith(("ándo", "éndo")) or (len(stem) > 4 and is_infinitive(stem)) for stem in stems)


def may_be_verb(word: str) -> bool:
    return word not in _NOT_VERBS and (bool(readings(word)) or word.endswith(("a", "e", "o", "an", "en")))


def verb_readings(context: WordContext, after_name: bool) -> tuple[Form, ...]:
    """Return the finite verb forms that a word can be in its context."""
    if context.word in _NEVER_VERBS:
        return ()
    forms = readings(context.word)
    if not forms:
        return _by_ending(context)
    if context.word.endswith(("ó", "é", "í", "aba", "aban", "ron", "ían")):
        return forms
    if not context.follows_clitic and _is_another_word(context, after_name):
        return ()
    return tuple(form for form in forms if _fits(form, context))


def _is_another_word(context: WordContext, after_name: bool) -> bool:
    if context.word == "bajo":
        return context.before not in ("y", "yo", "no", "luego") and not (
            context.before == "" and context.after in ("del", "al", "a")
        )
    if context.before in ("este", "esta", "ese", "esa") and not context.earlier:
        return context.word in _ALSO_NOUNS  # "Este asiente"
    if context.before in _BEFORE_NOUNS:
        # "La miro a los ojos", at the start of a sentence, has a pronoun and no article.
        is_pronoun = (
            context.before in ("la", "las", "los") and context.earlier in ("", "y") and context.word not in _ALSO_NOUNS
        )
        return not (is_pronoun and (context.word.endswith("o") or context.after in _BEFORE_OBJECTS))
    if context.word in ("esta", "estas"):
        return not _AFTER_ESTA.fullmatch(context.after)
    if context.word == "hace":
        return bool(_TIME.match(f"{context.after} {context.later}"))
    if context.word not in _ALSO_NOUNS or context.before in ("no", "yo") or context.after in _BEFORE_OBJECTS:
        return False
    if after_name:
        return context.after in ("", ",", "de")
    return bool(context.before) or not (context.after in _ADVERBIAL or context.after.endswith("mente"))


def _fits(form: Form, context: WordContext) -> bool:
    if context.follows_clitic and context.before != "se":
        return True
    if form.person is Person.TU and context.word.endswith("as"):
        return context.before in ("", "no", "tú") and context.word not in _ALSO_NOUNS
    if form.person is not Person.YO:
        return True
    if context.word.endswith("e") and form.infinitive.endswith("ar") and form.infinitive not in verb_list.IRREGULAR:
        # "Mire" may be "miré" without its accent, but is as often a subjunctive or a noun.
        is_placed = context.before in ("", "y", ",", "yo", "la", "las", "los")
        return is_placed and (context.after in _BEFORE_OBJECTS | _ADVERBIAL or context.before.startswith("l"))
    return context.before != "se" and (context.opens_clause or context.word not in _ALSO_NOUNS)


def _by_ending(context: WordContext) -> tuple[Form, ...]:
    word = context.word
    if len(word) < 4:
        return ()
    if word.endswith(("ó", "aron", "ieron", "yeron")):
        return (_PAST,)
    if word.endswith("steis"):
        return (Form("", Tense.PRETERITE, Person.TU),)
    conditional = _CONDITIONAL.fullmatch(word)
    if word.endswith(("aba", "aban")) or (
        conditional and (conditional[1] in _CONDITIONAL_STEMS or is_infinitive(conditional[1]))
    ):
        return (_IMPERFECT,)
    if (
        word.endswith("é")
        and not word.endswith("ré")
        and context.opens_clause
        and context.after in _BEFORE_OBJECTS | _ADVERBIAL
    ):
        return (_FIRST_PERSON_PAST,)
    if context.before in ("se", "le", "les", "me"):
        return _by_ending_after_clitic(context)
    if word.endswith(("ea", "iza", "ifica")) and context.after in _BEFORE_OBJECTS | _ADVERBIAL:
        return (_PRESENT,) if not context.earlier and context.before not in _BEFORE_NOUNS else ()
    is_action = not context.before and word.endswith("o") and not word.endswith(("ndo", "ado", "ido"))
    return (
        (_FIRST_PERSON_PRESENT, _PAST)
        if is_action and word not in OPENERS | SUBORDINATORS and context.after in _ARTICLES
        else ()
    )


def _by_ending_after_clitic(context: WordContext) -> tuple[Form, ...]:
    word, is_mine = context.word, context.before == "me"
    if word in OPENERS:
        return ()
    if word.endswith(("ía", "ia", "ían", "ian", "ara", "era", "ase", "ese", "aran", "eran")):
        return (_IMPERFECT,)
    if word.endswith("o"):
        return (_PAST,) if context.before == "se" else (_FIRST_PERSON_PRESENT, _PAST)
    if is_mine and word.endswith(("e", "é", "í")):
        return () if word.endswith("ré") else (_FIRST_PERSON_PAST,)
    return (_PRESENT,) if word.endswith(("a", "e", "an", "en")) else ()
