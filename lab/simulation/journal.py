"""Simulated visits, written down as a wiki would record them."""

from collections.abc import Sequence

import numpy as np

from footpath.lab.simulation.reader import Step, Way
from footpath.learner.records import RATING_SHIFT, Mark
from footpath.learner.views import Views

_COLUMNS = (np.int64, np.int64, np.int64, np.float64, np.float32, np.uint8)


class Journal:
    """A page's id is its position plus one."""

    def __init__(self) -> None:
        self._rows: list[tuple[int, int, int, float, float, int]] = []
        self.visits = 0

    @property
    def clicks(self) -> int:
        return len(self._rows) - self.visits

    def add(self, steps: Sequence[Step], time: float, member: int = 0, ratings: Sequence[int] = ()) -> None:
        """A visitor who is no member is a new reader each time. A member gives a rating for each step, or 0."""
        self.visits += 1
        for step, rating in zip(steps, ratings or [0] * len(steps), strict=True):
            marks = (Mark.FROM_BOX if step.way is Way.BOX else 0) | rating << RATING_SHIFT
            self._rows.append((member or -self.visits, self.visits, step.page + 1, time, step.seconds, int(marks)))
            time += step.seconds

    def views(self) -> Views:
        table = np.array(self._rows, np.float64).reshape(-1, len(_COLUMNS))
        return Views(*(column.astype(kind) for column, kind in zip(table.T, _COLUMNS, strict=True)))
