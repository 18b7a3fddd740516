"""The wiki's topics, with their pages and a map of how they connect."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from footpath.learner.arrays import TINY, Floats, Ids, Matrix, Positions
from footpath.learner.clusters import centres
from footpath.learner.model import Model
from footpath.recommender.offers import Offers
from footpath.recommender.topics.levels import arrange
from footpath.recommender.topics.names import Namer
from footpath.recommender.topics.places import places, ties

FEWEST_PAGES = 15
ALSO, ALSO_LEAST, MOST_HOMES = 0.8, 0.4, 3
"""A page also belongs to a topic that is this share as near as its own, and at least so near."""
MOST_LINKS, LEAST_LINK = 6, 0.1
DENSE, DENSE_PAGES = 0.65, 6
"""From this mean cosine with its centre, and this many pages, a topic deserves an overview."""


@dataclass(frozen=True, slots=True)
class Link:
    topic: int
    strength: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Topic:
    id: int
    parent: int
    name: str
    pages: int = 0
    x: float = 0.5
    y: float = 0.5
    links: tuple[Link, ...] = ()
    overview: int = 0
    unwritten: bool = False


@dataclass(frozen=True, slots=True)
class Member:
    page: int
    topics: tuple[int, ...]
    authority: int = 0
    question: bool = False


@dataclass(frozen=True, slots=True)
class Atlas:
    topics: list[Topic] = field(default_factory=list)
    """Each upper topic is followed by its lower ones, and larger ones come first."""
    members: list[Member] = field(default_factory=list)
    last_id: int = 0

    def upper_topics(self) -> dict[int, int]:
        """By page: the one above its main topic."""
        above = {topic.id: topic.parent or topic.id for topic in self.topics}
        return {one.page: above[one.topics[0]] for one in self.members if one.topics}

    def by_topic(self) -> defaultdict[int, list[int]]:
        """The ids of the pages of each topic on either level, the most authoritative first."""
        parents, listed = {one.id: one.parent for one in self.topics}, defaultdict[int, list[int]](list)
        for one in sorted(self.members, key=lambda one: -one.authority):
            for topic in {*one.topics, *(parents.get(lower, 0) for lower in one.topics)}:
                listed[topic].append(one.page)
        return listed


def chart(model: Model, before: Atlas) -> Atlas:
    positions = np.array(list(filter(Offers(model).anywhere, range(len(model.catalogue)))), np.int32)
    if len(positions) < FEWEST_PAGES:
        return Atlas(last_id=before.last_id)
    tied = ties(model, positions)
    known = np.flatnonzero((points := places(model, positions, tied)).any(axis=1))
    positions, points, tied = positions[known], points[known], tied[known][:, known]
    if len(positions) < FEWEST_PAGES:
        return Atlas(last_id=before.last_id)
    ids, homes = model.catalogue.id_at[positions].tolist(), {one.page: one.topics[0] for one in before.members}
    old = np.array([homes.get(page, 0) for page in ids])
    lower, parents = arrange(points, old, {one.id: one.parent for one in before.topics}, before.last_id)
    upper = np.array([parents[topic] for topic in lower.tolist()])
    survey = _Survey(points, tied, Namer(model, positions), {one.id: one.name for one in before.topics})
    above, below = survey.level(upper, {}), survey.level(lower, parents)
    topics = [topic for one in above for topic in (one, *(part for part in below if part.parent == one.id))]
    return Atlas(topics, _members(model, positions, points, lower), max(before.last_id, *(one.id for one in topics)))


class _Survey:
    def __init__(self, points: Floats, tied: Matrix, namer: Namer, names: Mapping[int, str]) -> None:
        self._points, self._tied, self._namer, self._names = points, tied, namer, names
        self._taken = set(names.values())
        self._by_pages: dict[bytes, str] = {}

    def level(self, homes: Ids, parents: Mapping[int, int]) -> list[Topic]:
        """The largest first."""
        ids, labels, sizes = np.unique(homes, return_inverse=True, return_counts=True)
        middles, flows = centres(self._points, labels), self._flows(labels)
        above = np.array([parents.get(topic, 0) for topic in ids.tolist()])
        spots = np.zeros((len(ids), 2))
        for parent in np.unique(above):
            spots[above == parent] = _laid_out(middles[above == parent])
        topics = []
        for label in np.argsort(-sizes, kind="stable").tolist():
            own, number = np.flatnonzero(labels == label), ids.item(label)
            nearness = self._points[own] @ middles[label]
            own, overview = own[np.argsort(-nearness)], self._namer.overview(own)
            strongest = np.argsort(-flows[label])[: min(MOST_LINKS, np.count_nonzero(flows[label] >= LEAST_LINK))]
            topics.append(
                Topic(
                    id=number,
                    parent=above.item(label),
                    name=self._name(number, own),
                    pages=len(own),
                    x=round(spots.item(label, 0), 2),
                    y=round(spots.item(label, 1), 2),
                    links=tuple(Link(ids.item(other), round(flows.item(label, other), 2)) for other in strongest),
                    overview=overview,
                    unwritten=bool(parents and not overview and len(own) >= DENSE_PAGES and nearness.mean() >= DENSE),
                )
            )
        return topics

    def _name(self, topic: int, own: Ids) -> str:
        """An only child is called as its parent is."""
        name, pages = self._names.get(topic), np.sort(own).tobytes()
        if not (name and self._namer.holds(name, own)):
            name = self._by_pages.get(pages) or self._namer.name(own, self._taken)
        self._taken.add(name)
        self._by_pages[pages] = name
        return name

    def _flows(self, labels: Ids) -> Floats:
        """Between topics, beside what their sizes would lead one to expect. The strongest is 1."""
        belonging = sparse.csr_matrix((np.ones(len(labels), np.float32), (labels, np.arange(len(labels)))))
        flows = (belonging @ (self._tied + self._tied.T) @ belonging.T).toarray()
        flows /= np.sqrt(np.outer(flows.sum(axis=0), flows.sum(axis=0))) + TINY
        np.fill_diagonal(flows, 0)
        return np.asarray(flows / (flows.max() + TINY))


def _laid_out(middles: Floats) -> Floats:
    """By their first two principal components, evened out by rank so that they fill the map."""
    if len(middles) < 3:
        return np.stack([(np.arange(len(middles)) + 0.5) / len(middles), np.full(len(middles), 0.5)], axis=1)
    axes = np.linalg.svd(middles - middles.mean(axis=0), full_matrices=False).U[:, :2]
    axes *= np.where(axes[0] < 0, -1, 1)
    ranks = axes.argsort(axis=0).argsort(axis=0) / (len(middles) - 1)
    return np.asarray(0.7 * ranks + 0.3 * (axes - axes.min(axis=0)) / (np.ptp(axes, axis=0) + TINY))


def _members(model: Model, positions: Positions, points: Floats, homes: Ids) -> list[Member]:
    """A hub on a topic's edge is not its authority, so activation counts by nearness to the centre."""
    ids, labels = np.unique(homes, return_inverse=True)
    nearness, rows = points @ centres(points, labels).T, np.arange(len(points))
    own, nearness[rows, labels] = nearness[rows, labels], -1
    nearness[nearness < np.maximum(ALSO * own, ALSO_LEAST)[:, None]] = -1
    others = np.argsort(-nearness, axis=1)[:, : MOST_HOMES - 1]
    others = np.where(np.take_along_axis(nearness, others, axis=1) > 0, ids[others], 0)
    pages = [model.catalogue.page(position) for position in positions.tolist()]
    votes = np.array([max(page.contribution.votes, 0) if page.contribution else 0 for page in pages])
    worth = model.activation[positions] * np.sqrt(1 + votes) * own.clip(0.01) ** 3
    authority = (500 + 10 * np.round(5 * np.log(worth))).clip(0, 1000).astype(int)
    return [
        Member(page.id, (home, *filter(None, more)), rank, page.contribution is not None)
        for page, home, more, rank in zip(pages, homes.tolist(), others.tolist(), authority.tolist(), strict=True)
    ]
