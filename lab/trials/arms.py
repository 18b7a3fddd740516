"""The lists that trials set against each other. Every arm keeps to the same exclusions and vetoes."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from footpath.lab.trials.records import Trial
from footpath.learner.model import Model
from footpath.learner.readership import readers_by_page
from footpath.learner.records import Page
from footpath.learner.views import Views
from footpath.recommender.exclusions import is_signpost
from footpath.recommender.explore.shelving import category_tree
from footpath.recommender.offers import Offers
from footpath.recommender.topics.atlas import Atlas

LENGTH = 24
"""More than are shown, to replace what a reader has read or may not see."""
SHORTEST = 2
MOST_TRIED = 4 * LENGTH


class Lists(NamedTuple):
    """Page ids. `learned` is empty where the wiki has that list anyway."""

    page: int
    learned: list[int]
    rival: list[int]
    random: list[int]


class Arms:
    def __init__(self, model: Model, atlas: Atlas, popular: Sequence[int], categories: Sequence[Page]) -> None:
        """`categories` are the categories' own pages, which say whether they are hidden."""
        self._model, self._offers, self._popular = model, Offers(model), popular
        self.pages = [(position, page.id) for position, page in enumerate(model.catalogue.pages) if page]
        """The position and the id of each."""
        self._everywhere = list(filter(self._offers.anywhere, range(len(model.catalogue))))
        self._filed = category_tree(model.catalogue.pages, categories).filed
        self._categories, self._topics = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
        for position in self._everywhere:
            for category in self._categories_of(position):
                self._categories[category].append(position)
        positions = model.catalogue.positions(np.array([one.page for one in atlas.members], np.int64)).tolist()
        self._homes = {at: one.topics[0] for at, one in zip(positions, atlas.members, strict=True) if at >= 0}
        for position, topic in self._homes.items():
            self._topics[topic].append(position)

    def of(self, trial: Trial, position: int) -> Lists | None:
        """None for a page that cannot take part, because an arm has too little to show there."""
        catalogue = self._model.catalogue
        page = catalogue.page(position)
        if page.box_off or is_signpost(page, catalogue.site):
            return None
        offered, chance = self._offers.on(position), random.Random(f"{trial.id}/{page.id}")

        def kept(targets: Iterable[int]) -> list[int]:
            fit = (target for target in targets if target != position and offered(target, 0))
            return [catalogue.id_at.item(target) for target in islice(fit, LENGTH)]

        def drawn(targets: Sequence[int]) -> list[int]:
            return kept(chance.sample(targets, min(len(targets), MOST_TRIED)))

        learned: list[int] = []
        match trial.kind:
            case "related":
                rival = kept(self._model.links_of(position))
            case "personal":
                rival = kept(self._popular)
            case "topics":
                # Both are drawn by chance, so that the trial compares the groupings and not two rankings.
                learned = drawn(self._topics[self._homes.get(position, 0)])
                groups = (self._categories[category] for category in self._categories_of(position))
                rival = drawn(min((group for group in groups if len(group) > SHORTEST), key=len, default=[]))
                if len(learned) < SHORTEST:
                    return None
        return Lists(page.id, learned, rival, drawn(self._everywhere)) if len(rival) >= SHORTEST else None

    def _categories_of(self, position: int) -> Iterator[int]:
        return map(int, self._filed.indices[slice(*self._filed.indptr[position : position + 2])])


def most_read(model: Model, views: Views) -> list[int]:
    """Positions, by their number of readers, as far as those are enough for a page to be shown."""
    readers = readers_by_page(model.catalogue, views)
    ranked = np.argsort(-readers, kind="stable")[:MOST_TRIED]
    return list(ranked[readers[ranked] >= model.learning.min_readers].tolist())
