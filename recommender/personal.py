"""Lists for one reader."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from footpath.learner.arrays import Numbers
from footpath.learner.model import Model
from footpath.recommender.offers import Offers
from footpath.recommender.profile import Profile
from footpath.recommender.spreading import Activated, spread

HERE = 0.15
"""The current page's weight in "For you". The box above it already serves that page."""


class Pick(NamedTuple):
    position: int
    score: float
    because: int | None
    """The page read that adds most to it. None for one of the pages for newcomers."""


class Picks(NamedTuple):
    next: list[Pick]
    discover: list[Pick]


def recommend(model: Model, offers: Offers, profile: Profile, limit: int) -> Picks:
    if not profile.weights:
        picks = _starters(model, offers, profile, limit)
        return Picks(picks, picks)
    found = spread(model, profile)
    onward = (pick._replace(because=profile.current) for pick in _ranked(offers, profile, found, found.next))
    discover = _ranked(offers, profile, found, found.activation * ~found.linked)
    return Picks(list(islice(onward, limit)), list(islice(discover, limit)))


def for_you(model: Model, offers: Offers, profile: Profile, limit: int) -> list[Pick]:
    """The most activated pages, and where there are too few, those for newcomers.

    One that the current page links to may be among them, but only for the sake of the reader's other pages.
    """
    picks = []
    if profile.weights:
        weights = {page: weight * (HERE if page == profile.current else 1) for page, weight in profile.weights.items()}
        found = spread(model, profile._replace(weights=weights))
        picks = list(islice(_ranked(offers, profile, found, found.activation), limit))
        profile = profile._replace(known=profile.known.union(found.targets[found.affinity < 0].tolist()))
    if len(picks) < limit:
        taken = profile._replace(known=profile.known.union(pick.position for pick in picks))
        picks += _starters(model, offers, taken, limit - len(picks))
    return picks


def _starters(model: Model, offers: Offers, profile: Profile, limit: int) -> list[Pick]:
    offered = _test(offers, profile.current)
    pages = (page for page in map(int, model.by_activation) if page not in profile.known and offers.anywhere(page))
    return [
        Pick(page, model.activation.item(page), None) for page in islice((p for p in pages if offered(p, 0)), limit)
    ]


def _ranked(offers: Offers, profile: Profile, found: Activated, scores: Numbers) -> Iterator[Pick]:
    """A page must be fit to offer both on the current page, and on the one that leads to it."""
    pages, test = list(profile.weights), cache(partial(_test, offers))
    for index in np.argsort(-scores)[: np.count_nonzero(scores > 0)].tolist():
        target, because = found.targets.item(index), pages[found.because.item(index)]
        if (
            target not in profile.known
            and test(profile.current)(target, found.words.item(0, index))
            and (because == profile.current or test(because)(target, found.words.item(1, index)))
        ):
            yield Pick(target, scores.item(index), because)


def _test(offers: Offers, page: int | None) -> Callable[[int, float], bool]:
    return (lambda target, cosine: True) if page is None else offers.on(page)
