"""The one way from what was said to what an audience may read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from pbp_assistant.game.phrases import Phrase, RollLine, Secret
from pbp_assistant.game.state import CharacterId


@dataclass(frozen=True)
class Audience:
    is_gm: bool
    name_of: Callable[[CharacterId], str]
    is_hidden_npc: Callable[[CharacterId], bool]

    def reads(self, said: Any) -> Any:
        """The same words with names in place of ids, and each secret either told or replaced."""
        match said:
            case Secret():
                is_kept = not self.is_gm and (said.about is None or any(map(self.is_hidden_npc, said.about)))
                return self.reads(said.instead if is_kept else said.value)
            case CharacterId():
                return self.name_of(said)
            case Phrase():
                return Phrase(said.key, **self.reads(said.values))
            case RollLine() if said.roll.hidden and not self.is_gm:
                return Phrase("roll.hidden", number=said.roll.number, by=said.roll.by)
            case RollLine():
                return replace(said, label=self.reads(said.label), result=self.reads(said.result))
            case dict():
                return {key: self.reads(value) for key, value in said.items()}
            case list() | tuple():
                return [self.reads(item) for item in said]
        return said
