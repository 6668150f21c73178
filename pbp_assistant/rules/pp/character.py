"""What the game remembers of a character. Names and values here are the stored format."""

from enum import StrEnum
from typing import Any, Literal

from pydantic import Field, InstanceOf

from pbp_assistant.game.kit.tracks import Track
from pbp_assistant.game.state import Character
from pbp_assistant.game.undo import Balance, Counter, Value
from pbp_assistant.rules.pp.settings import Rules
from pbp_assistant.rules.pp.sheet import PpSheet

PARTIAL, TOTAL = 1, 2
"""How well a stunt or a grapple went."""


class Mark(StrEnum):
    """The kinds of condition. `other` is the second character in it, if there is one."""

    # Until the character's next turn starts
    ALL_OUT = "all_out"
    CHARGING = "charging"
    DEFENDING = "defending"
    GUARDING = "guarding"  # other
    LURING = "luring"  # other, to strike `onto`
    PREFERS = "prefers"  # the defence in `label`, with automatic successes if `amount`
    # Until the character's turn ends
    PLEDGED = "pledged"  # that turn went on defending another
    TEAMED = "teamed"  # against other
    STRUCK = "struck"  # other
    STRUGGLED = "struggled"  # and, with a `label`, failed to shake that effect off
    # Until the turn of `other` ends on page `until`, or else that page does
    DICE = "dice"  # `amount` more, or fewer, on challenge rolls
    SLOWED = "slowed"  # by half (PARTIAL) or wholly (TOTAL)
    STUNT = "stunt"  # one that the GM judges: `label`, PARTIAL or TOTAL
    EFFECT = "effect"  # `label`, of rank `amount`, resisted with `trait`
    SURPRISED = "surprised"
    # Until something ends it, or the fight does
    SKIPS = "skips"  # the next turn
    IMITATING = "imitating"  # the power in `label` with `trait`, until that is used
    SHIELDING = "shielding"  # as PREFERS, where the defence is such an imitation
    GANGED_UP = "ganged_up"
    HELD = "held"  # by other, PARTIAL or TOTAL
    TUGGING = "tugging"  # at an object, with other
    HELPLESS = "helpless"
    SEIZED = "seized"  # the initiative
    DROP = "drop"
    TRICKED = "tricked"  # by the stunt in `label`
    PLACED = "placed"  # at the place in `label`; with `other`, by a knockback
    TOUCHING = "touching"  # other
    TRAVELLING = "travelling"  # to the place in `label`, and to touch other, with `amount` pages to go


STUNTS = (Mark.DICE, Mark.SLOWED, Mark.STUNT)
TIES = (Mark.HELD, Mark.TUGGING, Mark.TOUCHING)
_ENDS = {
    **dict.fromkeys(
        (Mark.ALL_OUT, Mark.CHARGING, Mark.DEFENDING, Mark.GUARDING, Mark.LURING, Mark.PREFERS), "turn_start"
    ),
    **dict.fromkeys((Mark.PLEDGED, Mark.TEAMED, Mark.STRUCK, Mark.STRUGGLED), "turn_end"),
}


class PpCharacter(Character):
    sheet: InstanceOf[PpSheet]
    wounds: Value[Track] = Field(default_factory=Track)
    """For minions, how many have fallen."""
    resolve_spent: Balance = 0
    """Negative when more was gained than spent."""
    fainted: Value[Literal["sacrifice", "effect", "gm"] | None] = None
    """Why the character is out, if not for damage."""
    sacrifice: Value[Literal["offered", "spent"] | None] = None
    attacks_faced: Counter = 0
    """On this page."""
    defense: Value[str | None] = None
    auto_defense: Value[bool] = False
    rewarded: Value[bool] = False
    """Has had this battle's point for a defeat."""
    recovered: Value[bool] = False

    @property
    def health(self) -> int:
        return self.wounds.left(self.sheet.full_health)

    @property
    def is_down(self) -> bool:
        return not self.health or self.fainted is not None

    def resolve(self, rules: Rules) -> int:
        return max(0, self.sheet.starting_resolve(rules) - self.resolve_spent)

    def mark(self, kind: Mark, **details: Any) -> None:
        self.gain(kind, ends=_ENDS.get(kind), **details)
