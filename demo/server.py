"""A server process on loopback that can be stopped with all its children."""

import contextlib
import os
import signal
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO

from footpath.config.errors import FootpathError

HOST = "127.0.0.1"
# Becomes the command, and kills its whole group once standard input closes. PHP's workers would outlive their parent.
TETHER = 'exec 3<&0; (read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'


def free_port(wanted: int = 0) -> int:
    try:
        with socket.create_server((HOST, wanted)) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        raise FootpathError(f"Cannot listen on port {wanted}: {os.strerror(error.errno or 0)}.") from error


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


@contextlib.contextmanager
def process_group(
    command: Sequence[str], environment: Mapping[str, str], output: IO[bytes] | None = None
) -> Iterator["subprocess.Popen[bytes]"]:
    """The command and all its children end with the block, or with this process, however that dies."""
    with subprocess.Popen(
        ["sh", "-c", TETHER, "sh", *command],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


class Server:
    def __init__(self, command: Sequence[str], port: int, log: Path, environment: Mapping[str, str] = os.environ):
        self._port = port
        with contextlib.ExitStack() as starting, log.open("ab") as output:
            process = starting.enter_context(process_group(command, environment, output))
            deadline = time.monotonic() + 60
            while not is_listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise FootpathError(f"{command[0]} did not start:\n{log.read_text(errors='replace')[-2000:]}")
                time.sleep(0.02)
            self._running = starting.pop_all()

    def stop(self) -> None:
        """Returns once the port is free again."""
        self._running.close()
        deadline = time.monotonic() + 10
        while is_listening(self._port) and time.monotonic() < deadline:
            time.sleep(0.02)
