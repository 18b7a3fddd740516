"""A copy of the wiki's ratings of questions' importance."""

from collections.abc import Iterable

import sqlalchemy as sa

from footpath.bridge.store.database import Transaction
from footpath.bridge.store.schema import importance
from footpath.learner.records import Importance


def save(transaction: Transaction, one: Importance) -> None:
    """A rating of 0 withdraws."""
    transaction.connection.execute(sa.delete(importance).filter_by(member=one.member, page=one.page))
    if one.rating:
        transaction.connection.execute(sa.insert(importance), one._asdict())


def mirror(transaction: Transaction, ratings: Iterable[Importance]) -> None:
    """Makes these the only ones."""
    wanted, held = set(ratings), set(everything(transaction))
    for one in held - wanted:
        save(transaction, one._replace(rating=0))
    if new := [one._asdict() for one in wanted - held]:
        transaction.connection.execute(sa.insert(importance), new)


def forget(transaction: Transaction, member: int) -> None:
    transaction.connection.execute(sa.delete(importance).filter_by(member=member))


def everything(transaction: Transaction) -> list[Importance]:
    return list(map(Importance._make, transaction.connection.execute(sa.select(importance))))
