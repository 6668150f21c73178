"""What a system's reader of pasted sheets has to say about a post."""

from dataclasses import dataclass


@dataclass
class Remark(Exception):
    """A line that was left out or read with a doubt. Raised, it is one that stops the reading."""

    number: int
    text: str
    problem: str

    def __str__(self) -> str:
        return self.problem
