import numpy as np
import pytest

from footpath.config.learning import Learning
from footpath.lab.simulation import classic, truth
from footpath.lab.simulation.comparison import Measure
from footpath.learner.model import study
from footpath.learner.records import Page, Site
from tests.making import visits_of


def test_the_three_rules_rank_by_accumulated_strength():
    pages = [Page(id=page + 1, title=str(page)) for page in range(classic.PAGES)]
    writing, views = study(Site(), pages, Learning()), visits_of(pages, [["3", "2", "1", "0"]])
    assert classic.three_rules().rank(writing, views)[:4] == [[1, 2], [0, 2, 3], [1, 0, 3], [2, 1]]
    assert not any(classic.three_rules(min_readers=3).rank(writing, views))


def test_both_rankers_begin_at_chance_with_the_same_links_and_learn():
    rules, footpath = (
        [stage[Measure.RECOVERY] for stage in classic.organise(truth.topics, classic.MANNER, ranker, 1)]
        for ranker in (classic.three_rules(), classic.footpath(Learning()))
    )
    assert rules[0] == footpath[0] == pytest.approx(100 * classic.LINKS / classic.PAGES, abs=2)
    assert min(rules[-1], footpath[-1]) > 2 * rules[0]


@pytest.mark.parametrize("structure", [truth.topics, truth.plane, truth.tree, truth.pairs])
def test_recovery_is_full_for_the_truth_itself_in_any_order(structure):
    hidden = truth.Truth.even(structure(30, np.random.default_rng(1)))
    assert not (hidden.closest == np.arange(30)[:, None]).any()
    assert (hidden.recovery(hidden.closest[:, ::-1].tolist()), hidden.recovery([[]] * 30)) == (100, 0)
