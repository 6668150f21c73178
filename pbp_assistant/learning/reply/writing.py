"""Turns what a browser sent into a recording that the bot can make again, with no secret in it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, unquote_plus, urlsplit

from bs4 import Tag

from pbp_assistant.forum.address import without_session
from pbp_assistant.forum.answer import hidden_fields
from pbp_assistant.forum.recording import Load, Recording, Request, Spot
from pbp_assistant.forum.selecting import select_all
from pbp_assistant.learning.reply import looks
from pbp_assistant.learning.reply.finding import holds, sent_values
from pbp_assistant.learning.reply.har import Exchange, Fields
from pbp_assistant.learning.reply.places import having, markup_in
from pbp_assistant.learning.reply.sources import Source
from pbp_assistant.learning.reply.tracing import Traced, Tracer

_OWN_HEADER = re.compile(r"x-(?!client-data|forwarded)|hx-|authorization$|.*(token|[cx]srf|nonce)")
_PLUMBING = ("x-requested-with", "accept")


@dataclass(frozen=True)
class Lesson:
    recording: Recording
    values: list[Traced]
    """Everything that is sent with a reply."""


def write_recording(post: Exchange, tracer: Tracer, account: str) -> Lesson:
    sources = tracer.sources
    served, omit = _use_served_form(post, tracer)
    writer = _RequestWriter(post, tracer, sources)
    send = Request(**writer.keys(without={each.name for each in served}))
    # Opening the page and its editor may be what tells the forum which thread a post is for.
    text_fields = {name for name, value in sent_values(post) if holds(value, tracer.marker)}
    editor = next((each for each in sources if _has_box(each, text_fields)), sources[0])
    sources[0].is_needed = editor.is_needed = True
    loads: list[Load] = []
    # Backwards, since a request may need a token from an earlier one.
    for number, source in reversed(list(enumerate(sources))):
        if source.is_needed:
            keys = _RequestWriter(source.exchange, tracer, sources[:number]).keys()
            loads.insert(0, Load(**keys, take=source.take, form=source.form))
    recording = Recording(thread=tracer.thread_url, account=account, load=tuple(loads), send=send, omit=omit)
    return Lesson(recording, [*writer.values, *served])


def own_headers(exchange: Exchange) -> dict[str, str]:
    """The headers that a script chose, as against those that a browser adds."""
    if exchange.kind != "call":
        return {}
    is_json = "json" in exchange.headers.get("accept", "")
    return {
        name: value
        for name, value in exchange.headers.items()
        if _OWN_HEADER.match(name) or (name == "accept" and is_json)
    }


def local_address(url: str) -> str:
    """An address without its host, so that no recording can lead to another site."""
    split = urlsplit(without_session(url))
    return "/" + split.path.lstrip("/") + (f"?{split.query}" if split.query else "")


def _has_box(source: Source, names: set[str]) -> bool:
    if source.exchange.kind == "script":
        return False
    boxes = (box for _, part in markup_in(source.answer) for box in select_all(part.soup, "textarea"))
    return any(names & {box.get("name"), box.get("id")} for box in boxes)


def _use_served_form(post: Exchange, tracer: Tracer) -> tuple[list[Traced], tuple[str, ...]]:
    """Find the form whose hidden fields were sent. Gives those that go back as served, and those that were left out."""
    sent = {name for name, _ in post.fields}
    texts = {name for name, value in post.fields if holds(value, tracer.marker)}

    def fit(form: Tag) -> tuple[bool, int]:
        names = {str(control["name"]) for control in select_all(form, "[name]")}
        return bool(names & texts), len(names & sent)

    pages = [source for source in reversed(tracer.sources) if source.exchange.kind != "script"]
    found = [(source, path, form) for source in pages for path, form in source.forms if fit(form)[0]]
    if not found:
        return [], ()
    source, path, form = max(found, key=lambda each: fit(each[2]))
    names = [str(control["name"]) for control in select_all(form, "[name]") if control["name"] in sent]
    ways = [[name for name in names if name in texts][:1], [name for name in dict.fromkeys(names) if not _varies(name)]]
    spots = (Spot(path=path, element="form" + "".join(f":has({having('name', n)})" for n in way)) for way in ways)
    spot = next((spot for spot in spots if source.answer.element(spot) == form), None)
    if spot is None:
        return [], ()
    source.form, source.is_needed = spot, True
    return _served_fields(post, hidden_fields(form), source, tracer)


def _served_fields(
    post: Exchange, hidden: Fields, source: Source, tracer: Tracer
) -> tuple[list[Traced], tuple[str, ...]]:
    sent, served = _grouped(post.fields), _grouped(hidden)
    unsent = [name for name in served if name not in sent]
    kept: list[Traced] = []
    for name, values in sent.items():
        fresh = served.get(name)
        if fresh is None and not source.is_exact and looks.is_random(values[0]):
            # SMF draws the name of a token anew for each session.
            twin = next((each for each in unsent if _varies(each) and len(served[each][0]) == len(values[0])), None)
            fresh = served[unsent.pop(unsent.index(twin))] if twin else None
        if fresh and len(fresh) == len(values):
            pairs = list(zip(values, fresh, strict=True))
            if all(
                old == new or (not source.is_exact and tracer.is_refreshed(name, old, new, post)) for old, new in pairs
            ):
                kept += [Traced(name, "", "hidden", "" if looks.is_secret(name, new) else new) for new in fresh]
    return kept, tuple(unsent)


def _varies(name: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{6,}", name)) or looks.is_random(name)


def _grouped(fields: Fields) -> dict[str, list[str]]:
    return {name: [value for other, value in fields if other == name] for name, _ in fields}


class _RequestWriter:
    def __init__(self, exchange: Exchange, tracer: Tracer, earlier: Sequence[Source]) -> None:
        self._exchange = exchange
        self._tracer = tracer
        self._earlier = earlier
        self.values: list[Traced] = []

    def keys(self, without: frozenset[str] | set[str] = frozenset()) -> dict[str, Any]:
        exchange = self._exchange
        return {
            "fields": [(name, self._trace(name, value)) for name, value in exchange.fields if name not in without],
            "json_body": None if exchange.data is None else self._json("", exchange.data),
            "url": self._url(),
            "method": exchange.method,
            "by_script": exchange.kind != "page",
            "multipart": exchange.is_multipart,
            "headers": {name: self._header(name, value) for name, value in own_headers(exchange).items()},
        }

    def _trace(self, name: str, value: str) -> str:
        self.values.append(self._tracer.trace(name, value, self._exchange, self._earlier))
        return self.values[-1].template

    def _json(self, name: str, data: Any) -> str:
        if isinstance(data, dict):
            members = (f"{_literal(key)}: {self._json(key, item)}" for key, item in data.items())
            return "{" + ", ".join(members) + "}"
        if isinstance(data, list):
            return "[" + ", ".join(self._json(name, item) for item in data) + "]"
        template = self._trace(name, data if isinstance(data, str) else json.dumps(data))
        return json.dumps(template, ensure_ascii=False) if isinstance(data, str) else template

    def _header(self, name: str, value: str) -> str:
        if name in _PLUMBING:
            return value
        scheme, space, token = value.rpartition(" ") if name == "authorization" else ("", "", value)
        return scheme + space + self._trace(name, token)

    def _url(self) -> str:
        """What is fixed stays spelt as the browser spelt it."""

        def traced(name: str, spelt: str, value: str) -> str:
            template = self._trace(name, value)
            return spelt.replace("$", "$$") if self.values[-1].origin == "fixed" else template

        def segment(found: re.Match[str]) -> str:
            value = unquote(found[0])
            return traced("url", found[0], value) if looks.is_random(value) else found[0].replace("$", "$$")

        def parameter(found: re.Match[str]) -> str:
            if found[2] is None:
                return segment(found)
            return f"{found[1]}={traced(unquote_plus(found[1]), found[2], unquote_plus(found[2]))}"

        path, mark, query = local_address(self._exchange.url).partition("?")
        return re.sub("[^/]+", segment, path) + mark + re.sub("([^&;=]+)(?:=([^&;]*))?", parameter, query)


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("$", "$$")
