"""The soak waits for conditions, and never for a fixed time."""

import time

PATIENCE_SECONDS = 120


def eventually(condition, pause=0.1):
    """Returns the condition's first true value, or its false one when patience has run out."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()) and time.monotonic() < deadline:
        time.sleep(pause)
    return value


def insist(condition, what, pause=0.1):
    value = eventually(condition, pause)
    assert value, f"Gave up waiting until {what}."
    return value
