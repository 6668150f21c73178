"""Whether each player's faces are what fair dice give."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import NormalDist

FALSE_ALARMS = 0.01
"""The share of fair threads in which anybody at all is told that their dice are odd."""
ENOUGH_DICE = 30
ENOUGH_PER_FACE = 5


class FairnessVerdict(StrEnum):
    TOO_FEW = "too_few"
    FAIR = "fair"
    LOW = "low"
    HIGH = "high"
    UNEVEN = "uneven"


@dataclass(frozen=True, slots=True)
class Fairness:
    """How one player's dice of one size compare with fair ones."""

    player: str | None
    """None for the rolls that are nobody's in particular."""
    counts: Sequence[int]
    """How often each face came up, from 1."""
    verdict: FairnessVerdict
    margin: float
    """How far chance alone takes the average from the expected one."""

    @property
    def average(self) -> float:
        return _average(self.counts)

    @property
    def expected(self) -> float:
        return (len(self.counts) + 1) / 2


def judge_fairness(tallies: Mapping[tuple[str | None, int], Sequence[int]]) -> list[Fairness]:
    """Test each tally of faces, keyed by player and sides, against fair dice.

    Each has up to two tests, and all the tests share FALSE_ALARMS (Bonferroni).
    """
    tests = 2 * sum(sum(counts) >= ENOUGH_DICE for counts in tallies.values())
    level = FALSE_ALARMS / max(tests, 1)
    return [_test_counts(player, counts, level) for (player, _), counts in tallies.items()]


def _test_counts(player: str | None, counts: Sequence[int], level: float) -> Fairness:
    dice, sides = sum(counts), len(counts)
    margin = NormalDist().inv_cdf(1 - level / 2) * math.sqrt((sides**2 - 1) / 12 / dice)
    excess = _average(counts) - (sides + 1) / 2
    each = dice / sides
    if dice < ENOUGH_DICE:
        verdict = FairnessVerdict.TOO_FEW
    elif abs(excess) > margin:
        verdict = FairnessVerdict.HIGH if excess > 0 else FairnessVerdict.LOW
    elif each >= ENOUGH_PER_FACE and chi_square_tail(sum((n - each) ** 2 for n in counts) / each, sides - 1) < level:
        verdict = FairnessVerdict.UNEVEN
    else:
        verdict = FairnessVerdict.FAIR
    return Fairness(player, counts, verdict, margin)


def _average(counts: Sequence[int]) -> float:
    return sum(face * count for face, count in enumerate(counts, 1)) / sum(counts)


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic this large or larger. Each two degrees of freedom add one term."""
    half = statistic / 2
    if half == 0:
        return 1
    tail = math.erfc(math.sqrt(half)) if freedom % 2 else 0
    powers = (degrees / 2 for degrees in range(freedom % 2, freedom, 2))
    return tail + sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
