"""Finds the notices that are due, and hands them to the wiki.

The wiki creates a notice once, however often it gets it. So a receipt is written only afterwards, and a sidecar that
dies in between neither drops nor doubles one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from footpath.bridge.jobs.scoring import Scored
from footpath.bridge.store import ratings, receipts, views
from footpath.bridge.store.database import Store, in_parts
from footpath.bridge.wiki.client import MOST_EVENTS, MOST_NOTICES, Wiki
from footpath.bridge.wiki.messages import ForgetEvent, Preview
from footpath.config.settings import NoticeSettings
from footpath.learner.records import DAY, Rating
from footpath.learner.views import Views
from footpath.recommender import alerts, comparison
from footpath.recommender.digest import Digest, digests
from footpath.recommender.impact import Impact
from footpath.recommender.weeks import recorded_alike

ALERT = "change/"
RECEIPT_SECONDS = comparison.LATEST_SECONDS + DAY

Notice = Digest | comparison.Comparison | alerts.Alert
Unseen = Callable[[list[str]], set[str]]
Due = dict[str, list[Notice]]
"""By receipt. That of an alert names no member, since it would tell what they read."""


def due(store: Store, scored: Scored, wiki: Wiki, impacts: Sequence[Impact], settings: NoticeSettings) -> Due:
    switches = wiki.pull(0)

    def unseen(keys: list[str]) -> set[str]:
        with store.reading() as transaction:
            return receipts.unseen(transaction, keys)

    found: Due = {}
    if switches.scores:
        found |= {one.key: [one] for one in _digests(scored, impacts)}
        found |= {one.key: [one] for one in _comparisons(scored, unseen, settings)}
    if switches.for_you:
        found |= _alerts(store, wiki, scored, unseen, settings)
    new = unseen(list(found))
    return {key: notices for key, notices in found.items() if key in new}


def give(store: Store, wiki: Wiki, scored: Scored, notices: Due) -> int:
    """Returns how many the wiki created."""
    created = sum(wiki.notify(scored.fewest, batch) for batch in _batches(notices))
    with store.writing() as transaction:
        receipts.claim(transaction, list(notices), scored.now, RECEIPT_SECONDS)
    return created


def previews(wiki: Wiki, scored: Scored, notices: Due) -> list[Preview]:
    return [preview for batch in _batches(notices) for preview in wiki.preview(scored.fewest, batch)]


def _batches(notices: Due) -> Iterator[Sequence[Notice]]:
    return in_parts([notice for some in notices.values() for notice in some], MOST_NOTICES)


def _digests(scored: Scored, impacts: Sequence[Impact]) -> Iterator[Digest]:
    model = scored.model
    if not (scored.weeks and recorded_alike(scored.views.time, scored.weeks[-1].start)):
        return iter(())
    orphans = model.catalogue.id_at[np.bincount(model.links.indices, minlength=len(model.catalogue)) == 0]
    return digests(impacts, set(orphans.tolist()), scored.fewest)


def _comparisons(scored: Scored, unseen: Unseen, settings: NoticeSettings) -> Iterator[comparison.Comparison]:
    recent = {
        comparison.comparison_key(edit): (page, edits, index)
        for page, edits in scored.edits.items()
        for index, edit in enumerate(edits)
        if edit.since and edit.time > scored.now - comparison.LATEST_SECONDS
    }
    traffic, of_page = np.sort(scored.views.time), _by_page(scored.views)
    for key in sorted(unseen(list(recent))):
        page, edits, index = recent[key]
        if found := comparison.compare(page, edits, index, of_page(page), traffic, settings.edit_readers, scored.now):
            yield found


def _alerts(store: Store, wiki: Wiki, scored: Scored, unseen: Unseen, settings: NoticeSettings) -> Due:
    """Only for a page's latest edit, and only once there has been time to revert it.

    The outbox and then the store are read at the last moment, so that no alert rests on what a member has erased.
    """
    settled = {
        f"{ALERT}{edit.first}": (page, edit)
        for page, edits in scored.edits.items()
        for edit in edits[-1:]
        if edit.since and 60 * settings.settle_minutes <= scored.now - edit.time < alerts.LATEST_SECONDS
    }
    new, waiting = unseen(list(settled)), wiki.pull()
    if len(waiting.events) == MOST_EVENTS or any(isinstance(event, ForgetEvent) for event in waiting.events):
        return {}
    with store.reading() as transaction:
        rated: defaultdict[int, list[Rating]] = defaultdict(list)
        for one in ratings.everything(transaction):
            rated[one.page].append(one)
        return {
            key: [*alerts.alerts(page, edit, views.by_members(transaction, page), rated[page])]
            for key, (page, edit) in settled.items()
            if key in new
        }


def _by_page(counted: Views) -> Callable[[int], Views]:
    order = np.argsort(counted.page, kind="stable")
    pages = counted.page[order]
    return lambda page: counted[order[slice(*np.searchsorted(pages, [page, page + 1]))]]
