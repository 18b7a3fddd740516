"""The pages of a model, each at a position in its arrays."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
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

    def updated(self, changed: Iterable[Page], gone: Collection[int] = ()) -> Self:
        """Pages keep their positions, and new ones are added at the end."""
        cards = [replace(page, text="", links=()) for page in changed]
        outdated = np.array([*(card.id for card in cards), *gone], np.int64)
        known = {self.id_at.item(place): place for place in np.flatnonzero(np.isin(self.id_at, outdated)).tolist()}
        pages, ids = list(self.pages), self.id_at.tolist()
        for position in known.values():
            pages[position], ids[position] = None, -1
        redirects = list(compress(self.redirects, ~np.isin(self._redirect_ids, outdated)))
        for card in cards:
            if card.redirect:
                redirects.append(card)
            elif card.namespace in self.site.related_namespaces:
                if card.id in known:
                    pages[known[card.id]], ids[known[card.id]] = card, card.id
                else:
                    pages.append(card)
                    ids.append(card.id)
        new = type(self)(self.site, tuple(pages), tuple(redirects))
        vars(new)["id_at"] = np.array(ids, np.int64)
        same = len(new) == len(self) and new.redirects == self.redirects
        if same and all(_standing(self.pages[place]) == _standing(pages[place]) for place in known.values()):
            vars(new).update(vars(self) | vars(new))
        return new

    @cached_property
    def by_title(self) -> dict[str, int]:
        """A redirect's title gives the position of its target."""
        positions = {page.title: position for position, page in enumerate(self.pages) if page}
        for _ in range(LONGEST_REDIRECT_CHAIN):
            positions |= {
                page.title: positions[page.redirect]
                for page in self.redirects
                if page.redirect in positions and page.title not in positions
            }
        return positions

    @cached_property
    def _by_id(self) -> tuple[Ids, Positions]:
        present = np.flatnonzero(self.id_at >= 0)
        targets = [self.by_title.get(page.redirect, -1) for page in self.redirects]
        ids = np.concatenate([[-1], self.id_at[present], self._redirect_ids])
        order = np.argsort(ids, kind="stable")
        return ids[order], np.concatenate([[-1], present, targets]).astype(np.int32)[order]

    @cached_property
    def _redirect_ids(self) -> Ids:
        return np.array([page.id for page in self.redirects], np.int64)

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


def _standing(page: Page | None) -> object:
    """What the look-ups rest on. Most edits change none of it, and then they pass to the new catalogue."""
    return page and (page.title, page.contribution)
