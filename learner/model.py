"""Everything that has been learned, and the fit that learns it from scratch."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from footpath.config.learning import Learning
from footpath.learner import authority, hebbian
from footpath.learner.arrays import Floats, Ids, Matrix
from footpath.learner.catalogue import Catalogue
from footpath.learner.habits import Habits
from footpath.learner.pairs import Pairs
from footpath.learner.popularity import novelty
from footpath.learner.priors import Ground, first_steps, priors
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
    links: Matrix
    text: TextSpace


@dataclass(frozen=True)
class Model(Writing):
    learning: Learning
    recency: Recency
    strengths: Strengths
    """Sealed totals and retained views, as of the fit."""
    recent: Strengths
    """The change since then."""
    habits: Habits
    steps: Matrix
    priors: Pairs
    novelty: Floats
    activation: Floats
    """Where activation settles from all pages alike, which is the order for a newcomer. The mean is 1."""

    @cached_property
    def by_activation(self) -> Ids:
        return np.argsort(-self.activation, kind="stable")


def study(site: Site, pages: Sequence[Page], learning: Learning) -> Writing:
    catalogue = Catalogue(site).updated(pages)
    holders = catalogue.holders(pages)
    text = TextSpace.fit([page for _, page in holders], catalogue.threads, site.language, learning.factors)
    return Writing(catalogue, catalogue.links(holders), text)


def fit(writing: Writing, views: Views, sealed: Sealed, learning: Learning, spread: Spread = over_threads) -> Model:
    catalogue, links, text = writing.catalogue, writing.links, writing.text
    everything = np.arange(len(catalogue), dtype=np.int32)
    recency = Recency.fit(views.time, len(catalogue), learning.old_view)
    strengths = sealed.added_to(hebbian.learn(views, catalogue, recency, learning, WIDTH, spread), catalogue)
    habits = Habits.fit(links, text, strengths)
    ground = Ground(links, text, catalogue.threads, habits, strengths, learning)
    steps = first_steps(ground, everything)
    return Model(
        catalogue=catalogue,
        links=links,
        text=text,
        learning=learning,
        recency=recency,
        strengths=strengths,
        recent=Strengths.empty(),
        habits=habits,
        steps=steps,
        priors=priors(ground, everything, steps),
        novelty=novelty(strengths, links, steps, learning),
        activation=(authority.activation(steps) * len(catalogue)).astype(np.float32),
    )
