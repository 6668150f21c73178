"""What an order said that the players did not read, kept so that its rolls can be revealed in the same words."""

from collections.abc import Callable
from dataclasses import dataclass

from pbp_assistant.game.phrases import Line, RollLine, Secret
from pbp_assistant.game.state import CharacterId


@dataclass(frozen=True, slots=True)
class Said:
    line: Line | Secret
    """As it would have been said by an order that was not hidden."""
    in_secret: bool

    def is_withheld(self, is_hidden_npc: Callable[[CharacterId], bool]) -> bool:
        if isinstance(self.line, RollLine):
            return self.line.roll.hidden
        return self.in_secret or (isinstance(self.line, Secret) and any(map(is_hidden_npc, self.line.about or ())))


@dataclass(frozen=True, slots=True)
class Passage:
    rolls: list[int]
    """Those that the order threw or judged."""
    lines: list[Said]
    is_undone: bool = False

    @property
    def thrown_in_secret(self) -> set[int]:
        return {said.line.roll.number for said in self.lines if said.in_secret and isinstance(said.line, RollLine)}
