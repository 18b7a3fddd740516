"""A copy of the wiki's ratings and corrections."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from footpath.bridge.store import views
from footpath.bridge.store.database import Transaction, in_parts
from footpath.bridge.store.schema import rating, view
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
    held = {one[:2]: one for one in everything(transaction)}
    wanted = {key: one._replace(rating=0) for key, one in held.items()}
    for one in ratings:
        wanted[one[:2]] = one._replace(correction=held[one[:2]].correction if one[:2] in held else 0)
    changed = {key: one for key, one in wanted.items() if one != held.get(key)}
    if old := [{"who": member, "which": page} for member, page in changed if (member, page) in held]:
        own = (rating.c.member == sa.bindparam("who")) & (rating.c.page == sa.bindparam("which"))
        transaction.connection.execute(sa.delete(rating).where(own), old)
    if new := [one._asdict() for one in changed.values() if one.level]:
        transaction.connection.execute(sa.insert(rating), new)
    for members in in_parts(list({member for member, _ in changed})):
        read = sa.select(view.c.reader, view.c.page).where(view.c.reader.in_(members)).distinct()
        for member, page in changed.keys() & set(map(tuple, transaction.connection.execute(read))):
            views.rate(transaction, member, page, changed[member, page].rating)


def forget(transaction: Transaction, member: int, page: int) -> None:
    """Of one page, or with 0 of all."""
    own = sa.delete(rating).where(rating.c.member == member)
    transaction.connection.execute(own.where(rating.c.page == page) if page else own)


def everything(transaction: Transaction) -> list[Rating]:
    return list(map(Rating._make, transaction.connection.execute(sa.select(rating))))


def of(transaction: Transaction, members: Sequence[int]) -> list[Rating]:
    queries = (sa.select(rating).where(rating.c.member.in_(part)) for part in in_parts(members))
    return [Rating._make(row) for query in queries for row in transaction.connection.execute(query)]
