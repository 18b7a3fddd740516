import gc
import weakref
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.lab.simulation import truth
from footpath.lab.simulation.journal import Journal
from footpath.lab.simulation.reader import Manner, Reader, Step, Way, Web
from footpath.learner.records import Mark

SIZE = 40
TRUTH = truth.Truth.even(truth.topics(SIZE, np.random.default_rng(0)))
LINKS = [[(page + ahead) % SIZE for ahead in range(1, 11)] for page in range(SIZE)]
BROWSING = Manner(lengths=(0, 1), searching=0, skimming=0)


def visits(web, count=400, errand=()):
    reader = Reader(web)
    return [web.receive(reader, errand) for _ in range(count)]


def test_links_are_taken_by_a_softmax_of_relatedness():
    taken = [visit[1].page for visit in visits(Web(TRUTH, BROWSING, LINKS, 1), 3000, errand=[0])]
    pull = np.exp(TRUTH.related[0, LINKS[0]] / BROWSING.noise)
    assert np.bincount(taken, minlength=SIZE)[LINKS[0]] / len(taken) == pytest.approx(pull / pull.sum(), abs=0.03)


@pytest.mark.parametrize(("telling", "least", "most"), [(0, -0.15, 0.15), (0.8, 0.4, 1)])
def test_reading_time_shows_interest_only_as_far_as_it_is_telling(telling, least, most):
    read = visits(Web(TRUTH, replace(BROWSING, telling=telling, bulk=0, noise=2), LINKS, 1))
    pairs = [(TRUTH.related[first.page, second.page], np.log(second.seconds)) for first, second in read]
    assert least < np.corrcoef(pairs, rowvar=False)[0, 1] < most


def test_an_errand_goes_by_link_or_box_where_it_can_and_else_by_search():
    web = Web(TRUTH, BROWSING, LINKS, 1)
    web.boxes[1] = [30]
    [visit] = visits(web, 1, errand=[0, 1, 30, 20])
    assert [(step.page, step.way) for step in visit] == [(0, Way.ENTRY), (1, Way.LINK), (30, Way.BOX), (20, Way.SEARCH)]


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(0, 1000), st.floats(0.1, 5), st.floats(0, 1), st.integers(0, 10))
def test_no_visit_repeats_a_page_or_takes_a_link_that_is_not_there(seed, noise, searching, links):
    web = Web(TRUTH, Manner(lengths=(1,) * 60, noise=noise, searching=searching), [row[:links] for row in LINKS], seed)
    for visit in visits(web, 3):
        assert len({step.page for step in visit}) == len(visit)
        assert all(then.page in web.links[now.page] for now, then in pairwise(visit) if then.way is Way.LINK)


def test_visits_stay_paired_when_the_links_differ():
    one, other = (visits(Web(TRUTH, Manner(), links, 1), 50) for links in (LINKS, LINKS[::-1]))
    assert one != other
    assert [(visit[0], len(visit)) for visit in one] == [(visit[0], len(visit)) for visit in other]


def test_a_closed_web_is_freed():
    web = Web(TRUTH, BROWSING, LINKS, 1)
    visits(web, 1)
    web.close()
    alive, web = weakref.ref(web), None
    gc.collect()
    assert alive() is None


def test_the_journal_marks_box_clicks_and_ratings_and_tells_visitors_apart():
    journal, steps = Journal(), [Step(0, 10, Way.ENTRY), Step(4, 20, Way.BOX)]
    journal.add(steps, 100)
    journal.add(steps, 200)
    journal.add(steps, 300, member=7, ratings=[0, 5])
    views = journal.views()
    assert (views.reader[::2].tolist(), views.time[:2].tolist(), journal.clicks) == ([-1, -2, 7], [100, 110], 3)
    assert (views.marks & Mark.FROM_BOX > 0).tolist() == [False, True] * 3
    assert views.rating.tolist() == [0, 0, 0, 0, 0, 5]
