"""How a sidecar tells the wiki who it is, so that the wiki can refuse any but its own."""

import hmac
import socket
from pathlib import Path
from typing import Any
from urllib.parse import quote

from footpath.bridge.wiki.errors import WikiError
from footpath.bridge.wiki.session import Session
from footpath.config.errors import FootpathError

MACHINE_ID = Path("/etc/machine-id")
HOW_TO_MOVE = "If this one is to replace it, as on a new machine or under a new host name, run `footpath take-over`."


class MismatchError(FootpathError):
    """The wiki is not this sidecar's. Trying again does not help."""


class OutOfStepError(FootpathError):
    pass


def sidecar_name(home: Path) -> str:
    """It rests on nothing in the home, which may be lost or copied. Host names such as `debian` are not unique."""
    name = f"{quote(bytes(home.resolve()))} on {socket.gethostname()}"
    if not MACHINE_ID.exists():
        return name
    return f"{name} (machine {hmac.new(MACHINE_ID.read_bytes(), b'footpath', 'sha256').hexdigest()[:8]})"


class SidecarSession(Session):
    sidecar = ""
    """Empty for a command that only looks, or that needs no store."""
    mark = 0

    def call(self, action: str, *, writes: bool = False, **parameters: str | int) -> Any:
        own: dict[str, str | int] = {"sidecar": self.sidecar, "mark": self.mark} if self.sidecar else {}
        try:
            return super().call(action, writes=writes, **own | parameters)
        except WikiError as error:
            code, info = (getattr(error.__cause__, name, "") for name in ("code", "info"))
            if code == "footpath-othersidecar":
                raise MismatchError(f"{info} {HOW_TO_MOVE}") from error
            if code == "footpath-otherwiki":
                raise MismatchError(f"{info} Give each wiki its own FOOTPATH_HOME and store.url.") from error
            if code == "footpath-outofstep":
                raise OutOfStepError(f"{info} `footpath run` brings them back in step.") from error
            raise
