"""Competences and the eigenvalue ratio, after Romney, Weller and Batchelder (1986).

Two members' agreement on an item with L options, corrected for guessing, is (L · same − 1) / (L − 1). On a five-point
item it is the product of their standard scores. Where answers hardly vary those say nothing, and it gives way to
closeness, 1 − distance² / 4, which is 0 for guesses too. Competences D minimise the squares of (agreement − Dᵢ · Dⱼ)
over all pairs of answers to one item, so a pair of members weighs as much as they have items in common. The members ×
members matrix is never made: a product with it is one pass over the answers.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse.linalg import LinearOperator, eigsh

from footpath.learner.arrays import TINY, Doubles, Ids
from footpath.learner.consensus.answers import FIVE_POINT, POINTS, Answers

MOST_ROUNDS, SETTLED = 300, 1e-5
HIGHEST_RATIO = 100.0
IMAGINED_POINTS = 3
"""A member's mean and spread on five-point items start from this many answers given at random."""
MEMBER_SPREAD, ITEM_SPREAD = 1.0, 0.5
"""The variances, within a member's points and within an item's, from which standard scores alone are used."""


class Factors(NamedTuple):
    competence: Doubles
    second: Doubles
    """Loadings on the largest pattern that competence leaves unexplained."""
    ratio: float


class _Pairs:
    """For each member, sums over the other members' answers to the same items, weighted by a value of theirs."""

    def __init__(self, answers: Answers) -> None:
        self._answers, ordinal = answers, answers.scale[answers.item] == FIVE_POINT
        self._guess = ~ordinal / (answers.choices - 1)
        varied = _variety(answers.where(ordinal))
        self._score = np.sqrt(varied) * _standard_scores(answers, ordinal.astype(float))
        self._close, self._point = (1 - varied) * ordinal, answers.option - float(POINTS // 2)

    def shared(self, values: Doubles) -> Doubles:
        return self._answers.by_member(self._of_others(values[self._answers.member]))

    def agreed(self, values: Doubles) -> Doubles:
        answers, own, score = self._answers, values[self._answers.member], self._score
        same, everyone = answers.by_slot(own)[answers.slot] - own, self._of_others(own)
        alike, point = score * self._of_others(score * own), self._point
        if self._close.any():
            apart = point**2 * everyone - 2 * point * self._of_others(point * own) + self._of_others(point**2 * own)
            alike += self._close * (everyone - apart / (2 * np.arange(POINTS).var()))
        return answers.by_member(self._guess * (answers.choices * same - everyone) + alike)

    def _of_others(self, values: Doubles) -> Doubles:
        return self._answers.by_item(values)[self._answers.item] - values


def factors(answers: Answers) -> Factors:
    """It takes three members, and an item that two have answered."""
    pairs = _Pairs(answers)
    competence = _competences(pairs, answers.members)
    # Evens out how much members have in common with the rest, but does not magnify the noise of those with little.
    common = pairs.shared(np.ones(answers.members))
    even, own = 1 / np.sqrt(np.maximum(common, max(common.mean(), 1))), answers.by_member()

    def explained(values: Doubles) -> Doubles:
        return competence * pairs.shared(competence * values)

    first, _ = _largest(lambda values: explained(values) + own * competence**2 * values, even)
    second, direction = _largest(lambda values: pairs.agreed(values) - explained(values), even)
    loadings = direction * np.sqrt(max(second, 0) * (answers.members - 1))
    return Factors(competence, loadings.clip(-1, 1), min(first / max(second, 1e-6), HIGHEST_RATIO))


def _competences(pairs: _Pairs, members: int) -> Doubles:
    # An uneven start, because two equal and opposite camps would cancel out of an even one.
    competence = np.random.default_rng(0).uniform(0.4, 0.6, members)
    for _ in range(MOST_ROUNDS):
        fitted = (pairs.agreed(competence) / (pairs.shared(competence**2) + 1e-6)).clip(-1, 1)
        step = (fitted - competence) / 2
        competence += step
        if np.abs(step).max() < SETTLED:
            break
    return competence if competence.sum() >= 0 else -competence


def _largest(product: Callable[[Doubles], Doubles], even: Doubles) -> tuple[float, Doubles]:
    """The largest eigenvalue and its vector. Adding the identity spares ARPACK a matrix of zeros."""
    size = len(even)
    matrix = LinearOperator((size, size), lambda values: even * product(even * values) + values, dtype=np.float64)
    values, vectors = eigsh(matrix, 1, which="LA", v0=np.random.default_rng(0).normal(size=size), tol=1e-7)
    vector = vectors[:, 0]
    return max(float(values[0]) - 1, 0), vector * np.sign(vector[np.abs(vector).argmax()] + TINY)


def _variety(rated: Answers) -> float:
    """From 0 to 1: how far the points vary enough for standard scores."""

    def within(group: Ids) -> float:
        means = np.bincount(group, rated.option)[group] / np.bincount(group)[group]
        return float(((rated.option - means) ** 2).mean())

    return min(within(rated.member) / MEMBER_SPREAD, within(rated.item) / ITEM_SPREAD, 1) if len(rated.item) else 1


def _standard_scores(answers: Answers, ordinal: Doubles) -> Doubles:
    count, off = answers.by_member(ordinal) + IMAGINED_POINTS, ordinal * (answers.option - POINTS // 2)
    off -= ordinal * (answers.by_member(off) / count)[answers.member]
    spread = (answers.by_member(off**2) + IMAGINED_POINTS * np.arange(POINTS).var()) / count
    return np.asarray(off / np.sqrt(spread)[answers.member])
