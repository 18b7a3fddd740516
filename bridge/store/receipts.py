"""The ids of events that have been taken in and of notices that have been given, so that none counts twice."""

from collections.abc import Sequence

import sqlalchemy as sa

from footpath.bridge.store.database import Transaction, in_parts
from footpath.bridge.store.schema import receipt
from footpath.learner.records import DAY

KEPT_SECONDS = 7 * DAY


def unseen(transaction: Transaction, ids: Sequence[str]) -> set[str]:
    new = set(ids)
    for part in in_parts(ids):
        new.difference_update(transaction.connection.scalars(sa.select(receipt.c.id).where(receipt.c.id.in_(part))))
    return new


def claim(transaction: Transaction, ids: Sequence[str], now: float, seconds: int = KEPT_SECONDS) -> set[str]:
    """Records the ids, and returns those that are new."""
    if new := unseen(transaction, ids):
        transaction.connection.execute(sa.insert(receipt), [{"id": one, "expires": int(now) + seconds} for one in new])
    return new


def expire(transaction: Transaction, now: float) -> None:
    """Only for when the outbox is empty: an event that is still there would count again."""
    transaction.connection.execute(sa.delete(receipt).where(receipt.c.expires < int(now)))
