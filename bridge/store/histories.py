"""What has been read of each page's history."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import sqlalchemy as sa

from footpath.bridge.store import archives
from footpath.bridge.store.database import Transaction, in_parts
from footpath.bridge.store.schema import history
from footpath.learner.blame import ID, Blame

_PARTS = sa.select(history.c.title, history.c.seal, history.c.blame).order_by(history.c.title, history.c.part)


class Known(NamedTuple):
    seal: str
    blame: Blame


def read(transaction: Transaction, titles: Sequence[str]) -> dict[str, Known]:
    queries = (_PARTS.where(history.c.title.in_(some)) for some in in_parts(titles))
    return {title: known for query in queries for title, known in _joined(transaction.connection.execute(query))}


def write(transaction: Transaction, known: Mapping[str, Known]) -> None:
    remove(transaction, list(known))
    for title, (seal, blame) in known.items():
        parts = enumerate(in_parts(archives.pack(asdict(blame)), archives.PART_BYTES))
        rows = [{"title": title, "part": part, "seal": seal, "blame": data} for part, data in parts]
        transaction.connection.execute(sa.insert(history), rows)


def remove(transaction: Transaction, titles: Sequence[str]) -> None:
    for part in in_parts(titles):
        transaction.connection.execute(sa.delete(history).where(history.c.title.in_(part)))


def keep_only(transaction: Transaction, titles: Collection[str]) -> None:
    held = transaction.connection.scalars(sa.select(history.c.title).distinct())
    remove(transaction, [title for title in held if title not in titles])


def reaching_past(transaction: Transaction, revision: int) -> list[str]:
    rows = transaction.connection.execute(_PARTS.execution_options(yield_per=20))
    return [title for title, (_, blame) in _joined(rows) if blame.revisions[:, ID].max(initial=0) > revision]


def _joined(rows: Iterable[Sequence[Any]]) -> Iterator[tuple[str, Known]]:
    for (title, seal), parts in groupby(rows, itemgetter(0, 1)):
        yield title, Known(seal, Blame(**archives.unpack(b"".join(map(itemgetter(2), parts)))))
