"""Spanish verb forms: from a verb to its forms, and back."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from pbp_assistant.style import verb_list


class Tense(IntEnum):
    PRESENT = 0
    PRETERITE = 1
    IMPERFECT = 2


class Person(IntEnum):
    YO = 0
    TU = 1
    EL = 2
    NOSOTROS = 3
    ELLOS = 4


class Form(NamedTuple):
    infinitive: str
    """Empty for a verb that is known only by its ending."""
    tense: Tense
    person: Person


_ACCENTS = str.maketrans("áéíóúüàèìòù", "aeiouuaeiou")


def unaccented(word: str) -> str:
    return word.translate(_ACCENTS)


def spell(form: Form) -> str:
    return _tables()[form.infinitive][form.tense * len(Person) + form.person]


def readings(word: str) -> tuple[Form, ...]:
    """Return the verb forms that a word in lower case can be. It may have lost its accent: `miro` is also `miró`."""
    return _index().get(word, ())


def is_infinitive(word: str) -> bool:
    return word in _tables()


@cache
def _index() -> dict[str, tuple[Form, ...]]:
    index: dict[str, tuple[Form, ...]] = {}
    slots = [(tense, person) for tense in Tense for person in Person]
    for infinitive, words in _tables().items():
        for word, (tense, person) in zip(words, slots, strict=True):
            # "Miraba" is taken as the third person: nothing in it tells of the first.
            if (tense, person) != (Tense.IMPERFECT, Person.YO):
                for spelling in {word, unaccented(word)}:
                    index[spelling] = (*index.get(spelling, ()), Form(infinitive, tense, person))
    index["hay"] = (Form("haber", Tense.PRESENT, Person.EL),)
    return index


@cache
def _tables() -> dict[str, list[str]]:
    changes: dict[str, tuple[str, str] | None] = dict.fromkeys(verb_list.REGULAR.split())
    changes.update((verb, change) for change, verbs in verb_list.STEM_CHANGES.items() for verb in verbs.split())
    tables = {verb: _present(verb, change) + _preterite(verb, change) for verb, change in changes.items()}
    for verb, forms in verb_list.IRREGULAR.items():
        for prefix in ("", *verb_list.PREFIXES.get(verb, "").split()):
            tables[prefix + verb] = [prefix + form for form in forms.split()]
    return {verb: forms + _imperfect(verb) for verb, forms in tables.items()}


def _changed(stem: str, old: str, new: str) -> str:
    before, _, after = stem.rpartition(old)
    return before + new + after


def _present(verb: str, change: tuple[str, str] | None) -> list[str]:
    stem, vowel = verb[:-2], "a" if verb.endswith("ar") else "e"
    stressed = _changed(stem, *change) if change else stem
    if verb.endswith("uir") and not verb.endswith("guir"):
        stressed += "y"
    first = stressed
    if vowel == "e":
        first = _respelt(stressed, {"gu": "g", "g": "j", "nc": "nz", "rc": "rz", "c": "zc"})
    return [f"{first}o", f"{stressed}{vowel}s", stressed + vowel, f"{verb[:-1]}mos", f"{stressed}{vowel}n"]


def _preterite(verb: str, change: tuple[str, str] | None) -> list[str]:
    stem = verb[:-2]
    if verb.endswith("ar"):
        first = _respelt(stem, {"c": "qu", "g": "gu", "z": "c"})
        return [f"{first}é", f"{stem}aste", f"{stem}ó", f"{stem}amos", f"{stem}aron"]
    if verb.endswith("ducir"):
        return [f"{stem[:-1]}j{ending}" for ending in ("e", "iste", "o", "imos", "eron")]
    third = stem
    if verb.endswith("ir") and change and change[0] in "eo":
        third = _changed(stem, change[0], "i" if change[0] == "e" else "u")
    if stem.endswith(("e", "u")) and not stem.endswith("gu"):
        third += "y"
    elif not stem.endswith(("ñ", "ll")):
        third += "i"
    i = "í" if stem.endswith("e") else "i"
    return [f"{stem}í", f"{stem}{i}ste", f"{third}ó", f"{stem}{i}mos", f"{third}eron"]


def _imperfect(verb: str) -> list[str]:
    endings = "aba abas aba ábamos aban" if verb.endswith("ar") else "ía ías ía íamos ían"
    return verb_list.IRREGULAR_IMPERFECT.get(verb, "").split() or [verb[:-2] + ending for ending in endings.split()]


def _respelt(stem: str, endings: dict[str, str]) -> str:
    return next((stem.removesuffix(old) + new for old, new in endings.items() if stem.endswith(old)), stem)
