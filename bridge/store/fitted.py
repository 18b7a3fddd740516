"""What has been fitted, on disk: caches of arrays and JSON, written atomically and never pickled."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar, get_type_hints
from zipfile import BadZipFile

import numpy as np
from pydantic import TypeAdapter
from scipy import sparse

from footpath.learner.arrays import Numbers, matrix_of

T = TypeVar("T")


@dataclass(frozen=True)
class FittedFile(Generic[T]):
    name: str
    kind: type[T]
    holders: tuple[type, ...] = ()
    """The records in it that hold arrays."""

    def write(self, home: Path, fitted: T) -> None:
        """The caller holds a lock."""
        draft = home / f"{self.name}.draft"
        try:
            with draft.open("wb") as file:
                np.savez(file, allow_pickle=False, **self._flatten("", self.kind, fitted))
            draft.replace(home / self.name)
        finally:
            draft.unlink(missing_ok=True)  # or it would keep a full disk full

    def read(self, home: Path) -> T | None:
        """None if the file is missing, damaged or of another version."""
        try:
            with np.load(home / self.name) as arrays:
                fitted: T = self._build("", self.kind, arrays)
        except (FileNotFoundError, EOFError, BadZipFile, KeyError, ValueError):
            return None
        return fitted

    def stamp(self, home: Path) -> int | None:
        """Changes when the file is replaced."""
        path = home / self.name
        return path.stat().st_mtime_ns if path.exists() else None

    def _flatten(self, name: str, kind: Any, value: Any) -> dict[str, Numbers]:
        if kind is self.kind or kind in self.holders:
            hints = get_type_hints(kind).items()
            parts = (self._flatten(f"{name}.{part}", hint, getattr(value, part)) for part, hint in hints)
            return {key: array for part in parts for key, array in part.items()}
        if isinstance(value, sparse.csr_matrix):
            arrays = {
                "data": value.data,
                "columns": value.indices,
                "starts": value.indptr,
                "shape": np.array(value.shape),
            }
            return {f"{name}:{part}": array for part, array in arrays.items()}
        if isinstance(value, np.ndarray):
            return {name: value}
        return {f"{name}:json": np.frombuffer(TypeAdapter(kind).dump_json(value, exclude_defaults=True), np.uint8)}

    def _build(self, name: str, kind: Any, arrays: Mapping[str, Numbers]) -> Any:
        if kind is self.kind or kind in self.holders:
            hints = get_type_hints(kind).items()
            return kind(**{part: self._build(f"{name}.{part}", hint, arrays) for part, hint in hints})
        if f"{name}:shape" in arrays:
            data, columns, starts, shape = (arrays[f"{name}:{part}"] for part in ("data", "columns", "starts", "shape"))
            return matrix_of(data, columns, starts, int(shape[1]))
        if f"{name}:json" in arrays:
            return TypeAdapter(kind).validate_json(arrays[f"{name}:json"].tobytes())
        return arrays[name]
