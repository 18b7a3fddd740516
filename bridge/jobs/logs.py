"""The running sidecar's log, on standard error. It holds no secret and nothing about a reader."""

import logging
import sys
import threading
import traceback
from typing import Any

from pydantic import ValidationError

from footpath.config.errors import FootpathError
from footpath.config.masking import masked

log = logging.getLogger(__name__)


class DiscreetFormatter(logging.Formatter):
    """A traceback says where and what kind, but not what the exception says, which often quotes the data at hand."""

    def format(self, record: logging.LogRecord) -> str:
        return masked(super().format(record))

    def formatException(self, info: Any) -> str:  # noqa: N802
        chain: list[BaseException] = []
        error = info[1]
        while error and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\nCaused by:\n".join("".join(traceback.format_tb(one.__traceback__)) + _summary(one) for one in chain)


def start(level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    # Libraries' warnings quote data too, and stay below this level.
    logging.basicConfig(handlers=[handler], level=logging.ERROR)
    logging.captureWarnings(True)
    logging.getLogger("footpath").setLevel(level)
    # It logs a traceback as it drops a dead connection, and the next use of the store says what is wrong.
    logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)
    sys.excepthook = lambda _, error, __: _log_uncaught(error)
    threading.excepthook = lambda failure: _log_uncaught(failure.exc_value)


def _log_uncaught(error: BaseException | None) -> None:
    log.error("Footpath met an error that it did not expect. Please report it.", exc_info=error)


def _summary(error: BaseException) -> str:
    kind = type(error).__qualname__
    match error:
        case FootpathError():
            return f"{kind}: {error}"
        case OSError(errno=int()):
            return f"{kind}: {error.strerror}"
        case ValidationError():
            return f"{kind}: {error.errors()[0]['type']} in {error.title}"
    return kind
