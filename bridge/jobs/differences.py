"""Tells which records differ from those last published."""

from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar
from zlib import crc32

import numpy as np
from pydantic_core import to_json

from footpath.learner.arrays import Ids
from footpath.recommender.weeks import week_of

T = TypeVar("T")


class Difference(NamedTuple, Generic[T]):
    changed: list[T]
    gone: list[int]
    digests: Ids
    """To be stored once the wiki has the changes."""


def difference(published: Ids | None, records: Iterable[tuple[int, T]], now: float) -> Difference[T]:
    """All count as changed once a week, which mends a wiki that was restored from a backup."""
    held, salt = {} if published is None else dict(published.tolist()), week_of(now)
    digested = [(key, crc32(to_json(record)) ^ salt, record) for key, record in records]
    changed = [record for key, digest, record in digested if held.pop(key, None) != digest]
    return Difference(changed, list(held), np.array([one[:2] for one in digested], np.int64).reshape(-1, 2))
