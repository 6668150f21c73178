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

# A verb that is not in the list is known by its ending, and has no infinitive to be mended with.
_PAST, _PRESENT = Form("", Tense.PRETERITE, Person.EL), Form("", Tense.PRESENT, Person.EL)
_BACKGROUND = Form("", Tense.IMPERFECT, Person.EL)
_MY_PAST, _MY_PRESENT = Form("", Tense.PRETERITE, Person.YO), Form("", Tense.PRESENT, Person.YO)


class Near(NamedTuple):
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
    """As `acercarme` and `mirándote` do, and `firme` and `fuerte` do not."""
    stems = (word.removesuffix(pronoun) for pronoun in pronouns if word.endswith(pronoun))
    return any(stem.endswith(("ándo", "éndo")) or (len(stem) > 4 and is_infinitive(stem)) for stem in stems)


def may_be_verb(word: str) -> bool:
    return word not in _NOT_VERBS and (bool(readings(word)) or word.endswith(("a", "e", "o", "an", "en")))


def verb_readings(near: Near, after_name: bool) -> tuple[Form, ...]:
    if near.word in _NEVER_VERBS:
        return ()
    forms = readings(near.word)
    if not forms:
        return _by_ending(near)
    if near.word.endswith(("ó", "é", "í", "aba", "aban", "ron", "ían")):
        return forms
    if not near.follows_clitic and _is_another_word(near, after_name):
        return ()
    return tuple(form for form in forms if _fits(form, near))


def _is_another_word(near: Near, after_name: bool) -> bool:
    if near.word == "bajo":
        return near.before not in ("y", "yo", "no", "luego") and not (
            near.before == "" and near.after in ("del", "al", "a")
        )
    if near.before in ("este", "esta", "ese", "esa") and not near.earlier:
        return near.word in _ALSO_NOUNS  # "Este asiente"
    if near.before in _BEFORE_NOUNS:
        # "La miro a los ojos", at the start of a sentence, has a pronoun and no article.
        is_pronoun = near.before in ("la", "las", "los") and near.earlier in ("", "y") and near.word not in _ALSO_NOUNS
        return not (is_pronoun and (near.word.endswith("o") or near.after in _BEFORE_OBJECTS))
    if near.word in ("esta", "estas"):
        return not _AFTER_ESTA.fullmatch(near.after)
    if near.word == "hace":
        return bool(_TIME.match(f"{near.after} {near.later}"))
    if near.word not in _ALSO_NOUNS or near.before in ("no", "yo") or near.after in _BEFORE_OBJECTS:
        return False
    if after_name:
        return near.after in ("", ",", "de")
    return bool(near.before) or not (near.after in _ADVERBIAL or near.after.endswith("mente"))


def _fits(form: Form, near: Near) -> bool:
    if near.follows_clitic and near.before != "se":
        return True
    if form.person is Person.TU and near.word.endswith("as"):
        return near.before in ("", "no", "tú") and near.word not in _ALSO_NOUNS
    if form.person is not Person.YO:
        return True
    if near.word.endswith("e") and form.infinitive.endswith("ar") and form.infinitive not in verb_list.IRREGULAR:
        # "Mire" may be "miré" without its accent, but is as often a subjunctive or a noun.
        is_placed = near.before in ("", "y", ",", "yo", "la", "las", "los")
        return is_placed and (near.after in _BEFORE_OBJECTS | _ADVERBIAL or near.before.startswith("l"))
    return near.before != "se" and (near.opens_clause or near.word not in _ALSO_NOUNS)


def _by_ending(near: Near) -> tuple[Form, ...]:
    word = near.word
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
        return (_BACKGROUND,)
    if (
        word.endswith("é")
        and not word.endswith("ré")
        and near.opens_clause
        and near.after in _BEFORE_OBJECTS | _ADVERBIAL
    ):
        return (_MY_PAST,)
    if near.before in ("se", "le", "les", "me"):
        return _by_ending_after_clitic(near)
    if word.endswith(("ea", "iza", "ifica")) and near.after in _BEFORE_OBJECTS | _ADVERBIAL:
        return (_PRESENT,) if not near.earlier and near.before not in _BEFORE_NOUNS else ()
    is_action = not near.before and word.endswith("o") and not word.endswith(("ndo", "ado", "ido"))
    return (_MY_PRESENT, _PAST) if is_action and word not in OPENERS | SUBORDINATORS and near.after in _ARTICLES else ()


def _by_ending_after_clitic(near: Near) -> tuple[Form, ...]:
    word, is_mine = near.word, near.before == "me"
    if word in OPENERS:
        return ()
    if word.endswith(("ía", "ia", "ían", "ian", "ara", "era", "ase", "ese", "aran", "eran")):
        return (_BACKGROUND,)
    if word.endswith("o"):
        return (_PAST,) if near.before == "se" else (_MY_PRESENT, _PAST)
    if is_mine and word.endswith(("e", "é", "í")):
        return () if word.endswith("ré") else (_MY_PAST,)
    return (_PRESENT,) if word.endswith(("a", "e", "an", "en")) else ()
