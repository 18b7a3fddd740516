"""The pages of a model, each at a position in its arrays."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from footpath.learner.arrays import Ids, Matrix, Positions, matrix_of, starts_of
from footpath.learner.records import Page, Site
from footpath.learner.threads import Threads

LONGEST_REDIRECT_CHAIN = 3


@dataclass(frozen=True)
class Catalogue:
    site: Site
    pages: tuple[Page | None, ...] = ()
    """By position, without text or links. A page that has gone leaves its position empty until the next fit."""
    redirects: tuple[Page, ...] = ()

    def __len__(self) -> int:
        return len(self.pages)

    def page(self, position: int) -> Page:
        page = self.pages[position]
        if page is None:
            raise LookupError(f"The page at position {position} has gone.")
        return page

    def updated(self, changed: Sequence[Page], gone: Collection[int] = ()) -> Self:
        """Pages keep their positions, and new ones are added at the end."""
        outdated = {page.id for page in changed}.union(gone)
        known = {page.id: position for position, page in enumerate(self.pages) if page and page.id in outdated}
        pages = list(self.pages)
        for position in known.values():
            pages[position] = None
        redirects = [page for page in self.redirects if page.id not in outdated]
        for page in changed:
            card = replace(page, text="", links=())
            if page.redirect:
                redirects.append(card)
            elif page.namespace in self.site.related_namespaces:
                if page.id in known:
                    pages[known[page.id]] = card
                else:
                    pages.append(card)
        return type(self)(self.site, tuple(pages), tuple(redirects))

    @cached_property
    def by_title(self) -> dict[str, int]:
        """A redirect's title gives the position of its target."""
        positions = {page.title: position for position, page in enumerate(self.pages) if page}
        for _ in range(LONGEST_REDIRECT_CHAIN):
            positions = {
                page.title: positions[page.redirect] for page in self.redirects if page.redirect in positions
            } | positions
        return positions

    @cached_property
    def _by_id(self) -> tuple[Ids, Positions]:
        known = [(page.id, position) for position, page in enumerate(self.pages) if page]
        known += [(page.id, self.by_title.get(page.redirect, -1)) for page in self.redirects]
        table = np.array([(-1, -1), *sorted(known)], np.int64)
        return table[:, 0].copy(), table[:, 1].astype(np.int32)

    @cached_property
    def id_at(self) -> Ids:
        """By position, with −1 where a page has gone."""
        return np.array([page.id if page else -1 for page in self.pages], np.int64)

    @cached_property
    def threads(self) -> Threads:
        return Threads.of(self.pages)

    @property
    def ids(self) -> Ids:
        """Of all pages and redirects."""
        return self._by_id[0][1:]

    def positions(self, ids: Ids) -> Positions:
        """−1 for an unknown page. A redirect's id gives the position of its target."""
        known, positions = self._by_id
        if known[-1] <= len(ids):  # a direct table is much quicker, where it is no larger than the question
            table = np.full(known[-1] + 2, -1, np.int32)
            table[known] = positions
            return table.take(ids, mode="clip")
        places = np.searchsorted(known, ids, "right") - 1
        return np.where(known[places] == ids, positions[places], np.int32(-1))

    def holders(self, pages: Iterable[Page]) -> list[tuple[int, Page]]:
        """Those of the pages that have a position of their own, with that position."""
        own = [page for page in pages if not page.redirect]
        positions = self.positions(np.array([page.id for page in own], np.int64)).tolist()
        return [(position, page) for position, page in zip(positions, own, strict=True) if position >= 0]

    def links(self, holders: Sequence[tuple[int, Page]]) -> Matrix:
        """A row for each page. The value of a link is its place on the page, from 1."""
        rows = []
        for position, page in holders:
            counted = page.links[: self.site.answer_links] if page.is_response else page.links
            targets = dict.fromkeys(map(self.by_title.get, counted))
            rows.append(np.array([target for target in targets if target not in (None, position)], np.int32))
        starts = starts_of(np.array([len(row) for row in rows]))
        places = np.arange(starts[-1]) - np.repeat(starts[:-1], np.diff(starts)) + 1
        return matrix_of(places, np.concatenate([np.zeros(0, np.int32), *rows]), starts, len(self)).sorted_indices()
