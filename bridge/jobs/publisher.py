"""Sends the wiki those lists that differ from what it has."""

import time
from collections.abc import Iterable
from hashlib import sha256
from itertools import chain, islice

import numpy as np

from footpath.bridge.store import pages
from footpath.bridge.store.database import Store
from footpath.bridge.wiki.client import MOST_LISTS, Wiki
from footpath.bridge.wiki.messages import Listing, PublishedEntry, PublishedList
from footpath.learner.model import Model
from footpath.recommender.box import box
from footpath.recommender.offers import Offers
from footpath.recommender.related import Why

REASONS = {Why.READERS: "readers", Why.TEXT: "text"}


class Publisher:
    """A restart loses nothing: the wiki knows the digest of each list, and all are checked at the start."""

    def __init__(self, store: Store, wiki: Wiki, lists_per_second: float) -> None:
        self._store, self._wiki, self._rate = store, wiki, lists_per_second
        self._digests: dict[int, str] = {}
        self._urgent: dict[int, None] = {}
        self._rest: dict[int, None] = {}
        self._free_at = 0.0

    @property
    def waiting(self) -> int:
        return len(self._urgent) + len(self._rest)

    def note(self, listings: Iterable[Listing], *, fetched: bool) -> None:
        """Learns what the wiki has. A list that it has lost, as by a deletion or a restored backup, is sent again."""
        for page in listings:
            if fetched or self._digests.get(page.id) != page.digest:
                self._digests[page.id] = page.digest
                self._rest[page.id] = None

    def check(self, model: Model, positions: Iterable[int], *, urgent: bool) -> None:
        records = (model.catalogue.pages[position] for position in positions)
        (self._urgent if urgent else self._rest).update((record.id, None) for record in records if record)

    def publish(self, model: Model) -> None:
        """Checks one batch of pages."""
        ids = list(dict.fromkeys(islice(chain(self._urgent, self._rest), min(MOST_LISTS, int(self._rate) + 1))))
        offers, positions = Offers(model), model.catalogue.positions(np.array(ids, np.int64))
        lists = [_list_of(model, offers, position) for position in dict.fromkeys(positions.tolist()) if position >= 0]
        # The description of a page that waits to be fetched may quote text that has since been hidden.
        with self._store.reading() as transaction:
            outdated = pages.waiting_among(transaction, [one.page for one in lists])
        if changed := [one for one in lists if one.digest != self._digests.get(one.page) and one.page not in outdated]:
            time.sleep(max(0, self._free_at - time.monotonic()))
            self._free_at = time.monotonic() + len(changed) / self._rate
            # Until the wiki has answered, it may hold either list.
            self._digests.update((one.page, "") for one in changed)
            self._wiki.publish(changed)
            self._digests.update((one.page, one.digest) for one in changed)
        for page in ids:
            self._urgent.pop(page, None)
            self._rest.pop(page, None)


def _list_of(model: Model, offers: Offers, position: int) -> PublishedList:
    page = model.catalogue.page(position)
    entries = tuple(
        PublishedEntry(page=model.catalogue.page(entry.position).id, reason=REASONS[entry.why], linked=entry.linked)
        for entry in box(model, offers, position)
    )
    digest = sha256(repr((page.revision, page.description, entries)).encode()).hexdigest()[:16]
    return PublishedList(
        page=page.id, digest=digest, revision=page.revision, description=page.description, entries=entries
    )
