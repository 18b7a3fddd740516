"""A server process on loopback that can be stopped with all its children."""

import contextlib
import os
import signal
import socket
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from footpath.config.errors import FootpathError

HOST = "127.0.0.1"


def free_port(wanted: int = 0) -> int:
    try:
        with socket.create_server((HOST, wanted)) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        raise FootpathError(f"Cannot listen on port {wanted}: {os.strerror(error.errno or 0)}.") from error


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


class Server:
    def __init__(self, command: Sequence[str], port: int, log: Path, environment: Mapping[str, str] = os.environ):
        self._port = port
        with log.open("ab") as output:
            self._process = subprocess.Popen(
                command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
            )
        try:
            deadline = time.monotonic() + 60
            while not is_listening(port):
                if self._process.poll() is not None or time.monotonic() > deadline:
                    raise FootpathError(f"{command[0]} did not start:\n{log.read_text(errors='replace')[-2000:]}")
                time.sleep(0.02)
        except BaseException:
            self._kill()
            raise

    def stop(self) -> None:
        """Returns once the port is free again."""
        self._kill()
        deadline = time.monotonic() + 10
        while is_listening(self._port) and time.monotonic() < deadline:
            time.sleep(0.02)

    def _kill(self) -> None:
        # PHP's workers outlive their parent, so the signal goes to the whole group.
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
