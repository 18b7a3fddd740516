"""The folder that holds one wiki's settings, store and model."""

import os
from pathlib import Path


def home_folder() -> Path:
    return Path(os.environ.get("FOOTPATH_HOME") or "~/.local/share/footpath").expanduser().absolute()
