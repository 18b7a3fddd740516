"""Pairs each fault with a chapter of the script that gives the sidecar the work on which it lands."""

import random
import time
from dataclasses import replace
from typing import NamedTuple

from tests.soak.faults import FAULTS, Fault
from tests.soak.moments import Moment
from tests.soak.script import SAVES, Act, Script

SECONDS_PER_ACT = 0.25
MOST_ACTS = 24
"""In a chapter."""


class Chapter(NamedTuple):
    fault: Fault
    moment: Moment
    late: bool
    leading: list[Act]
    meanwhile: list[Act]
    """These begin with the fault."""


def plan(seed, faults):
    """Each kind of fault comes once before any comes again. Returns the script and its chapters."""
    chance = random.Random(seed)
    start = int(time.time() - faults * MOST_ACTS * SECONDS_PER_ACT)  # the script's time never overtakes the real one
    script, chapters, clock = Script(chance, 12 + faults // 4, start), [], iter(range(faults * MOST_ACTS))

    def timed(acts):
        return [replace(act, time=start + next(clock) * SECONDS_PER_ACT) for act in acts]

    order = [fault for _ in range(faults // len(FAULTS) + 1) for fault in chance.sample(FAULTS, len(FAULTS))]
    for number, fault in enumerate(order[:faults]):
        first = number < len(FAULTS)
        moment = fault.first if first else chance.choice(fault.moments)
        late = (first or chance.random() < 0.5) if fault.late is None else fault.late
        saves = dict.fromkeys(filter(None, [moment.save, SAVES[number % len(SAVES)]]))
        leading = [act for save in saves for act in getattr(script, save)()] + script.reading()
        chapters.append(Chapter(fault, moment, late, timed(leading), timed(script.reading())))
    return script, chapters
