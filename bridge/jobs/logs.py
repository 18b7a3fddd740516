"""The running sidecar's log, on standard error."""

import logging


def start(level: int = logging.INFO) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S", level=logging.ERROR)
    logging.getLogger("footpath").setLevel(level)
