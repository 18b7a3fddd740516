"""The page catalogue."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

import sqlalchemy as sa
from pydantic import TypeAdapter

from footpath.bridge.store.database import Transaction, in_parts
from footpath.bridge.store.schema import page
from footpath.learner.records import Page

_PAGE = TypeAdapter(Page)
_NAMED = sa.select(page.c.record).where(page.c.id.in_(sa.bindparam("ids", expanding=True)), page.c.record.is_not(None))


class Waiting(IntEnum):
    """Why a page is to be fetched. An edit goes before a sweep through the whole wiki."""

    NO = 0
    SWEEP = 1
    EVENT = 2


def save(transaction: Transaction, stamped: Sequence[tuple[Page, str]]) -> int:
    """Stores pages with their stamps, and returns how many differ from what was there."""
    connection, changed = transaction.connection, 0
    for part in in_parts(stamped, 200):
        ids = [record.id for record, _ in part]
        old = {row.id: row for row in connection.execute(sa.select(page).where(page.c.id.in_(ids)))}
        rows = []
        for record, stamp in part:
            text = _PAGE.dump_json(record, exclude_defaults=True).decode()
            same = record.id in old and old[record.id].record == text
            changed += not same
            generation = old[record.id].generation if same else transaction.generation
            rows.append(_row(record.id, record.title, Waiting.NO, generation) | {"stamp": stamp, "record": text})
        connection.execute(sa.delete(page).where(page.c.id.in_(ids)))
        connection.execute(sa.insert(page), rows)
    return changed


def want(transaction: Transaction, titles: Mapping[int, str], why: Waiting) -> None:
    """Marks pages to be fetched. The title of a page that is not yet known may be empty."""
    connection = transaction.connection
    for ids in in_parts(list(titles)):
        known = set(connection.scalars(sa.select(page.c.id).where(page.c.id.in_(ids))))
        connection.execute(
            sa.update(page).where(page.c.id.in_(ids), page.c.waiting < why.value).values(waiting=why.value)
        )
        if new := [_row(number, titles[number], why, 0) for number in ids if number not in known]:
            connection.execute(sa.insert(page), new)


def remove(transaction: Transaction, ids: Sequence[int]) -> None:
    """The content goes at once. The row stays until the next fit, to tell the model."""
    emptied = {"title": "", "stamp": "", "record": None, "gone": True, "waiting": 0}
    for part in in_parts(ids):
        chosen = sa.update(page).where(page.c.id.in_(part))
        transaction.connection.execute(
            chosen.where(page.c.record.is_not(None)).values(generation=transaction.generation)
        )
        transaction.connection.execute(chosen.values(emptied))


def postpone(transaction: Transaction, ids: Sequence[int]) -> None:
    """Their stamps stay behind the wiki's, so the next sweep wants them again."""
    transaction.connection.execute(sa.update(page).where(page.c.id.in_(ids)).values(waiting=Waiting.NO.value))


def purge(transaction: Transaction, through: int) -> int:
    finished = page.c.gone & (page.c.waiting == 0) & (page.c.generation <= through)
    return transaction.connection.execute(sa.delete(page).where(finished)).rowcount


def clear(transaction: Transaction) -> None:
    transaction.connection.execute(sa.delete(page))


def waiting(transaction: Transaction, most: int) -> list[int]:
    query = sa.select(page.c.id).where(page.c.waiting > 0).order_by(page.c.waiting.desc(), page.c.id.desc())
    return list(transaction.connection.scalars(query.limit(most)))


def waiting_among(transaction: Transaction, ids: Sequence[int]) -> set[int]:
    return set(transaction.connection.scalars(sa.select(page.c.id).where(page.c.id.in_(ids), page.c.waiting > 0)))


def count_waiting(transaction: Transaction) -> int:
    return transaction.connection.execute(sa.select(sa.func.count()).where(page.c.waiting > 0)).scalar_one()


def any_stored(transaction: Transaction) -> bool:
    return transaction.connection.scalar(sa.select(page.c.id).where(page.c.record.is_not(None)).limit(1)) is not None


def stamps(transaction: Transaction) -> dict[int, str]:
    return dict(transaction.connection.execute(sa.select(page.c.id, page.c.stamp).where(~page.c.gone)).all())


def ids_by_title(transaction: Transaction) -> dict[str, int]:
    return dict(transaction.connection.execute(sa.select(page.c.title, page.c.id).where(page.c.title != "")).all())


@dataclass(frozen=True, slots=True)
class Every:
    """All pages, by id. Each pass reads them again, so that their texts are never held together."""

    transaction: Transaction

    def __iter__(self) -> Iterator[Page]:
        query = sa.select(page.c.id, page.c.record).where(page.c.record.is_not(None)).order_by(page.c.id).limit(500)
        rows = self.transaction.connection.execute(query).all()
        while rows:
            yield from (_PAGE.validate_json(row.record) for row in rows)
            rows = self.transaction.connection.execute(query.where(page.c.id > rows[-1].id)).all()


def since(transaction: Transaction, generation: int = 0) -> tuple[list[Page], list[int]]:
    """The pages that changed after a generation, by id, and the ids of those that went."""
    query = sa.select(page.c.id, page.c.record).where(page.c.generation > generation)
    changed, gone = [], []
    for number, record in transaction.connection.execute(query.execution_options(yield_per=500)):
        if record:
            changed.append(_PAGE.validate_json(record))
        else:
            gone.append(number)
    return sorted(changed, key=lambda record: record.id), gone


def count_since(transaction: Transaction, generation: int) -> int:
    return transaction.connection.execute(sa.select(sa.func.count()).where(page.c.generation > generation)).scalar_one()


def changed_since(transaction: Transaction, generation: int) -> bool:
    return (transaction.connection.scalar(sa.select(sa.func.max(page.c.generation))) or 0) > generation


def named(transaction: Transaction, ids: Sequence[int]) -> list[Page]:
    return list(map(_PAGE.validate_json, transaction.connection.scalars(_NAMED, {"ids": ids}).all()))


def _row(number: int, title: str, why: Waiting, generation: int) -> dict[str, object]:
    return {"id": number, "title": title, "stamp": "", "waiting": int(why), "gone": False, "generation": generation}


def doubt(transaction: Transaction, ids: Sequence[int]) -> None:
    """The next sweep wants them again."""
    transaction.connection.execute(sa.update(page).where(page.c.id.in_(ids)).values(stamp=""))
