"""Lists for one reader, by spreading activation from the pages of their profile.

Each page's row already holds walks of up to three hops from it, so one sparse step from the profile goes that deep, and
starts again from the reader's own pages at each hop.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from footpath.learner.arrays import Doubles, Flags, Floats, Ids, Numbers, Positions, starts_of
from footpath.learner.kernels import kernel
from footpath.learner.model import Model
from footpath.learner.ordering import number
from footpath.recommender.candidates import candidates
from footpath.recommender.offers import Offers
from footpath.recommender.profile import Profile

LEFT_BEHIND, AHEAD, LINK_SHARE = 0.3, 1.5, 0.05
"""What spreads from an earlier page: its own discoveries, where its readers got to some steps later, and its links."""
IMAGINED_STRENGTH = 50
PULL, PULL_POWER = 0.4, 0.5
"""How far the rest of the profile draws the reader towards one of the current page's links."""
PASSED_OVER = 3.0
"""A link that an earlier page of the visit had too was not taken then, and is less likely now."""


class Pick(NamedTuple):
    position: int
    score: float
    because: int | None
    """The page read that adds most to it. None for one of the pages for newcomers."""


class Picks(NamedTuple):
    next: list[Pick]
    discover: list[Pick]


class Spread(NamedTuple):
    targets: Positions
    next: Doubles
    discover: Doubles
    affinity: Doubles
    """The activation of pages that are linked, too."""
    because: Positions
    """An index into the profile's pages."""
    words: Floats
    """The cosine with that page."""


def spread(model: Model, profile: Profile) -> Spread:
    """The profile must have a page."""
    rows = [candidates(model, page) for page in profile.weights]
    targets, linked, _, words, _, clicks, strength, onward, later = map(np.concatenate, zip(*rows, strict=True))
    roles = np.array([2 if page == profile.current else page in profile.visit for page in profile.weights], np.int64)
    sources = (
        starts_of(np.array([len(row.targets) for row in rows])),
        np.array([*profile.weights.values()], float),
        roles,
    )
    return Spread(
        *_spread(sources, targets, linked, (words, clicks, strength, onward, later), model.novelty, model.activation)
    )


def recommend(model: Model, offers: Offers, profile: Profile, limit: int) -> Picks:
    if not profile.weights:
        picks = _starters(model, offers, profile, limit)
        return Picks(picks, picks)
    found = spread(model, profile)
    onward, discover = (_ranked(offers, profile, found, scores) for scores in (found.next, found.discover))
    return Picks(list(islice(onward, limit)), list(islice(discover, limit)))


def for_you(model: Model, offers: Offers, profile: Profile, limit: int) -> list[Pick]:
    """What the reader would miss; and where there is too little of that, the pages for newcomers."""
    picks = []
    if profile.weights:
        found = spread(model, profile)
        picks = list(islice(_ranked(offers, profile, found, found.discover), limit))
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


def _ranked(offers: Offers, profile: Profile, found: Spread, scores: Numbers) -> Iterator[Pick]:
    """A page must be fit to offer both on the current page, and on the one that leads to it."""
    pages, here = list(profile.weights), _test(offers, profile.current)
    tests = {profile.current: here}
    for index in np.argsort(-scores)[: np.count_nonzero(scores > 0)].tolist():
        target, because = found.targets.item(index), pages[found.because.item(index)]
        if target not in profile.known and (because == profile.current or here(target, 0)):
            tests[because] = tests.get(because) or offers.on(because)
            if tests[because](target, found.words.item(index)):
                yield Pick(target, scores.item(index), because)


def _test(offers: Offers, page: int | None) -> Callable[[int, float], bool]:
    return (lambda target, cosine: True) if page is None else offers.on(page)


@kernel
def _spread(
    sources: tuple[Ids, Doubles, Ids],
    named: Positions,
    linked: Flags,
    columns: tuple[Floats, Floats, Floats, Floats, Floats],
    novelty: Floats,
    activation: Floats,
) -> tuple[Positions, Doubles, Doubles, Doubles, Positions, Floats]:
    """A source's role is 2 for the current page, 1 for another of the visit, and 0 for one of the history."""
    (starts, weights, roles), (words, clicks, strength, onward, later) = sources, columns
    numbers, size = number(named)
    targets, because, cosines = np.empty(size, np.int32), np.zeros(size, np.int32), np.zeros(size, np.float32)
    here, pull, passed, discover, affinity, most = np.zeros((6, size))
    shown = np.zeros(size, np.bool_)
    for source, weight in enumerate(weights):
        total = strength[starts[source] : starts[source + 1]].sum() + IMAGINED_STRENGTH
        for index in range(starts[source], starts[source + 1]):
            slot = numbers[index]
            targets[slot], amount = named[index], weight * later[index]
            if roles[source] == 2:
                here[slot], shown[slot] = onward[index], linked[index]
            else:
                ahead = AHEAD * max(strength[index] - clicks[index], 0) / total + LINK_SHARE * onward[index]
                amount = (amount * (LEFT_BEHIND if roles[source] else 1)) + weight * ahead * novelty[named[index]]
                pull[slot] += weight * strength[index] / total
                passed[slot] = max(passed[slot], onward[index] * linked[index] * roles[source])
            discover[slot] += amount
            affinity[slot] += weight * (later[index] + onward[index])
            said = amount + weight * onward[index] * linked[index] * (roles[source] == 2)
            if said > most[slot]:
                most[slot], because[slot], cosines[slot] = said, source, words[index]
    for slot in range(size):
        if here[slot]:
            drawn = 1 + PULL * max(pull[slot], 0) * len(activation) / activation[targets[slot]]
            here[slot] *= drawn**PULL_POWER * np.exp(-PASSED_OVER * np.sqrt(passed[slot]))
    return targets, here, discover * ~shown, affinity, because, cosines
