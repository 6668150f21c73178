"""Where fighters stand: in the fray, or at distant or extreme range from it.

A place is the name of its range. Each prime after it, as in "distant'", makes another spot at that range.
"""

from enum import IntEnum

from pbp_assistant.game.phrases import Phrase

FRAY = "close"
PLACES = (FRAY, "distant", "extreme")


class Range(IntEnum):
    TOUCH = -1
    CLOSE = 0
    DISTANT = 1
    EXTREME = 2

    @property
    def phrase(self) -> Phrase:
        return Phrase("pp.range", distance=self.name.lower())


def range_of(place: str) -> Range:
    return Range(PLACES.index(place.rstrip("'")))


def apart(one: str, other: str) -> Range:
    return Range.CLOSE if one == other else max(range_of(one), range_of(other))


def place_at(wanted: Range, theirs: str) -> str:
    """Where to stand in order to be at that range from a place."""
    return min((theirs, *PLACES), key=lambda mine: abs(apart(mine, theirs) - max(wanted, Range.CLOSE)))


def landing(thrown: Range, start: str, attackers: str) -> str:
    """Where a knockback ends: never nearer to the attacker, nor to the fray."""
    place = PLACES[thrown] if thrown > range_of(start) else start
    return f"{place}'" if place == attackers and thrown > Range.CLOSE else place
