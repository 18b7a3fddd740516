"""Writes text as PHP."""


def php_string(text: str) -> str:
    """Between single quotes only the backslash and the quote itself mean anything."""
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
