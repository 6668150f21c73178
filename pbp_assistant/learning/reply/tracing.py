"""Works out, for each value that a browser sent, whether it is the text, a token with a source, or fixed."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pbp_assistant.forum.recording import COOKIE, MADE_UP, TEXTS
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.learning.reply import looks
from pbp_assistant.learning.reply.finding import holds
from pbp_assistant.learning.reply.har import Exchange
from pbp_assistant.learning.reply.places import Place, choices_in
from pbp_assistant.learning.reply.sources import Source


@dataclass(frozen=True)
class Traced:
    """A value of a request, as the profile keeps it and as the GM is shown it."""

    name: str
    template: str
    origin: Literal["fixed", "text", "made_up", "cookie", "hidden", "meta", "attribute", "script", "json"]
    shown: str = ""
    """The value, unless it is a secret."""
    label: str = ""
    """What the editor calls a fixed value, such as a character's name."""


@dataclass
class Tracer:
    sources: Sequence[Source]
    marker: str
    markup: str
    thread_url: str
    password: str
    bot_cookies: Callable[[], Mapping[str, str]]
    lacks_answers: bool

    def trace(self, name: str, value: str, exchange: Exchange, earlier: Sequence[Source]) -> Traced:
        if holds(value, self.marker):
            is_html = self.markup != "html" and re.search(r"(?i)<(p|div|br)\b", value)
            return Traced(name, "${text_as_html}" if is_html else "${text}", "text")
        if value and (value == self.password or looks.is_password_name(name)) and not looks.is_random(value):
            raise Refusal("recording.sends_password", field=name)
        label = self.label_of(name, value)
        fixed = Traced(name, value.replace("$", "$$"), "fixed", value, label or "")
        if label is not None and not looks.is_token_name(name):
            return fixed
        is_secret = self._is_secret(name, value, exchange)
        clock = looks.clock_blank(value, exchange.time)
        likely = self._candidates(name, value, earlier, is_secret=is_secret, is_time=bool(clock))
        if traced := self._first_readable(name, likely, is_secret=is_secret):
            return traced
        if is_secret and (cookie := self._cookie_of(name, value, exchange)):
            return Traced(name, f"${{{COOKIE}{cookie}}}", "cookie")
        if is_secret and (traced := self._first_readable(name, _lookalikes(name, value, earlier), is_secret=True)):
            return traced
        if clock or (looks.is_uuid(value) and is_secret and not looks.is_token_name(name)):
            return Traced(name, f"${{{clock or 'uuid'}}}", "made_up")
        if is_secret:
            raise Refusal("recording.no_answers" if self.lacks_answers else "recording.no_source", field=name)
        return fixed

    def label_of(self, name: str, value: str) -> str | None:
        """None unless the editor offers the value as a choice. A script may join choices, or rename their field."""
        labels = []
        for part in [value] if any(value == offered for _, offered, _ in self._choices) else re.split("[,;|]", value):
            found = [(field, label) for field, offered, label in self._choices if offered == part]
            named = [label for field, label in found if field == name]
            if not named and (len(part) < 2 or not found or self._is_hidden(name, value)):
                return None
            labels.append(" / ".join(dict.fromkeys(named or (label for _, label in found))))
        return ", ".join(labels)[:200]

    def is_refreshed(self, name: str, value: str, served: str, exchange: Exchange) -> bool:
        """Whether a hidden field differs because its page was served anew, and not because a script had set it."""
        is_moving = looks.is_moving_name(name) or looks.clock_blank(value, exchange.time)
        return bool(served) and bool(is_moving or self._is_secret(name, value, exchange))

    @cached_property
    def _choices(self) -> list[tuple[str, str, str]]:
        return [
            choice
            for source in self.sources
            if source.exchange.kind != "script"
            for choice in choices_in(source.answer)
        ]

    def _is_hidden(self, name: str, value: str) -> bool:
        places = (place for source in self.sources if source.exchange.kind != "script" for place in source.places)
        return any((place.kind, place.name, place.value) == ("hidden", name, value) for place in places)

    def _is_secret(self, name: str, value: str, exchange: Exchange) -> bool:
        if looks.is_token_name(name) or not looks.is_random(value):
            is_cookie = len(value) >= 16 and value in exchange.cookies.values()
            return is_cookie or looks.is_secret(name, value)
        # A long id in the thread's address or in a list, as of characters, is a choice.
        listed = (p for s in self.sources if s.answer.data for p in s.places if any(map(str.isdecimal, p.keys["path"])))
        return value not in self.thread_url and all(place.value != value for place in listed)

    def _candidates(
        self, name: str, value: str, earlier: Sequence[Source], *, is_secret: bool, is_time: bool
    ) -> Iterator[tuple[Source, Place]]:
        """A short value could be anywhere by chance, so for it the names must agree too."""
        is_telling = is_secret or is_time
        usable = [
            each for each in earlier if each.exchange.kind != "script" or (is_telling and value in each.answer.text)
        ]
        places = [(source, place) for source in usable for place in source.places]
        same = [(source, place) for source, place in places if place.value == value]
        yield from (each for each in same if (each[1].kind, each[1].name) == ("hidden", name))
        if is_telling:
            yield from same
        elif value and looks.is_moving_name(name):
            yield from (each for each in same if looks.is_moving_name(each[1].name))
        stale = [(source, place) for source, place in places if not source.is_exact and place.value]
        if is_telling or looks.is_moving_name(name):
            yield from (each for each in stale if each[1].name == name)
        if is_secret:
            yield from (each for each in _lookalikes(name, value, earlier) if looks.is_token_name(each[1].name))

    def _first_readable(self, name: str, places: Iterable[tuple[Source, Place]], *, is_secret: bool) -> Traced | None:
        """A place is of use only if it is the first of its kind in the answer, which is where the bot will look."""
        for source, place in places:
            if source.answer.value(place.spot) == place.value:
                return Traced(name, self._take(source, place), place.kind, "" if is_secret else place.value)
        return None

    def _cookie_of(self, name: str, value: str, exchange: Exchange) -> str | None:
        if exchange.cookies:
            return next((cookie for cookie, held in exchange.cookies.items() if held == value), None)
        # Chrome leaves the cookies out, but the bot has its own of the same names.
        alike = [cookie for cookie, held in self.bot_cookies().items() if len(held) == len(value)]
        return max(
            (each for each in alike if _likeness(name, each)), key=lambda each: _likeness(name, each), default=None
        )

    def _take(self, source: Source, place: Place) -> str:
        source.is_needed = True
        name = next((name for name, spot in source.take.items() if spot == place.spot), None)
        if name is None:
            name = re.sub(r"\W+", "_", place.name).strip("_") or "value"
            while name in (*TEXTS, *MADE_UP) or any(name in each.take for each in self.sources):
                name += "_"
            source.take[name] = place.spot
        return f"${{{name}}}"


def _lookalikes(name: str, value: str, sources: Sequence[Source]) -> list[tuple[Source, Place]]:
    """In answers that were served anew, the tokens of the same length, those with the likest name first."""
    stale = ((source, place) for source in sources if not source.is_exact for place in source.places)
    alike = [
        each for each in stale if len(each[1].value) == len(value) and looks.is_secret(each[1].name, each[1].value)
    ]
    return [] if looks.is_uuid(value) else sorted(alike, key=lambda each: -_likeness(name, each[1].name))


def _likeness(name: str, other: str) -> int:
    """How many of the words that tokens are named with are in both names."""
    return sum(
        word in name.lower() and word in other.lower() for word in ("srf", "token", "nonce", "key", "sid", "ses")
    )
