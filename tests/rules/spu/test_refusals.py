"""A refused tag rolls nothing, changes nothing, and says what to type."""

import pytest

from tests.rules.spu.playing import DUEL, play

AT_PEACE = {
    "Eva: [tirada INT]": "un atributo y un dominio",
    "Eva: [tirada INT+VOL]": "un atributo y un dominio",
    "Eva: [tirada INT+DOCU]": "no tiene DOCU",
    "Eva: [tirada INT+Cocina]": "DTEC",
    "Eva: [tirada INT+DTEC contra la marea]": "un número",
    "Eva: [tirada INT+DTEC, epica repetir si fallo]": "dif 15",
    "Eva: [tirada INT+DTEC, tecnica unica]": "combate",
    "Eva: [tirada INT+DTEC, especialidad]": "no tiene el efecto",
    "Eva: [tirada INT+DTEC, buenaventura, buenaventura]": "una vez por combate o escena",
    "Eva: [tirada INT+DTEC, epica bono, epica bono, epica bono, epica bono, epica bono]": "cuesta 5 de Épica",
    "Eva: [tirada INT+DTEC, epica bono, esencia 3]": "2 esencias",
    "Eva: [epica]": "repetir, mejorar",
    "Eva: [epica repetr ya]": "errata",
    "Eva: [epica +2 al ataque]": "repetir, mejorar",
    "Eva: [epica repetir]": "ninguna tirada",
    "Eva: [epica bono defensa]": "combate",
    "Eva: [epica empeorar]": "de quién",
    "Eva: [epica empeorar a Beto]": "Beto",
    "Eva: [tecnica unica]": "en un combate",
    "Eva: [efecto volar]": "Buenaventura",
    "Eva: [descanso]": "DJ",
    "DJ: [ajustar Ana daño 3]": "con su signo",
    "DJ: [ajustar Ana audacia +1]": "daño físico",
    "DJ: [ajustar Ana FUE +10]": "entre 1 y 12",
    "DJ: [marcar Ana desprevendia]": "desprevenido",
    "DJ: [marcar Ana indefensa, 2 asaltos]": "desmarcar",
}
IN_A_FIGHT = {
    "Eva: [ataque a Ogor]": "[ataque a Ogro]",
    "Eva: [ataque Rayo a Ogro no letal]": "«Rayo»",
    "Eva: [ataque a Ogro, apuntado 2]": "apuntado 2 al impacto",
    "Eva: [ataque a Ogro, apuntado 2 a la defensa]": "apuntado 2 al impacto",
    "Eva: [ataque a Ogro, +2 a la defensa]": "+2 al impacto",
    "Eva: [ataque a Ogro, no letl]": "no letal",
    "Eva: [ataque a Ogro, combinado]": "empatan",
    "Eva: [ataque a Ogro, combinado a la defensa]": "combinado al impacto",
    "Eva: [ataque a Ogro, combinado, oculta]": "oculto",
    "Eva: [ataque a Ogro, adaptable]": "Ataque, Defensa o Impacto",
    "Eva: [ataque a Ogro, adaptable iniciativa]": "Ataque, Defensa o Impacto",
    "Eva: [ataque a Ogro, epica repetir]": "Pifia",
    "Eva: [ataque a Ogro, epica repetir si me hieren]": "condición",
    "Eva: [ataque a Ogro, epica empeorar a Ogro]": "[épica empeorar a Ogro]",
    "Eva: [ataque total a Ogro]": "reparte +3",
    "Eva: [ataque total 3 al ataque, 1 a la iniciativa]": "reparte +3",
    "Eva: [accion saltar dif 12]": "FUE+DFIS",
    "Eva: [proteger a Ana]": "propio",
    "Eva: [defensa total] [defensa total]": "Multiacción",
    "Eva: [ataque a Ogro] [ataque a Ogro] [preparar]": "dos etiquetas",
    "DJ: [descanso]": "[fin]",
}


@pytest.mark.parametrize(("opening", "refused"), [("Eva: Hola.", AT_PEACE), (DUEL, IN_A_FIGHT)], ids=["peace", "fight"])
def test_refusals(opening, refused):
    start = played = play(opening, Ana="11")
    for count, (post, cure) in enumerate(refused.items(), 1):
        played = played.then(post)
        assert len(played["refusals"]) == count, post
        assert cure in played["refusals"][-1]["reason"], post
    assert (played["rolls"], played["characters"]) == (start["rolls"], start["characters"])
