"""Sorts points into two levels of clusters, starting from the last ones where those still fit."""

from collections.abc import Mapping

import numpy as np

from footpath.learner.arrays import Floats, Ids
from footpath.learner.clusters import centres, cluster, identities, settle, sums, unit

SMALLEST, MOST_LOWER, MOST_UPPER = 3, 900, 30
LOYALTY = 0.05
KNOWN_SHARE = 0.6
"""With fewer of the pages in a topic already, as after a large import, topics are found afresh."""
KEPT_SHARE = 0.3
APART = 0.15
"""A topic whose halves have a lower cosine than this holds two subjects."""


def arrange(points: Floats, old: Ids, parents: Mapping[int, int], last: int) -> tuple[Ids, dict[int, int]]:
    """Each point's lower topic, and each of those topics' parent. `old` and `parents` are the last such result."""
    wanted, known = min(round(1.1 * len(points) ** 0.5), len(points) // 5, MOST_LOWER), np.unique(old[old > 0])
    steady = np.mean(old > 0) >= KNOWN_SHARE and wanted <= 1.5 * len(known) <= 3 * wanted
    if steady:
        homes = np.where(old > 0, np.searchsorted(known, old), -1)
        labels = settle(points, centres(points[old > 0], homes[old > 0]), homes, LOYALTY)
    else:
        labels = cluster(points, wanted, tries=3)
    labels = _without_small(points, _split(points, labels))
    lower = identities(labels, old, last, KEPT_SHARE)
    former = np.array([parents.get(topic, 0) for topic in lower.tolist()])
    if steady and former.any():
        upper = _adopted(sums(points, labels), former)
    else:
        merged = _merged(points, labels, min(round(len(points) ** (1 / 3)), -(-len(lower) // 2), MOST_UPPER))
        above = np.array([parents.get(topic, 0) for topic in old.tolist()])
        upper = identities(merged[labels], above, max(last, int(lower.max())), KEPT_SHARE)[merged]
    return lower[labels], dict(zip(lower.tolist(), upper.tolist(), strict=True))


def _split(points: Floats, labels: Ids) -> Ids:
    """This is how a subject that is new to the wiki gets a topic."""
    labels, queue = labels.copy(), list(range(labels.max() + 1))
    for label in queue:
        own = np.flatnonzero(labels == label)
        if len(own) >= 4 * SMALLEST and len(queue) < MOST_LOWER:
            halves = cluster(points[own], 2, tries=2)
            pair = centres(points[own], halves)
            if len(pair) == 2 and np.bincount(halves).min() >= 2 * SMALLEST and pair[0] @ pair[1] < APART:
                labels[own[halves == 1]] = labels.max() + 1
                queue += [label, labels.max()]
    return labels


def _without_small(points: Floats, labels: Ids) -> Ids:
    sizes = np.bincount(labels)
    kept = np.flatnonzero(sizes >= min(SMALLEST, sizes.max()))
    strays = ~np.isin(labels, kept)
    found = np.searchsorted(kept, labels)
    found[strays] = (points[strays] @ centres(points, labels)[kept].T).argmax(axis=1)
    return found


def _adopted(totals: Floats, parents: Ids) -> Ids:
    """A topic keeps its parent, and a new one joins the nearest."""
    ids, labels = np.unique(parents[parents > 0], return_inverse=True)
    nearest = (unit(totals) @ centres(totals[parents > 0], labels).T).argmax(axis=1)
    return np.where(parents > 0, parents, ids[nearest])


def _merged(points: Floats, labels: Ids, wanted: int) -> Ids:
    """Average linkage over the points, from their lower topics up."""
    sizes = np.bincount(labels).astype(np.float32)
    means = sums(points, labels) / sizes[:, None]
    likeness, groups = means @ means.T, np.arange(len(sizes))
    np.fill_diagonal(likeness, -np.inf)
    for _ in range(len(sizes) - wanted):
        one, other = np.unravel_index(likeness.argmax(), likeness.shape)
        joined = np.average(likeness[[one, other]], axis=0, weights=sizes[[one, other]])
        likeness[one], likeness[:, one], likeness[other], likeness[:, other] = joined, joined, -np.inf, -np.inf
        sizes[one] += sizes[other]
        groups[groups == other] = one
    return np.unique(groups, return_inverse=True)[1]
