import numpy as np
import pytest
from scipy import stats

from footpath.config.learning import Learning
from footpath.lab.simulation import findings
from footpath.lab.simulation.comparison import Measure, Plan, Verdict, compare, estimate
from footpath.lab.simulation.plans import CURRENT


def arm(found, stray=0, luck=0.1, name=0):
    """Each seed's wiki differs far more than the arms do."""

    def run(seed):
        own = 10 * (seed % 7) + np.random.default_rng([seed, name]).normal(0, luck, 2)
        return [
            {Measure.FOUND: 0, Measure.STRAY: 0},
            {Measure.FOUND: own[0] + found, Measure.STRAY: own[1] + stray},
        ]

    return run


def compared(arms, seeds=range(6)):
    return compare([Plan("Test", "Week", (0, 1), arms)], seeds, lambda share: None)[0]


def test_an_interval_is_students_and_skips_runs_without_a_figure():
    values = np.array([1, 4, 2, 8.0])
    assert estimate(np.append(values, np.nan))[1:] == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())
    assert estimate(np.array([1, np.nan])) is None


@pytest.mark.parametrize(
    ("tried", "verdict", "advice"),
    [
        (arm(2, name=1), Verdict.HELPS, "Consider new"),
        (arm(0, -2, name=1), Verdict.HELPS, "Consider new"),
        (arm(-2, name=1), Verdict.HURTS, "Keep"),
        (arm(2, 2, name=1), Verdict.MIXED, "Keep"),
        (arm(0.5, name=1), Verdict.SAME, "Keep"),
        (arm(0, luck=20, name=1), Verdict.UNCLEAR, "--seeds 18"),
    ],
)
def test_paired_runs_give_a_verdict_and_advice(tried, verdict, advice):
    one = compared({CURRENT: arm(0), "new": tried})
    assert one.verdict("new") is verdict
    assert advice in findings.advice(findings.Study("", range(6), [one], {"new": Learning()}))


def test_advice_to_lower_min_readers_comes_with_a_warning():
    study = findings.Study("", range(6), [compared({CURRENT: arm(0), "new": arm(2)})], {"new": Learning(min_readers=1)})
    assert "one person's reading can show" in findings.advice(study)


def test_trying_many_useless_changes_seldom_finds_a_gain():
    arms = {str(number): arm(0, luck=5, name=number) for number in range(6)}
    trials = [compared(arms, range(first, first + 5)) for first in range(0, 500, 5)]
    assert sum(any(one.change(name, Measure.FOUND).sign for name in one.rivals) for one in trials) <= 10


def test_an_arm_catches_up_when_it_has_what_the_baseline_ends_with():
    one = compared({"first": arm(0), "ahead": arm(2), "behind": arm(-2)})
    assert (one.catches_up("ahead"), one.catches_up("behind")) == (1, None)
