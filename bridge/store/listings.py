"""The stored pages as the wiki's catalogue lists them, a stretch of ids at a time."""

from typing import NamedTuple

import sqlalchemy as sa

from footpath.bridge.store.database import Transaction
from footpath.bridge.store.schema import page


class Listed(NamedTuple):
    title: str
    stamp: str


def between(transaction: Transaction, after: int, through: int | None) -> dict[int, Listed]:
    """Without `through`, to the end."""
    query = sa.select(page.c.id, page.c.title, page.c.stamp).where(page.c.id > after, ~page.c.gone)
    rows = transaction.connection.execute(query if through is None else query.where(page.c.id <= through))
    return {number: Listed(title, stamp) for number, title, stamp in rows}
