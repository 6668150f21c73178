"""What the game remembers of characters and rolls. Names and values here are the stored format."""

from enum import StrEnum
from typing import Literal, TypeAlias

from pydantic import Field

from pbp_assistant.game.state import Character, Record, Verdict
from pbp_assistant.game.system import Call
from pbp_assistant.game.table import Table
from pbp_assistant.rules.pp.settings import Rules
from pbp_assistant.rules.pp.sheet import PpSheet


class Mark(StrEnum):
    """The kinds of condition. `other` is the second character in it, if there is one."""

    # Until the character's next turn starts
    ALL_OUT = "all_out"
    CHARGING = "charging"
    DEFENDING = "defending"
    GUARDING = "guarding"  # other
    LURING = "luring"  # other, onto the character in `label`
    PREFERS = "prefers"  # the defence in `label`
    # Until the character's turn ends
    PLEDGED = "pledged"  # that turn went on defending another
    SKIPS = "skips"
    TEAMED = "teamed"
    STRUCK = "struck"  # other
    STRUGGLED = "struggled"  # and, with a `label`, failed to shake that effect off
    IMITATING = "imitating"  # with `trait`
    # Until the turn of `other` ends on page `until`, or else that page does
    DICE = "dice"  # `amount` more, or fewer, on challenge rolls
    SLOWED = "slowed"  # by half (`amount` 1) or wholly (2)
    STUNT = "stunt"  # one that the GM judges: `label`, partial (`amount` 1) or total (2)
    EFFECT = "effect"  # `label`, of rank `amount`, resisted with `trait`
    SURPRISED = "surprised"
    # Until something ends it, or the fight does
    GANGED_UP = "ganged_up"
    HELD = "held"  # by other, partly (`amount` 1) or fully (2)
    TUGGING = "tugging"  # at an object, with other
    HELPLESS = "helpless"
    SEIZED = "seized"  # the initiative
    DROP = "drop"
    TRICKED = "tricked"  # by the stunt in `label`
    PLACED = "placed"  # `amount` ranges beyond the fray
    TOUCHING = "touching"  # other
    TRAVELLING = "travelling"  # to the place in `label`, and to touch other, with `amount` pages to go


class Condition(Record):
    kind: Mark
    other: str | None = None
    label: str | None = None
    trait: str | None = None
    amount: int = 0
    until: int | None = None
    source: int | None = None
    """The roll whose judgement made it, and can take it back."""


class Spend(Record):
    """Resolve that a player has authorised."""

    buys: Literal["dice", "reroll", "explosion", "recovery"]
    points: int = 1
    when: Literal["miss", "hurt", "fall"] | None = None
    lasts: Literal["turn", "use", "always"] = "turn"
    """One kept for a defence is good until the next turn starts, until it is used, or for every attack."""


class PpCharacter(Character):
    sheet: PpSheet
    damage: int = 0
    """For minions, how many have fallen. It may pass full health, so that a blow can be judged again."""
    overkill: int = 0
    """Damage past full health that healing has wiped. A blow that is judged lighter gives this back first."""
    resolve_spent: int = 0
    """Negative when more was gained than spent."""
    fainted: Literal["sacrifice", "effect", "gm"] | None = None
    """Why the character is out, if not for damage."""
    sacrifice: Literal["offered", "spent"] | None = None
    conditions: list[Condition] = Field(default_factory=list)
    attacks_faced: int = 0
    """On this page."""
    defense: str | None = None
    reserves: list[Spend] = Field(default_factory=list)
    spent_early: list[Spend] = Field(default_factory=list)
    """The reserves of a waiting order that were used before its turn."""
    rewarded: bool = False
    """Has had this battle's point for a defeat."""
    recovered: bool = False

    @property
    def health(self) -> int:
        return max(0, self.sheet.full_health - self.damage)

    def resolve(self, rules: Rules) -> int:
        return max(0, self.sheet.starting_resolve(rules) - self.resolve_spent)

    def marks(self, *kinds: Mark, other: str | None = None) -> list[Condition]:
        return [c for c in self.conditions if c.kind in kinds and other in (None, c.other)]

    def mark(self, kind: Mark) -> None:
        if not self.marks(kind):
            self.conditions.append(Condition(kind=kind))

    def unmark(self, *kinds: Mark, other: str | None = None) -> None:
        gone = self.marks(*kinds, other=other)
        self.conditions = [c for c in self.conditions if c not in gone]


class Pool(Record):
    """One side's dice, with all that has been spent on them."""

    by: str
    dice: int
    """Before any are bought. It may be under one."""
    bought: int = 0
    successes: int = 0
    sixes: int = 0
    exploding: bool = False
    correction: int = 0
    rolls: list[int] = Field(default_factory=list)
    """Empty for automatic successes."""

    @property
    def total(self) -> int:
        return max(0, self.successes + self.correction)


class Strike(Record):
    """One target's side of an opposed roll."""

    target: str
    defense: Pool
    """A protector's, if it is not the target's."""
    passive: bool = False
    backup: Pool | None = None
    """The target's own passive defence, after a protector's active one has failed."""
    applied: int = 0
    """The outcome as it stands: damage, minions, pages or degree of success."""
    held_before: int = 0
    lured: bool = False

    @property
    def pools(self) -> list[Pool]:
        return [self.defense, self.backup] if self.backup else [self.defense]

    @property
    def threshold(self) -> int:
        return max(pool.total for pool in self.pools)


class Move(StrEnum):
    CHECK = "check"
    ATTACK = "attack"
    STUNT = "stunt"
    GRAB = "grab"
    HOLD = "hold"
    SUBMIT = "submit"
    ESCAPE = "escape"
    SHAKE_OFF = "shake_off"
    HEAL = "heal"


Harm: TypeAlias = Literal["subdual", "lethal", "mental"]


class PpVerdict(Verdict):
    move: Move
    pool: Pool
    threshold: int | None = None
    strikes: list[Strike] = Field(default_factory=list)
    page: int = 0
    harm: Harm | None = None
    effect: Condition | None = None
    """What a success leaves instead of damage, or what is being shaken off."""
    ally: str | None = None
    """Who gets a stunt's bonus."""
    sweeps: bool = False
    charge: bool = False
    knockback: bool = False
    team: bool = False
    applied: int = 0
    """The outcome for the roller as it stands: recoil, or health regained."""

    def net(self, strike: Strike | None = None) -> int:
        return self.pool.total - (strike.threshold if strike else self.threshold or 0)

    @property
    def pools(self) -> list[Pool]:
        return [self.pool, *(pool for strike in self.strikes for pool in strike.pools)]

    def pool_of(self, number: int) -> Pool:
        return next(pool for pool in self.pools if number in pool.rolls)


PpTable: TypeAlias = Table[PpCharacter, PpVerdict, Rules]
PpCall: TypeAlias = Call[PpCharacter]
