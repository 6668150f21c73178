"""Events are outcomes: one value of the state, before and after. Folding them needs no rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

Document = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Event:
    """None stands for a value that is absent."""

    path: tuple[str, ...]
    before: Any
    after: Any


def difference(before: Document, after: Document, path: tuple[str, ...] = ()) -> Iterator[Event]:
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        if old is new or old == new:
            continue
        if isinstance(old, dict) and isinstance(new, dict):
            yield from difference(old, new, (*path, key))
        else:
            yield Event((*path, key), old, new)


def fold(events: Iterable[Event], document: Document | None = None) -> Document:
    """The document after the events. The one passed in is left as it was."""
    document = document or {}
    for event in events:
        document = _with(document, event.path, event.after)
    return document


def _with(document: Document, path: tuple[str, ...], value: Any) -> Document:
    key, *below = path
    if below:
        return {**document, key: _with(document[key], tuple(below), value)}
    return {**document, key: value} if value is not None else {k: v for k, v in document.items() if k != key}
