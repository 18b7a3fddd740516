"""Everything that is known about where one page may lead."""

from dataclasses import dataclass

import numpy as np

from footpath.learner.arrays import Flags, Floats, Positions
from footpath.learner.model import Model
from footpath.learner.priors import LINK, THEME, WANDER, WORDS
from footpath.learner.strengths import CLICKS, READERS, STRENGTH

UNLINKED_CLICKS = 5.0
"""Imagined clicks for the pages that this one does not link to, beside `next_prior` for those that it does."""
LATER_CLICKS = 0.1
"""What reading a page later in the visit is worth, in clicks."""
LINKLESS_TRUST = 0.1
"""The prior of a page without links rests on little, so counts overrule it sooner."""


@dataclass(frozen=True, slots=True)
class Candidates:
    targets: Positions
    linked: Flags
    supported: Flags
    """Enough readers read the two pages together."""
    words: Floats
    likeness: Floats
    clicks: Floats
    strength: Floats
    next: Floats
    discover: Floats


def candidates(model: Model, page: int, *, supported_only: bool = False) -> Candidates:
    """Counts shrunk towards their priors: `(count + m · prior) / (total + m)`.

    Reading by too few readers adds no candidate. With `supported_only` it does not change their order either.
    """
    learning = model.learning
    rows = [table.row(page) for table in (model.priors, model.strengths.pairs, model.recent.pairs)]
    targets, places = np.unique(np.concatenate([row[0] for row in rows]), return_inverse=True)
    first, second = len(rows[0][0]), len(rows[0][0]) + len(rows[1][0])
    prior, counts = np.zeros((len(targets), 4), np.float32), np.zeros((len(targets), 3), np.float32)
    prior[places[:first]] = rows[0][1]
    counts[places[first:second]] = rows[1][1]
    counts[places[second:]] += rows[2][1]

    supported = counts[:, READERS] >= learning.min_readers
    kept = supported.copy()
    kept[places[:first]] = True
    counts = counts.clip(0) * (supported if supported_only else kept)[:, None]
    targets, prior, counts, supported = targets[kept], prior[kept], counts[kept], supported[kept]

    linked = prior[:, LINK] > 0
    onward = counts[:, CLICKS] + learning.next_prior * prior[:, LINK] + UNLINKED_CLICKS * prior[:, WANDER]
    onward += LATER_CLICKS * counts[:, STRENGTH]
    trust = 1.0 if linked.any() else LINKLESS_TRUST
    later = (counts[:, STRENGTH] + trust * learning.discover_prior * prior[:, WANDER]) * ~linked
    return Candidates(
        targets=targets,
        linked=linked,
        supported=supported,
        words=prior[:, WORDS],
        likeness=np.sqrt(prior[:, WORDS] * prior[:, THEME].clip(0)),
        clicks=counts[:, CLICKS],
        strength=counts[:, STRENGTH],
        next=onward / (onward.sum() or 1),
        discover=later / (later.sum() or 1) * model.novelty[targets],
    )
