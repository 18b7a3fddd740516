"""How good each contribution is, from raters who differ in severity and in care.

    rating = quality of the page + leniency of the rater + noise of the rater

The three are estimated in turn, each shrunk towards the usual. A rater's noise in one topic is shrunk towards their
noise in all.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from footpath.learner.arrays import TINY, Doubles, Ids
from footpath.learner.records import Rating

MIDDLE, IMAGINED_RATINGS = 3, 1.0
IMAGINED_PAGES = 4
"""A rater's leniency and noise rest on their own ratings once they have given about this many."""
IMAGINED_IN_TOPIC = 10
"""Likewise for their noise in one topic."""
USUAL_NOISE = 1.0
LEAST_WEIGHT, NEWCOMERS_WEIGHT = 0.5, 2
"""A rater without standing has the first. All such raters of one page together have no more than the second."""
ROUNDS = 5
VOTE_WEIGHT, VOTE_RATERS = 0.4, 2


class Quality(NamedTuple):
    mean: float = MIDDLE
    raters: int = 0


class Competence(NamedTuple):
    member: int
    topic: int
    care: float
    """The usual noise over the member's own in the topic."""
    ratings: float
    """How many of their ratings there could be compared with others'."""


class Estimate(NamedTuple):
    qualities: dict[int, Quality]
    competences: list[Competence]


def estimate(ratings: Sequence[Rating], standing: Mapping[int, float], topics: Mapping[int, int]) -> Estimate:
    """`topics` is by page. The pages without one count as the topic 0."""
    if not ratings:
        return Estimate({}, [])
    table = np.array([(*one[:3], topics.get(one.page, 0)) for one in ratings], np.int64)
    rater, (ids, page) = np.unique(table[:, 0], return_inverse=True)[1], np.unique(table[:, 1], return_inverse=True)
    _, first, field = np.unique(table[:, 3] * len(table) + rater, return_index=True, return_inverse=True)
    given = table[:, 2]
    weight = weights(page, np.array([standing[one.member] for one in ratings]))
    leniency, care = np.zeros(rater.max() + 1), np.ones(len(first))
    for _ in range(ROUNDS):
        trust, offset = weight * care[field], given - leniency[rater] - MIDDLE
        total, mass = np.bincount(page, trust * offset), np.bincount(page, trust) + IMAGINED_RATINGS
        # A rater is judged against the others alone, and only as far as there are others.
        others = mass[page] - trust
        surprise, known = given - MIDDLE - (total[page] - trust * offset) / others, 1 - IMAGINED_RATINGS / others
        evidence, compared = np.bincount(rater, known) + IMAGINED_PAGES, np.bincount(field, known)
        leniency = np.bincount(rater, known * surprise) / evidence
        squares = known * (surprise - leniency[rater]) ** 2
        summed = np.bincount(rater, squares)
        overall = (summed + IMAGINED_PAGES * USUAL_NOISE) / evidence
        excess = squares - known * (summed / (evidence - IMAGINED_PAGES).clip(min=TINY))[rater]
        noise = overall[rater[first]] + np.bincount(field, excess) / (compared + IMAGINED_IN_TOPIC)
        care = (USUAL_NOISE / noise).clip(max=2)
    means = (MIDDLE + total / mass).clip(1, 5)
    return Estimate(
        dict(zip(ids.tolist(), map(Quality, means.tolist(), np.bincount(page).tolist()), strict=True)),
        list(map(Competence, table[first, 0].tolist(), table[first, 3].tolist(), care.tolist(), compared.tolist())),
    )


def head_start(votes: int, raters: int) -> float:
    """What an imported post's votes are worth on the rating scale. Members' ratings take their place."""
    return VOTE_WEIGHT * math.copysign(math.log1p(abs(votes)), votes) / (1 + raters / VOTE_RATERS)


def weights(page: Ids, standing: Doubles) -> Doubles:
    """Of ratings, given the number of the page that each is for. A crowd of new accounts cannot outvote the rest."""
    new = standing == 0
    crowd = np.maximum(LEAST_WEIGHT * np.bincount(page, new)[page] / NEWCOMERS_WEIGHT, 1)
    return np.asarray((LEAST_WEIGHT + (1 - LEAST_WEIGHT) * standing) / np.where(new, crowd, 1))
