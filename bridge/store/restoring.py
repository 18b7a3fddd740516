"""Replaces all that the store holds with a backup, in one transaction."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from footpath.bridge.store import backup_file, forgetting, schema
from footpath.bridge.store.arrivals import CURRENT
from footpath.bridge.store.backup_file import Progress
from footpath.bridge.store.contact import CONTACT
from footpath.bridge.store.database import Store, Transaction
from footpath.bridge.store.schema import clock, view

_TABLES = [table for table in schema.metadata.sorted_tables if table is not clock]


def restore(store: Store, backup: Transaction, forgot: Mapping[int, int], now: float, progress: Progress) -> None:
    """`forgot` says when members last erased or removed something, as far as the wiki knows."""
    with store.renewing() as transaction:
        connection = transaction.connection
        missed = forgetting.missed(backup, forgetting.latest(forgot, forgetting.FORGOT.read(transaction)))
        spared = _still_held(transaction, missed)
        with _without_indexes(connection):
            for table in _TABLES:
                connection.execute(sa.delete(table))
            backup_file.copy_tables(backup.connection, connection, _TABLES, progress)
        forgetting.catch_up(transaction, missed, now)
        if spared:
            connection.execute(sa.insert(view), spared)
        CONTACT.write(transaction, replace(CONTACT.read(transaction), restored=True))
        connection.execute(sa.update(clock).values(generation=max(transaction.generation, backup.generation + 1)))


def count_views(transaction: Transaction) -> int:
    return transaction.connection.execute(sa.select(sa.func.count()).select_from(view).where(CURRENT)).scalar_one()


def holds_data(transaction: Transaction) -> bool:
    tables = (schema.page, view, schema.document, schema.archive)
    return any(transaction.connection.scalar(sa.select(1).select_from(table).limit(1)) for table in tables)


def holds_views_from(transaction: Transaction, before: float) -> bool:
    return bool(transaction.connection.scalar(sa.select(1).where(view.c.arrived < before).limit(1)))


def _still_held(transaction: Transaction, times: Mapping[int, int]) -> list[dict[str, Any]]:
    """What these members did not remove, if the present store has it."""
    owns = (forgetting.read_until(member, when) for member, when in times.items())
    queries = (sa.select(view).where(own, CURRENT) for own in owns)
    return [row._asdict() for query in queries for row in transaction.connection.execute(query)]


@contextmanager
def _without_indexes(connection: sa.Connection) -> Iterator[None]:
    """Sorting once is far quicker. MariaDB would commit at the first step, so there they stay."""
    indexes = view.indexes if connection.dialect.name == "sqlite" else set()
    for index in indexes:
        index.drop(connection)
    yield
    for index in indexes:
        index.create(connection)
