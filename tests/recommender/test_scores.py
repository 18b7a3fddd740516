import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.learner.records import DAY, RATING_SHIFT, Mark, Rating
from footpath.recommender.impact import Flow, Impacts, contributors
from footpath.recommender.ratings import rate, standings
from footpath.recommender.scores import earned, score
from tests.making import model_of, topical_pages, views_of

NOW = 1000 * DAY
ADA = 1
AUTHORS = {page: {ADA: 1.0} for page in range(1, 7)}


@pytest.fixture(scope="module")
def model():
    return model_of(topical_pages())


def reading(page, readers, seconds=30, marks=0, days_ago=1):
    return [(reader, 0, page, NOW - days_ago * DAY + 4000 * page, seconds, marks) for reader in readers]


def scores_of(model, rows, ratings=()):
    return score(model, earned(model, views_of(rows), AUTHORS, ratings, NOW), AUTHORS, ratings, NOW)


def rating(member, page, value, days_old=365):
    return Rating(member, page, value, 0, NOW - days_old * DAY)


def test_figures_count_distinct_readers_of_the_last_month(model):
    rows = reading(1, [10, 11, 12], 20, Mark.PRINTED) * 2 + reading(1, [13, 14], 90) + reading(1, [15], days_ago=31)
    found = scores_of(model, rows + reading(2, [10, 11]))
    assert (found.readers[0], found.seconds[0], found.kept[0]) == (5, 20, 3)
    assert np.isnan([found.readers[1], found.seconds[1], found.kept[1], found.rating[0]]).all()
    assert found.score.argmax() == 0
    assert found.score.mean() == pytest.approx(50)


def test_an_author_earns_nothing_by_reading_or_rating_their_own_pages(model):
    others = [(reader, 0, page, NOW - 99 + page, 30, 0) for reader in (10, 11) for page in (1, 4)]
    own = [(ADA, 0, page, NOW - 99 + page, 170, Mark.WATCHED) for page in (1, 4)]
    with_own, without = scores_of(model, others + own, [rating(ADA, 1, 5)]), scores_of(model, others)
    for name in ("score", "readers", "ratings", "pagerank", "activation"):
        assert getattr(with_own, name) == pytest.approx(getattr(without, name), nan_ok=True)


def test_a_rating_replaces_reading_time(model):
    found = scores_of(model, reading(1, [10, 11, 12], 60) + reading(1, range(20, 25), 1, 4 << RATING_SHIFT))
    assert (found.readers[0], found.seconds[0]) == (8, 60)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.integers(3, 30), min_size=6, max_size=6), st.sets(st.integers(1, 6), min_size=1))
def test_ten_fresh_accounts_do_not_reorder_an_authors_pages(model, readers, attacked):
    rows = [row for page, count in enumerate(readers, 1) for row in reading(page, range(10, 10 + count))]
    honest = [rating(member, 1, 4) for member in (10, 11, 12)]
    fresh = [rating(member, page, 1, days_old=1) for member in range(100, 110) for page in attacked]
    glances = [row for page in attacked for row in reading(page, range(100, 110), 1)]
    assert (
        scores_of(model, rows + glances, honest + fresh).score.tolist() == scores_of(model, rows, honest).score.tolist()
    )


def rated(ratings):
    return rate(ratings, AUTHORS, standings(ratings, AUTHORS, NOW), 3)


def test_few_ratings_are_shrunk_and_fewer_are_not_shown():
    found = rated([rating(m, page, 5) for page, count in ((7, 2), (8, 3), (9, 60)) for m in range(10, 10 + count)])
    assert (found[7].raters, found[7].mean) == (2, None)
    assert 3 < found[8].mean < found[9].mean < 5


def test_standing_grows_with_age_and_writing():
    found = standings([rating(ADA, 9, 3), rating(2, 9, 3), rating(3, 9, 3, 10), rating(4, 9, 3, 2)], AUTHORS, NOW)
    assert 1 > found[ADA] > found[2] > found[3] > found[4] == 0


def test_one_raters_effect_on_one_author_is_capped():
    usual = [rating(member, page, 4) for member in (10, 11, 12) for page in range(1, 19)]

    def harm(pages):
        after, before = rated(usual + [rating(20, page, 1) for page in pages]), rated(usual)
        return sum(before[page].lift - after[page].lift for page in range(1, 7))

    assert 0 < harm(range(1, 7)) < 1.15 * harm(range(1, 4))


def test_an_author_sees_where_readers_come_from_go_to_and_lack_a_link(model):
    paths = {(6, 1, 2): range(10, 14), (1, 15): range(20, 23), (1, 9): range(30, 32)}
    rows = [
        (r, 0, page, NOW - 99 + n, 30, 0)
        for path, readers in paths.items()
        for r in readers
        for n, page in enumerate(path)
    ]
    found = scores_of(model, rows)
    first = Impacts(model, views_of(rows), found, [], AUTHORS, {}, NOW)[0]
    assert (first.sources, first.destinations, first.wanted) == ([Flow(6, 4)], [Flow(2, 4), Flow(15, 3)], [Flow(15, 3)])
    [ada] = contributors(model, found, AUTHORS)
    assert (ada.pages, ada.credit) == (6, pytest.approx(found.score[:6].sum(), abs=0.1))
