"""Sends the wiki those lists that differ from what it has."""

import time
from collections.abc import Iterable
from hashlib import sha256
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from pydantic_core import to_json

from footpath.bridge.store import pages
from footpath.bridge.store.database import Store
from footpath.bridge.wiki.client import MOST_LISTS, Wiki
from footpath.bridge.wiki.messages import Listing, PublishedEntry, PublishedList
from footpath.learner.model import Model
from footpath.learner.records import Page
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
        self._offers: Offers | None = None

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
        if not (self._offers and self._offers.catalogue is model.catalogue):
            self._offers = Offers(model)
        offers, positions = self._offers, model.catalogue.positions(np.array(ids, np.int64))
        drafts = [_draft(model, offers, position) for position in dict.fromkeys(positions.tolist()) if position >= 0]
        differing = [one for one in drafts if one.digest != self._digests.get(one.page.id)]
        # The description of a page that waits to be fetched may quote text that has since been hidden.
        with self._store.reading() as transaction:
            outdated = pages.waiting_among(transaction, [one.page.id for one in differing])
        if changed := [one.message() for one in differing if one.page.id not in outdated]:
            time.sleep(max(0, self._free_at - time.monotonic()))
            self._free_at = time.monotonic() + len(changed) / self._rate
            # Until the wiki has answered, it may hold either list.
            self._digests.update((one.page, "") for one in changed)
            self._wiki.publish(changed)
            self._digests.update((one.page, one.digest) for one in changed)
        for page in ids:
            self._urgent.pop(page, None)
            self._rest.pop(page, None)


class _Draft(NamedTuple):
    """Most lists turn out to be unchanged, and need no message."""

    page: Page
    entries: list[tuple[int, str, bool]]
    digest: str

    def message(self) -> PublishedList:
        page = self.page
        entries = tuple(PublishedEntry(page=target, reason=why, linked=linked) for target, why, linked in self.entries)
        return PublishedList(
            page=page.id, digest=self.digest, revision=page.revision, description=page.description, entries=entries
        )


def _draft(model: Model, offers: Offers, position: int) -> _Draft:
    page, ids = model.catalogue.page(position), model.catalogue.id_at
    entries = [(ids.item(entry.position), REASONS[entry.why], entry.linked) for entry in box(model, offers, position)]
    return _Draft(page, entries, sha256(to_json((page.revision, page.description, entries))).hexdigest()[:16])
