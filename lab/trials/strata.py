"""Tables by week and by topic, in which no small group of readers can be made out."""

from collections.abc import Callable, Iterable

import numpy as np

from footpath.lab.trials.records import Stratum

OTHERS = "Others"


def merged(strata: Iterable[Stratum], is_small: Callable[[Stratum], bool]) -> tuple[Stratum, ...]:
    """Small strata become one, which grows until it is not small: a row merely left out follows from the totals."""
    kept: list[Stratum] = []
    rest: list[Stratum] = []
    for stratum in strata:
        (rest if stratum.name == OTHERS or is_small(stratum) else kept).append(stratum)
    while rest and is_small(_sum(rest)):
        if not kept:
            return ()
        rest.append(min(kept, key=lambda stratum: sum(stratum.readers)))
        kept.remove(rest[-1])
    return (*kept, _sum(rest)) if rest else tuple(kept)


def _sum(strata: list[Stratum]) -> Stratum:
    followed, readers = np.sum([(one.followed, one.readers) for one in strata], axis=0).tolist()
    return Stratum(OTHERS, tuple(followed), tuple(readers))
