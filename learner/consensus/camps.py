"""Looks for camps: groups of members who each know a key of their own.

An item is common to all camps, or has an answer in each, or is one that everybody guesses at. A division is scored by
the likelihood of the answers with the keys summed out, less the cost of saying who is in which camp.
"""

from dataclasses import replace

import numpy as np
from scipy.cluster.vq import vq
from scipy.special import logsumexp, xlogy

from footpath.learner.arrays import Doubles, Ids
from footpath.learner.consensus.agreement import Factors
from footpath.learner.consensus.answers import FIVE_POINT, POINTS, Answers
from footpath.learner.consensus.key import USUAL_COMPETENCE, competence_given, evidence

MOST_CAMPS, SMALLEST_CAMP = 4, 3
COMMON, DIVIDING, GUESSED = np.log([0.5, 0.4, 0.1])
CLEARLY_BETTER = 2.0
"""In log likelihood, for each further camp."""
STARTS, ROUNDS = 4, 8


def camps(answers: Answers, loadings: Factors) -> Ids:
    """Each member's camp, the largest being 0. All are in it when no division is clearly better."""
    sided, points = _sides(answers), np.column_stack(loadings[:2])
    random = np.random.default_rng(0)
    best, camp = _settle(sided, np.zeros(answers.members, np.int64))
    for count in range(2, min(MOST_CAMPS, answers.members // SMALLEST_CAMP) + 1):
        starts = (vq(points, _far_apart(points, count, random))[0].astype(np.int64) for _ in range(STARTS))
        score, division = max((_settle(sided, start) for start in starts), key=lambda tried: tried[0])
        if score < best + CLEARLY_BETTER:
            break
        best, camp = score, division
    return np.argsort(np.argsort(-np.bincount(camp), kind="stable"))[camp]


def side(point: Ids) -> Ids:
    """Against, neither or for."""
    return np.asarray(np.sign(point - POINTS // 2) + 1)


def _sides(answers: Answers) -> Answers:
    rated = answers.scale == FIVE_POINT
    option = np.where(rated[answers.item], side(answers.option), answers.option)
    return replace(answers, option=option, options=np.where(rated, 3, answers.options))


def _far_apart(points: Doubles, count: int, random: np.random.Generator) -> Doubles:
    chosen = points[random.integers(len(points), size=1)]
    while len(chosen) < count:
        distance = vq(points, chosen)[1] ** 2 + 1e-9
        chosen = np.vstack([chosen, points[random.choice(len(points), p=distance / distance.sum())]])
    return chosen


def _settle(answers: Answers, camp: Ids) -> tuple[float, Ids]:
    """Moves each member to the camp whose key, without them, fits their answers best. Returns the score too."""
    competence, choices = np.full(len(answers.item), USUAL_COMPETENCE), answers.choices
    for _ in range(ROUNDS):
        weight, inside = evidence(competence, choices), camp[answers.member] == np.arange(camp.max() + 1)[:, None]
        keys = [answers.normalised(answers.by_slot(weight * own))[answers.slot] for own in inside]
        competence = competence_given(answers, (np.array(keys) * inside).sum(axis=0))
        without = np.array(keys) * np.exp(-weight * inside)
        without /= (without + 1 - keys).clip(min=1e-12)
        fits = [answers.by_member(np.log((1 - competence) / choices + competence * key)) for key in without]
        camp = np.unique(np.argmax(fits, axis=0), return_inverse=True)[1]
    return _score(answers, camp, competence), camp


def _score(answers: Answers, camp: Ids, competence: Doubles) -> float:
    sizes, weight, each = np.bincount(camp), evidence(competence, answers.choices), np.log(answers.options)
    if sizes.min() < SMALLEST_CAMP:
        return -np.inf
    support = [answers.by_slot(weight * (camp[answers.member] == one)) for one in range(len(sizes))]
    common = answers.log_total(np.sum(support, axis=0)) - each
    dividing = np.sum([answers.log_total(own) - each for own in support], axis=0)
    unknown = answers.by_item(np.log1p(-competence))
    ways = [COMMON + common + unknown, DIVIDING + dividing + unknown, np.full(len(each), GUESSED)]
    return float(logsumexp(ways, axis=0).sum() + xlogy(sizes, sizes / len(camp)).sum())
