"""The part of the state that every system has. A character's id is the name that it had."""

from typing import Any

from pbp_assistant.game.events import Document


def record(**fields: Any) -> Document:
    """What is absent is not stored."""
    return {key: value for key, value in fields.items() if value is not None}


def condition(kind: str, **details: Any) -> Document:
    return record(**{"kind": kind, "since": 0, "amount": 0} | details)


def change(kind: str, who: str, amount: int, of: Document | None = None) -> Document:
    return record(kind=kind, who=who, amount=amount, condition=of)


def fight_of(state: Document, name: str) -> Document | None:
    fights = (scene.get("fight") for scene in state.get("scenes", {}).values())
    return next((fight for fight in fights if fight and name in fight["fighters"]), None)


def _turn(tags: list[Document], **fields: Any) -> Document:
    """An order that has only its tag is read when it is needed."""
    orders = [{"word": "", "hidden": False, "label": "", "free_conditions": []} | tag for tag in tags]
    return {"orders": orders, "arrival": 0, "is_private": False} | fields


def seat(name: str, old: Document) -> Document:
    standing = {key: _turn([{"tag": old[key]}]) for key in ("always", "if_absent") if key in old}
    return old | standing | {"name_in_file": name}


def scene(old: Document) -> Document:
    """Below nought, two numbers for each roll are set aside for what Seapunk's turns did with it."""
    new = {key: value for key, value in old.items() if key != "orders"}
    waiting = {name: _turn(**order) for name, order in old["orders"].items()}
    return new | {"waiting": waiting, "moved_on_at": 0, "last_unrolled": -2 * old["last_roll"] - 1}


def plain_roll(old: Document) -> Document:
    return old | {"applied": [], "by": old["check"]["by"], "terms": [old["check"]["total"]]}
