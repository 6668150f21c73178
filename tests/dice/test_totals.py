import icepool
import pytest
from icepool import d

from pbp_assistant.dice.notation import MAX_EXPLOSIONS
from pbp_assistant.dice.request import read_request
from pbp_assistant.dice.spreads import TooMuchWork, Work
from pbp_assistant.dice.totals import totals_of


def totals(typed):
    return totals_of(read_request(typed, {}).throws[0].expression, Work())


def exploding(sides):
    return d(sides).explode(depth=MAX_EXPLOSIONS)


def successes_with_more_dice():
    die = d(10).map(lambda face: int(face >= 8))
    for _ in range(MAX_EXPLOSIONS):
        die = icepool.Die([*[0] * 7, 1, 1, die + 1])
    return die


OTHER_LIBRARY = {
    "1d20 - (1d4 + 2)": lambda: d(20) - d(4) - 2,
    "d%": lambda: d(100),
    "4dF": lambda: 4 @ (d(3) - 2),
    "4dFkh2": lambda: (d(3) - 2).highest(4, 2),
    "4d6dl1": lambda: d(6).highest(4, 3),
    "12d8dh5": lambda: d(8).lowest(12, 7),
    "1d20+5 ventaja": lambda: d(20).highest(2) + 5,
    "1d20 desventaja": lambda: d(20).lowest(2),
    "3d6!": lambda: 3 @ exploding(6),
    "1d2!": lambda: exploding(2),
    "3d4!kh2": lambda: exploding(4).highest(3, 2),
    "(1d6+1)*2 - 1d4*1d6": lambda: (d(6) + 1) * 2 - d(4) * d(6),
    "5d10>7": lambda: 5 @ d(10).map(lambda face: int(face > 7)),
    "5d10>=8!": lambda: 5 @ successes_with_more_dice(),
    "4d6kl3<3": lambda: d(6).pool(4).lowest(3).keep_outcomes([1, 2]).size(),
    "{1d8, 1d6!}kh1": lambda: icepool.highest(d(8), exploding(6)),
    "{1d8, 2d4+1, 1d6}dh1": lambda: icepool.lowest(d(8), 2 @ d(4) + 1, d(6), keep=2),
    "{1d8, 1d6} + 1d8(fuego) + 2(frío)": lambda: d(8) + d(6) + d(8) + 2,
    "60d6": lambda: 60 @ d(6),
}


@pytest.mark.parametrize("typed", OTHER_LIBRARY)
def test_the_totals_are_those_of_another_library(typed):
    ours, theirs = totals(typed), OTHER_LIBRARY[typed]()
    assert (min(ours), max(ours)) == (theirs.min_outcome(), theirs.max_outcome())
    assert set(ours) <= set(theirs)
    assert max(abs(ours.get(total, 0) - float(theirs.probability(total))) for total in theirs) < 1e-12


def test_a_total_too_rare_for_a_float_is_still_possible():
    assert min(totals("200d1000kh1")) == 1


@pytest.mark.parametrize("typed", ["200d1000", "1d1000*1d1000", "{1d1000, 1d1000}kh1", "200d100kh100"])
def test_the_work_is_bounded(typed):
    with pytest.raises(TooMuchWork):
        totals(typed)
