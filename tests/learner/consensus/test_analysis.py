import numpy as np
import pytest
from scipy.optimize import least_squares

from footpath.learner.consensus.agreement import factors
from footpath.learner.consensus.analysis import analyse
from footpath.learner.consensus.answers import Answers
from tests.benchmarks.consensus import KINDS, calibration, guesses, simulate


@pytest.mark.parametrize("answered", [1, 0.7])
def test_competences_are_the_weighted_least_squares_factor_of_the_agreements(answered):
    answers = simulate(1, 9, 60, "four options", answered=answered)[0]
    sheet = np.full((9, 60), np.nan)
    sheet[answers.member, answers.item] = answers.option
    common = ~np.isnan(sheet) * 1.0 @ ~np.isnan(sheet.T)
    agreement = (4 * (sheet[:, None] == sheet).sum(axis=2) / common - 1) / 3
    pairs = np.triu_indices(9, 1)
    naive = least_squares(lambda d: (np.sqrt(common) * (agreement - np.outer(d, d)))[pairs], np.full(9, 0.5)).x
    found = factors(answers)
    assert found.competence == pytest.approx(naive, abs=1e-3)
    if answered == 1:
        np.fill_diagonal(agreement, naive**2)
        *_, second, first = np.linalg.eigvalsh(agreement)
        assert found.ratio == pytest.approx(first / second, rel=1e-2)


@pytest.mark.parametrize("kind", KINDS)
def test_one_culture_is_one_view(kind):
    assert analyse(simulate(0, 24, 30, kind)[0]).view == "shared"


@pytest.mark.parametrize("differing", [0.5, 1])
@pytest.mark.parametrize("kind", KINDS)
def test_two_cultures_are_found_with_what_divides_them(kind, differing):
    answers, keys, camp = simulate(0, 24, 30, kind, camps=2, differing=differing)
    found = analyse(answers)
    assert (found.view, len(found.camps)) == ("camps", 2)
    assert all(abs(camp[one.members].mean() - 0.5) > 0.35 for one in found.camps)
    assert (found.dividing == (keys[0] != keys[1])).mean() > 0.75


@pytest.mark.parametrize("kind", KINDS)
def test_random_answers_are_no_view_and_settle_nothing(kind):
    found = [analyse(guesses(seed, 30, 10, kind)) for seed in range(5)]
    assert {one.view for one in found} == {"unclear"}
    assert np.mean([one.key.probability >= 0.95 for one in found]) < 0.05


@pytest.mark.parametrize("kind", KINDS)
def test_answers_are_right_as_often_as_is_stated(kind):
    stated, right, commonest = calibration(range(12), 5, 40, kind)
    assert stated.mean() == pytest.approx(right.mean(), abs=0.05)
    assert right.mean() >= commonest.mean()


def test_members_who_lean_to_yes_are_allowed_for():
    random, (member, item) = np.random.default_rng(0), np.indices((9, 200)).reshape(2, -1)
    truth = random.integers(2, size=200)
    said = np.where(random.random(1800) < np.where(member < 6, 0.65, 0.1), member < 6, truth[item])
    found = analyse(Answers(item, member, said, np.full(200, 2), np.zeros(200, int), 9))
    assert (found.key.option == truth).mean() > 0.95 > 0.9 > ((np.bincount(item, said) > 4) == truth).mean()
