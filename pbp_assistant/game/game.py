"""A campaign at one moment, and the way to take a step in it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pbp_assistant.game.journal import Dice, Journal, Kind, Role, TrialDice
from pbp_assistant.game.state import BACKSTAGE, Scene, Seat, Sheet
from pbp_assistant.game.table import AnyTable, House, Table


@dataclass(frozen=True)
class Game:
    house: House[Any, Any, Any]
    journal: Journal
    dice: Dice
    now: datetime
    threads: Sequence[str] = ()
    """The ids of the threads where the table plays."""

    @contextmanager
    def step(self, thread: str, kind: Kind = Kind.NOTE, role: Role = Role.OTHER) -> Iterator[AnyTable]:
        """What is done to the table inside is journalled at the end. An exception leaves no trace."""
        if thread not in self.journal.document.get("scenes", {}):
            # On its own, so that undoing the first order does not undo the scene.
            self.journal.append(self.trial(thread).finished())
        table = Table(self.house, self.journal, self.dice, self.now, thread)
        table.step.kind, table.step.role = kind, role
        yield table
        step = table.finished()
        if step.events or step.lines or step.causes or step.for_digest:
            self.journal.append(step)

    def trial(self, thread: str) -> AnyTable:
        """A table to look at or try things on. Nothing done to it is kept."""
        return Table(self.house, self.journal, TrialDice(), self.now, thread)

    @property
    def names(self) -> Collection[str]:
        characters: dict[str, Any] = self.journal.document.get("characters", {})
        return characters.keys()

    def scene(self, thread: str) -> Scene:
        """Far cheaper than a table, for the polls that find nothing to do."""
        return Scene.model_validate(self.journal.document.get("scenes", {}).get(thread, {}))

    def adopt(self, sheets: Sequence[Sheet]) -> None:
        """Journal the sheets and rule settings as they now stand. They count from here on."""
        system, rules = self.house.system, self.house.rules
        table = self.trial(BACKSTAGE)
        table.state.rules = rules.model_dump(mode="json", exclude_none=True)
        for sheet in sheets:
            character = table.characters.get(sheet.name)
            if character is None:
                table.characters[sheet.name] = system.new_character(sheet, rules)
                table.state.seats[sheet.name] = Seat(player=sheet.player)
                continue
            if sheet.player != character.sheet.player:
                table.seat(character).player = sheet.player
            character.sheet = sheet
            system.mend(character, rules)
        names = {sheet.name for sheet in sheets}
        for name, character in table.characters.items():
            # A fighter outlasts a missing sheet until the fight ends.
            table.seat(character).retired = name not in names and not table.fight_of(character)
        if (step := table.finished()).events:
            self.journal.append(step)
