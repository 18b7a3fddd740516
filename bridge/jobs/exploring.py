"""Keeps the directory that Explore searches in step with the index, the tree and the model."""

from collections.abc import Sequence

import numpy as np

from footpath.bridge.jobs import filing, indexing
from footpath.bridge.jobs.indexing import Indexed
from footpath.bridge.jobs.pace import Pace
from footpath.bridge.store import model_file
from footpath.bridge.store.database import Store
from footpath.config.settings import Settings
from footpath.learner.model import Model
from footpath.recommender.explore.directory import Directory, Request
from footpath.recommender.explore.ranking import Marks
from footpath.recommender.explore.shelving import category_tree, has_categories, topic_tree
from footpath.recommender.filing import Filing
from footpath.recommender.topics.atlas import Atlas

REST_PER_UPDATE = 5
LEAST_CHANCE = 0.2
"""An outside document that is filed less surely stays at the top."""


class Explorer:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings, self._home = store, settings, settings.home
        self._pace = Pace(REST_PER_UPDATE)
        self._stamp: int | None = None
        self._built: tuple[object, ...] = ()
        self._indexed: Indexed | None = None
        self.directory: Directory | None = None
        """For the query service's threads."""

    def update(self, model: Model, atlas: Atlas) -> None:
        if self._pace.is_due(turn := object()):
            with self._pace.run(turn):
                self._update(model, atlas)

    def fit_is_due(self, now: float) -> bool:
        """Not while a new fit waits to be read."""
        return indexing.FILE.stamp(self._home) == self._stamp and indexing.fit_is_due(
            self._indexed, self._settings, now
        )

    def _update(self, model: Model, atlas: Atlas) -> None:
        if (stamp := indexing.FILE.stamp(self._home)) != self._stamp:
            self._indexed, self._stamp = indexing.FILE.read(self._home), stamp
        self._indexed = indexed = indexing.catch_up(self._store, self._indexed)
        built = indexed and (
            stamp,
            indexed.changed,
            atlas,
            model_file.MODEL.stamp(self._home),
            filing.FILE.stamp(self._home),
        )
        if indexed and built and built != self._built:
            outside = any(card and card.url for card in indexed.library.cards)
            filed = filing.FILE.read(self._home) if outside else None
            directory = directory_of(indexed, atlas, filed.filings if filed else (), model)
            _warm(directory)
            self.directory, self._built = directory, built


def directory_of(
    indexed: Indexed, atlas: Atlas, filings: Sequence[Filing] = (), model: Model | None = None
) -> Directory:
    cards, atlas = indexed.library.cards, filing.as_categories(atlas)
    best = ((one.page, choice) for one in filings for choice in one.suggestions[:1])
    branches = {page: choice.branch for page, choice in best if choice.probability >= LEAST_CHANCE}
    tree = category_tree(cards, indexed.categories, branches)
    if atlas.topics and not has_categories(cards, tree, atlas):
        tree = topic_tree(cards, atlas, branches)
    authority = np.zeros(len(cards), np.float32)
    if model:
        positions = model.catalogue.positions(np.array([card.id if card else -1 for card in cards], np.int64))
        authority = np.append(model.activation, np.float32(0))[positions]
    return Directory(indexed.library, tree, authority)


def _warm(directory: Directory) -> None:
    """So that no reader waits for code to be compiled or an index to be built."""
    directory.find(Request())
    for branch in directory.children(-1)[:1] or [-1]:
        for card in list(filter(None, directory.library.cards))[:1]:
            directory.find(Request(text=card.name, branch=branch, marks=Marks(not_relevant=[0])))
