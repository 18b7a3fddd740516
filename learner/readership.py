"""Views summed up by reader and page."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from footpath.learner.arrays import Doubles, Flags, Ids, Numbers
from footpath.learner.catalogue import Catalogue
from footpath.learner.ordering import number
from footpath.learner.records import Mark
from footpath.learner.trail import MOST_SECONDS, USUAL_SECONDS
from footpath.learner.views import Views

ENGROSSED_SECONDS = 90
KEPT_SECONDS = 120
"""Printing or watching a page says as much as reading it for this long."""


@dataclass(frozen=True, slots=True)
class Readership:
    """An entry for each page and reader of it, by page."""

    page: Ids
    reader: Ids
    views: Ids
    seconds: Doubles
    """The sum of what was measured."""
    longest: Doubles
    """Of one view, or NaN. A reader who gave a rating has none, since that replaces it."""
    kept: Flags
    last: Doubles
    interest: Doubles
    """From 0 to 1. It rises with attentive time, with coming back, and with printing or watching."""

    @classmethod
    def of(cls, views: Views) -> Self:
        views = views[np.lexsort((views.reader, views.page))]
        opens = np.ones(len(views), np.bool_)
        opens[1:] = (np.diff(views.page) != 0) | (views.reader[1:] != views.reader[:-1])
        firsts, seconds = np.flatnonzero(opens), views.seconds.astype(np.float64)
        kept = np.logical_or.reduceat(views.marks & np.uint8(Mark.PRINTED | Mark.WATCHED) > 0, firsts)
        attention = np.add.reduceat(np.nan_to_num(seconds, nan=USUAL_SECONDS).clip(0, MOST_SECONDS), firsts)
        return cls(
            page=views.page[firsts],
            reader=views.reader[firsts],
            views=np.diff(firsts, append=len(views)),
            seconds=np.add.reduceat(np.nan_to_num(seconds), firsts),
            longest=np.fmax.reduceat(np.where(views.rating > 0, np.nan, seconds), firsts),
            kept=kept,
            last=np.maximum.reduceat(views.time, firsts),
            interest=interest_of(attention + KEPT_SECONDS * kept),
        )


def readers_by_page(catalogue: Catalogue, views: Views) -> Ids:
    """By position."""
    positions = catalogue.positions(views.page)
    read = np.unique((positions.astype(np.int64) << 32 | number(views.reader)[0])[positions >= 0])
    return np.bincount(read >> 32, minlength=len(catalogue))


def interest_of(seconds: Numbers) -> Doubles:
    return np.asarray(1 - np.exp(-seconds / ENGROSSED_SECONDS))


def stated_interest(level: int) -> float:
    return (level - 1) / 4
