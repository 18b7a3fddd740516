"""The fitted model on disk: a cache of arrays and JSON, written atomically and never pickled."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_type_hints
from zipfile import BadZipFile

import numpy as np
from pydantic import TypeAdapter
from scipy import sparse

from footpath.learner.arrays import Numbers, matrix_of
from footpath.learner.habits import Habits
from footpath.learner.model import Model
from footpath.learner.pairs import Pairs
from footpath.learner.recency import Recency
from footpath.learner.strengths import Strengths
from footpath.learner.text import TextSpace

NAME = "model.npz"


@dataclass(frozen=True, slots=True)
class Learned:
    model: Model
    generation: int
    """Of the store, when the model last took in its changes."""
    basis: str
    """A digest of what a fit depends on, apart from pages and views."""
    fitted_at: float
    fit_seconds: float
    pages_changed: int = 0
    """Since the fit."""


_HOLDERS_OF_ARRAYS = (Learned, Model, Habits, Pairs, Recency, Strengths, TextSpace)


def write(home: Path, learned: Learned) -> None:
    """The caller holds the lock on learning."""
    draft = home / f"{NAME}.draft"
    with draft.open("wb") as file:
        np.savez(file, allow_pickle=False, **_flatten("", Learned, learned))
    draft.replace(home / NAME)


def read(home: Path) -> Learned | None:
    """None if the file is missing, damaged or of another version."""
    try:
        with np.load(home / NAME) as arrays:
            learned: Learned = _build("", Learned, arrays)
    except (FileNotFoundError, EOFError, BadZipFile, KeyError, ValueError):
        return None
    return learned


def stamp(home: Path) -> int | None:
    """Changes when the file is replaced."""
    path = home / NAME
    return path.stat().st_mtime_ns if path.exists() else None


def _flatten(name: str, kind: Any, value: Any) -> dict[str, Numbers]:
    if kind in _HOLDERS_OF_ARRAYS:
        parts = (_flatten(f"{name}.{part}", hint, getattr(value, part)) for part, hint in get_type_hints(kind).items())
        return {key: array for part in parts for key, array in part.items()}
    if isinstance(value, sparse.csr_matrix):
        arrays = {"data": value.data, "columns": value.indices, "starts": value.indptr, "shape": np.array(value.shape)}
        return {f"{name}:{part}": array for part, array in arrays.items()}
    if isinstance(value, np.ndarray):
        return {name: value}
    return {f"{name}:json": np.frombuffer(TypeAdapter(kind).dump_json(value), np.uint8)}


def _build(name: str, kind: Any, arrays: Mapping[str, Numbers]) -> Any:
    if kind in _HOLDERS_OF_ARRAYS:
        return kind(**{part: _build(f"{name}.{part}", hint, arrays) for part, hint in get_type_hints(kind).items()})
    if f"{name}:shape" in arrays:
        data, columns, starts, shape = (arrays[f"{name}:{part}"] for part in ("data", "columns", "starts", "shape"))
        return matrix_of(data, columns, starts, int(shape[1]))
    if f"{name}:json" in arrays:
        return TypeAdapter(kind).validate_json(arrays[f"{name}:json"].tobytes())
    return arrays[name]
