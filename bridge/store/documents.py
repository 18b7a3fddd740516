"""The documents that the spider has fetched from outside the wiki."""

from collections.abc import Sequence
from hashlib import blake2b

import sqlalchemy as sa
from pydantic import TypeAdapter

from footpath.bridge.store.database import Transaction, in_parts
from footpath.bridge.store.schema import document
from footpath.learner.records import Page

IDS = range(2**40, 2**52)
"""Above the id of any wiki page, and exact as a number in JavaScript."""
_PAGE = TypeAdapter(Page)


def id_of(url: str) -> int:
    return IDS[int.from_bytes(blake2b(url.encode(), digest_size=8).digest()) % len(IDS)]


def save(transaction: Transaction, records: Sequence[Page]) -> None:
    """One that is stored already as it is does not count as changed."""
    for part in in_parts(records, 200):
        old = set(named(transaction, [record.id for record in part]))
        rows = [
            {"id": record.id, "record": _PAGE.dump_json(record, exclude_defaults=True).decode()}
            for record in part
            if record not in old
        ]
        if rows:
            transaction.connection.execute(sa.delete(document).where(document.c.id.in_([row["id"] for row in rows])))
            transaction.connection.execute(sa.insert(document).values(generation=transaction.generation), rows)


def remove(transaction: Transaction, ids: Sequence[int]) -> None:
    """The content goes at once. The row stays, to tell the models."""
    for part in in_parts(ids):
        chosen = sa.update(document).where(document.c.id.in_(part), document.c.record.is_not(None))
        transaction.connection.execute(chosen.values(record=None, generation=transaction.generation))


def since(transaction: Transaction, generation: int = 0) -> tuple[list[Page], list[int]]:
    """The documents that changed after a generation, by id, and the ids of those that went."""
    query = sa.select(document.c.id, document.c.record).where(document.c.generation > generation)
    rows = sorted(transaction.connection.execute(query))
    return [_PAGE.validate_json(record) for _, record in rows if record], [gone for gone, record in rows if not record]


def changed_since(transaction: Transaction, generation: int) -> bool:
    return (transaction.connection.scalar(sa.select(sa.func.max(document.c.generation))) or 0) > generation


def named(transaction: Transaction, ids: Sequence[int]) -> list[Page]:
    query = sa.select(document.c.record).where(document.c.id.in_(ids), document.c.record.is_not(None))
    return [_PAGE.validate_json(record) for record in transaction.connection.scalars(query)]
