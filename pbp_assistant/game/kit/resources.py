"""Points that characters spend. What goes on a hidden roll stays in the public count, so as to give nothing away."""

from abc import ABC, abstractmethod
from typing import Generic

from pbp_assistant.game.orders import Wording
from pbp_assistant.game.outcomes import V
from pbp_assistant.game.phrases import Refusal, Text
from pbp_assistant.game.state import C
from pbp_assistant.game.table import R, Table


class Resource(ABC, Generic[C, V, R]):
    @abstractmethod
    def name(self, table: Table[C, V, R], character: C) -> Text: ...

    @abstractmethod
    def left(self, table: Table[C, V, R], character: C) -> int: ...

    @abstractmethod
    def add(self, table: Table[C, V, R], character: C, points: int) -> None: ...

    def hint(self, table: Table[C, V, R], character: C) -> Text:
        """What to tell a character who is short of points."""
        return ""

    def shown(self, table: Table[C, V, R], character: C) -> int:
        return self.left(table, character) + (0 if table.is_unseen else character.unseen_spend)

    def afford(self, table: Table[C, V, R], character: C, points: int) -> None:
        if points > (left := self.left(table, character)):
            values = {
                "name": character.id,
                "resource": self.name(table, character),
                "hint": self.hint(table, character),
            }
            raise Refusal("resource.short", points=points, left=None if character.unseen_spend else left, **values)

    def promise(self, table: Table[C, V, R], wording: Wording[C], points: int) -> None:
        """Check, as its tag is read, a spend that hangs on a condition. When that comes, it buys what it can."""
        if not wording.is_standing and points > self.left(table, wording.actor) + wording.actor.unseen_spend:
            self.afford(table, wording.actor, points)

    def take(self, table: Table[C, V, R], character: C, points: int) -> None:
        self.afford(table, character, points)
        self.add(table, character, -points)
        character.unseen_spend += points * table.is_unseen

    def pay(self, table: Table[C, V, R], character: C, points: int, purpose: Text) -> None:
        """Take the points, and say so."""
        self.take(table, character, points)
        values = {"name": character.id, "resource": self.name(table, character), "left": self.shown(table, character)}
        table.say_secret([character.id], "resource.paid", points=points, purpose=purpose, **values)

    def refund(self, table: Table[C, V, R], character: C, points: int) -> None:
        self.add(table, character, points)
        character.unseen_spend = max(0, character.unseen_spend - points * table.is_unseen)
