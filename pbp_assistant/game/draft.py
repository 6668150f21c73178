"""A copy of the game on which whole steps can be taken. Nothing of it is stored, and its dice are not the real ones."""

from dataclasses import replace
from functools import cache
from typing import Any, cast

from pbp_assistant.game.events import fold
from pbp_assistant.game.game import Game
from pbp_assistant.game.journal import Journal, Step, TrialDice


class DraftJournal:
    """It has its own state and the real journal's past, in which it looks each roll up only once."""

    def __init__(self, real: Journal) -> None:
        self._real, self.document = real, real.document
        self.resolution, self.hidden_rolls = cache(real.resolution), cache(real.hidden_rolls)

    def append(self, step: Step) -> None:
        self.document = fold(step.events, self.document)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


def draft_of(game: Game, journal: DraftJournal | None = None) -> Game:
    return replace(game, journal=cast(Journal, journal or DraftJournal(game.journal)), dice=TrialDice())
