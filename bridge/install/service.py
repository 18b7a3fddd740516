"""Fills in the systemd unit for this machine."""

import re
import sys
from importlib.resources import files
from pathlib import Path

from footpath.bridge.install.files import write_private


def write_unit(home: Path) -> Path:
    """The unit is named after the home, so that each wiki's is distinct."""
    folder = re.sub(r"[^A-Za-z0-9_.-]", "-", home.name)
    path = home / f"{folder if folder.startswith('footpath') else f'footpath-{folder}'}.service"
    _, _, unit = (files("footpath.config") / "footpath.service").read_text().partition("\n")
    filled = {
        "User=footpath": f"User={home.stat().st_uid}",
        "ExecStart=/opt/footpath/bin/footpath run": f"ExecStart={_quote(str(Path(sys.argv[0]).absolute()))} run",
        "Environment=FOOTPATH_HOME=/var/lib/footpath": f"Environment={_quote(f'FOOTPATH_HOME={home}')}",
        "ReadWritePaths=/var/lib/footpath": f"ReadWritePaths={_quote(str(home))}",
    }
    write_private(path, "".join(f"{filled.get(line, line)}\n" for line in unit.splitlines()))
    return path


def _quote(text: str) -> str:
    return '"' + text.translate({ord("\\"): "\\\\", ord('"'): '\\"', ord("\n"): "\\n", ord("%"): "%%"}) + '"'
