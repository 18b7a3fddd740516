"""An author's week: what rose, what fell, and what is worth doing."""

import math
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from footpath.recommender.impact import Flow, Impact

LISTED = 5
CLEAR = 2.5
"""Standard errors. Most authors have several pages, so a lower bar would often report noise."""
POOR_RATING = 2.8


@dataclass(frozen=True, slots=True)
class Move:
    page: int
    before: float | None
    after: float | None


@dataclass(frozen=True, slots=True)
class Tip:
    kind: str
    page: int
    target: int = 0


@dataclass(frozen=True, slots=True)
class Digest:
    key: str
    user: int
    week: int
    rose: list[Move]
    fell: list[Move]
    tips: list[Tip]
    kind: str = "digest"


class _Written(NamedTuple):
    """What a digest needs of a page's impact."""

    page: int
    move: Move
    readers: float | None
    rating: float | None
    wanted: Flow | None


def digests(impacts: Iterable[Impact], orphans: Container[int], fewest: int) -> Iterator[Digest]:
    """Compares the last two weeks of the trends. An author whose pages have not clearly moved gets none."""
    written: defaultdict[int, list[_Written]] = defaultdict(list)
    for impact in impacts:
        if len(impact.trend) > 1:
            week, move = impact.trend[-1].week, Move(impact.page, *(point.readers for point in impact.trend[-2:]))
            page = _Written(impact.page, move, impact.readers, impact.rating, next(iter(impact.wanted), None))
            for author in impact.authors:
                written[author.user].append(page)
    for user, pages in written.items():
        moves = sorted((page.move for page in pages), key=lambda move: -abs(_surprise(move, fewest)))
        rose, fell = ([move for move in moves if way * _surprise(move, fewest) >= CLEAR][:LISTED] for way in (1, -1))
        if rose or fell:
            yield Digest(f"digest/{user}/{week}", user, week, rose, fell, _tips(pages, fell, orphans))


def _surprise(move: Move, fewest: int) -> float:
    """The difference of two Poisson counts, in standard errors. A count too low to show is taken at its highest."""
    before, after = (fewest - 1 if count is None else count for count in (move.before, move.after))
    return (after - before) / math.sqrt(after + before or 1)


def _tips(pages: list[_Written], fell: list[Move], orphans: Container[int]) -> list[Tip]:
    """The best first. There are several, since the wiki may have to pass one over."""
    wanted = sorted(((page.wanted, page) for page in pages if page.wanted), key=lambda pair: -pair[0].readers)
    by_readers = sorted(pages, key=lambda page: -(page.readers or 0))
    kinds = (
        [Tip("link", page.page, flow.page) for flow, page in wanted],
        [Tip("rating", page.page) for page in by_readers if page.rating and page.rating < POOR_RATING],
        [Tip("orphan", page.page) for page in by_readers if page.page in orphans],
        [Tip("review", move.page) for move in fell],
    )
    return [tip for tips in kinds for tip in tips[:2]][:LISTED]
