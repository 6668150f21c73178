"""When a post was written, from the date that its forum shows, in Spanish or English."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from pbp_assistant.words import fold

_MONTHS = "ene jan|feb|mar|abr apr|may|jun|jul|ago aug|sep set|oct|nov|dic dec"
_MONTH_OF = {name: number for number, names in enumerate(_MONTHS.split("|"), 1) for name in names.split()}
_MONTH = rf"({'|'.join(_MONTH_OF)})[a-z]*\.?"
_DAY = re.compile(
    r"\b(?:(?P<today>hoy|today)|(?P<yesterday>ayer|yesterday)"
    r"|(?P<figures>\d{1,4}[-/.]\d\d?[-/.]\d{2,4})"
    rf"|(?P<named>(?:\d\d?(?:st|nd|rd|th)?(?: de)?[ -]{_MONTH}|{_MONTH} \d\d?(?:st|nd|rd|th)?)"
    r"(?: del?|,)?[ -]\d{4}))\b"
)
_HOUR = re.compile(r"\b(\d\d?)(?::(\d\d)(?::\d\d)? ?(?:([ap])\.? ?m\b)?| ([ap])\.? ?m\b)|(noon|mediodia)")
_AHEAD = timedelta(days=1)
"""How far ahead of the table's time zone the forum's may be."""


def written_at(shown: str, now: datetime, zone: ZoneInfo) -> datetime | None:
    """None if it cannot be read. A date with no time zone is taken to be in `zone`."""
    with suppress(ValueError):
        exact = datetime.fromisoformat(shown)
        return exact if exact.tzinfo else exact.replace(tzinfo=zone)
    text, today = fold(shown), now.astimezone(zone).date()
    if not (found := _DAY.search(text)):
        return None
    # Of the two readings of 03-04-2027, the later one that is not in the future.
    days = [day for day in _days(found, today) if day <= today + _AHEAD]
    return datetime.combine(max(days), _hour(text[found.end() :]), zone) if days else None


def _days(found: re.Match[str], today: date) -> Iterator[date]:
    if found["today"] or found["yesterday"]:
        yield today - timedelta(days=bool(found["yesterday"]))
        return
    figures = list(map(int, re.findall(r"\d+", found[0])))
    if name := re.search(_MONTH, found[0]):
        readings = [(figures[1], _MONTH_OF[name[1]], figures[0])]
    else:
        first, second, last = figures
        year = last if last > 99 else 2000 + last
        readings = [(first, second, last)] if first > 31 else [(year, first, second), (year, second, first)]
    for reading in readings:
        with suppress(ValueError):
            yield date(*reading)


def _hour(text: str) -> time:
    if not (found := _HOUR.search(text)):
        return time()
    hour, half = int(found[1] or 12), found[3] or found[4]
    return time((hour % 12 + 12 * (half == "p") if half else hour) % 24, int(found[2] or 0) % 60)
