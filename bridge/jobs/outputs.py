"""Files for people: whole or absent, never written over unasked, and with text that stays text."""

import csv
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from footpath.config.errors import FootpathError


@contextmanager
def drafts(folder: Path, names: Iterable[str], *, overwrite: bool) -> Iterator[Path]:
    """A folder to write some of the named files in. They move to `folder` if the block ends well."""
    targets = [folder / name for name in names]
    if folder.exists() and not folder.is_dir():
        raise FootpathError(f"{folder} is a file, not a folder.")
    for target in targets:
        if target.exists() and not target.is_file():
            raise FootpathError(f"{target} is not a plain file. Give another name.")
        if os.path.lexists(target) and not overwrite:
            raise FootpathError(f"{target} is already there. Give another name, or add --overwrite.")
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise FootpathError(f"Cannot write in {folder}. Give a path in a folder that you may write in.")
    with tempfile.TemporaryDirectory(prefix=".footpath-", dir=folder) as name:
        yield Path(name)
        for target in targets:
            if (draft := Path(name, target.name)).exists():
                with draft.open("rb") as file:
                    os.fsync(file)
                draft.replace(target)


def as_text(cell: str) -> str:
    """A spreadsheet would take such a cell for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> int:
    """Returns the number of rows."""
    written = 0
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(columns)
        for row in rows:
            table.writerow([as_text(cell) if isinstance(cell, str) else cell for cell in row])
            written += 1
    return written
