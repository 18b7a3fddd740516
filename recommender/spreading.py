"""Spreads activation from the pages of a reader's profile.

Each page's row already holds walks of up to three hops from it. So one sparse step from the profile goes that deep,
and never loses the reader's own pages as a fixed point would.
"""

from typing import NamedTuple

import numpy as np

from footpath.learner.arrays import Doubles, Flags, Floats, Ids, Positions, starts_of
from footpath.learner.kernels import kernel
from footpath.learner.model import Model
from footpath.learner.ordering import number
from footpath.recommender.candidates import Candidates, candidates
from footpath.recommender.profile import Profile

HISTORY, VISIT, CURRENT = range(3)
CHANNELS = np.array([(1, 0, 0.5), (0.3, 1.5, 0.05), (1, 0, 0)])
"""For a page in each role, what follows its `discover` row, where its readers got to some steps later, and its links.

The links of a page in this visit count for little: the reader has just seen them.
"""
IMAGINED_STRENGTH = 50
PULL = 0.4
"""How far the rest of the profile draws the reader towards one of the current page's links."""
PASSED_OVER = 3.0
"""A link that an earlier page of the visit had too was not taken then, and is less likely now."""


class Activated(NamedTuple):
    targets: Positions
    linked: Flags
    """From the current page."""
    next: Doubles
    activation: Doubles
    affinity: Doubles
    """Plain nearness to the profile, with hubs and links in full."""
    because: Positions
    """An index into the profile's pages."""
    words: Floats
    """Two rows: the cosines with the current page, and with that one."""


def spread(model: Model, profile: Profile) -> Activated:
    """The profile must have a page."""
    rows = [candidates(model, page) for page in profile.weights]
    roles = [
        CURRENT if page == profile.current else VISIT if page in profile.visit else HISTORY for page in profile.weights
    ]
    starts, weights = (
        starts_of(np.array([len(row.targets) for row in rows])),
        np.fromiter(profile.weights.values(), float),
    )
    joined = Candidates(*map(np.concatenate, zip(*rows, strict=True)))
    return Activated(*_spread(joined, starts, weights, np.array(roles), model.novelty, model.activation))


@kernel
def _spread(
    rows: Candidates, starts: Ids, weights: Doubles, roles: Ids, novelty: Floats, usual: Floats
) -> tuple[Positions, Flags, Doubles, Doubles, Doubles, Positions, Floats]:
    slots, size = number(rows.targets)
    targets, because, cosines = np.empty(size, np.int32), np.zeros(size, np.int32), np.zeros((2, size), np.float32)
    onward, pull, passed, activation, affinity, most = np.zeros((6, size))
    linked = np.zeros(size, np.bool_)
    for source, weight in enumerate(weights):
        role, total = roles[source], rows.strength[starts[source] : starts[source + 1]].sum() + IMAGINED_STRENGTH
        for index in range(starts[source], starts[source + 1]):
            slot, target = slots[index], rows.targets[index]
            ahead = max(rows.strength[index] - rows.clicks[index], 0) / total
            beyond = CHANNELS[role, 1] * ahead + CHANNELS[role, 2] * rows.next[index]
            amount = weight * (CHANNELS[role, 0] * rows.discover[index] + beyond * novelty[target])
            targets[slot] = target
            activation[slot] += amount
            affinity[slot] += weight * (rows.discover[index] + rows.next[index])
            if role == CURRENT:
                onward[slot], linked[slot], cosines[0, slot] = rows.next[index], rows.linked[index], rows.words[index]
            else:
                pull[slot] += weight * rows.strength[index] / total
                passed[slot] = max(passed[slot], rows.next[index] * (rows.linked[index] and role == VISIT))
            if amount >= most[slot]:
                most[slot], because[slot], cosines[1, slot] = amount, source, rows.words[index]
    for slot in np.flatnonzero(onward):
        drawn = 1 + PULL * max(pull[slot], 0) * len(usual) / usual[targets[slot]]
        onward[slot] *= np.sqrt(drawn) * np.exp(-PASSED_OVER * np.sqrt(passed[slot]))
    return targets, linked, onward, activation, affinity, because, cosines
