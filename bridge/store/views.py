"""Retained views."""

import secrets
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import sqlalchemy as sa

from footpath.bridge.store.arrivals import CURRENT, replace
from footpath.bridge.store.database import Transaction, in_parts
from footpath.bridge.store.schema import view
from footpath.learner.records import DAY, RATING_SHIFT, View
from footpath.learner.views import Views

RETAINED_SECONDS = 90 * DAY
MOST_COUNTED = 2_000_000
"""Views that are counted at once with all their pairs, which takes up to a gigabyte."""
FETCHED_ROWS = 500
"""So few are gone again before the garbage collector looks at them, which halves the time."""

_COLUMNS = np.dtype(
    [("reader", "i8"), ("visit", "i8"), ("page", "i8"), ("time", "f8"), ("seconds", "f4"), ("marks", "u1")]
)


def discard(transaction: Transaction, start: int, end: int) -> int:
    chosen = sa.update(view).where(CURRENT, view.c.time >= start, view.c.time < end)
    return transaction.connection.execute(chosen.values(ended=transaction.generation)).rowcount


def rate(transaction: Transaction, member: int, page: int, rating: int) -> None:
    """Puts a member's rating, or 0 for none, into their views of a page."""
    rows = transaction.connection.execute(sa.select(view).where(CURRENT, view.c.reader == member, view.c.page == page))
    for row in rows.all():
        if row.marks >> RATING_SHIFT != rating:
            old = View(*(getattr(row, name) for name in View._fields))
            marks = old.marks & (1 << RATING_SHIFT) - 1 | rating << RATING_SHIFT
            replace(transaction, [(member, old.id)], [old._replace(marks=marks)], row.arrived)


def forget(transaction: Transaction, member: int, page: int) -> None:
    """Ends a member's views of a page, or with 0 of all pages.

    The model needs the ended rows to take them out of its counts, so they stay until the next fit. Where all go, they
    wait under a random number.
    """
    own = sa.update(view).where(view.c.reader == member)
    ending = own.where(CURRENT, view.c.page == page) if page else own.where(CURRENT)
    transaction.connection.execute(ending.values(ended=transaction.generation))
    if not page:
        transaction.connection.execute(own.values(reader=-1 - secrets.randbits(63)))


def of_member(transaction: Transaction, member: int) -> Views:
    return _load(transaction, [CURRENT & (view.c.reader == member)])


def by_members(transaction: Transaction, page: int) -> Views:
    return _load(transaction, [CURRENT & (view.c.page == page) & (view.c.reader + 0 > 0)])  # by the page's index


def renumber(transaction: Transaction, pages: Mapping[int, int]) -> None:
    """Gives views the new ids of their pages. No new id may be among the old ones."""
    if pages:
        chosen = sa.update(view).where(view.c.page == sa.bindparam("old")).values(page=sa.bindparam("new"))
        transaction.connection.execute(chosen, [{"old": old, "new": new} for old, new in pages.items()])


def current(transaction: Transaction) -> Views:
    return _load(transaction, [CURRENT])


def changes(transaction: Transaction, generation: int, pages: Sequence[int]) -> tuple[Views, Views]:
    """All views, at a generation and now, of the readers who have read since then or who read one of the pages."""
    conditions = [view.c.added > generation, view.c.ended > generation, *map(view.c.page.in_, in_parts(pages))]
    readers = _readers(transaction, conditions)
    then = (view.c.added <= generation) & (CURRENT | (view.c.ended > generation))
    return _load(transaction, [part & then for part in readers]), _load(
        transaction, [part & CURRENT for part in readers]
    )


def expiring(transaction: Transaction, arrived_before: int) -> Iterator[tuple[Views, Views]]:
    """For some readers of old views at a time: all their views, and those that will be left."""
    by_reader = sa.select(view.c.reader, sa.func.count()).group_by(view.c.reader).order_by(view.c.reader)
    query = by_reader.having(sa.func.min(view.c.arrived) < arrived_before).limit(MOST_COUNTED // 10)
    found = transaction.connection.execute(query).all()
    while found:
        taken = int(np.cumsum([count for _, count in found]).searchsorted(MOST_COUNTED)) + 1
        readers = [reader for reader, _ in found[:taken]]
        theirs = [view.c.reader.in_(part) & CURRENT for part in in_parts(readers)]
        yield (
            _load(transaction, theirs),
            _load(transaction, [one & (view.c.arrived >= arrived_before) for one in theirs]),
        )
        found = transaction.connection.execute(query.where(view.c.reader > readers[-1])).all()


def expire(transaction: Transaction, arrived_before: int, read_at: int) -> bool:
    """Deletes the old views, unless one has changed since the generation `read_at`."""
    old = view.c.arrived < arrived_before
    if transaction.connection.scalar(sa.select(view.c.id).where(view.c.ended > read_at, old).limit(1)) is not None:
        return False
    transaction.connection.execute(sa.delete(view).where(old))
    return True


def purge(transaction: Transaction, through: int) -> int:
    return transaction.connection.execute(sa.delete(view).where(view.c.ended <= through)).rowcount


def _readers(transaction: Transaction, conditions: list[sa.ColumnElement[bool]]) -> list[sa.ColumnElement[bool]]:
    found = {
        reader for one in conditions for reader in transaction.connection.scalars(sa.select(view.c.reader).where(one))
    }
    return [view.c.reader.in_(part) for part in in_parts(sorted(found))]


def _load(transaction: Transaction, conditions: Sequence[sa.ColumnElement[bool]]) -> Views:
    names = _COLUMNS.names or ()
    query = sa.select(*(view.c[name] for name in names)).execution_options(yield_per=FETCHED_ROWS)
    columns = {name: bytearray() for name in names}  # they grow in place, so the views are never held twice
    for condition in conditions:
        for rows in transaction.connection.execute(query.where(condition)).partitions():
            part = np.fromiter(map(tuple, rows), _COLUMNS, len(rows))
            for name, column in columns.items():
                column += part[name].tobytes()
    return Views(**{name: np.frombuffer(column, _COLUMNS[name]) for name, column in columns.items()})
