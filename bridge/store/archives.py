"""Named sets of arrays, each a NumPy archive."""

from collections.abc import Mapping
from io import BytesIO

import numpy as np
import sqlalchemy as sa

from footpath.bridge.store.database import Transaction
from footpath.bridge.store.schema import archive
from footpath.learner.arrays import Numbers

PART_BYTES = 1 << 20


def read(transaction: Transaction, name: str) -> dict[str, Numbers]:
    """Empty if there is none."""
    query = sa.select(archive.c.data).where(archive.c.name == name).order_by(archive.c.part)
    data = b"".join(transaction.connection.scalars(query))
    return unpack(data) if data else {}


def write(transaction: Transaction, name: str, arrays: Mapping[str, Numbers]) -> None:
    data = pack(arrays)
    transaction.connection.execute(sa.delete(archive).where(archive.c.name == name))
    for part, start in enumerate(range(0, len(data), PART_BYTES)):
        row = {"name": name, "part": part, "data": data[start : start + PART_BYTES]}
        transaction.connection.execute(sa.insert(archive), row)


def pack(arrays: Mapping[str, Numbers]) -> bytes:
    file = BytesIO()
    np.savez(file, allow_pickle=False, **arrays)
    return file.getvalue()


def unpack(data: bytes) -> dict[str, Numbers]:
    with np.load(BytesIO(data)) as arrays:
        return dict(arrays)
