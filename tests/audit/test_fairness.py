import random

import pytest

from pbp_assistant.audit.fairness import FairnessVerdict, chi_square_tail, judge_fairness


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (20.515, 5, 0.001), (36.191, 19, 0.01), (0, 5, 1)],
)
def test_the_chi_square_tail_agrees_with_the_printed_tables(statistic, freedom, tail):
    assert chi_square_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ([29, 0, 0, 0, 0, 0], FairnessVerdict.TOO_FEW),
        ([13, 12, 8, 10, 9, 8], FairnessVerdict.FAIR),
        ([22, 14, 9, 7, 5, 3], FairnessVerdict.LOW),
        ([3, 5, 7, 9, 14, 22], FairnessVerdict.HIGH),
        ([25, 2, 3, 3, 2, 25], FairnessVerdict.UNEVEN),
        ([15, *[0] * 18, 15], FairnessVerdict.FAIR),  # too few to a face for its spread to be judged
    ],
)
def test_a_verdict(counts, verdict):
    [fairness] = judge_fairness({("Marta", len(counts)): counts})
    assert fairness.verdict is verdict


@pytest.mark.parametrize(("players", "dice"), [(1, 30), (20, 30), (8, 120)])
def test_fair_dice_raise_about_one_alarm_in_a_hundred_threads_at_most(players, dice):
    chance = random.Random(1)

    def tally():
        faces = chance.choices(range(6), k=dice)
        return [faces.count(face) for face in range(6)]

    threads = (judge_fairness({(str(player), 6): tally() for player in range(players)}) for _ in range(2000))
    alarms = sum(any(fairness.verdict is not FairnessVerdict.FAIR for fairness in thread) for thread in threads)

    assert 0 < alarms <= 32  # 20 are expected of a test that uses all its 1%, give or take 4.5
