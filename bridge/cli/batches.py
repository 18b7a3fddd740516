"""Reads `--batch`: a JSON query a line, each of which gets one answer."""

import json
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import typer

from footpath.bridge.cli.terminal import notes
from footpath.config.errors import FootpathError

LONGEST_LINE = 1 << 20
T = TypeVar("T")


def queries(
    file: typer.FileBinaryRead, read: Callable[[Any], T | None], example: str
) -> Iterator[tuple[int, T | None]]:
    """With their line numbers. An empty or bad line gives None, so that answers stay line for line."""
    for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), 1):
        if len(line) == LONGEST_LINE:
            raise FootpathError(f"Line {number} of the batch is longer than 1 MB.")
        try:
            query = read(json.loads(line))
        except (ValueError, RecursionError):
            query = None
        if query is None and line.strip():
            notes.print(f"Line {number} of the batch is not like {example}.")
        yield number, query


def are_titles(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(title, str) for title in value)
