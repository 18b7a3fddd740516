"""Everything that has been learned, and the fit that learns it from scratch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from footpath.config.learning import Learning
from footpath.learner import authority, hebbian
from footpath.learner.arrays import Floats, Ids, Matrix, Positions, stacked
from footpath.learner.blocks import batches, every, narrowed
from footpath.learner.catalogue import Catalogue
from footpath.learner.habits import Habits
from footpath.learner.pairs import Pairs
from footpath.learner.patched import Patched
from footpath.learner.popularity import novelty
from footpath.learner.priors import Ground, company_of, first_steps, priors
from footpath.learner.recency import Recency
from footpath.learner.records import Page, Site
from footpath.learner.sealed import Sealed
from footpath.learner.spread import Spread, over_threads
from footpath.learner.strengths import WIDTH, Strengths
from footpath.learner.text import TextSpace
from footpath.learner.views import Views


@dataclass(frozen=True, slots=True)
class Writing:
    """What authors made: the part of a model that does not depend on reading."""

    catalogue: Catalogue
    link_rows: Patched[Matrix]
    text: TextSpace

    @property
    def links(self) -> Matrix:
        return self.link_rows.whole

    def links_of(self, page: int) -> list[int]:
        """In the order in which the author wrote them."""
        table, row = self.link_rows.find(page)
        span = slice(table.indptr[row], table.indptr[row + 1])
        return list(table.indices[span][table.data[span].argsort()].tolist())


class Reading(NamedTuple):
    """What readers did."""

    recency: Recency
    strengths: Strengths

    def with_sealed(self, sealed: Sealed, catalogue: Catalogue) -> Self:
        return self._replace(strengths=sealed.added_to(self.strengths, catalogue))


@dataclass(frozen=True)
class Model(Writing):
    learning: Learning
    recency: Recency
    strengths: Strengths
    """Sealed totals and retained views, as of the fit."""
    recent: Strengths
    """The change since then."""
    habits: Habits
    step_rows: Patched[Matrix]
    priors: Patched[Pairs]
    novelty: Floats
    activation: Floats
    """Where activation settles from all pages alike, which is the order for a newcomer. The mean is 1."""

    @cached_property
    def by_activation(self) -> Ids:
        return np.argsort(-self.activation, kind="stable")


def study(site: Site, pages: Iterable[Page], learning: Learning) -> Writing:
    """`pages` is read several times."""
    return describe(Catalogue(site).updated(pages), pages, learning)


def describe(catalogue: Catalogue, pages: Iterable[Page], learning: Learning) -> Writing:
    def holders() -> Iterator[list[tuple[int, Page]]]:
        return map(catalogue.holders, batches(pages))

    links = stacked(map(catalogue.links, holders()), len(catalogue))
    text = TextSpace.fit(
        lambda: (page for some in holders() for _, page in some),
        catalogue.threads,
        catalogue.site.language,
        learning.factors,
    )
    return Writing(catalogue, Patched.of(links), text)


def count(catalogue: Catalogue, views: Views, learning: Learning, spread: Spread = over_threads) -> Reading:
    recency, width = Recency.fit(views.time, len(catalogue), learning.old_view), narrowed(WIDTH, len(catalogue))
    return Reading(recency, hebbian.learn(views, catalogue, recency, learning, width, spread))


def fit(writing: Writing, views: Views, sealed: Sealed, learning: Learning, only: Positions | None = None) -> Model:
    reading = count(writing.catalogue, views, learning).with_sealed(sealed, writing.catalogue)
    return combine(writing, reading, learning, only)


def combine(writing: Writing, reading: Reading, learning: Learning, only: Positions | None = None) -> Model:
    """With `only`, other pages get no lists."""
    catalogue, links, text, strengths = writing.catalogue, writing.link_rows, writing.text, reading.strengths
    size, habits = len(catalogue), Habits.fit(links, text, strengths)
    ground = Ground(links, text, catalogue.threads, habits, strengths, learning)
    steps = Patched.of(first_steps(ground, every(size)))
    activation = (authority.activation(steps.whole) * size).astype(np.float32)
    found = priors(ground, every(size) if only is None else only, steps, company_of(ground))
    return Model(
        catalogue=catalogue,
        link_rows=links,
        text=text,
        learning=learning,
        recency=reading.recency,
        strengths=strengths,
        recent=Strengths.empty(),
        habits=habits,
        step_rows=steps,
        priors=Patched.of(found) if only is None else Patched.of(found[only[:0]]).with_rows(only, found, size),
        novelty=novelty(strengths, links.whole, steps.whole, learning),
        activation=activation,
    )
