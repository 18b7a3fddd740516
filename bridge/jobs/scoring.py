"""Scores the pages, keeps the scores' history, and publishes what has changed."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from zlib import crc32

import numpy as np
from pydantic_core import to_json

from footpath.bridge.jobs.differences import difference, note_sending
from footpath.bridge.store import archives, authors, facts, ratings, views
from footpath.bridge.store.database import Store, Transaction, in_parts
from footpath.bridge.wiki.client import MOST_LISTS, Wiki
from footpath.bridge.wiki.clock import CLOCK
from footpath.learner.arrays import Doubles, Numbers
from footpath.learner.authorship import Edit
from footpath.learner.model import Model
from footpath.learner.views import Views
from footpath.recommender import impact
from footpath.recommender.impact import Contributor, Impact, Week
from footpath.recommender.ratings import Authors
from footpath.recommender.scores import Scores, earned, score, shown
from footpath.recommender.weeks import WEEK, week_of, weekly_readers, whole_weeks

PUBLISHED = "published"


@dataclass(frozen=True, slots=True)
class Scored:
    model: Model
    now: float
    views: Views
    """Those that earn a score."""
    authors: Authors
    edits: dict[int, list[Edit]]
    scores: Scores
    weeks: list[Week]

    @property
    def fewest(self) -> int:
        return self.model.learning.min_readers

    def impacts(self) -> Sequence[Impact]:
        return impact.Impacts(self.model, self.views, self.scores, self.weeks, self.authors, self.edits, self.now)


def measure(store: Store, model: Model) -> Scored:
    """A trial on old files is scored as of their last view."""
    with store.reading() as transaction:
        everything, rated, shares = (
            views.current(transaction),
            ratings.everything(transaction),
            authors.shares(transaction),
        )
        live = facts.FOLLOWS_WIKI.read(transaction) or not len(everything)
        now = CLOCK.now() if live else float(everything.time.max())
        counted = earned(model, everything, shares, rated, now)
        since = float(everything.time.min(initial=now))
        del everything
        weeks = [_week(transaction, model, counted, start, since) for start in whole_weeks(0, now)]
        scores, edits = score(model, counted, shares, rated, now), authors.edits(transaction)
    return Scored(model, now, counted, shares, edits, scores, [week for week in weeks if week])


def keep(store: Store, scored: Scored) -> None:
    """A week's archive is written over until the week ends. It also holds the readers of the week before."""
    catalogue, week = scored.model.catalogue, week_of(scored.now)
    arrays = {name: values.astype(np.float32) for name, values in asdict(scored.scores).items()}
    if scored.weeks and scored.weeks[-1].start == week - WEEK:
        arrays["readers_before"] = scored.weeks[-1].readers.astype(np.float32)
    with store.writing() as transaction:
        archives.write(transaction, f"scores/{week}", {"ids": catalogue.id_at, **arrays})


def latest(transaction: Transaction, *measures: str) -> list[dict[int, float]]:
    """From the last scoring, by page id, without what was withheld."""
    kept = archives.read(transaction, f"scores/{week_of(facts.SCORED_AT.read(transaction))}")
    columns = (zip(kept["ids"].tolist(), kept[name].tolist(), strict=True) if kept else () for name in measures)
    return [{page: value for page, value in column if not math.isnan(value)} for column in columns]


def publish(store: Store, wiki: Wiki, scored: Scored, impacts: Sequence[Impact]) -> None:
    people = impact.contributors(scored.model, scored.scores, scored.authors)
    with store.reading() as transaction:
        last = archives.read(transaction, PUBLISHED)
    # Only their digests are kept, and those that have changed are made again.
    pages = difference(last.get("pages"), ((one.page, (one.page, crc32(to_json(one)))) for one in impacts), scored.now)
    ids = scored.model.catalogue.id_at
    changed = np.flatnonzero(np.isin(ids[ids >= 0], [page for page, _ in pages.changed])).tolist()
    users = difference(last.get("users"), ((one.user, one) for one in people), scored.now)
    note_sending(store, PUBLISHED, pages=pages, users=users)
    for part in in_parts(changed, MOST_LISTS):
        wiki.publish_scores(scored.fewest, scores=[impacts[index] for index in part])
    for gone in in_parts(pages.gone):
        wiki.publish_scores(scored.fewest, gone=gone)
    for some in in_parts([*users.changed, *(Contributor(user, 0, 0) for user in users.gone)]):
        wiki.publish_scores(scored.fewest, contributors=some)
    with store.writing() as transaction:
        archives.write(transaction, PUBLISHED, {"pages": pages.digests, "users": users.digests})


def _week(transaction: Transaction, model: Model, counted: Views, start: int, since: float) -> Week | None:
    """None for a week of which nothing is known. Retained views come first, since they follow discards and imports."""
    own, following = (archives.read(transaction, f"scores/{week}") for week in (start, start + WEEK))
    retained = start in whole_weeks(since, start + WEEK)
    if "readers_before" in following and (not retained or start < CLOCK.now() - views.RETAINED_SECONDS):
        readers = _by_position(model, following, "readers_before")
    elif retained:
        readers = shown(weekly_readers(model.catalogue, counted, start), model.learning.min_readers)
    else:
        return None
    return Week(start, readers, _by_position(model, own, "score"))


def _by_position(model: Model, archive: dict[str, Numbers], name: str) -> Doubles:
    values, ids = np.full(len(model.catalogue), np.nan), model.catalogue.id_at
    if archive:
        _, here, there = np.intersect1d(ids, archive["ids"], return_indices=True)
        values[here] = archive[name][there]
    return values
