"""The words that a character's sheet lends to orders."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Terms:
    """The things of one kind on a sheet, such as its attacks."""

    spellings: Mapping[str, str]
    """The name that a tag takes, by each name that people may use."""
    only: str | None = None
    """What is meant when none is named, if the sheet leaves no choice."""
    best: str | None = None
    """What to suggest when none is named."""
