from types import SimpleNamespace

import pytest

from footpath.bridge.wiki import clock
from footpath.bridge.wiki.errors import ClockError
from footpath.learner.records import DAY

START = 1_800_000_000


@pytest.fixture
def machine(monkeypatch):
    """Its `date` is wrong by `error`."""
    own = SimpleNamespace(passed=10.25, error=0, monotonic=lambda: own.passed)
    own.time = lambda: START + own.passed + own.error
    monkeypatch.setattr(clock, "time", own)
    return own


def answer(followed, machine, error=0):
    followed.follow(int(START + machine.passed + error), machine.passed - 0.1)


@pytest.mark.parametrize("error", [0, 120 * DAY, -120 * DAY])
def test_a_jump_of_this_machine_s_clock_changes_nothing(machine, error):
    answer(followed := clock.Clock(), machine)
    machine.passed, machine.error = 20.5, error
    answer(followed, machine)
    assert followed.now() == START + 20.5


@pytest.mark.parametrize("error", [3600, -3600])
def test_a_small_difference_goes_the_wiki_s_way(machine, error):
    answer(followed := clock.Clock(), machine, error)
    assert followed.now() == pytest.approx(machine.time() + error, abs=1.1)


def test_clocks_that_differ_by_months_at_the_start_are_never_believed(machine):
    followed = clock.Clock()
    for machine.passed in (10, 10 + 2 * clock.DOUBT_SECONDS):
        with pytest.raises(ClockError, match="differ"):
            answer(followed, machine, 120 * DAY)
    answer(followed, machine)


def test_a_jump_of_both_is_believed_once_it_has_lasted(machine):
    answer(followed := clock.Clock(), machine)
    machine.error = 120 * DAY
    with pytest.raises(ClockError, match="jumped"):
        answer(followed, machine, machine.error)
    assert followed.now() == START + machine.passed
    machine.passed += clock.DOUBT_SECONDS
    answer(followed, machine, machine.error)
    assert followed.now() == pytest.approx(machine.time(), abs=1)
