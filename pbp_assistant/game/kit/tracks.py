"""Damage against a maximum, such as health."""

from pbp_assistant.game.state import Record
from pbp_assistant.game.undo import Counter


class Track(Record):
    damage: Counter = 0
    """It may pass the maximum, so that a blow can be judged again."""
    overkill: Counter = 0
    """Damage past the maximum that healing has wiped. A blow that is judged lighter gives this back first."""

    def left(self, full: int) -> int:
        return max(0, full - self.damage)

    def hurt(self, amount: int) -> None:
        """A negative amount takes damage back."""
        absorbed = min(self.overkill, max(0, -amount))
        self.overkill = 0 if amount > 0 else self.overkill - absorbed
        self.damage = max(0, self.damage + amount + absorbed)

    def set_left(self, points: int, full: int) -> None:
        self.overkill += max(0, self.damage - full)
        self.damage = full - min(full, max(0, points))
