import pytest

from pbp_assistant.posts.brackets import Bracket
from pbp_assistant.rules import vocabulary_of
from tests.rules.pp.playing import thread

FIGHT = "DJ: [combate Alondra, Basalto contra Doctora, Hurón, Sicarios]"

IN_A_FIGHT = {
    "Nuria: [ataque a Hurón]": "[ataque Grito a Hurón]",
    "Nuria: [ataque Vuelo a Hurón]": "Agilidad, Fuerza o Grito",
    "Nuria: [ataque Láser a Hurón]": "No encuentro «Láser»",
    "Nuria: [ataque Grito a Hurón y Sicarios]": "área",
    "Nuria: [ataque Grito a Hurón, audacia 5 si fallo]": "tiene 4",
    "Nuria: [ataque Grito a Hurón, auto, audacia 1]": "automáticos",
    "Nuria: [ataque Grito a Hurón, mental]": "no es un ataque mental",
    "Nuria: [ataque Grito a Hurón, +999d]": "200",
    "Nuria: [ataque Fuerza a Hurón, aporrear]": "presa completa",
    "Nuria: [ataque Grito a Hurón] [defensa total]": "turno entero",
    "Nuria: [mover a lejano] [mover a extremo]": "una vez por turno",
    "Nuria: [mover a toque]": "de quién",
    "Nuria: [mover]": "adónde",
    "Nuria: [accion]": "qué haces",
    "Nuria: [truco]": "[convertir en truco]",
    "Nuria: [liberarse]": "no está en una presa",
    "Nuria: [soltar]": "a nadie",
    "Nuria: [presa Hurón, someter]": "presa completa",
    "Nuria: [provocar Hurón hacia Hurón]": "tercero",
    "Nuria: [defensa Sigilo]": "no sirve como defensa",
    "Nuria: [defensa]": "[defensa total]",
    "Nuria: [paso, audacia 9 si me hieren]": "tiene 4",
    "Nuria: [audacia 1]": "ninguna tirada",
    "Nuria: [audacia mucha]": "[audacia 2]",
    "Nuria: [sacrificio]": "aún le queda",
    "Nuria: [recuperarse]": "en pie",
    "Nuria: [curar 1]": "cuando acaba el combate",
    "Nuria: [dar 1 audacia a Doctora]": "otro héroe",
    "Nuria: [dar 3 audacia a Basalto, recuerdo]": "el doble",
    "Nuria: [pagar 1]": "por qué",
    "Nuria: [golpe de suerte]": "casualidad",
    "Nuria: [truco de poder Vuelo]": "qué Poder imita",
    "Nuria: [tirada Sigilo dif Imposible]": "Difícil (2)",
    "Nuria: [tirada Sigilo contra Hurón]": "con qué se resiste",
    "DJ: [como Doctora: ataque Pesadilla a Alondra, empujon]": "mental",
    "DJ: [como Sicarios: iniciativa]": "al final",
    "DJ: [como Doctora: sacrificio]": "héroes",
    "DJ: [descanso]": "[fin]",
    "DJ: [ajustar Hurón]": "salud +2",
    "DJ: [marcar Hurón desprevendo]": "desprevenido",
}


def test_an_illegal_order_is_told_why_and_costs_nothing():
    before = thread(FIGHT)
    after = before.then(*IN_A_FIGHT)
    for (post, advice), refusal in zip(IN_A_FIGHT.items(), after["refusals"], strict=True):
        assert advice in refusal["reason"], post
    assert (after["rolls"], after["characters"]) == ([], before["characters"])
    assert after["waiting_for"] == before["waiting_for"]


def test_a_refusal_does_not_list_an_opponents_sheet():
    assert "Ónice" not in thread("Nuria: [tirada Sigilo contra Olfato de Esfinge]", refused=1).thread


@pytest.mark.parametrize(
    ("words", "is_tag"),
    [
        *[(words, False) for words in ("ataque de tos", "truco de magia", "Dar las gracias", "presa del pánico")],
        *[(words, False) for words in ("soltar una risa", "pagar la cena")],
        *[(words, True) for words in ("ataque de grito a basalto", "dar audacia a nadie", "pagar 1 por la cena")],
    ],
)
def test_everyday_words_in_brackets_are_prose(words, is_tag):
    assert vocabulary_of("pp").is_tag(Bracket(f"[{words}]", words, True), ["Basalto"]) == is_tag
