"""Errors that are the user's to mend."""


class FootpathError(Exception):
    """Says what is wrong, where, and what to do. The command line prints it without a traceback."""
