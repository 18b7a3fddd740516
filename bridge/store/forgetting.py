"""When members last erased or removed something, so that a backup cannot bring it back. No page is named."""

from collections.abc import Mapping

import sqlalchemy as sa

from footpath.bridge.store.database import Transaction, in_parts
from footpath.bridge.store.facts import Fact
from footpath.bridge.store.schema import importance, rating, view
from footpath.bridge.store.views import RETAINED_SECONDS

FORGOT = Fact[dict[int, int]]("forgot", dict[int, int], {})


def latest(*records: Mapping[int, int]) -> dict[int, int]:
    return {member: max(one.get(member, 0) for one in records) for some in records for member in some}


def note(transaction: Transaction, times: Mapping[int, int], now: float) -> None:
    """An entry goes when the views that it covers would have."""
    if times:
        known = latest(FORGOT.read(transaction), times)
        FORGOT.write(transaction, {member: when for member, when in known.items() if when > now - RETAINED_SECONDS})


def missed(transaction: Transaction, times: Mapping[int, int]) -> dict[int, int]:
    """Those of the times that this store has not heard of."""
    known = FORGOT.read(transaction)
    return {member: when for member, when in times.items() if when > known.get(member, 0)}


def read_until(member: int, when: int) -> sa.ColumnElement[bool]:
    return (view.c.reader == member) & (view.c.time < when + 1)


def catch_up(transaction: Transaction, times: Mapping[int, int], now: float) -> None:
    """Drops all that each member read until then, since it is not known which page they removed.

    The ratings that they still have come back from the wiki.
    """
    for member, when in times.items():
        transaction.connection.execute(sa.delete(view).where(read_until(member, when)))
    for members in in_parts(list(times)):
        for table in (rating, importance):
            transaction.connection.execute(sa.delete(table).where(table.c.member.in_(members)))
    note(transaction, times, now)
