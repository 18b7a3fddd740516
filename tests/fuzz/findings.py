"""Keeps the shortest input for each distinct failure, so that a run goes on past its first."""

import re
import traceback
from pathlib import Path

from demo.mediawiki import CACHE
from tests.fuzz.target import as_bytes

FOLDER = CACHE / "fuzz"


def folder_of(name: str) -> Path:
    folder = FOLDER / "findings" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def keep(name: str, text: str, error: BaseException) -> None:
    """Failures are the same if they are of one kind and come from one line of the project."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if "/lib/python" not in frame.filename and frame.name != "ring"][-1]
    path = folder_of(name) / re.sub(r"\W+", "-", f"{type(error).__name__} {Path(own.filename).stem} {own.lineno}")
    if not path.exists() or path.stat().st_size > len(as_bytes(text)):
        path.write_bytes(as_bytes(text))
