"""The last day of an absence, as people write it: `hasta el 3 de enero`, `until Monday`, `una semana`."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, timedelta

from pbp_assistant.words import fold

MAX_DAYS = 366
_SLIP_FROM = timedelta(days=300)
"""With no year, a day that is further off than this has just passed, and is a slip."""

_MONTHS = (
    "enero ene january jan|febrero february feb|marzo march mar|abril abr april apr|mayo may|junio june jun"
    "|julio july jul|agosto ago august aug|septiembre setiembre september sept sep set|octubre october oct"
    "|noviembre november nov|diciembre dic december dec"
)
_WEEKDAYS = (
    "lunes lun monday mon|martes tuesday tues tue|miercoles mie wednesday wed|jueves jue thursday thurs thu"
    "|viernes vie friday fri|sabado sab saturday sat|domingo dom sunday sun"
)
_NUMBERS = (
    "un una uno primero one a first|dos two par couple|tres three|cuatro four|cinco five|seis six|siete seven"
    "|ocho eight|nueve nine|diez ten|once eleven|doce twelve|trece thirteen|catorce fourteen|quince fifteen"
    "|dieciseis sixteen|diecisiete seventeen|dieciocho eighteen|diecinueve nineteen|veinte twenty"
    "|veintiuno veintiun|veintidos|veintitres|veinticuatro|veinticinco|veintiseis|veintisiete|veintiocho|veintinueve"
    "|treinta thirty"
)
_MONTH, _WEEKDAY, _NUMBER = (
    {word: place for place, words in enumerate(listed.split("|"), 1) for word in words.split()}
    for listed in (_MONTHS, _WEEKDAYS, _NUMBERS)
)
_NEAR_DAYS = {"hoy": 0, "today": 0, "manana": 1, "tomorrow": 1, "pasado manana": 2, "day after tomorrow": 2}
_DAYS_IN = {"dia": 1, "day": 1, "semana": 7, "week": 7, "quincena": 15, "fortnight": 14}
_FILLER = re.compile(
    r"\b(?:hasta|until|till|til|through|durante|por|for|dentro|el|la|los|las|the|de|del|of|on|este|esta|this"
    r"|proxim[oa]s?|next|coming|que viene|incluido|inclusive|included|(?:un|a)(?= par| couple))\b"
    r"|(?<=\d)(?:st|nd|rd|th|o)\b"
)


def last_day(typed: str, today: date) -> date | None:
    """None for words that are not one day from today on. In figures, the day comes before the month."""
    # After the article, "mar" is short for martes and not for March.
    text = " ".join(_FILLER.sub(" ", re.sub(r"\bel mar\b\.?", "el martes", fold(typed))).split())
    if re.search(r"\b(?:fin de semana|finde|weekend|esta semana|this week)$", fold(typed)):
        is_bare = text in ("fin semana", "finde", "weekend", "semana", "week")
        # People differ on which weekend is the next one.
        is_clear = is_bare and not re.search("next|proxim", fold(typed))
        return today + timedelta(days=7 - today.isoweekday()) if is_clear else None
    if text in _NEAR_DAYS:
        return today + timedelta(days=_NEAR_DAYS[text])
    if text in _WEEKDAY:
        return today + timedelta(days=(_WEEKDAY[text] - today.isoweekday()) % 7 or 7)
    first, _, rest = text.partition(" ")
    if first in _WEEKDAY:
        day = _calendar_day(rest, today)
        return day if day and day.isoweekday() == _WEEKDAY[first] else None
    # A number alone is a day of the month only as "el 3" or "the 3rd", since it could be a number of days.
    if _number(text) and not re.search(r"\b(?:el|the)\b", fold(typed)):
        return None
    return _after_a_length(text, today) or _calendar_day(text.removeprefix("dia "), today)


def is_part_of_date(typed: str) -> bool:
    words = _FILLER.sub(" ", fold(typed)).split()
    return all(word in _MONTH or word.isdecimal() for word in words)


def _number(word: str) -> int | None:
    return int(word) if re.fullmatch(r"\d{1,3}", word) else _NUMBER.get(word)


def _after_a_length(text: str, today: date) -> date | None:
    """Today is not counted, since part of it has gone."""
    found = re.fullmatch(r"(\d+|[a-z]+) ?(dia|day|semana|week|quincena|fortnight|mes|month|(?<=\d)d)(?:e?s)?", text)
    if not found or not (count := _number(found[1])):
        return None
    if found[2] in ("mes", "month"):
        year, month = divmod(today.year * 12 + today.month - 1 + count, 12)
        day = date(year, month + 1, min(today.day, monthrange(year, month + 1)[1]))
    else:
        day = today + timedelta(days=count * _DAYS_IN.get(found[2], 1))
    return day if (day - today).days <= MAX_DAYS else None


def _calendar_day(text: str, today: date) -> date | None:
    if found := re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)", text):
        return _dated(int(found[3]), int(found[2]), found[1], today)
    if found := re.fullmatch(r"(\d\d?)[-/.](\d\d?)(?:[-/.](\d\d|\d{4}))?", text):
        return _dated(int(found[1]), int(found[2]), found[3], today)
    if found := re.fullmatch(r"(\w+)\.?[-/ ](\w+)\.?(?:[-/ ](\d{4}))?", text):
        day, month = (found[2], found[1]) if found[1] in _MONTH else (found[1], found[2])
        return _dated(_number(day) or 0, _MONTH.get(month, 0), found[3], today)
    coming = (today + timedelta(days=days) for days in range(62))
    return next((each for each in coming if each.day == _number(text)), None)


def _dated(day: int, month: int, year: str | None, today: date) -> date | None:
    """With no year, the next such day."""
    with suppress(ValueError):
        is_past = (month, day) < (today.month, today.day)
        meant = date(2000 + int(year) % 1000 if year else today.year + is_past, month, day)
        if meant >= today and (year or meant - today <= _SLIP_FROM):
            return meant
    return None
