"""Copies the extension that this package carries."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from footpath.bridge.install.files import give_like
from footpath.bridge.install.site import SCRIPTS

SOURCE = Path(str(files("footpath") / "extension"))


def is_current(folder: Path) -> bool:
    return _contents(folder) == _shipped()


def table_names() -> list[str]:
    schema = "".join(path.read_text() for path in SOURCE.glob("sql/**/*.sql"))
    return sorted(set(re.findall(r"CREATE TABLE [A-Z ]*/\*_\*/(\w+)", schema)))


@contextmanager
def replacing(folder: Path) -> Iterator[None]:
    """Puts the extension in `folder`, and puts back what was there if the block fails."""
    if is_current(folder):
        yield
        return
    with tempfile.TemporaryDirectory(prefix=".footpath-", dir=folder.parent) as scratch:
        fresh, former = Path(scratch, "fresh"), Path(scratch, "former")
        _write(fresh, owner=folder.parent)
        try:
            if os.path.lexists(folder):
                folder.rename(former)
            fresh.rename(folder)
            yield
        except BaseException:
            if not fresh.exists():
                folder.rename(fresh)
            if os.path.lexists(former):
                former.rename(folder)
            raise


def _write(folder: Path, owner: Path) -> None:
    for name, content in _shipped().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    # The web server has to read these whatever the admin's umask is.
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
        give_like(path, owner)


def _shipped() -> dict[Path, bytes]:
    return _contents(SOURCE) | {Path("maintenance/SetUpBot.php"): (SCRIPTS / "SetUpBot.php").read_bytes()}


def _contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
