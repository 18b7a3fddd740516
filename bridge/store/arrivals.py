"""Writes views into the store as they arrive."""

from collections import Counter
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from footpath.bridge.store.database import Transaction, in_parts
from footpath.bridge.store.schema import view
from footpath.learner.records import DAY, Mark, View

MOST_DAILY_VIEWS = 1000
"""From one reader. No person reads more, and it bounds the cost of counting a reader again."""

# Written so that no database tries the index on `ended`, where nearly every row is NULL.
CURRENT = sa.func.coalesce(view.c.ended, 0) == 0


def add(transaction: Transaction, views: Sequence[View], now: float) -> Counter[str]:
    """A view that is already there keeps the longer reading time and gains the marks. Returns what to tally."""
    tallies: Counter[str] = Counter()
    if not views:
        return tallies
    stored = _stored(transaction, views)
    daily = Counter((one.reader, one.time // DAY) for one in stored.values())
    fresh: dict[tuple[int, int], View] = {}
    gained: Counter[int] = Counter()
    for one in views:
        key = one.reader, one.id
        if old := fresh.get(key) or stored.get(key):
            longer = one.seconds is not None and (old.seconds is None or one.seconds > old.seconds + 0.01)
            one = old._replace(seconds=one.seconds if longer else old.seconds, marks=old.marks | one.marks)
        elif daily[one.reader, one.time // DAY] >= MOST_DAILY_VIEWS:
            tallies["flood"] += 1
            continue
        else:
            daily[one.reader, one.time // DAY] += 1
            tallies["imported" if one.marks & Mark.IMPORTED.value else "views"] += 1
        if one != old:
            fresh[key] = one
            gained[one.marks & ~(old.marks if old else 0)] += 1
    for name, mark in (("box_shown", Mark.BOX_SHOWN), ("box_clicks", Mark.FROM_BOX)):
        tallies[name] = sum(count for marks, count in gained.items() if marks & mark)
    replace(transaction, [key for key in fresh if key in stored], fresh.values(), now)
    return +tallies


def _stored(transaction: Transaction, views: Sequence[View]) -> dict[tuple[int, int], View]:
    """At least those of the views that are stored, and all recent views of readers who may reach a day's limit."""
    connection, recent = transaction.connection, CURRENT & (view.c.time >= min(one.time for one in views) - 2 * DAY)
    arriving = Counter(one.reader for one in views)
    counts = sa.select(view.c.reader, sa.func.count()).where(recent).group_by(view.c.reader)
    known = {
        reader: count
        for part in in_parts(list(arriving))
        for reader, count in connection.execute(counts.where(view.c.reader.in_(part)))
    }
    busy = {reader for reader, count in known.items() if count + arriving[reader] > MOST_DAILY_VIEWS}
    others = sorted({(one.reader, one.id) for one in views if one.reader in known and one.reader not in busy})
    conditions: list[sa.ColumnElement[bool]] = [view.c.reader.in_(part) for part in in_parts(list(busy))]
    # With the bare `id`, a database would look up every pair of a reader and an id.
    conditions += [
        view.c.reader.in_({reader for reader, _ in part}) & (view.c.id + 0).in_([number for _, number in part])
        for part in in_parts(others, 450)
    ]
    query = sa.select(*(view.c[name] for name in View._fields)).where(recent)
    return {(row.reader, row.id): View(*row) for one in conditions for row in connection.execute(query.where(one))}


def replace(transaction: Transaction, old: list[tuple[int, int]], new: Iterable[View], now: float) -> None:
    connection, generation = transaction.connection, transaction.generation
    if keys := [{"who": reader, "which": number} for reader, number in old]:
        chosen = (view.c.reader == sa.bindparam("who")) & (view.c.id == sa.bindparam("which")) & CURRENT
        connection.execute(sa.delete(view).where(chosen, view.c.added == generation), keys)
        connection.execute(sa.update(view).where(chosen).values(ended=generation), keys)
    if rows := [(*one, generation, int(now)) for one in sorted(new)]:
        # SQLAlchemy takes longer to pass on a row than the database to store it.
        names, mark = (*View._fields, "added", "arrived"), "?" if connection.dialect.positional else "%s"
        marks = ", ".join([mark] * len(names))
        connection.exec_driver_sql(f"INSERT INTO {view.name} ({', '.join(names)}) VALUES ({marks})", rows)
