"""Everything that has been learned, and the fit that learns it from scratch."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from footpath.config.learning import Learning
from footpath.learner import hebbian
from footpath.learner.arrays import Floats, Ids, Matrix, Positions, padded, with_rows
from footpath.learner.catalogue import Catalogue
from footpath.learner.habits import Habits
from footpath.learner.kernels import in_threads
from footpath.learner.pairs import Pairs
from footpath.learner.popularity import novelty
from footpath.learner.priors import Ground, first_steps, priors
from footpath.learner.recency import Recency
from footpath.learner.records import Page, Site
from footpath.learner.sealed import Sealed
from footpath.learner.strengths import WIDTH, Strengths
from footpath.learner.text import TextSpace
from footpath.learner.views import Views



@dataclass(frozen=True, slots=True)
class Model:
    learning: Learning
    catalogue: Catalogue
    links: Matrix
    text: TextSpace
    recency: Recency
    strengths: Strengths
    """Sealed totals and retained views, as of the fit."""
    recent: Strengths
    """The change since then."""
    habits: Habits
    steps: Matrix
    priors: Pairs
    novelty: Floats


def fit(site: Site, pages: Sequence[Page], views: Views, sealed: Sealed, learning: Learning) -> Model:
    catalogue = Catalogue(site).updated(pages)
    holders, size = catalogue.holders(pages), len(catalogue)
    everything = np.arange(size, dtype=np.int32)
    links = catalogue.links(holders)
    text = TextSpace.fit([page for _, page in holders], site.language, learning.factors)
    recency = Recency.fit(views.time, size, learning.old_view)
    strengths = sealed.added_to(hebbian.learn(views, catalogue, recency, learning, WIDTH), catalogue)
    habits = Habits.fit(links, text, strengths)
    ground = Ground(links, text, habits, strengths, learning)
    steps = first_steps(ground, everything)
    return Model(
        learning=learning,
        catalogue=catalogue,
        links=links,
        text=text,
        recency=recency,
        strengths=strengths,
        recent=Strengths.empty(),
        habits=habits,
        steps=steps,
        priors=priors(ground, everything, steps),
        novelty=novelty(strengths, links, steps, learning),
    )
