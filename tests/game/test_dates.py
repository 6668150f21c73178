from datetime import date

import pytest

from pbp_assistant.game.dates import last_day
from tests.rules.spu.playing import play

SATURDAY = date(2026, 12, 26)
DAYS = {
    "2027-01-03": [
        *("hasta el 3 de enero", "hasta el domingo 3 de enero de 2027", "hasta el tres de ene", "hasta el día 3"),
        *("until January 3rd", "until 3 Jan", "till the 3rd of January", "hasta 3/1", "3.1.27", "2027-01-03"),
    ],
    "2027-01-01": ["hasta el primero de enero", "hasta el 1º de enero", "hasta el viernes incluido"],
    "2026-12-26": ["hoy", "hasta el 26"],
    "2026-12-27": ["hasta mañana", "until tomorrow", "este fin de semana", "this week"],
    "2026-12-28": ["hasta el lunes", "el próximo lunes", "el lunes que viene", "until Monday", "pasado mañana"],
    "2026-12-29": ["3 días", "durante tres días", "for 3 days", "3d"],
    "2027-01-02": ["una semana", "for a week", "hasta el sábado"],
    "2027-01-09": ["un par de semanas"],
    "2027-01-12": ["hasta el mar 12", "hasta el mar. 12 de enero"],
    "2027-01-22": ["hasta el veintidós de enero"],
    "2027-03-12": ["until Mar 12", "hasta el 12 de mar"],
    "2027-02-26": ["dos meses"],
}
UNCLEAR = [
    *("unos días", "hasta la semana que viene", "next weekend", "hasta enero", "3", "0 días", "999 meses"),
    *("hasta el lunes 3 de enero", "30 de febrero", "hasta el 20 de diciembre", "del 3 al 10 de enero"),
    *("hasta el lunes o el martes", "hasta el lunes pasado", "hasta el 32", "hasta nuevo aviso"),
]


@pytest.mark.parametrize(("day", "typed"), [(day, each) for day, its in DAYS.items() for each in its])
def test_a_last_day_as_people_write_it(day, typed):
    assert last_day(typed, SATURDAY) == date.fromisoformat(day)


@pytest.mark.parametrize("typed", UNCLEAR)
def test_words_that_are_not_one_coming_day(typed):
    assert last_day(typed, SATURDAY) is None


def test_the_reply_names_the_day_that_was_read():
    played = play("Eva: [absent until Friday, January 8th, 2027, motivo: exámenes]")
    assert "viernes 8 de enero" in played.last
