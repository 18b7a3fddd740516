"""Lists for a visit in progress."""

from collections.abc import Sequence

from footpath.learner.model import Model
from footpath.recommender.offers import Offers
from footpath.recommender.related import Lists, related


def recommend(model: Model, offers: Offers, read: Sequence[int], limit: int) -> Lists:
    """The current page's lists, without what the visit has seen."""
    if not read:
        return Lists([], [])
    seen = set(read)
    lists = related(model, offers, read[-1], limit + len(seen))
    return Lists(*([entry for entry in entries if entry.position not in seen][:limit] for entries in lists))
