"""Parses the name of a cause: the order that dice were rolled for, such as t12.p41.1."""

import re
from dataclasses import dataclass

_N = "[1-9][0-9]{0,17}"
_NAME = re.compile(
    rf"(?:t(?P<thread>[A-Za-z0-9_-]+)\.p(?P<post>{_N})\.(?P<tag>{_N})|s{_N})"
    rf"(?P<round>\.r{_N}(?P<standing>\.c{_N})?(?P<again>\.u{_N})?)?(?:\.h(?P<hidden>{_N}))?"
)


@dataclass(frozen=True, slots=True)
class Cause:
    order: str
    """The name without its hidden suffix: what all the rolls of one order have in common."""
    thread: str | None
    """None for an order from the shell, whose post and tag are 0."""
    post: int
    tag: int
    of_round: bool
    """The opening of a round, or a standing order played in it."""
    standing: bool
    replayed: bool
    hidden: int | None
    """Which of its order's rolls this hidden one is."""


def read_cause(name: str) -> Cause | None:
    """Parse a cause's name, or return None if the bot never spells one so.

    Each other spelling, such as p041, would have dice of its own.
    """
    found = _NAME.fullmatch(name)
    return found and Cause(
        order=name.removesuffix(f".h{found['hidden']}"),
        thread=found["thread"],
        post=int(found["post"] or 0),
        tag=int(found["tag"] or 0),
        of_round=bool(found["round"]),
        standing=bool(found["standing"]),
        replayed=bool(found["again"]),
        hidden=int(found["hidden"]) if found["hidden"] else None,
    )
