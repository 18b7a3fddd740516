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
    stored = _stored(transaction, {one.reader for one in views}, min(one.time for one in views) - 2 * DAY)
    daily = Counter((one.reader, one.time // DAY) for one in stored.values())
    fresh: dict[tuple[int, int], View] = {}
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
            if gained := one.marks & ~(old.marks if old else 0) & (Mark.BOX_SHOWN | Mark.FROM_BOX).value:
                tallies.update(box_shown=bool(gained & Mark.BOX_SHOWN), box_clicks=bool(gained & Mark.FROM_BOX))
    replace(transaction, [key for key in fresh if key in stored], fresh.values(), now)
    return tallies


def _stored(transaction: Transaction, readers: set[int], earliest: float) -> dict[tuple[int, int], View]:
    query = sa.select(*(view.c[name] for name in View._fields)).where(CURRENT, view.c.time >= earliest)
    return {
        (row.reader, row.id): View(*row)
        for part in in_parts(list(readers))
        for row in transaction.connection.execute(query.where(view.c.reader.in_(part)))
    }


def replace(transaction: Transaction, old: list[tuple[int, int]], new: Iterable[View], now: float) -> None:
    connection, generation = transaction.connection, transaction.generation
    if keys := [{"who": reader, "which": number} for reader, number in old]:
        chosen = (view.c.reader == sa.bindparam("who")) & (view.c.id == sa.bindparam("which")) & CURRENT
        connection.execute(sa.delete(view).where(chosen, view.c.added == generation), keys)
        connection.execute(sa.update(view).where(chosen).values(ended=generation), keys)
    if rows := [one._asdict() | {"added": generation, "arrived": int(now)} for one in sorted(new)]:
        connection.execute(sa.insert(view), rows)
