"""Daily counts for `Special:Footpath`."""

from collections import Counter

import sqlalchemy as sa

from footpath.bridge.store.database import Transaction
from footpath.bridge.store.schema import tally
from footpath.learner.records import DAY

DAYS = 30


def add(transaction: Transaction, counts: Counter[str], now: float) -> None:
    day = int(now // DAY)
    for name, count in (+counts).items():
        raised = sa.update(tally).where(tally.c.day == day, tally.c.name == name).values(count=tally.c["count"] + count)
        if not transaction.connection.execute(raised).rowcount:
            transaction.connection.execute(sa.insert(tally), {"day": day, "name": name, "count": count})


def recent(transaction: Transaction, now: float) -> Counter[str]:
    query = sa.select(tally.c.name, sa.func.sum(tally.c["count"])).where(tally.c.day > int(now // DAY) - DAYS)
    return Counter({name: int(count) for name, count in transaction.connection.execute(query.group_by(tally.c.name))})
