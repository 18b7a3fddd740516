from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from footpath.bridge.jobs.trials import rows_for_export
from footpath.bridge.store.database import open_store
from footpath.bridge.store.trials import RESULTS
from footpath.config.settings import Settings
from footpath.lab.pooling import Study
from footpath.lab.trials import plots, words
from footpath.lab.trials.analysis import analyse, rate
from footpath.lab.trials.lesson import LEAST_BOX_CLICK, lesson
from footpath.lab.trials.records import Exposure, Stratum, Trial
from footpath.lab.trials.strata import merged
from footpath.learner.records import DAY
from tests.benchmarks.trial_errors import run

TRIAL = Trial(id=1, kind="related", state="running", started=0, ended=84 * DAY, planned=600, statements=("Good",))


def exposures(followed, readers=200):
    return [
        Exposure(f"{arm}/{reader}", arm, reader % 2 * 7 * DAY, reader % 3, reader < clicked, reader < clicked, [4])
        for arm, clicked in enumerate(followed)
        for reader in range(readers)
    ]


def result(seen, now=10 * DAY, **trial):
    return analyse(replace(TRIAL, **trial), seen, {0: "Pears", 1: "Plums"}, now, 3)


def test_no_difference_is_seldom_claimed_and_a_planted_one_is_found():
    none = [run(seed, 300) for seed in range(80)]
    assert 1 <= sum(one.footpath for one in none) <= 9
    assert sum(one.per_click_daily for one in none) > 40
    assert sum(run(seed, 300, lift=6).found for seed in range(10)) >= 9


@pytest.mark.parametrize(
    ("followed", "trial", "verdict"),
    [
        ((70, 45, 20), {}, "better"),
        ((70, 45, 20), {"planned": 1200}, "early"),
        ((70, 45, 20), {"planned": 1200, "state": "stopped"}, "thin"),
        ((70, 45, 20), {"planned": 1200, "ended": 9 * DAY}, "better"),
        ((90, 30, 20), {"planned": 1200}, "better"),
        ((70, 66, 20), {}, "level"),
        ((40, 70, 10), {}, "worse"),
        ((40, 42, 38), {}, "unclear"),
        ((0, 0, 0), {}, "thin"),
        ((200, 200, 200), {}, "thin"),
    ],
)
def test_a_verdict_waits_for_the_planned_size_unless_it_is_overwhelming(followed, trial, verdict):
    found = result(exposures(followed), **trial)
    assert found.verdict == verdict
    assert words.verdict(found) != words.advice(found)


def test_a_reader_counts_once_in_the_week_of_their_first_list():
    plain = result(exposures((40, 40, 40)))
    flooded = result(exposures((40, 40, 40)) + [Exposure("0/0", 0, 8 * DAY, 2, True, False)] * 5000)
    assert (flooded.comparisons, flooded.weeks, flooded.topics) == (plain.comparisons, plain.weeks, plain.topics)
    assert flooded.arms[0].relevant == plain.arms[0].relevant
    assert [one.name for one in plain.topics] == ["Pears", "Plums", "Others"]
    assert plain.questionnaire[0].counts == ((0, 0, 0, 200, 0),) * 3
    assert len(plots.figures(plain)) == 4


def test_a_few_readers_show_no_figures_but_the_time_that_is_needed():
    few = result(exposures((1, 1, 1), readers=4), now=DAY)
    assert (few.arms, few.weeks, few.days, plots.figures(few)) == ((), (), 49, [])


def test_rates_have_wilsons_interval():
    assert (rate(3, 20).low, rate(3, 20).high) == pytest.approx(stats.binomtest(3, 20).proportion_ci(method="wilson"))


@settings(max_examples=50, derandomize=True)
@given(st.lists(st.tuples(*[st.integers(0, 9)] * 3), max_size=6))
def test_merging_leaves_no_small_stratum_and_no_remainder_to_subtract(readers):
    strata = [Stratum(str(name), (0, 0, 0), row) for name, row in enumerate(readers)]
    kept = merged(strata, lambda one: min(one.readers) < 5)
    assert all(min(one.readers) >= 5 for one in kept)
    assert not kept or np.array_equal(np.sum([one.readers for one in kept], axis=0), np.sum(readers, axis=0))


def test_box_clicks_count_as_far_as_random_pages_do_not_get_them():
    assert lesson([result(exposures((100, 50, 5)))], 0.3).box_click == 0.5
    assert lesson([result(exposures((60, 50, 40)))], 0.3).box_click == 0.3
    assert lesson([result(exposures((190, 50, 170)))], 0.3).box_click == pytest.approx(0.17)
    assert lesson([result(exposures((100, 50, 5)), planned=1200)], 0.3) is None
    assert lesson([result(exposures((100, 50, 5)), kind="topics")], 0.3) is None


@pytest.mark.parametrize(
    ("followed", "box_click"), [((5, 20, 13), 0.3), ((100, 100, 100), 0.3), ((10, 50, 60), LEAST_BOX_CLICK)]
)
def test_only_a_clear_loss_to_random_pages_takes_box_clicks_to_their_floor(followed, box_click):
    assert lesson([result(exposures(followed, 100 + followed[0]), planned=300)], 0.3).box_click == box_click > 0


def test_a_verdict_claims_no_likeness_and_no_comparison_that_was_not_made():
    assert words.verdict(result(exposures((50, 66, 10)))).endswith("no clear difference from the author's links.")
    assert words.verdict(result(exposures((40, 55, 27)))) == (
        "Learned links do not clearly differ from the author's links, nor clearly beat random pages."
    )


def test_exported_tables_hold_no_small_cell(tmp_path):
    store = open_store(home := Settings(home=tmp_path))
    with store.writing() as transaction:
        RESULTS.write(transaction, [result(exposures((60, 30, 2)), id=2), result(exposures((60, 30, 5)))])
    tables = rows_for_export(store, home)
    assert tables["related-random-weeks"] == [Study("Trial 1: Others", 60, 200, 5, 200)]
    assert sum(study.total for study in tables["related-rival-topics"]) == 200
