"""A page's rating: a weighted mean, shrunk when there are few."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from footpath.learner.records import DAY, Importance, Rating

Authors = Mapping[int, Mapping[int, float]]
"""For each page's id, its authors' shares."""

NEW_DAYS, MATURE_DAYS = 4, 90
IDLE_STANDING = 0.2
PAGES_PER_AUTHOR = 3
"""All of one rater's ratings of one author weigh no more than this many ratings."""
IMAGINED_RATINGS, MIDDLE = 2, 3


class Rated(NamedTuple):
    raters: int
    mean: float | None
    """None while too few raters have any standing."""
    lift: float
    """Above the wiki's usual rating."""


def standings(ratings: Sequence[Rating | Importance], authors: Authors, now: float) -> dict[int, float]:
    """From 0 to 1. It grows with an account's age and with what it has written, and is 0 for the first days."""
    written: defaultdict[int, float] = defaultdict(float)
    for shares in authors.values():
        for user, share in shares.items():
            written[user] += share

    def standing(member: int, days: float) -> float:
        age = math.sqrt(min(max(days - NEW_DAYS, 0) / MATURE_DAYS, 1))
        return age * (IDLE_STANDING + (1 - IDLE_STANDING) * written[member] / (written[member] + 1))

    return {one.member: standing(one.member, (now - one.registered) / DAY) for one in ratings if one.rating}


def rate(ratings: Sequence[Rating], authors: Authors, standing: Mapping[int, float], fewest: int) -> dict[int, Rated]:
    """By page id. Ratings of one's own pages are left out."""
    given = [one for one in ratings if one.rating and one.member not in authors.get(one.page, ())]
    aimed: defaultdict[tuple[int, int], int] = defaultdict(int)
    for one in given:
        for author in authors.get(one.page, ()):
            aimed[one.member, author] += 1
    by_page: defaultdict[int, list[tuple[float, int]]] = defaultdict(list)
    for one in given:
        most = max((aimed[one.member, author] for author in authors.get(one.page, ())), default=1)
        by_page[one.page].append((standing[one.member] * min(1, PAGES_PER_AUTHOR / most), one.rating))
    usual = _mean([vote for votes in by_page.values() for vote in votes], MIDDLE, 5 * IMAGINED_RATINGS)

    def rated(votes: list[tuple[float, int]]) -> Rated:
        if sum(weight > 0 for weight, _ in votes) < fewest:
            return Rated(len(votes), None, 0)
        mean = _mean(votes, usual, IMAGINED_RATINGS)
        return Rated(len(votes), mean, mean - usual)

    return {page: rated(votes) for page, votes in by_page.items()}


def _mean(votes: list[tuple[float, int]], prior: float, imagined: float) -> float:
    total = sum(weight * rating for weight, rating in votes)
    return (total + imagined * prior) / (sum(weight for weight, _ in votes) + imagined)
