from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.learner.records import DAY, Contribution, Rating
from footpath.recommender.faq.coherence import Dispute, disputes
from footpath.recommender.faq.quality import Quality, estimate
from footpath.recommender.faq.standings import Debate
from tests.benchmarks.noisy_raters import figures

NOW = 100 * DAY
GOOD, POOR = Quality(4.2, 5), Quality(1.8, 5)
SETTLED = defaultdict(lambda: 1.0)


def response(kind, target, **fields):
    return Contribution(kind=kind, targets=(target,), **fields)


def debate(contributions, rated):
    return Debate({1: Contribution(kind="question")} | contributions, rated, {}, NOW)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.dictionaries(st.integers(0, 7), st.lists(st.integers(0, 7), unique=True, max_size=3)))
def test_disputes_are_the_least_fixed_point(attacks):
    standing = set()
    for _ in range(9):
        fallen = {target for page in standing for target in attacks.get(page, ())}
        standing = {page for page in range(8) if all(other in fallen for other in attacks if page in attacks[other])}
    expected = {page: Dispute.DISPUTED if page in fallen else Dispute.UNDECIDED for page in set(range(8)) - standing}
    assert disputes(attacks) == expected


@pytest.mark.parametrize(
    ("rated", "disputed"),
    [
        ({3: GOOD}, [2]),
        ({3: POOR}, []),
        ({3: Quality(4.2, 1)}, []),
        ({3: GOOD, 4: GOOD}, [3]),
        ({3: GOOD, 4: POOR}, [2]),
    ],
)
def test_a_well_rated_rebuttal_disputes_unless_it_is_rebutted(rated, disputed):
    found = debate({2: response("answer", 1), 3: response("rebuttal", 2), 4: response("rebuttal", 3)}, rated)
    assert list(found.disputes) == disputed
    assert not debate({2: response("answer", 1), 3: response("rebuttal", 2, retracted=True)}, rated).disputes


def test_what_links_to_or_elaborates_a_disputed_answer_rests_on_it():
    pages = {
        2: response("answer", 1),
        3: response("rebuttal", 2),
        4: response("answer", 1),
        5: response("elaboration", 2),
    }
    found = debate(pages, {2: GOOD, 3: GOOD})
    assert {one.page: one.rests_on for one in found.standings({3: [2], 4: [2]}) if one.rests_on} == {4: 2, 5: 2}
    assert not found.is_well_answered(1)


def test_the_best_is_first_then_the_new_and_the_weak_and_retracted_sink():
    pages = {page: response("answer", 1) for page in (2, 3, 4)}
    pages |= {5: response("answer", 1, retracted=True), 6: response("answer", 1, time=NOW), 7: response("rebuttal", 1)}
    order = debate(pages, {2: POOR, 3: Quality(3.9, 5), 4: GOOD, 5: Quality(5, 9)}).order(1)
    assert [one.page for one in order] == [4, 6, 3, 5, 2, 7]
    assert ([one.page for one in order if one.weak], [one.page for one in order if one.fresh]) == ([5, 2], [6])


def test_the_askers_mark_lifts_an_answer_and_keeps_it_unfolded():
    pages = {2: response("answer", 1), 3: response("answer", 1, solves=(1,))}
    assert debate(pages, {2: Quality(4, 5), 3: Quality(3.8, 5)}).order(1)[0].page == 3
    assert not any(one.weak for one in debate(pages, {3: POOR}).order(1))


def test_a_harsh_raters_rating_counts_for_more_than_it_says():
    common = [Rating(member, page, value, 0, 0) for member, value in ((1, 2), (2, 4), (3, 4)) for page in range(10, 20)]
    found = estimate([*common, Rating(1, 1, 3, 0, 0), Rating(2, 2, 3, 0, 0)], SETTLED, {}).qualities
    assert found[1].mean > 3 > found[2].mean


def test_a_crowd_of_new_accounts_does_not_outvote_the_members():
    members = [Rating(member, page, value, 0, 0) for member in range(8) for page, value in ((1, 5), (2, 3))]
    crowd = [Rating(member, page, value, 0, 0) for member in range(100, 200) for page, value in ((1, 1), (2, 5))]
    found = estimate(members + crowd, {member: float(member < 100) for member in range(200)}, {}).qualities
    assert found[1].mean > found[2].mean


def test_the_best_answer_comes_first_more_often_than_by_average_or_votes():
    found = figures(120, [100, 101])
    own = found.pop("Footpath")
    assert all(np.greater(own, other).all() for other in found.values())


def test_imported_answers_start_in_the_order_of_their_votes_and_ratings_overrule_that():
    votes = {2: 1, 3: 12, 4: 11, 5: -3, 6: 0}
    imported = {page: response("answer", 1, person="p", votes=number) for page, number in votes.items()}
    imported[6] = response("answer", 1, person="p", solves=(1,))
    order = debate(imported, {}).order(1)
    assert [(one.page, one.weak) for one in order] == [(3, False), (4, False), (6, False), (2, False), (5, True)]
    assert debate(imported, {2: GOOD, 3: Quality(3, 5)}).order(1)[0].page == 2
