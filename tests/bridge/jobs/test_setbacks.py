import errno

from footpath.bridge.jobs.setbacks import Setbacks


def test_any_error_is_outlasted_and_logged_once_in_a_row(caplog):
    setbacks, full = Setbacks("It waits."), OSError(errno.ENOSPC, "No space left on device")
    for error in (full, full, KeyError(7)):
        with setbacks.endured():
            raise error
    assert setbacks.in_a_row == 3
    assert [(record.getMessage(), bool(record.exc_info)) for record in caplog.records] == [
        ("Cannot use a file: No space left on device. It waits.", False),
        ("Something unforeseen went wrong (KeyError). Please report it. It waits.", True),
    ]
