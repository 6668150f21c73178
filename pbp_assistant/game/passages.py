"""What an order said that the players did not read, kept so that its rolls can be revealed in the same words."""

from collections.abc import Callable
from dataclasses import dataclass

from pbp_assistant.game.phrases import Line, Phrase, RollLine, Secret
from pbp_assistant.game.state import CharacterId


@dataclass(frozen=True, slots=True)
class Said:
    line: Line | Secret
    """As it would have been said by an order that was not hidden."""
    in_secret: bool

    @property
    def about(self) -> list[CharacterId]:
        """Whose secret the line is, or holds: an attack is declared in public, but not its power."""
        parts = self.line.values.values() if isinstance(self.line, Phrase) else [self.line]
        return [who for part in parts if isinstance(part, Secret) for who in part.about or ()]

    def is_withheld(self, is_hidden_npc: Callable[[CharacterId], bool]) -> bool:
        if isinstance(self.line, RollLine):
            return self.line.roll.hidden
        return self.in_secret or any(map(is_hidden_npc, self.about))


@dataclass(frozen=True, slots=True)
class Passage:
    rolls: list[int]
    """Those that the order threw or judged."""
    lines: list[Said]
    is_undone: bool = False

    @property
    def thrown_in_secret(self) -> set[int]:
        return {said.line.roll.number for said in self.lines if said.in_secret and isinstance(said.line, RollLine)}
