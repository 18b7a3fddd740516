"""Sealed totals, as a NumPy archive of five arrays."""

from io import BytesIO

import numpy as np
import sqlalchemy as sa

from footpath.bridge.store.database import Transaction
from footpath.bridge.store.schema import sealed
from footpath.learner.pairs import Pairs
from footpath.learner.sealed import Sealed
from footpath.learner.strengths import Strengths

PART_BYTES = 1 << 20


def read(transaction: Transaction) -> Sealed:
    data = b"".join(transaction.connection.scalars(sa.select(sealed.c.data).order_by(sealed.c.part)))
    if not data:
        return Sealed.empty()
    with np.load(BytesIO(data)) as arrays:
        pairs = Pairs(arrays["starts"], arrays["targets"], arrays["values"])
        return Sealed(arrays["ids"], Strengths(pairs, arrays["totals"]))


def write(transaction: Transaction, totals: Sealed) -> None:
    file, pairs = BytesIO(), totals.strengths.pairs
    np.savez(
        file,
        ids=totals.ids,
        totals=totals.strengths.totals,
        starts=pairs.starts,
        targets=pairs.targets,
        values=pairs.values,
    )
    data = file.getvalue()
    transaction.connection.execute(sa.delete(sealed))
    for part, start in enumerate(range(0, len(data), PART_BYTES)):
        transaction.connection.execute(sa.insert(sealed), {"part": part, "data": data[start : start + PART_BYTES]})
