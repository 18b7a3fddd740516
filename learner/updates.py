"""Changes to a model between fits. None copies or fits again what it leaves alone."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from footpath.learner import hebbian
from footpath.learner.arrays import Ids, padded
from footpath.learner.catalogue import Catalogue
from footpath.learner.model import Model
from footpath.learner.priors import Ground, first_steps, priors
from footpath.learner.records import Page
from footpath.learner.views import Views


def with_views(model: Model, before: Views, after: Views, catalogue: Catalogue) -> tuple[Model, Ids]:
    """Counts some readers again. Returns the model and the pages whose counts changed.

    `before` holds all their views that the model has counted, and `after` all their views now, which are counted with
    the pages of `catalogue`.
    """
    old = hebbian.learn(before, model.catalogue, model.recency, model.learning)
    change = hebbian.learn(after, catalogue, model.recency, model.learning) - old
    return replace(model, recent=model.recent + change), np.flatnonzero(np.diff(change.pairs.starts))


def with_pages(model: Model, catalogue: Catalogue, changed: Sequence[Page]) -> tuple[Model, Ids]:
    """Folds edited and new pages in. Returns the model and the pages whose lists may have changed."""
    size, holders = len(catalogue), catalogue.holders(changed)
    rows = np.array([position for position, _ in holders], np.int32)
    outdated = np.union1d(rows, np.flatnonzero(model.catalogue.id_at != catalogue.id_at[: len(model.catalogue)]))
    altered = np.array(
        [
            position
            for position in outdated[outdated < len(model.catalogue)].tolist()
            if _offer(model.catalogue.pages[position]) != _offer(catalogue.pages[position])
        ]
    )
    listing = _listing(model, altered) if len(altered) else []
    model = replace(model, catalogue=catalogue)
    if holders:
        links = model.link_rows.with_rows(rows, catalogue.links(holders), size)
        text = model.text.folded(rows, [page for _, page in holders], catalogue.threads)
        ground = Ground(links, text, catalogue.threads, model.habits, model.strengths, model.learning)
        steps = model.step_rows.with_rows(rows, first_steps(ground, rows), size)
        model = replace(
            model,
            link_rows=links,
            text=text,
            step_rows=steps,
            priors=model.priors.with_rows(rows, priors(ground, rows, steps), size),
            novelty=padded(model.novelty, size, 1),
            activation=padded(model.activation, size, 1),
        )
    return model, np.unique(np.concatenate([rows, *listing])).astype(np.int64)


def remapped(old: Catalogue, new: Catalogue) -> Ids:
    """The ids whose views now count for another page, or for none."""
    ids = np.union1d(old.ids, new.ids)
    return np.extract(old.positions(ids) != new.positions(ids), ids)


def _listing(model: Model, targets: Ids) -> list[Ids]:
    """The pages whose lists may hold one of the targets."""
    edited = np.flatnonzero(np.isin(model.priors.slots, model.priors.fresh.leading_to(targets)))
    return [
        edited,
        *(one.leading_to(targets) for one in (model.priors.fitted, model.strengths.pairs, model.recent.pairs)),
    ]


def _offer(page: Page | None) -> Page | None:
    """Without what has no bearing on other pages' lists."""
    return page and replace(page, revision=0, description="")
