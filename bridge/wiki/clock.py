"""The sidecar's time: the wiki's, which stamps views and edits, carried on by a clock that never jumps.

A wrong date would seal views, expire receipts and end weeks, and none of that can be undone.
"""

import time
from dataclasses import dataclass

from footpath.bridge.wiki.errors import ClockError
from footpath.learner.records import DAY

DOUBT_SECONDS = 3600


@dataclass
class Clock:
    offset: float | None = None
    """From the monotonic clock, which all processes of a machine share. None until a wiki has answered."""
    doubted_since: float | None = None

    def now(self) -> float:
        return time.time() if self.offset is None else time.monotonic() + self.offset

    def follow(self, stamp: float, asked_at: float) -> None:
        """The wiki's clock showed the second `stamp` at some moment since `asked_at`, a monotonic time.

        A jump of over a day is believed only once it has lasted, and if this machine's clock agrees.
        """
        answered_at, now = time.monotonic(), self.now()
        if abs(stamp - now) > DAY:
            self.doubted_since = self.doubted_since or answered_at
            if abs(stamp - time.time()) > DAY:
                raise ClockError("The wiki's clock and this machine's differ by over a day. Set the wrong one right.")
            if answered_at - self.doubted_since < DOUBT_SECONDS:
                raise ClockError("The date has jumped. If it is right, restart the sidecar or wait an hour.")
        self.offset = min(max(now - answered_at, stamp - answered_at), stamp + 1 - asked_at)
        self.doubted_since = None


CLOCK = Clock()
