"""What has been fitted, on disk: caches of arrays and JSON, written atomically and never pickled."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from pydantic import TypeAdapter
from scipy import sparse

from footpath.bridge.store import array_file
from footpath.learner.arrays import Numbers

T = TypeVar("T")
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
        arrays, plain = dict[str, Numbers](), {}
        for name, kind, value in self._leaves("", self.kind, fitted):
            if isinstance(value, sparse.csr_matrix):
                arrays |= {f"{name}:{part}": np.asarray(getattr(value, part)) for part in MATRIX_PARTS}
            elif isinstance(value, np.ndarray):
                arrays[name] = value
            else:
                plain[name] = value
                text = TypeAdapter(kind).dump_json(value, exclude_defaults=True)
                arrays[f"{name}:json"] = np.frombuffer(text, np.uint8)
        array_file.write(self.path(home), arrays)
        return self._built(array_file.read(self.path(home)), lambda name, kind: plain[name])

    def read(self, home: Path) -> T | None:
        """None if the file is missing, cut short or of another version."""
        try:
            arrays = array_file.read(self.path(home))
            return self._built(
                arrays, lambda name, kind: TypeAdapter(kind).validate_json(arrays[f"{name}:json"].tobytes())
            )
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
