"""Serves an application in threads that end with the process."""

import logging
from threading import Thread
from typing import Any

from flask import Flask
from waitress.server import create_server

from footpath.config.errors import FootpathError
from footpath.config.settings import ServiceSettings


def listen(app: Flask, address: ServiceSettings, section: str, **options: Any) -> int:
    """Returns the port. `section` names the settings that the address comes from."""
    try:
        server: Any = create_server(app, host=str(address.host), port=address.port, **options)
    except OSError as error:
        raise FootpathError(
            f"Cannot listen on {address.host}, port {address.port}: {error.strerror}. "
            f"Change {section}.host or {section}.port."
        ) from error
    logging.getLogger("waitress").setLevel(logging.ERROR)
    Thread(target=server.run, daemon=True).start()
    return int(server.effective_port)
