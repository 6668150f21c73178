"""How likely a pool's successes are, with the spends made on it. It counts what `pools` and `spending` throw."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from pbp_assistant.dice.notation import MAX_EXPLOSIONS
from pbp_assistant.dice.spreads import Spread, Work, die, mapped, trimmed
from pbp_assistant.game.state import Spend
from pbp_assistant.rules.pp.pools import successes
from pbp_assistant.rules.pp.table import Pool

Score: TypeAlias = tuple[int, int]
"""Successes and sixes."""


class _State(NamedTuple):
    successes: int
    sixes: int
    """Counted only if they may explode."""
    points: int
    bought: int = 0
    exploding: bool = False


def _added(one: Score, other: Score) -> Score:
    return one[0] + other[0], one[1] + other[1]


class PoolOdds:
    def __init__(
        self, work: Work, pool: Pool, spends: Sequence[Spend] = (), points: int = 0, *, keeps_better: bool = False
    ) -> None:
        self._work, self._pool, self._points, self._keeps_better = work, pool, points, keeps_better
        self._spends = sorted(spends, key=lambda spend: spend.when is not None)
        self._counts_sixes = any(spend.buys == "explosion" for spend in spends)
        self._dice, self._make, self._waves = cache(self._of_dice), cache(self._after), cache(self._of_waves)
        self._start = self._before_conditions()

    @property
    def depends_on_the_rival(self) -> bool:
        return any(spend.when for spend in self._spends)

    def totals(self, to_beat: int = -1) -> Spread[int]:
        """Spends for a miss are made for as long as the pool does not beat that many successes."""
        states = self._start
        for position in (position for position, spend in enumerate(self._spends) if spend.when):
            states = self._spent(states, position, to_beat)
        return trimmed(mapped(states, lambda state: state.successes))

    def _before_conditions(self) -> Spread[_State]:
        if self._pool.auto:
            return {_State(self._pool.successes, 0, 0): 1.0}
        states = mapped(self._whole(0, exploding=False), lambda score: _State(*score, self._points))
        for position in (position for position, spend in enumerate(self._spends) if not spend.when):
            states = self._spent(states, position, None)
        return states

    def _spent(self, states: Spread[_State], position: int, up_to: int | None) -> Spread[_State]:
        def following(state: _State) -> Spread[_State]:
            return self._make(state, position) if up_to is None or state.successes <= up_to else {state: 1.0}

        return self._work.then(states, following)

    def _after(self, state: _State, position: int) -> Spread[_State]:
        spend = self._spends[position]
        points = min(spend.points, state.points) if spend.when else spend.points
        if not 0 < points <= state.points or (spend.buys == "explosion" and not state.sixes):
            return {state: 1.0}
        had: Score = state.successes, state.sixes
        bought, exploding = state.bought + points * (spend.buys == "dice"), state.exploding or spend.buys == "explosion"
        if spend.buys == "dice":
            scores = mapped(self._dice(points, exploding), lambda score: _added(had, score))
        elif spend.buys == "reroll":
            scores = self._whole(bought, exploding=exploding)
            scores = mapped(scores, lambda score: had if self._keeps_better and had[0] > score[0] else score)
        else:
            scores = mapped(self._waves(state.sixes), lambda more: _added(had, (more, 0)))
        self._work.spend(12 * len(scores))
        still_counts = any(later.buys == "explosion" for later in self._spends[position + 1 :])
        return mapped(scores, lambda s: _State(s[0], s[1] * still_counts, state.points - points, bought, exploding))

    def _whole(self, bought: int, *, exploding: bool) -> Spread[Score]:
        return self._dice(max(1, self._pool.dice) + bought, exploding, self._pool.dice < 1)

    def _of_dice(self, count: int, exploding: bool, is_tiny: bool = False) -> Spread[Score]:
        def with_its_waves(face: int) -> Spread[Score]:
            more = self._waves(1) if exploding and face == 6 else {0: 1.0}
            own = successes([face], tiny=is_tiny)
            return mapped(more, lambda gained: (own + gained, int(face == 6 and self._counts_sixes)))

        first = self._work.then(die(6), with_its_waves)
        if is_tiny and count > 1:
            return self._work.combined(first, self._dice(count - 1, exploding), _added)
        return self._work.repeated(first, count, _added)

    def _of_waves(self, sixes: int) -> Spread[int]:
        """The successes that exploding some sixes adds."""
        if sixes > 1:
            return self._work.combined(self._waves(sixes - 1), self._waves(1))
        gained: Spread[int] = {0: 1.0}
        for _ in range(MAX_EXPLOSIONS):
            gained = self._wave_before(gained)
        return trimmed(gained)

    def _wave_before(self, later: Spread[int]) -> Spread[int]:
        def of(face: int) -> Spread[int]:
            return mapped(later if face == 6 else {0: 1.0}, lambda more: more + successes([face]))

        return self._work.then(die(6), of)
