"""Keeps credentials out of text that is shown or logged."""

import re

_CREDENTIALS = re.compile(r"(?<=://)[^/\s]+(?=@)|(?:(?<=password=)|(?<=passwd=))[^&\s]+", re.IGNORECASE)


def masked(text: str) -> str:
    """An address may hold a password before its host or in its query."""
    return _CREDENTIALS.sub("***", text)
