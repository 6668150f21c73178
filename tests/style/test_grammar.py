import pytest

from pbp_assistant.style.conjugation import Form, Person, Tense, readings, spell
from pbp_assistant.style.rewriting import rewrite_sentence
from pbp_assistant.style.sentences import read_sentences


@pytest.mark.parametrize(
    "forms",
    [
        "buscar busco busca busqué buscó buscaba",
        "empezar empiezo empieza empecé empezó empezaba",
        "jugar juego juega jugué jugó jugaba",
        "coger cojo coge cogí cogió cogía",
        "torcer tuerzo tuerce torcí torció torcía",
        "leer leo lee leí leyó leía",
        "huir huyo huye huí huyó huía",
        "seguir sigo sigue seguí siguió seguía",
        "dormir duermo duerme dormí durmió dormía",
        "gruñir gruño gruñe gruñí gruñó gruñía",
        "conducir conduzco conduce conduje condujo conducía",
        "detener detengo detiene detuve detuvo detenía",
        "ir voy va fui fue iba",
    ],
)
def test_verbs_conjugate(forms):
    verb, *expected = forms.split()
    slots = [(tense, person) for tense in (Tense.PRESENT, Tense.PRETERITE) for person in (Person.YO, Person.EL)]
    assert [spell(Form(verb, *slot)) for slot in [*slots, (Tense.IMPERFECT, Person.EL)]] == expected


def test_a_word_with_no_accent_may_have_lost_it():
    assert {spell(form) for form in readings("miro")} == {"miro", "miró"}
    assert {spell(form) for form in readings("miró")} == {"miró"}


@pytest.mark.parametrize("text", ["La marcha, larga y seca.", "Un salto hacia la nada.", "Café para dos."])
def test_nouns_and_adjectives_are_not_taken_for_verbs(text):
    assert read_sentences(text)[0].main_verbs == []


@pytest.mark.parametrize(
    ("sentence", "fix"),
    [
        ("Saco mi espada y me lanzo contra el orco.", "Sacó su espada y se lanzó contra el orco."),
        ("Se gira y lo mira mientras sonríe.", "Se giró y lo miró mientras sonreía."),
        ("Yo no sé nada.", "No sabía nada."),
        ("Me duele la cabeza.", "Le dolía la cabeza."),
        ("Hay un guardia en la puerta.", "Había un guardia en la puerta."),
        ("Nos sentamos junto al fuego.", "Se sentaron junto al fuego."),
        ("Asiento y sigo a Ana.", "Asintió y siguió a Ana."),
        ("Abre la puerta para que entren todos.", None),
        ("Se levanta y desembala una caja.", None),
        ("Lo buscará, pero ahora duerme.", None),
        ("Me miraba con odio.", None),
        ("Te miro.", None),
    ],
)
def test_a_sentence_is_mended_whole_or_not_at_all(sentence, fix):
    assert rewrite_sentence(read_sentences(sentence, first_person=True)[0], "past", "third") == fix
