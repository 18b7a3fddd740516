"""Moves search hits a little way towards a reader's interests."""

from collections.abc import Sequence

import numpy as np

from footpath.learner.model import Model
from footpath.recommender.profile import Profile
from footpath.recommender.spreading import spread

STRONG = 0.02
"""The activation at which a hit gets half of the greatest lift."""
MOST_LIFT = 3
"""A hit's rank is divided by this at most, so the search engine's judgement stays the main one."""


def nudge(model: Model, profile: Profile, hits: Sequence[int]) -> list[int]:
    """`hits` are positions, or −1 for a page outside the model. Returns their indexes in the new order."""
    affinity = dict(profile.weights)
    if profile.weights:
        found = spread(model, profile)
        affinity = dict(zip(found.targets.tolist(), found.affinity.tolist(), strict=True)) | affinity
    values = np.array([affinity.get(hit, 0) for hit in hits])
    ranks = np.arange(1, len(hits) + 1) / MOST_LIFT ** (values / (np.abs(values) + STRONG))
    return list(np.argsort(ranks, kind="stable").tolist())
