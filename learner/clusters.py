"""Spherical k-means, and identities that last from one clustering to the next."""

from collections import Counter
from itertools import count

import numpy as np
from scipy import sparse

from footpath.learner.arrays import TINY, Floats, Ids

ROUNDS = 12
SAMPLE = 10_000
"""Tries are made on this many points."""


def unit(points: Floats) -> Floats:
    return np.asarray(points / (np.linalg.norm(points, axis=-1, keepdims=True) + 1e-6))


def sums(points: Floats, labels: Ids) -> Floats:
    return np.asarray(sparse.csr_matrix((np.ones(len(labels), np.float32), (labels, np.arange(len(labels))))) @ points)


def centres(points: Floats, labels: Ids) -> Floats:
    return unit(sums(points, labels))


def cluster(points: Floats, wanted: int, tries: int = 8) -> Ids:
    """The best of several tries. Labels run from 0 without gaps."""
    sample = points[:: len(points) // SAMPLE + 1]
    tried = (centres(sample, settle(sample, _seeds(sample, wanted, seed))) for seed in range(tries))
    return settle(points, max(tried, key=lambda found: float((sample @ found.T).max(axis=1).sum())))


def settle(points: Floats, start: Floats, homes: Ids | None = None, loyalty: float = 0) -> Ids:
    """A point leaves its home, which is −1 if it has none, only for a centre that is nearer by `loyalty`."""
    labels, housed = np.full(len(points), -1), np.flatnonzero(homes >= 0) if homes is not None else None
    for _ in range(ROUNDS):
        nearness = points @ start.T
        if homes is not None:
            nearness[housed, homes[housed]] += loyalty
        before, labels = labels, nearness.argmax(axis=1)
        if (before == labels).all():
            break
        start = np.pad(found := centres(points, labels), [(0, len(start) - len(found)), (0, 0)])
    return np.unique(labels, return_inverse=True)[1]


def identities(labels: Ids, old: Ids, last: int = 0, share: float = 0) -> Ids:
    """For each label, the old id that it shares most points with, or one past `last`. 0 in `old` is no id.

    To keep an id, a cluster must hold `share` of its points, and they must be that share of the cluster.
    """
    ids: dict[int, int] = {}
    sizes, old_sizes, taken = np.bincount(labels), Counter(old.tolist()), {0}
    for (label, former), common in Counter(zip(labels.tolist(), old.tolist(), strict=True)).most_common():
        if label not in ids and former not in taken and common >= share * max(sizes[label], old_sizes[former]):
            ids[label] = former
            taken.add(former)
    unused = count(max(int(old.max()), last) + 1)
    return np.array([ids.get(label) or next(unused) for label in range(len(sizes))], np.int64)


def _seeds(points: Floats, wanted: int, seed: int) -> Floats:
    """As in k-means++."""
    random, chosen, nearness = np.random.default_rng(seed), [], np.full(len(points), -1.0)
    for _ in range(wanted):
        distance = (nearness.max(initial=1) - nearness) ** 2 + TINY
        chosen.append(random.choice(len(points), p=distance / distance.sum()))
        nearness = np.maximum(nearness, points @ points[chosen[-1]])
    return points[chosen]
