"""Fits the parameters of learning to a wiki's own latest visits."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from footpath.config.learning import Learning
from footpath.lab import listers
from footpath.lab.replay import Exam, Marks, split
from footpath.learner.arrays import Ids
from footpath.learner.model import Writing, fit
from footpath.learner.sealed import Sealed
from footpath.learner.views import Views

HELD_OUT_SHARE, MOST_HELD_OUT = 0.2, 50_000
FEWEST_READERS = 100
CLEAR = 2.5
"""Standard errors. A dozen changes are tried, so a lower bar would often adopt noise."""

CHOICES: dict[str, tuple[float, ...]] = {
    "next_prior": (2, 6, 20, 60, 200, 600),
    "discover_prior": (3, 10, 30, 100, 300, 1000),
    "step_decay": (0.3, 0.5, 0.7, 0.9, 1),
    "symmetry": (0, 0.1, 0.3, 0.6, 1),
    "time_exponent": (0, 0.1, 0.3, 0.6),
    "floor": (0, 0.2, 0.5, 1),
    "tau_seconds": (30, 100, 300, 1000),
}


class Figures(NamedTuple):
    """In percent."""

    next: float
    discover: float


@dataclass(frozen=True, slots=True)
class Outcome:
    readers: int
    moments: int
    adopted: dict[str, float]
    figures: dict[str, Figures]
    """By the name of the lists."""


def tune(
    writing: Writing,
    views: Views,
    sealed: Sealed,
    learning: Learning,
    fixed: Collection[str],
    progress: Callable[[float], None],
) -> Outcome | None:
    """Moves one parameter at a time, a step at a time, while it wins clearly. None if too few have read."""
    earlier, later = split(views, HELD_OUT_SHARE, MOST_HELD_OUT)
    exam = Exam.set(writing, earlier, later)
    distinct, readers = np.unique([moment.reader for moment in exam.moments], return_inverse=True)
    if len(distinct) < FEWEST_READERS:
        return None
    model, adopted = fit(writing, earlier, sealed, learning, exam.pages), {}
    before = best = exam.mark(listers.learned_lists(model))
    names = [name for name in CHOICES if name not in fixed]
    for done, name in enumerate(names, 1):
        now = getattr(learning, name)
        for way in (
            [value for value in CHOICES[name] if value > now],
            [value for value in CHOICES[name][::-1] if value < now],
        ):
            for value in way:
                tried = fit(writing, earlier, sealed, model.learning.model_copy(update={name: value}), exam.pages)
                marks = exam.mark(listers.learned_lists(tried))
                if not wins_clearly(marks, best, readers):
                    break
                model, best, adopted[name] = tried, marks, value
            if name in adopted:
                break
        progress(done / len(names))
    marked = {
        "popularity": exam.mark(listers.popular_lists(writing, exam)),
        "text only": exam.mark(listers.text_lists(writing, exam)),
        "before tuning": before,
        "after tuning": best,
        "the box": exam.mark(listers.box_lists(model)),
    }
    return Outcome(len(distinct), len(exam.moments), adopted, {name: figures(marks) for name, marks in marked.items()})


def wins_clearly(new: Marks, old: Marks, readers: Ids) -> bool:
    """A paired test in which each reader has one vote, so that nobody can tune a wiki by reading a lot."""
    gains = new.next - old.next + np.nan_to_num(new.discover - old.discover)
    votes = np.bincount(readers, gains) / np.bincount(readers)
    return bool(votes.mean() > CLEAR * votes.std() / np.sqrt(len(votes)))


def figures(marks: Marks) -> Figures:
    return Figures(*(100 * float(np.nansum(part)) / max(int(np.isfinite(part).sum()), 1) for part in marks))
