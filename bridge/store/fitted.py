"""What has been fitted, on disk: caches of arrays and JSON, written atomically and never pickled."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain, count, takewhile
from pathlib import Path
from typing import Any, Generic, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from pydantic import TypeAdapter
from scipy import sparse

from footpath.bridge.store import array_file
from footpath.bridge.store.database import in_parts
from footpath.learner.arrays import Numbers

T = TypeVar("T")
ITEMS = 5000
MATRIX_PARTS = ("data", "indices", "indptr", "shape")


@dataclass(frozen=True)
class FittedFile(Generic[T]):
    name: str
    kind: type[T]
    holders: tuple[type, ...] = ()
    """The records in it that hold arrays."""

    def path(self, home: Path) -> Path:
        return home / f"{self.name}.fitted"

    def write(self, home: Path, fitted: T) -> T:
        """Returns the same with its arrays in the file, where they take no memory. The caller holds a lock."""
        leaves = list(self._leaves("", self.kind, fitted))
        array_file.write(self.path(home), (named for leaf in leaves for named in _as_arrays(*leaf)))
        plain = {name: value for name, _, value in leaves}
        return self._built(array_file.read(self.path(home)), lambda name, kind: plain[name])

    def read(self, home: Path) -> T | None:
        """None if the file is missing, cut short or of another version."""
        try:
            arrays = array_file.read(self.path(home))
            return self._built(arrays, partial(_parsed, arrays))
        except (FileNotFoundError, KeyError, ValueError):
            return None

    def stamp(self, home: Path) -> int | None:
        """Changes when the file is replaced."""
        path = self.path(home)
        return path.stat().st_mtime_ns if path.exists() else None

    def _parts(self, kind: Any) -> dict[str, Any]:
        """Empty for what holds no arrays, or is one."""
        if (record := get_origin(kind) or kind) not in (self.kind, *self.holders):
            return {}
        hints = get_type_hints(record).items()
        return {part: get_args(kind)[0] if isinstance(hint, TypeVar) else hint for part, hint in hints}

    def _leaves(self, name: str, kind: Any, value: Any) -> Iterator[tuple[str, Any, Any]]:
        if not (parts := self._parts(kind)):
            yield name, kind, value
        for part, hint in parts.items():
            yield from self._leaves(f"{name}.{part}", hint, getattr(value, part))

    def _built(self, arrays: Mapping[str, Numbers], plain: Callable[[str, Any], object]) -> T:
        def build(name: str, kind: Any) -> Any:
            if parts := self._parts(kind):
                return (get_origin(kind) or kind)(**{part: build(f"{name}.{part}", one) for part, one in parts.items()})
            if f"{name}:shape" in arrays:
                data, columns, starts, (height, width) = (arrays[f"{name}:{part}"] for part in MATRIX_PARTS)
                return sparse.csr_matrix((data, columns, starts), (height, width))
            return arrays[name] if name in arrays else plain(name, kind)

        fitted: T = build("", self.kind)
        return fitted


def _as_arrays(name: str, kind: Any, value: Any) -> Iterator[tuple[str, Numbers]]:
    """A long tuple goes in parts, since parsing JSON takes several times the memory of the result."""
    if isinstance(value, sparse.csr_matrix):
        yield from ((f"{name}:{part}", np.asarray(getattr(value, part))) for part in MATRIX_PARTS)
    elif isinstance(value, np.ndarray):
        yield name, value
    else:
        adapter = TypeAdapter(kind)
        for number, part in enumerate(in_parts(value, ITEMS) if value and _is_series(kind) else [value]):
            yield f"{name}:json{number}", np.frombuffer(adapter.dump_json(part, exclude_defaults=True), np.uint8)


def _parsed(arrays: Mapping[str, Numbers], name: str, kind: Any) -> object:
    adapter, more = TypeAdapter(kind), takewhile(arrays.__contains__, (f"{name}:json{number}" for number in count(1)))
    parts = [adapter.validate_json(arrays[key].tobytes()) for key in (f"{name}:json0", *more)]
    return tuple(chain.from_iterable(parts)) if _is_series(kind) else parts[0]


def _is_series(kind: Any) -> bool:
    return get_origin(kind) is tuple and get_args(kind)[-1] is ...
