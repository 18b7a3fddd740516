"""How often lists hold the pages that readers went on to, in visits that the lists did not learn from."""

from dataclasses import dataclass

import numpy as np

from footpath.lab import listers
from footpath.lab.replay import LENGTH, Exam, Lister, split
from footpath.lab.report.estimates import Estimate, mean
from footpath.lab.tuning import HELD_OUT_SHARE, MOST_HELD_OUT
from footpath.learner.arrays import Doubles, Ids
from footpath.learner.model import Model, fit
from footpath.learner.sealed import Sealed
from footpath.learner.views import Views

FEWEST_READERS = 30
FOOTPATH, LINKS, TEXT, POPULAR = "Footpath", "The page's first links", "Similar text", "The most-read pages"


@dataclass(frozen=True, slots=True)
class Contest:
    """Each reader has one vote, so intervals are by reader."""

    readers: int
    shares: dict[str, Estimate]
    rival: str
    """The best of the plain lists."""
    lead: Estimate
    """Footpath's over the rival, reader by reader."""


@dataclass(frozen=True, slots=True)
class Foresight:
    readers: int
    needed: int
    next: Contest | None = None
    discover: Contest | None = None


def foresight(model: Model, views: Views, sealed: Sealed) -> Foresight:
    earlier, later = split(views, HELD_OUT_SHARE, MOST_HELD_OUT)
    exam, needed = Exam.set(model, earlier, later), max(FEWEST_READERS, model.learning.min_readers)
    distinct, readers = np.unique([moment.reader for moment in exam.moments], return_inverse=True)
    if len(distinct) < needed:
        return Foresight(len(distinct), needed)
    rivals: dict[str, Lister] = {
        FOOTPATH: listers.learned_lists(fit(model, earlier, sealed, model.learning, exam.pages)),
        LINKS: lambda page: (model.links_of(page)[:LENGTH], ()),
        TEXT: listers.text_lists(model, exam),
        POPULAR: listers.popular_lists(model, exam),
    }
    marks = {name: exam.mark(lister) for name, lister in rivals.items()}
    return Foresight(
        len(distinct),
        needed,
        contest({name: one.next for name, one in marks.items()}, readers, needed),
        contest({name: one.discover for name, one in marks.items() if name != LINKS}, readers, needed),
    )


def contest(marks: dict[str, Doubles], readers: Ids, needed: int) -> Contest | None:
    """`marks` holds a share for each step, or NaN where there was nothing to find."""
    asked = np.isfinite(marks[FOOTPATH])
    _, voter, steps = np.unique(readers[asked], return_inverse=True, return_counts=True)
    if len(steps) < needed:
        return None
    votes = {name: np.bincount(voter, values[asked]) / steps for name, values in marks.items()}
    shares = {name: Estimate(*np.clip(mean(values), 0, 1).tolist()) for name, values in votes.items()}
    rival = max((name for name in shares if name != FOOTPATH), key=lambda name: shares[name].value)
    return Contest(len(steps), shares, rival, mean(votes[FOOTPATH] - votes[rival]))
