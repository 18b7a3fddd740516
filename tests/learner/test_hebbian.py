import math
from collections import Counter, defaultdict
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.config.learning import Learning
from footpath.learner import ordering
from footpath.learner.catalogue import Catalogue
from footpath.learner.hebbian import learn
from footpath.learner.recency import Recency
from footpath.learner.records import DAY, Mark, Page, Site
from footpath.learner.strengths import CLICKS, READERS, STRENGTH
from tests.making import dense, views_of

SIZE = 6
CATALOGUE = Catalogue(Site()).updated([Page(id=number + 1, title=str(number)) for number in range(SIZE)])
EVEN = Recency.fit(np.zeros(0), SIZE, 1)
quick = settings(derandomize=True, max_examples=150, deadline=None)

ROWS = st.lists(
    st.tuples(
        st.integers(-2, 2),
        st.integers(0, 1),
        st.integers(1, SIZE + 1),
        st.integers(0, 5000).map(lambda time: time + DAY - 2500),
        st.none() | st.integers(0, 400),
        st.sampled_from([0, Mark.PRINTED, Mark.FROM_BOX]),
    ),
    max_size=30,
    unique_by=lambda row: row[3],
)
PARAMETERS = st.builds(
    Learning,
    window=st.integers(1, 5),
    step_decay=st.sampled_from([0.5, 1]),
    floor=st.sampled_from([0, 0.4, 1]),
    symmetry=st.sampled_from([0, 0.3]),
    time_exponent=st.sampled_from([0, 0.5]),
    daily_views=st.sampled_from([3, 50]),
)


def counted(rows, learning, width=None):
    return learn(views_of(rows), CATALOGUE, EVEN, learning, width)


def naive_visits(rows, learning):
    visits, before = [], None
    for _, visit, page, time, seconds, marks in rows:
        interest = (30 if seconds is None else min(max(seconds, 1), 180)) / 30
        interest = interest**learning.time_exponent * (1.5 if marks == Mark.PRINTED else 1)
        if before is None or visit != before[0] or time - before[1] > 1800:
            visits.append([])
        if visits[-1] and visits[-1][-1]["page"] == page - 1:
            visits[-1][-1]["interest"] = max(visits[-1][-1]["interest"], interest)
        else:
            since = visits[-1][-1]["clock"] + time - before[1] if visits[-1] else 0
            weight = learning.box_click if marks == Mark.FROM_BOX else 1
            visits[-1].append(
                {"page": page - 1, "clock": since, "day": time // DAY, "interest": interest, "weight": weight}
            )
        before = visit, time
    return visits


def naive(rows, learning):
    """The formula in the module's docstring, pair by pair."""
    table = np.zeros((SIZE, SIZE, 3))
    known = sorted((row for row in rows if row[2] <= SIZE), key=lambda row: (row[0], row[1], row[3]))
    for _, own in groupby(known, lambda row: row[0]):
        visits, best = naive_visits(own, learning), defaultdict(lambda: np.array([0.0, 0.0, 1.0]))
        daily = Counter(step["day"] for visit in visits for step in visit)
        for visit in visits:
            for j, to in enumerate(visit):
                if to["page"] in [step["page"] for step in visit[:j]]:
                    continue
                arrival = to["interest"] * to["weight"] * min(1, learning.daily_views / daily[to["day"]])
                for steps, start in enumerate(visit[:j][::-1][: learning.window]):
                    fade = math.exp((start["clock"] - to["clock"]) / learning.tau_seconds)
                    amount = arrival * start["interest"] * learning.step_decay**steps
                    amount *= learning.floor + (1 - learning.floor) * fade
                    pair = start["page"], to["page"]
                    best[pair] = np.maximum(best[pair], [0 if steps else arrival, amount, 1])
                    if learning.symmetry:
                        best[pair[::-1]] = np.maximum(best[pair[::-1]], [0, learning.symmetry * amount, 1])
        for pair, values in best.items():
            table[pair] += values
    return table


@quick
@given(ROWS, PARAMETERS)
def test_strengths_follow_the_formula(rows, learning):
    strengths, expected = counted(rows, learning), naive(rows, learning)
    assert dense(strengths, SIZE) == pytest.approx(expected, abs=1e-4)
    assert strengths.totals[:, :READERS] == pytest.approx(expected.sum(axis=1)[:, :READERS], abs=1e-3)
    assert strengths.totals[:, READERS].tolist() == [
        len({r[0] for r in rows if r[2] == page + 1}) for page in range(SIZE)
    ]


@quick
@given(ROWS, PARAMETERS)
def test_counts_are_sums_over_readers_in_any_order(rows, learning):
    members, sources = [row for row in rows if row[0] > 0], [row for row in rows[::-1] if row[0] <= 0]
    total = counted(members, learning) + counted(sources, learning)
    assert dense(total, SIZE) == pytest.approx(dense(counted(rows, learning), SIZE), abs=1e-4)


def test_long_histories_in_any_order_are_shared_among_threads(monkeypatch):
    monkeypatch.setattr(ordering, "SMALLEST_PART", 20)
    random = np.random.default_rng(0)
    times = random.permutation(600) * 90.0
    rows = [
        (int(random.choice([1, 2, -n % 9])), 0, int(random.integers(1, SIZE + 2)), t, 30, 0)
        for n, t in enumerate(times)
    ]
    learning = Learning(time_exponent=0)
    together = dense(counted(rows, learning), SIZE)
    apart = [counted(sorted((r for r in rows if r[0] == reader), key=lambda r: r[3]), learning) for reader in range(9)]
    assert together.sum() > 0
    assert together == pytest.approx(sum(dense(one, SIZE) for one in apart), abs=1e-3)


@quick
@given(ROWS, st.integers(1, 4))
def test_a_narrow_table_keeps_the_strongest_pairs(rows, width):
    narrow, full = (dense(counted(rows, Learning(), most), SIZE)[..., :READERS].sum(axis=2) for most in (width, None))
    assert np.sort(narrow)[:, -width:] == pytest.approx(np.sort(full)[:, -width:], abs=1e-4)
    assert np.count_nonzero(narrow, axis=1).max() <= width


def test_the_classic_preset_gives_the_three_published_rules():
    rows = [(1, 1, page, 100 * page, 10 * page, 0) for page in (1, 2, 3, 4)]
    table = dense(counted(rows, Learning(preset="classic").resolved({})), SIZE)[..., STRENGTH]
    assert (table[0, 1], table[0, 2], table[1, 0], table[0, 3]) == pytest.approx((1, 0.5, 0.3, 0))


def test_repeating_a_visit_adds_nothing():
    rows = [(1, visit, page, 10 * visit + page, None, 0) for visit in range(500) for page in (1, 2)]
    clicks, strength, readers = dense(counted(rows, Learning()), SIZE)[0, 1, [CLICKS, STRENGTH, READERS]]
    assert (clicks <= 1, strength <= 1, readers) == (True, True, 1)


def test_views_fade_by_later_views_and_not_by_the_clock():
    times = np.arange(3000.0)
    busy, slow = Recency.fit(times, 10, 0.4).weigh(times), Recency.fit(times * DAY, 10, 0.4).weigh(times * DAY)
    assert busy == pytest.approx(slow)
    assert (busy[0], busy[-1]) == pytest.approx((0.4, 1), abs=0.01)
    assert Recency.fit(times[:3] * 1000 * DAY, 10, 0.4).weigh(times[:1]) > 0.98
