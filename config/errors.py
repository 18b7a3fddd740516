"""Errors that are the user's to mend."""

from footpath.config.masking import masked


class FootpathError(Exception):
    """Says what is wrong, where, and what to do. The command line prints it without a traceback."""

    def __str__(self) -> str:
        return masked(super().__str__())
