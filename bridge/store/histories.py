"""What has been read of each page's history."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from typing import NamedTuple

import sqlalchemy as sa

from footpath.bridge.store import archives
from footpath.bridge.store.database import Transaction, in_parts
from footpath.bridge.store.schema import history
from footpath.learner.blame import Blame


class Known(NamedTuple):
    seal: str
    blame: Blame


def read(transaction: Transaction, titles: Sequence[str]) -> dict[str, Known]:
    return {
        row.title: Known(row.seal, Blame(**archives.unpack(row.blame)))
        for part in in_parts(titles)
        for row in transaction.connection.execute(sa.select(history).where(history.c.title.in_(part)))
    }


def write(transaction: Transaction, known: Mapping[str, Known]) -> None:
    remove(transaction, list(known))
    for title, (seal, blame) in known.items():
        row = {"title": title, "seal": seal, "blame": archives.pack(asdict(blame))}
        transaction.connection.execute(sa.insert(history), row)


def remove(transaction: Transaction, titles: Sequence[str]) -> None:
    for part in in_parts(titles):
        transaction.connection.execute(sa.delete(history).where(history.c.title.in_(part)))


def keep_only(transaction: Transaction, titles: Collection[str]) -> None:
    held = transaction.connection.scalars(sa.select(history.c.title))
    remove(transaction, [title for title in held if title not in titles])
