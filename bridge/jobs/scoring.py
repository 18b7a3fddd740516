"""Scores the pages, keeps the scores' history, and publishes what has changed."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from zlib import crc32

import numpy as np
from pydantic_core import to_json

from footpath.bridge.store import archives, authors, facts, ratings, views
from footpath.bridge.store.database import Store, Transaction, in_parts
from footpath.bridge.wiki.client import MOST_LISTS, Wiki
from footpath.learner.arrays import Doubles, Ids, Numbers
from footpath.learner.authorship import Edit
from footpath.learner.model import Model
from footpath.learner.records import Rating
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
    all_views: Views
    ratings: list[Rating]
    authors: Authors
    edits: dict[int, list[Edit]]
    scores: Scores
    weeks: list[Week]

    @property
    def fewest(self) -> int:
        return self.model.learning.min_readers

    def impacts(self) -> list[Impact]:
        return list(impact.impacts(self.model, self.views, self.scores, self.weeks, self.authors, self.edits, self.now))


def measure(store: Store, model: Model) -> Scored:
    """A trial on old files is scored as of their last view."""
    with store.reading() as transaction:
        everything, rated, shares = (
            views.current(transaction),
            ratings.everything(transaction),
            authors.shares(transaction),
        )
        live = facts.FOLLOWS_WIKI.read(transaction) or not len(everything)
        now = time.time() if live else float(everything.time.max())
        counted = earned(model, everything, shares, rated, now)
        since = float(everything.time.min(initial=now))
        weeks = [_week(transaction, model, counted, start, since) for start in whole_weeks(0, now)]
        edits = authors.edits(transaction)
    scores = score(model, counted, shares, rated, now)
    return Scored(model, now, counted, everything, rated, shares, edits, scores, [week for week in weeks if week])


def keep(store: Store, scored: Scored) -> None:
    """A week's archive is written over until the week ends. It also holds the readers of the week before."""
    catalogue, week = scored.model.catalogue, week_of(scored.now)
    arrays = {name: values.astype(np.float32) for name, values in asdict(scored.scores).items()}
    if scored.weeks and scored.weeks[-1].start == week - WEEK:
        arrays["readers_before"] = scored.weeks[-1].readers.astype(np.float32)
    with store.writing() as transaction:
        archives.write(transaction, f"scores/{week}", {"ids": catalogue.id_at, **arrays})


def publish(store: Store, wiki: Wiki, scored: Scored, impacts: Sequence[Impact]) -> None:
    """Sends what differs from last time. All is sent once a week, which also mends a wiki restored from a backup."""
    people = impact.contributors(scored.model, scored.scores, scored.authors)
    with store.reading() as transaction:
        last = archives.read(transaction, PUBLISHED)
    salt = week_of(scored.now)
    pages, users = _digests([(one.page, one) for one in impacts], salt), _digests([(p.user, p) for p in people], salt)
    changed_pages, gone = _difference(last.get("pages"), pages)
    changed_users, left = _difference(last.get("users"), users)
    for part in in_parts([one for one in impacts if one.page in changed_pages], MOST_LISTS):
        wiki.publish_scores(scored.fewest, scores=part)
    for ids in in_parts(gone):
        wiki.publish_scores(scored.fewest, gone=ids)
    for some in in_parts(
        [*(one for one in people if one.user in changed_users), *(Contributor(u, 0, 0) for u in left)]
    ):
        wiki.publish_scores(scored.fewest, contributors=some)
    with store.writing() as transaction:
        archives.write(transaction, PUBLISHED, {"pages": pages, "users": users})


def _week(transaction: Transaction, model: Model, counted: Views, start: int, since: float) -> Week | None:
    """None for a week of which nothing is known. Retained views come first, since they follow discards and imports."""
    own, following = (archives.read(transaction, f"scores/{week}") for week in (start, start + WEEK))
    retained = start in whole_weeks(since, start + WEEK)
    if "readers_before" in following and (not retained or start < time.time() - views.RETAINED_SECONDS):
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


def _digests(records: Sequence[tuple[int, object]], salt: int) -> Ids:
    return np.array([(key, crc32(to_json(record)) ^ salt) for key, record in records], np.int64).reshape(-1, 2)


def _difference(old: Ids | None, new: Ids) -> tuple[set[int], list[int]]:
    """The keys that are new or changed, and those that have gone."""
    held = {} if old is None else dict(old.tolist())
    return {key for key, digest in new.tolist() if held.pop(key, None) != digest}, list(held)
