"""Goes through the wiki's pages and ratings every hour, a stretch at a time, so that events need not wait for it."""

import time
from collections.abc import Sequence

from footpath.bridge.jobs import catalogue
from footpath.bridge.store import ratings
from footpath.bridge.store.database import Store
from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.messages import Listing

SWEEP_SECONDS = 3600


class Sweep:
    def __init__(self, store: Store, wiki: Wiki) -> None:
        self._store, self._wiki = store, wiki
        self._after, self._due_at = 0, 0.0

    def is_due(self) -> bool:
        """It stays so until the last stretch is done."""
        return time.monotonic() >= self._due_at

    def is_at_start(self) -> bool:
        return not self._after

    def hasten(self) -> None:
        self._due_at = 0

    def go_on(self) -> Sequence[Listing]:
        stretch = catalogue.sweep_stretch(self._store, self._wiki, self._after)
        if stretch.next is None:
            said = list(self._wiki.ratings())
            with self._store.writing() as transaction:
                ratings.mirror(transaction, said)
            self._due_at = time.monotonic() + SWEEP_SECONDS
        self._after = stretch.next or 0
        return stretch.pages
