import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from footpath.config.errors import FootpathError
from footpath.lab.pooled_words import sentences
from footpath.lab.pooling import Measure, Study, chance_error, pool

GROUP = st.integers(1, 30).flatmap(lambda total: st.tuples(st.integers(0, total), st.just(total)))
STUDIES = [
    Study("a", 12, 40, 5, 38),
    Study("b", 30, 200, 41, 190),
    Study("c", 7, 15, 2, 16),
    Study("d", 50, 90, 31, 95),
]


@pytest.mark.parametrize(
    ("measure", "estimate", "variance"),
    [
        ("OR", math.log(10 * 45 / (30 * 5)), 1 / 10 + 1 / 30 + 1 / 5 + 1 / 45),
        ("RR", math.log(0.25 / 0.1), 1 / 10 - 1 / 40 + 1 / 5 - 1 / 50),
        ("RD", 0.15, 0.25 * 0.75 / 40 + 0.1 * 0.9 / 50),
    ],
)
def test_copies_of_a_study_give_its_textbook_effect_with_less_variance(measure, estimate, variance):
    for copies in (1, 4):
        pooled = pool([Study("a", 10, 40, 5, 50)] * copies, measure)
        for effect in (pooled.fixed, pooled.random):
            assert (effect.estimate, effect.error**2) == pytest.approx((estimate, variance / copies))
        assert (pooled.tau2, pooled.heterogeneity.i2, pooled.egger, pooled.model) == (0, 0, None, "fixed")


def test_studies_that_disagree_get_random_effects_and_eggers_regression():
    pooled = pool(STUDIES, "OR")
    effects, errors = np.array([(effect.estimate, effect.error) for _, effect in pooled.effects]).T
    line, weights = stats.linregress(1 / errors, effects / errors), errors**-2
    q = weights @ effects**2 - (weights @ effects) ** 2 / weights.sum()
    assert pooled.egger.t == pytest.approx(line.intercept / line.intercept_stderr)
    assert pooled.tau2 == pytest.approx((q - 3) / (weights.sum() - weights @ weights / weights.sum()))
    assert pooled.best == pooled.random


def test_the_error_by_chance_is_that_of_dealing_the_events_at_random():
    dealt = stats.hypergeom(90, 15, 40)
    assert chance_error([Study("a", 10, 40, 5, 50)]) == pytest.approx(dealt.std() * (1 / 40 + 1 / 50))


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.tuples(GROUP, GROUP), min_size=1, max_size=5), st.sampled_from(Measure))
def test_any_tables_give_finite_figures_that_mirror_when_the_groups_swap(tables, measure):
    studies = [Study("", *group, *controls) for group, controls in tables]
    if not any(study.is_informative for study in studies):
        with pytest.raises(FootpathError, match="Nothing can be pooled"):
            pool(studies, measure)
        return
    pooled, mirrored = pool(studies, measure), pool([Study("", *one[3:], *one[1:3]) for one in studies], measure)
    for effect, mirror in ((pooled.fixed, mirrored.fixed), (pooled.random, mirrored.random)):
        assert -math.inf < effect.low < effect.high < math.inf
        assert effect.low == pytest.approx(-mirror.high, abs=1e-9)
    assert pooled.tau2 >= 0
    assert "nan" not in " ".join(sentences(pooled, len(studies)))
