"""How much each page is read anyway, and so how little it needs discovering."""

import numpy as np

from footpath.config.learning import Learning
from footpath.learner.arrays import TINY, Floats, Matrix, Numbers
from footpath.learner.strengths import READERS, Strengths

HUB_SHARE = 0.02
HOPS = 5
IMAGINED_READERS_PER_PAGE = 0.7
SHARPNESS = 5


def novelty(strengths: Strengths, links: Matrix, steps: Matrix, learning: Learning) -> Floats:
    """0 for the most-read 2% of pages; for the rest, a factor that falls with popularity.

    Until a wiki has readers, short random walks say which pages will be the most read. The fewer readers there are,
    the less sure is the line between hubs and the rest, and the more the pages just below it are held back.
    """
    size = steps.shape[0]
    readers = strengths.totals[:, READERS] * (strengths.totals[:, READERS] >= learning.min_readers)
    walkers: Numbers = np.ones(size, np.float32)
    passed = np.ones(size)
    for _ in range(HOPS):
        walkers = steps.T @ walkers
        passed += walkers
    popularity = readers + IMAGINED_READERS_PER_PAGE * passed / (HOPS + 1)
    factors: Numbers = (popularity * size / (popularity.sum() + TINY) + 1) ** -learning.popularity_discount
    read, linked = int(np.count_nonzero(readers)), int(np.count_nonzero(np.bincount(links.indices)))
    if hubs := round(HUB_SHARE * max(read, linked)):
        line = np.argsort(-popularity, kind="stable")[:hubs]
        below = np.log(popularity[line[-1]] / popularity) * np.sqrt(readers[line[-1]] + 4)
        factors *= (1 + np.tanh(SHARPNESS * below)) / 2
        factors[line] = 0
    return np.asarray(factors, np.float32)
