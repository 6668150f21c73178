"""How each field of the state is taken back, so that an undo keeps what other threads have done since."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Annotated, Any, TypeVar, get_args

from pydantic import BaseModel

from pbp_assistant.game.events import Document, Event, fold

T = TypeVar("T")


class Undo(Enum):
    BALANCE = auto()  # what was added is subtracted
    COUNTER = auto()  # the same, as far as nought
    SET = auto()  # the items that were added leave, and those that were removed return
    VALUE = auto()  # the earlier value returns, unless another has been set since
    NEVER = auto()


Balance = Annotated[int, Undo.BALANCE]
Counter = Annotated[int, Undo.COUNTER]
SetOf = Annotated[list[T], Undo.SET]
Value = Annotated[T, Undo.VALUE]
Sections = dict[str, type[BaseModel] | Undo]
"""For each part of the state, the type of its records, or else how a whole record is undone."""


def declared(model: type[BaseModel], field: str) -> Undo | None:
    """A field that a subclass gives a narrower type keeps its mark."""
    fields = (getattr(base, "model_fields", {}).get(field) for base in model.__mro__)
    return next((mark for info in fields if info for mark in info.metadata if isinstance(mark, Undo)), None)


class Shortfall(BaseModel):
    """What an undo could not take off a counter, as when another thread had healed the wound.

    Undoing that healing, or any other step up to `last_step`, makes it good first.
    """

    path: tuple[str, ...]
    amount: int
    last_step: int


def reverted(events: Iterable[tuple[int, Event]], document: Document, sections: Sections, last_step: int) -> Document:
    """Take events back, newest first, each with its step."""
    short = [Shortfall(**each) for each in document.get("shortfalls", [])]
    for step, event in events:
        how = _how(sections.get(event.path[0], Undo.NEVER), event.path[2:])
        parent: Any = document
        for key in event.path[:-1]:
            parent = parent.get(key) if isinstance(parent, dict) else None
        if how is Undo.NEVER or not isinstance(parent, dict):
            continue
        value = _without(event, now := parent.get(event.path[-1]), how)
        if how is Undo.COUNTER and isinstance(value, int):
            # Only what this undo gives back to the counter can make a shortfall good.
            for each in (each for each in short if each.path == event.path and step <= each.last_step):
                made_good = min(each.amount, max(0, value - (now or 0)))
                each.amount, value = each.amount - made_good, value - made_good
            short.append(Shortfall(path=event.path, amount=max(0, -value), last_step=last_step))
            value = max(0, value)
        document = fold([Event(event.path, now, value)], document)
    return document | {"shortfalls": [each.model_dump(mode="json") for each in short if each.amount]}


def _how(kind: Any, path: tuple[str, ...]) -> Undo:
    """A field that declares nothing is undone like the one that holds it."""
    how = kind if isinstance(kind, Undo) else Undo.NEVER
    for key in path:
        if isinstance(kind, type) and issubclass(kind, BaseModel) and key in kind.model_fields:
            how, kind = declared(kind, key) or how, kind.model_fields[key].annotation
            kind = next((inner for inner in get_args(kind) if hasattr(inner, "model_fields")), kind)
    return how


def _without(event: Event, now: Any, how: Undo) -> Any:
    is_a_sum = how in (Undo.COUNTER, Undo.BALANCE)
    if is_a_sum and isinstance(now, dict) and event.before is None:
        # This step first wrote a group of sums, to which another may have added since.
        return {name: left for name, value in now.items() if (left := value - event.after.get(name, 0))} or None
    if now == event.after or isinstance(event.after, dict):
        return event.before
    if is_a_sum:
        return (now or 0) - (event.after or 0) + (event.before or 0)
    if how is Undo.VALUE or None in (now, event.before, event.after):
        return now
    returning = [item for item in _minus(event.before, event.after) if item not in now]
    return [*returning, *_minus(now, _minus(event.after, event.before))]


def _minus(items: list[Any], others: list[Any]) -> list[Any]:
    left = list(items)
    for other in others:
        if other in left:
            left.remove(other)
    return left
