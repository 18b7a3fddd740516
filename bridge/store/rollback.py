"""Takes out of the store all that it holds under ids which a restored wiki will give out again."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import sqlalchemy as sa

from footpath.bridge.store import archives, histories, pages, totals
from footpath.bridge.store.database import Transaction, in_parts
from footpath.bridge.store.schema import archive, author, credit, importance, page, rating, receipt, view

_HIGHEST_PAGE = 2**32 - 1
"""Of a wiki's. An export's pages and the spider's documents lie above."""


@dataclass(frozen=True, slots=True)
class Kept:
    """The highest ids that still mean the same to both halves."""

    member: int
    page: int
    revision: int
    noticed_revision: int
    """Where `revision` errs low, this errs high: a notice is better missed than given twice."""
    later_pages: Collection[int]
    """Those above `page` that the wiki has under the same title."""

    def lacks_page(self, number: int) -> bool:
        return self.page < number <= _HIGHEST_PAGE and number not in self.later_pages


def roll_back(transaction: Transaction, kept: Kept) -> None:
    """For a renewing transaction, since no model can follow this."""
    for member in (view.c.reader, rating.c.member, importance.c.member, author.c.member):
        transaction.connection.execute(sa.delete(member.table).where(member > kept.member))
    for column in (view.c.page, rating.c.page, importance.c.page, author.c.page, credit.c.page):
        for part in in_parts(_lost(transaction, column, kept)):
            transaction.connection.execute(sa.delete(column.table).where(column.in_(part)))
    pages.remove(transaction, _lost(transaction, page.c.id, kept))
    histories.remove(transaction, histories.reaching_past(transaction, kept.revision))
    _disown_arrays(transaction, kept)
    _drop_receipts(transaction, kept)


def _lost(transaction: Transaction, column: sa.Column[int], kept: Kept) -> list[int]:
    later = transaction.connection.scalars(sa.select(column).where(column > kept.page).distinct())
    return list(filter(kept.lacks_page, later))


def _disown_arrays(transaction: Transaction, kept: Kept) -> None:
    """Sealed totals and past scores go by position, so a lost page keeps its place under an id that no page has."""
    named = (archive.c.name == totals.NAME) | archive.c.name.startswith("scores/")
    for name in transaction.connection.scalars(sa.select(archive.c.name).where(named).distinct()).all():
        arrays = archives.read(transaction, name)
        ids = arrays["ids"]
        if (lost := np.fromiter(map(kept.lacks_page, ids.tolist()), np.bool_, len(ids))).any():
            archives.write(transaction, name, arrays | {"ids": np.where(lost, -1 - ids, ids)})


def _drop_receipts(transaction: Transaction, kept: Kept) -> None:
    """They would hold back the notices about new edits and pages."""

    def is_lost(key: str) -> bool:
        match key.split("/"):
            case ["edit" | "change", revision]:
                return int(revision) > kept.noticed_revision
            case ["shaken", *answers]:
                return any(map(kept.lacks_page, map(int, answers)))
        return False

    keys = transaction.connection.scalars(sa.select(receipt.c.id).where(receipt.c.id.contains("/")))
    for part in in_parts(list(filter(is_lost, keys))):
        transaction.connection.execute(sa.delete(receipt).where(receipt.c.id.in_(part)))
