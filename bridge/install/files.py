"""Replaces files whole, with the right owner and mode from the first byte."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def give_like(path: Path, model: Path) -> None:
    """Under sudo, what we make has to belong to whoever owns its surroundings."""
    if os.geteuid() == 0:
        owner = model.stat()
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


@contextmanager
def draft_of(path: Path, text: str) -> Iterator[Path]:
    """A private file beside `path`, which is deleted unless it has been renamed.

    It ends as `path` does, so that a web server treats a draft of LocalSettings.php as PHP and never sends it out.
    """
    descriptor, name = tempfile.mkstemp(prefix=".footpath-", suffix=path.suffix, dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as draft:
            draft.write(text.encode(errors="surrogateescape"))
            draft.flush()
            os.fsync(descriptor)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def write_private(path: Path, text: str) -> None:
    with draft_of(path, text) as draft:
        give_like(draft, path.parent)
        draft.replace(path)
