"""Lets a loop outlast whatever goes wrong in a round."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from footpath.config.errors import FootpathError

log = logging.getLogger(__name__)


class Setbacks:
    def __init__(self, consequence: str) -> None:
        self._consequence, self._last = consequence, ""
        self.in_a_row = 0

    @contextmanager
    def endured(self) -> Iterator[None]:
        """Ends the block at an error, and logs it unless the round before met the same."""
        try:
            yield
        except Exception as error:
            if (problem := explained(error)) != self._last:
                foreseen = isinstance(error, FootpathError | OSError)
                log.warning("%s %s", problem, self._consequence, exc_info=not foreseen)
            self._last, self.in_a_row = problem, self.in_a_row + 1
        else:
            self._last, self.in_a_row = "", 0


def explained(error: Exception) -> str:
    match error:
        case FootpathError():
            return str(error)
        case OSError():
            return f"Cannot use {error.filename or 'a file'}: {error.strerror}."
    return f"Something unforeseen went wrong ({type(error).__name__}). Please report it."
