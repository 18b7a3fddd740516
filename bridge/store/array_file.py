"""Named arrays in one file. Reading maps them, so processes share them and the system keeps only what is in use."""

import json
import mmap
import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from footpath.learner.arrays import Numbers

ALIGNMENT, LENGTH_BYTES = 64, 8


def write(path: Path, arrays: Iterable[tuple[str, Numbers]]) -> None:
    """The index comes last, so a file that was cut short has none. The caller holds a lock."""
    draft, index = path.with_suffix(".draft"), {}
    try:
        with draft.open("wb") as file:
            for name, array in arrays:
                file.write(bytes(-file.tell() % ALIGNMENT))
                index[name] = array.dtype.str, array.shape, file.tell()
                file.write(np.ascontiguousarray(array).reshape(-1).data)
            file.write(file.write(json.dumps(index).encode()).to_bytes(LENGTH_BYTES))
            file.flush()
            os.fsync(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)  # or it would keep a full disk full


def read(path: Path) -> dict[str, Numbers]:
    """Raises ValueError for a file of another kind. Changes to the arrays stay in this process."""
    with path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    if (length := int.from_bytes(data[-LENGTH_BYTES:])) > len(data):
        raise ValueError
    index = json.loads(data[-LENGTH_BYTES - length : -LENGTH_BYTES])
    return {name: np.ndarray(shape, dtype, data, offset) for name, (dtype, shape, offset) in index.items()}
