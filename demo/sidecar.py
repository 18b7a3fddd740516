"""Runs the `footpath` command against a throwaway wiki."""

import os
import subprocess
import sys
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from demo.server import process_group
from demo.wiki import Wiki
from footpath.config.errors import FootpathError

FOOTPATH = Path(sys.executable).with_name("footpath")
# Settings that could lead to a real wiki or store. Others, such as FOOTPATH_LEARNING__…, are there to be tried.
NOT_INHERITED = ("FOOTPATH_WIKI", "FOOTPATH_STORE")


@dataclass(frozen=True)
class Sidecar:
    wiki: Wiki
    home: Path

    def run(self, *arguments: str) -> None:
        with self.running(*arguments) as process:
            if process.wait():
                raise FootpathError(f"`footpath {' '.join(arguments)}` failed.")

    def running(self, *arguments: str) -> AbstractContextManager["subprocess.Popen[bytes]"]:
        inherited = {name: value for name, value in os.environ.items() if not name.upper().startswith(NOT_INHERITED)}
        environment = inherited | self.wiki.sidecar_environment | {"FOOTPATH_HOME": str(self.home)}
        return process_group([str(FOOTPATH), *arguments], environment)
