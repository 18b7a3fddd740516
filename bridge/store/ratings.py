"""A copy of the wiki's ratings and corrections."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from footpath.bridge.store import views
from footpath.bridge.store.database import Transaction, in_parts
from footpath.bridge.store.schema import rating
from footpath.learner.records import Rating


def save(transaction: Transaction, ratings: Iterable[Rating]) -> None:
    """One that says nothing is deleted. The member's views of the page follow."""
    for one in ratings:
        transaction.connection.execute(
            sa.delete(rating).where(rating.c.member == one.member, rating.c.page == one.page)
        )
        if one.level:
            transaction.connection.execute(sa.insert(rating), one._asdict())
        views.rate(transaction, one.member, one.page, one.level)


def mirror(transaction: Transaction, ratings: Iterable[Rating]) -> None:
    """Makes these the only ones."""
    wanted, held = set(ratings), set(everything(transaction))
    save(transaction, [*(one._replace(rating=0, correction=0) for one in held - wanted), *(wanted - held)])


def everything(transaction: Transaction) -> list[Rating]:
    return list(map(Rating._make, transaction.connection.execute(sa.select(rating))))


def of(transaction: Transaction, members: Sequence[int]) -> list[Rating]:
    queries = (sa.select(rating).where(rating.c.member.in_(part)) for part in in_parts(members))
    return [Rating._make(row) for query in queries for row in transaction.connection.execute(query)]
