"""Working out how likely each result is, within a bound on the work."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from operator import add
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

Spread: TypeAlias = Mapping[T, float]
"""The chance of each result. It lists none that cannot happen, which tells a certainty from a near one."""

MAX_STEPS = 1_500_000
"""For one question. A step is one pair of results met, and takes about a fifth of a microsecond."""
_NEGLIGIBLE = 1e-15


class TooMuchWork(Exception):
    pass


def gathered(chances: Iterable[tuple[T, float]]) -> Spread[T]:
    spread: dict[T, float] = defaultdict(float)
    for result, chance in chances:
        spread[result] += chance
    return dict(spread)


def mapped(spread: Spread[T], change: Callable[[T], U]) -> Spread[U]:
    return gathered((change(result), chance) for result, chance in spread.items())


def die(sides: int) -> Spread[int]:
    return dict.fromkeys(range(1, sides + 1), 1 / sides)


def mean(spread: Spread[int]) -> float:
    return sum(value * chance for value, chance in spread.items())


def trimmed(spread: Spread[Any]) -> Spread[Any]:
    """Without what is too rare to count. The extremes stay, since they say whether a difficulty can be reached."""
    ends = (min(spread), max(spread))
    return {result: chance for result, chance in spread.items() if chance > _NEGLIGIBLE or result in ends}


class Work:
    """Every costly operation of one question goes through here, and is paid for before it is done."""

    def __init__(self) -> None:
        self._left = MAX_STEPS

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooMuchWork

    def combined(self, first: Spread[T], second: Spread[Any], join: Callable[[Any, Any], Any] = add) -> Spread[T]:
        """What comes of two independent results."""
        self.spend(len(first) * len(second))
        spread: dict[T, float] = defaultdict(float)
        for one, chance in first.items():
            for other, its in second.items():
                spread[join(one, other)] += chance * its
        return trimmed(spread)

    def repeated(self, spread: Spread[T], times: int, join: Callable[[Any, Any], Any] = add) -> Spread[T]:
        """The sum of one or more like dice."""
        if times == 1:
            return spread
        half = self.repeated(spread, times // 2, join)
        whole = self.combined(half, half, join)
        return self.combined(whole, spread, join) if times % 2 else whole

    def then(self, spread: Spread[T], following: Callable[[T], Spread[U]]) -> Spread[U]:
        """What comes of a second chance that depends on the first."""
        total: dict[U, float] = defaultdict(float)
        for first, chance in spread.items():
            later = following(first)
            self.spend(2 * len(later) + 5)
            for result, its in later.items():
                total[result] += chance * its
        return dict(total)
