"""How each field of the state is taken back, so that an undo keeps what other threads have done since."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Annotated, Any, TypeVar, get_args

from pydantic import AfterValidator, BaseModel

from pbp_assistant.game.events import Document, Event, fold

T = TypeVar("T")


class Undo(Enum):
    COUNTER = auto()  # what was added is subtracted
    SET = auto()  # the items that were added leave, and those that were removed return
    VALUE = auto()  # the earlier value returns, unless another has been set since
    NEVER = auto()


Balance = Annotated[int, Undo.COUNTER]
Counter = Annotated[Balance, AfterValidator(lambda count: max(0, count))]
"""A balance that stops at nought."""
SetOf = Annotated[list[T], Undo.SET]
Value = Annotated[T, Undo.VALUE]


def declared(model: type[BaseModel], field: str) -> Undo | None:
    return next((mark for mark in model.model_fields[field].metadata if isinstance(mark, Undo)), None)


def reverted(events: Iterable[Event], document: Document, sections: dict[str, type[BaseModel]]) -> Document:
    """Take events back, newest first. `sections` gives the type of the records in each part of the document."""
    for event in events:
        how = _how(sections[event.path[0]], event.path[2:]) if event.path[0] in sections else Undo.NEVER
        parent: Any = document
        for key in event.path[:-1]:
            parent = parent.get(key) if isinstance(parent, dict) else None
        if how is not Undo.NEVER and isinstance(parent, dict):
            now = parent.get(event.path[-1])
            document = fold([Event(event.path, now, _without(event, now, how))], document)
    return document


def _how(kind: Any, path: tuple[str, ...]) -> Undo:
    """A field that declares nothing is undone like the one that holds it."""
    how = Undo.NEVER
    for key in path:
        if key in getattr(kind, "model_fields", ()):
            how, kind = declared(kind, key) or how, kind.model_fields[key].annotation
            kind = next((inner for inner in get_args(kind) if hasattr(inner, "model_fields")), kind)
    return how


def _without(event: Event, now: Any, how: Undo) -> Any:
    if now == event.after or isinstance(event.after, dict):
        return event.before
    if how is Undo.VALUE or None in (now, event.before, event.after):
        return now
    if how is Undo.COUNTER:
        return now - event.after + event.before
    returning = [item for item in _minus(event.before, event.after) if item not in now]
    return [*returning, *_minus(now, _minus(event.after, event.before))]


def _minus(items: list[Any], others: list[Any]) -> list[Any]:
    left = list(items)
    for other in others:
        if other in left:
            left.remove(other)
    return left
