"""The report's statistics find planted effects, and claim one in about 5% of runs where there is none."""

import math

import numpy as np
import pytest
from scipy import stats

from footpath.lab.report import measures, on_demand, on_lists, on_measures, waiting
from footpath.lab.report.estimates import rank_correlation
from footpath.lab.report.foresight import FOOTPATH, POPULAR, contest, foresight
from footpath.lab.report.measures import AUTHORITY, FITTED, RATING, READERS, SCORED, TIME
from footpath.lab.report.waiting import FOLLOWED_DAYS, Wait
from footpath.learner.records import DAY, Contribution, Importance
from footpath.learner.sealed import Sealed
from footpath.recommender.faq.ranking import Counted
from tests.making import model_of, topical_pages, views_of, visits_of


def claims(directions):
    return np.mean([direction != 0 for direction in directions])


def test_lists_that_learn_a_habit_beat_the_plain_ones():
    pages, random = topical_pages(each=20), np.random.default_rng(0)
    visits = [[f"Tree {n}", f"Pest {n}"] for n in random.integers(20, size=300)]
    found = foresight(model_of(pages), visits_of(pages, visits), Sealed.empty())
    assert found.readers == 60
    assert found.next.shares[FOOTPATH].low > 0.9
    assert on_lists.part(found).headline.finding.startswith("The lists beat every plain method")


def test_lists_are_not_tested_on_what_they_learned_from():
    pages = topical_pages(each=20)
    visits = [[f"Tree {n % 20}", f"{'Pest' if n < 240 else 'Drink'} {n % 20}"] for n in range(300)]
    found = foresight(model_of(pages, visits), visits_of(pages, visits), Sealed.empty())
    assert found.next.shares[FOOTPATH].high < 0.2


def test_readers_with_many_like_steps_do_not_make_a_difference_clear():
    def direction(random):
        readers = np.repeat(np.arange(60), random.integers(1, 40, 60))
        marks = {name: 1.0 * (random.random(len(readers)) < random.random(60)[readers]) for name in (FOOTPATH, POPULAR)}
        return contest(marks, readers, 30).lead.direction

    assert 0.02 < claims(direction(np.random.default_rng(seed)) for seed in range(300)) < 0.08


def test_rank_correlations_match_scipy_and_seldom_claim_what_is_not_there():
    samples = np.random.default_rng(0).poisson(3, (400, 2, 40)).astype(float)
    assert rank_correlation(*samples[0]).value == pytest.approx(stats.spearmanr(*samples[0]).statistic)
    assert 0.02 < claims(rank_correlation(*pair).direction for pair in samples) < 0.08


def rated_pages(seed, effect, size=80):
    """The score follows the readers, and the rating follows the reading time by `effect`."""
    readers, time, authority, noise = np.random.default_rng(seed).normal(size=(4, size))
    known = np.where(np.arange(size) % 10, time, np.nan)
    return {READERS: readers, TIME: known, AUTHORITY: authority, RATING: 3 + (effect * time + noise) / 3}, readers


def test_a_blend_finds_the_measure_that_ratings_follow():
    found = measures.blends(*rated_pages(0, effect=1.5))
    assert found.weights[TIME] > 0.7
    assert found.correlations[FITTED].low > 0.5 > found.correlations[SCORED].high
    assert "--by seconds" in on_measures.part(*rated_pages(0, effect=1.5), 3).headline.advice


def test_neither_blend_is_often_called_better_when_ratings_are_noise():
    found = [measures.blends(*rated_pages(seed, effect=0, size=40)) for seed in range(50)]
    assert claims(one.verdict for one in found) <= 0.06
    assert np.mean([one.correlations[FITTED].value for one in found]) < 0.02


def waits(seed, ratio, size=120):
    """Later months have both more demand and quicker answers, and their questions are followed for less long."""
    random, found = np.random.default_rng(seed), []
    for number in range(size):
        month, wanted = number % 3, random.random() < 0.5
        followed = random.uniform(0, FOLLOWED_DAYS) if month == 2 else FOLLOWED_DAYS
        days = random.exponential(40 / (1 + 2 * month) / ratio**wanted, 30).cumsum()
        found.append(Wait(month, month + wanted, followed, days[days <= followed].tolist()))
    return found


def test_demand_that_draws_answers_is_found():
    found = waiting.pull(waits(0, ratio=2.5))
    assert 0 < found.speed.low < math.log(2.5) < found.speed.high
    assert found.more.direction == 1
    assert "are answered sooner" in on_demand.part(waits(0, ratio=2.5)).headline.finding


def test_demand_that_draws_nothing_is_seldom_said_to():
    found = [waiting.pull(waits(seed, ratio=1)) for seed in range(200)]
    assert 0.02 <= claims(one.speed.direction for one in found) <= 0.08
    assert 0.02 <= claims(one.more.direction for one in found) <= 0.08


def test_open_questions_are_censored_as_scipy_does_it():
    questions = [one._replace(month=0, demand=one.demand - 2) for one in waits(1, ratio=2, size=300) if one.month == 2]
    high, low = (
        stats.CensoredData(
            uncensored=[one.answers[0] for one in questions if one.demand == side and one.answers],
            right=[one.followed for one in questions if one.demand == side and not one.answers],
        )
        for side in (1, 0)
    )
    found = waiting.pull(questions)
    assert found.high.answered == pytest.approx(stats.ecdf(high).cdf.evaluate(found.high.days))
    z = 1.959964 * found.speed.value / (found.speed.high - found.speed.value)
    assert z == pytest.approx(stats.logrank(high, low).statistic, rel=1e-4)


def test_only_the_first_day_of_the_wikis_own_open_questions_makes_demand():
    def answer(question, days, user=9):
        return Contribution(kind="answer", user=user, time=int(days * DAY), targets=(question,))

    posts = {number: Contribution(kind="question", user=1) for number in range(1, 7)}
    posts |= {7: Contribution(kind="question", person="imported"), 8: Contribution(kind="question", time=10 * DAY)}
    posts |= {11: answer(1, 3), 12: answer(2, 3), 15: answer(5, 0.5), 16: answer(6, 0.5, user=1)}
    late, early, few = (
        [(reader, reader, page, days * DAY, None, 0) for reader in readers]
        for page, days, readers in ((2, 4, range(2, 30)), (3, 0.5, (2, 3, 4)), (4, 0.5, (1, 2, 3)))
    )
    faq = Counted(posts, [], [Importance(5, 2, 5, 4 * DAY, 0)], {5: 1})
    found = waiting.waits(faq, views_of(late + early + few), 3, 10.5 * DAY)
    assert [(one.demand > 3.5, one.answers) for one in found] == [
        (False, [2]),
        (False, [2]),
        (True, []),
        (False, []),
        (False, []),
    ]
    assert {one.followed for one in found} == {9.5}
