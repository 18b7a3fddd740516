"""A copy of the wiki's ratings and corrections."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from footpath.bridge.store import views
from footpath.bridge.store.database import Transaction, in_parts
from footpath.bridge.store.schema import rating
from footpath.learner.records import Rating


def change(transaction: Transaction, member: int, page: int, **said: int) -> None:
    """Sets some fields of a `Rating`. One that then says nothing is deleted. The member's views of the page follow."""
    own = (rating.c.member == member) & (rating.c.page == page)
    old = transaction.connection.execute(sa.select(rating).where(own)).first() or (member, page, 0, 0, 0)
    new = Rating._make(old)._replace(**said)
    transaction.connection.execute(sa.delete(rating).where(own))
    if new.level:
        transaction.connection.execute(sa.insert(rating), new._asdict())
    views.rate(transaction, member, page, new.rating)


def mirror(transaction: Transaction, ratings: Iterable[Rating]) -> None:
    """Makes these the only ratings. Corrections stay."""
    wanted, held = set(ratings), {one._replace(correction=0) for one in everything(transaction) if one.rating}
    for one in held - wanted:
        change(transaction, one.member, one.page, rating=0)
    for one in wanted - held:
        change(transaction, one.member, one.page, rating=one.rating, registered=one.registered)


def forget(transaction: Transaction, member: int, page: int) -> None:
    """Of one page, or with 0 of all."""
    own = sa.delete(rating).where(rating.c.member == member)
    transaction.connection.execute(own.where(rating.c.page == page) if page else own)


def everything(transaction: Transaction) -> list[Rating]:
    return list(map(Rating._make, transaction.connection.execute(sa.select(rating))))


def of(transaction: Transaction, members: Sequence[int]) -> list[Rating]:
    queries = (sa.select(rating).where(rating.c.member.in_(part)) for part in in_parts(members))
    return [Rating._make(row) for query in queries for row in transaction.connection.execute(query)]
