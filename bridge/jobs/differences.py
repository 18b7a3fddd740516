"""Tells which records differ from those last published."""

from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar
from zlib import crc32

import numpy as np
from pydantic_core import to_json

from footpath.bridge.store import archives
from footpath.bridge.store.database import Store
from footpath.learner.arrays import Ids
from footpath.recommender.weeks import week_of

T = TypeVar("T")
UNKNOWN = -1


class Difference(NamedTuple, Generic[T]):
    changed: list[T]
    gone: list[int]
    digests: Ids
    """To be stored once the wiki has the changes."""
    unsure: list[int]
    """The keys of the changed and the gone."""


def difference(published: Ids | None, records: Iterable[tuple[int, T]], now: float) -> Difference[T]:
    """All count as changed once a week, which mends a wiki that was restored from a backup."""
    held, salt = _by_key(published), week_of(now)
    digested = [(key, crc32(to_json(record)) ^ salt, record) for key, record in records]
    changed = {key: record for key, digest, record in digested if held.pop(key, None) != digest}
    digests = np.array([one[:2] for one in digested], np.int64).reshape(-1, 2)
    return Difference(list(changed.values()), list(held), digests, [*changed, *held])


def note_sending(store: Store, name: str, **differences: Difference[Any]) -> None:
    """After a failure the wiki may hold either form of a record, so it is sent again even if it changes back."""
    if any(one.unsure for one in differences.values()):
        with store.writing() as transaction:
            if last := archives.read(transaction, name):
                for kind, one in differences.items():
                    held = _by_key(last.get(kind)) | dict.fromkeys(one.unsure, UNKNOWN)
                    last[kind] = np.array(list(held.items()), np.int64).reshape(-1, 2)
                archives.write(transaction, name, last)


def _by_key(digests: Ids | None) -> dict[int, int]:
    return {} if digests is None else dict(digests.tolist())
