"""How the measures of pages agree, and which of them foretell ratings."""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from footpath.lab.report.estimates import Estimate, correlation, rank_correlation, ranks
from footpath.learner.arrays import Doubles, Flags
from footpath.recommender.scores import Scores

FEWEST_PAGES, FEWEST_RATED = 15, 30
FOLDS, RIDGE, RESAMPLES = 10, 10, 400
READERS, TIME, KEPT, AUTHORITY, RATING = "Readers", "Reading time", "Printed or watched", "Authority", "Rating"
FITTED, SCORED = "A blend fitted to this wiki", "The scores' blend"


class Agreement(NamedTuple):
    first: str
    second: str
    pages: int
    correlation: Estimate


@dataclass(frozen=True, slots=True)
class Blends:
    correlations: dict[str, Estimate]
    """With ratings: of the two blends, and of each measure alone."""
    weights: dict[str, float]
    """Of the fitted blend. Their sizes add up to 1."""
    lead: Estimate
    """The fitted blend's over the scores'."""

    @property
    def verdict(self) -> int:
        """1 for the fitted blend, −1 for the scores', or 0.

        A winner must itself predict ratings, since a fit to noise does worse than chance on held-out pages.
        """
        leader = self.correlations[FITTED if self.lead.direction > 0 else SCORED]
        return self.lead.direction if leader.direction > 0 else 0


def measures_of(scores: Scores, pages: Flags) -> dict[str, Doubles]:
    """A count that is withheld is taken as none, as in the score. A withheld time or rating stays unknown."""
    return {
        READERS: np.log1p(np.nan_to_num(scores.readers[pages])),
        TIME: np.log1p(scores.seconds[pages]),
        KEPT: np.log1p(np.nan_to_num(scores.kept[pages])),
        AUTHORITY: np.log1p([scores.pagerank, scores.hits, scores.activation]).mean(axis=0)[pages].round(6),
        RATING: scores.rating[pages],
    }


def agreements(measures: dict[str, Doubles]) -> list[Agreement]:
    found = []
    for first, second in combinations((READERS, TIME, AUTHORITY, RATING), 2):
        known = np.isfinite(measures[first] + measures[second])
        ones, others = measures[first][known], measures[second][known]
        if len(ones) >= FEWEST_PAGES and np.ptp(ones) and np.ptp(others):
            found.append(Agreement(first, second, len(ones), rank_correlation(ones, others)))
    return found


def blends(measures: dict[str, Doubles], score: Doubles) -> Blends | None:
    """`score` must have been worked out without ratings. Each page is foretold by a ridge fit to the other folds."""
    rated = np.isfinite(measures[RATING])
    rating = measures[RATING][rated]
    if len(rating) < FEWEST_RATED or not np.ptp(rating):
        return None
    known = {name: values[rated] for name, values in measures.items() if name != RATING}
    alone = {name: _standard(values) for name, values in known.items() if len(set(values[np.isfinite(values)])) > 1}
    if not alone:
        return None
    table, random = np.column_stack(list(alone.values())), np.random.default_rng(0)
    fold, foretold = random.permutation(len(rating)) % FOLDS, np.zeros(len(rating))
    for held_out in (fold == number for number in range(FOLDS)):
        foretold[held_out] = table[held_out] @ _ridge(table[~held_out], rating[~held_out])

    truth, fitted, scored = ranks(rating), ranks(foretold), ranks(score[rated])
    draws = (random.integers(len(truth), size=len(truth)) for _ in range(RESAMPLES))
    leads = [correlation(fitted[some], truth[some]) - correlation(scored[some], truth[some]) for some in draws]
    lead = Estimate(correlation(fitted, truth) - correlation(scored, truth), *np.quantile(leads, [0.025, 0.975]))
    weights = _ridge(table, rating)
    return Blends(
        {name: rank_correlation(values, rating) for name, values in ({SCORED: scored, FITTED: fitted} | alone).items()},
        dict(zip(alone, (weights / (np.abs(weights).sum() or 1)).tolist(), strict=True)),
        lead,
    )


def _standard(values: Doubles) -> Doubles:
    return np.asarray(np.nan_to_num((values - np.nanmean(values)) / np.nanstd(values)))


def _ridge(table: Doubles, target: Doubles) -> Doubles:
    """Without the intercept, which in a held-out fold leans away from that fold's own ratings."""
    centred = table - table.mean(axis=0)
    return np.asarray(np.linalg.solve(centred.T @ centred + RIDGE * np.eye(table.shape[1]), centred.T @ target))
