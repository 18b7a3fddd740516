"""Each page's authors and substantial edits."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa
from pydantic import TypeAdapter

from footpath.bridge.store.database import Transaction
from footpath.bridge.store.schema import author, credit
from footpath.learner.authorship import Edit

KEPT_EDITS = 100
_EDITS = TypeAdapter(list[Edit])


def want(transaction: Transaction, pages: Sequence[int]) -> None:
    """Marks pages whose history is to be read."""
    known = set(transaction.connection.scalars(sa.select(credit.c.page).where(credit.c.page.in_(pages))))
    transaction.connection.execute(sa.update(credit).where(credit.c.page.in_(pages)).values(due=True))
    if new := [{"page": page, "due": True, "edits": "[]"} for page in pages if page not in known]:
        transaction.connection.execute(sa.insert(credit), new)


def due(transaction: Transaction, most: int) -> list[int]:
    query = sa.select(credit.c.page).where(credit.c.due == sa.true()).limit(most)
    return list(transaction.connection.scalars(query))


def count_due(transaction: Transaction) -> int:
    return transaction.connection.execute(sa.select(sa.func.count()).where(credit.c.due == sa.true())).scalar_one()


def save(transaction: Transaction, page: int, shares: Mapping[int, float], edits: list[Edit]) -> None:
    remove(transaction, [page])
    row = {"page": page, "due": False, "edits": _EDITS.dump_json(edits[-KEPT_EDITS:]).decode()}
    transaction.connection.execute(sa.insert(credit), row)
    if rows := [{"page": page, "member": member, "share": share} for member, share in shares.items()]:
        transaction.connection.execute(sa.insert(author), rows)


def remove(transaction: Transaction, pages: Sequence[int]) -> None:
    for table in (credit, author):
        transaction.connection.execute(sa.delete(table).where(table.c.page.in_(pages)))


def shares(transaction: Transaction) -> dict[int, dict[int, float]]:
    """By page, the largest first."""
    found: dict[int, dict[int, float]] = {}
    for page, member, share in transaction.connection.execute(sa.select(author).order_by(author.c.share.desc())):
        found.setdefault(page, {})[member] = share
    return found


def edits(transaction: Transaction) -> dict[int, list[Edit]]:
    rows = transaction.connection.execute(sa.select(credit.c.page, credit.c.edits))
    return {page: _EDITS.validate_json(text) for page, text in rows}


def written_by(transaction: Transaction, member: int) -> list[int]:
    return list(transaction.connection.scalars(sa.select(author.c.page).where(author.c.member == member)))
