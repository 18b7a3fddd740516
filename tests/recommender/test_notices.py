from datetime import UTC, datetime

import numpy as np
import pytest

from footpath.learner.authorship import Edit
from footpath.learner.records import DAY, Rating
from footpath.recommender.alerts import alerts
from footpath.recommender.comparison import compare
from footpath.recommender.digest import Move, Tip, digests
from footpath.recommender.impact import Flow, Impact, Point, Share
from footpath.recommender.weeks import WEEK, recorded_alike, week_of, whole_weeks
from tests.making import views_of

ADA = 1
EDIT = Edit(ADA, since=7, first=8, revision=9, began=100 * DAY, time=100 * DAY + 60)


def impact(page, before, after, wanted=()):
    trend = [Point(0, before, None), Point(WEEK, after, None)]
    return Impact(page, 50, 9, 30, None, None, 0, 1, 1, 1, [Share(ADA, 1)], trend, [], [], [], list(wanted))


def test_a_week_starts_on_monday_and_counts_only_when_it_was_recorded_whole():
    monday = datetime(2024, 3, 11, tzinfo=UTC).timestamp()
    assert week_of(monday) == week_of(monday + WEEK - 1) == monday
    assert list(whole_weeks(monday + 3600, monday + 2 * WEEK + 5)) == [monday, monday + WEEK]
    assert list(whole_weeks(monday + 2 * DAY, monday + 2 * WEEK + 5)) == [monday + WEEK]


@pytest.mark.parametrize(
    ("silent_days", "alike"), [((), True), ((5, 6, 12, 13), True), ((9, 10, 11, 12, 13), False), ((0, 1, 2), False)]
)
def test_weeks_are_not_compared_across_a_gap_in_recording(silent_days, alike):
    times = np.arange(0, 2 * WEEK, DAY / 6)
    assert recorded_alike(times[~np.isin(times // DAY, silent_days)], WEEK) == alike


def test_a_digest_names_clear_changes_and_what_to_do():
    [digest] = digests([impact(1, 10, 31), impact(2, 25, None), impact(3, 20, 24, [Flow(8, 4)])], {2}, 3)
    assert (digest.rose, digest.fell) == ([Move(1, 10, 31)], [Move(2, 25, None)])
    assert digest.tips == [Tip("link", 3, 8), Tip("orphan", 2), Tip("review", 2)]


def test_there_is_no_digest_when_nothing_changed():
    assert not list(digests([impact(1, 20, 24), impact(2, None, 4), impact(3, None, None)], set(), 3))


def compared(seed, daily_after=3, seconds_after=30, traffic_after=100, days=14):
    random = np.random.default_rng(seed)

    def times(daily_before, daily):
        before = random.uniform(72 * DAY, EDIT.began, random.poisson(28 * daily_before))
        return np.sort([*before, *random.uniform(EDIT.time, EDIT.time + days * DAY, random.poisson(days * daily))])

    own = times(3, daily_after)
    usual = np.where(own > EDIT.time, seconds_after, 30)
    views = views_of([(-1 - n, 0, 5, time, usual[n] * random.lognormal(0, 0.7), 0) for n, time in enumerate(own)])
    return compare(5, [EDIT], 0, views, np.sort([*own, *times(100, traffic_after)]), 20, EDIT.time + days * DAY)


def test_a_comparison_waits_for_enough_readers():
    assert compared(0, days=2) is None


@pytest.mark.parametrize(
    ("change", "verdicts"),
    [
        ({"seconds_after": 70}, ("up", "noise")),
        ({"daily_after": 1, "days": 28}, ("noise", "down")),
        ({"daily_after": 9, "traffic_after": 300}, ("noise", "noise")),
    ],
    ids=["read for longer", "fewer readers", "a busy fortnight"],
)
def test_a_comparison_finds_what_the_edit_changed(change, verdicts):
    found = compared(1, **change)
    assert (found.seconds.verdict, found.daily.verdict) == verdicts


def test_an_edit_that_changed_nothing_is_seldom_said_to_have():
    claims = [{one.seconds.verdict, one.daily.verdict} != {"noise"} for one in map(compared, range(200))]
    assert 0 < np.mean(claims) < 0.08


def test_alerts_go_to_interested_members_who_have_not_seen_the_change():
    seconds = {ADA: 170, 2: 170, 3: 5, 4: 170, 5: 170, -6: 170}
    views = views_of([*((who, 0, 5, 90 * DAY, time, 0) for who, time in seconds.items()), (4, 0, 5, 101 * DAY, 5, 0)])
    said = [Rating(5, 5, 5, 1, 0), Rating(7, 5, 4, 0, 0)]
    assert [alert.user for alert in alerts(5, EDIT, views, said)] == [2, 7]
