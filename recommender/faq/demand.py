"""How much each question is wanted: its rated importance, with how often it is read."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from footpath.learner.records import DAY, Importance
from footpath.recommender.faq.quality import MIDDLE, Quality, head_start, weights
from footpath.recommender.faq.standings import Debate

IMAGINED_RATINGS = 1.5
UNCONFIRMED = 0.3
"""The weight of a rating from before the current round."""
READING_SHARE, MANY_READERS = 0.3, 30
WANTED = 3.5
"""The demand of a question that nobody has rated or read."""
RETIRING_SECONDS, RETIRING_IMPORTANCE, RETIRING_RATERS = 90 * DAY, 2.4, 3


@dataclass(frozen=True, slots=True)
class Demand:
    page: int
    demand: float
    importance: float | None
    ratings: int
    answers: int
    wanted: bool
    retire: bool
    group: int = 0
    duplicate: int = 0


def importances(ratings: Sequence[Importance], standing: Mapping[int, float], round_start: int) -> dict[int, Quality]:
    ids, page = np.unique(np.array([one.page for one in ratings], np.int64), return_inverse=True)
    weight = weights(page, np.array([standing[one.member] for one in ratings]))
    weight *= np.array([1 if one.rated >= round_start else UNCONFIRMED for one in ratings])
    lift = np.bincount(page, weight * np.array([one.rating - MIDDLE for one in ratings]))
    means = MIDDLE + lift / (np.bincount(page, weight) + IMAGINED_RATINGS)
    return dict(zip(ids.tolist(), map(Quality, means.tolist(), np.bincount(page).tolist()), strict=True))


def demands(debate: Debate, rated: Mapping[int, Quality], readers: Mapping[int, float], now: float) -> Iterator[Demand]:
    """demand = 7 · (importance − 1) / 4 + 3 · log(1 + readers) / log(1 + the most readers of any question)"""
    questions = {page: one for page, one in debate.contributions.items() if one.kind == "question"}
    most = math.log1p(max([MANY_READERS, *(readers.get(page, 0) for page in questions)]))
    for page, one in questions.items():
        (mean, raters), read = rated.get(page, Quality()), readers.get(page, 0)
        worth = min(max(mean + head_start(one.votes, raters), 1), 5)
        demand = round(10 * ((1 - READING_SHARE) * (worth - 1) / 4 + READING_SHARE * math.log1p(read) / most), 2)
        unimportant = raters >= RETIRING_RATERS and mean < RETIRING_IMPORTANCE
        yield Demand(
            page=page,
            demand=demand,
            importance=round(mean, 1) if raters else None,
            ratings=raters,
            answers=len(debate.answers(page)),
            wanted=demand >= WANTED and not debate.is_well_answered(page),
            retire=unimportant and not read and now - one.time > RETIRING_SECONDS,
        )
