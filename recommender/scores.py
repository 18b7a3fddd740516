"""How each page is doing, by several measures and by all of them together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from footpath.learner import authority, hebbian
from footpath.learner.arrays import Doubles, Ids, Matrix, as_shares, padded, starts_of, with_values
from footpath.learner.blocks import blocks, narrowed
from footpath.learner.model import Model
from footpath.learner.readership import Readership
from footpath.learner.recency import Recency
from footpath.learner.records import DAY, RATING_SHIFT, Rating
from footpath.learner.strengths import STRENGTH, WIDTH
from footpath.learner.trail import USUAL_SECONDS
from footpath.learner.views import Views
from footpath.recommender.ratings import Authors, rate, standings

DAYS = 30
LINK_STRENGTH = 5
"""The strength that a page's links have together, in spreading activation."""
IMAGINED_READERS = 5


@dataclass(frozen=True, slots=True)
class Scores:
    """By position. NaN stands for a figure that rests on too few readers to be shown."""

    score: Doubles
    readers: Doubles
    seconds: Doubles
    kept: Doubles
    rating: Doubles
    ratings: Doubles
    pagerank: Doubles
    hits: Doubles
    activation: Doubles


def earned(model: Model, views: Views, authors: Authors, ratings: Sequence[Rating], now: float) -> Views:
    """The views that earn a score: not an author's of their own page, nor any by a new account that gives ratings.

    A redirect's views pass to its target.
    """
    positions = model.catalogue.positions(views.page)
    views = replace(views, page=np.append(model.catalogue.id_at, -1)[positions])
    members = np.flatnonzero(np.isin(views.reader, list({user for shares in authors.values() for user in shares})))
    new = [member for member, standing in standings(ratings, authors, now).items() if not standing]
    counts = (positions >= 0) & ~np.isin(views.reader, new)
    for some in blocks(members.astype(np.int32)):
        read = zip(views.page[some].tolist(), views.reader[some].tolist(), strict=True)
        counts[some] &= np.fromiter((reader not in authors.get(page, ()) for page, reader in read), np.bool_)
    return views if counts.all() else views[counts]


def score(model: Model, views: Views, authors: Authors, ratings: Sequence[Rating], now: float) -> Scores:
    """`views` are the earned ones.

    combined = log(1 + readers) + ½ log(reading time / usual) + ½ log(1 + kept) + ½ (rating − usual)
               + the mean of log(1 + authority)
    """
    catalogue, fewest = model.catalogue, model.learning.min_readers
    size, present = len(catalogue), catalogue.id_at >= 0
    ranks = [rank * size for rank in _authorities(model, views)]  # first, while the most memory is free
    read = Readership.of(lately(views, now))
    positions, timed = catalogue.positions(read.page), np.isfinite(read.longest)
    readers, kept, timed_readers = (
        shown(np.bincount(positions[chosen], minlength=size), fewest) for chosen in (slice(None), read.kept, timed)
    )
    seconds = _medians(positions[timed].astype(np.int64), read.longest[timed], size) + 0 * timed_readers
    usual = np.median(read.longest[timed]) if timed.any() else USUAL_SECONDS

    rating, count, lift = np.full(size, np.nan), np.zeros(size), np.zeros(size)
    rated = rate(ratings, authors, standings(ratings, authors, now), fewest)
    for position, page in enumerate(catalogue.pages):
        if page and (one := rated.get(page.id)):
            rating[position], count[position], lift[position] = one.mean or np.nan, one.raters, one.lift

    held = np.log((seconds + 1) / (usual + 1)).clip(-1.5, 1.5) * timed_readers / (timed_readers + IMAGINED_READERS)
    parts = [np.log1p(readers), held / 2, np.log1p(kept) / 2, lift / 2, np.log1p(ranks).mean(axis=0)]
    combined = np.nansum(parts, axis=0).round(9)
    others = np.sort(combined[present])
    below = (np.searchsorted(others, combined, "left") + np.searchsorted(others, combined, "right")) / 2
    return Scores(100 * below / max(len(others), 1), readers, seconds, kept, rating, count, *ranks)


def lately(views: Views, now: float) -> Views:
    return views[views.time > now - DAYS * DAY]


def shown(readers: Ids, fewest: int) -> Doubles:
    return np.where(readers >= fewest, readers, np.nan)


def supported(model: Model, views: Views, column: int, **rule: float) -> Matrix:
    """One column of the pairs that enough readers support, counted with the model's parameters or others."""
    unrated = replace(views, marks=views.marks & np.uint8((1 << RATING_SHIFT) - 1))  # ratings count once, by standing
    learning = model.learning.model_copy(update=rule)
    recency = Recency.fit(views.time, len(model.catalogue), learning.old_view)
    size = len(model.catalogue)
    found = hebbian.learn(
        unrated, model.catalogue, recency, learning, narrowed(WIDTH, size), fewest=learning.min_readers
    )
    return found.pairs.matrix(column, size)


def _authorities(model: Model, views: Views) -> list[Doubles]:
    links, read = with_values(model.links, np.ones(model.links.nnz)), supported(model, views, STRENGTH)
    graph = links + with_values(read, np.log1p(read.data))
    steps = read + LINK_STRENGTH * as_shares(links)
    return [authority.pagerank(graph), authority.hits(graph), authority.activation(steps)]


def _medians(groups: Ids, values: Doubles, size: int) -> Doubles:
    starts = starts_of(np.bincount(groups, minlength=size))
    ordered = padded(values[np.lexsort((values, groups))], len(values) + 1)
    return np.asarray((ordered[(starts[:-1] + starts[1:] - 1) // 2] + ordered[(starts[:-1] + starts[1:]) // 2]) / 2)
