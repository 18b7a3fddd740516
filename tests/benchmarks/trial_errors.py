"""How often a trial claims a difference, when there is none and when one is planted.

    python -m tests.benchmarks.trial_errors [--runs 2000] [--readers 300 1200] [--seed 10000]

People differ widely in how often they come, how much they read and how readily they click. A third are members, who
keep their arm; the rest are a new reader each day. An admin looks daily, and a claim on any day counts.
"""

import argparse
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from footpath.lab.trials.analysis import analyse
from footpath.lab.trials.records import Exposure, Trial
from footpath.learner.records import DAY

MOST_LISTS, LONGEST_DAYS = 20, 84


class Claims(NamedTuple):
    footpath: bool
    found: bool
    """That the learned arm beats its rival, when the trial is complete."""
    per_click: bool
    per_click_daily: bool
    days: int
    difference: float


def days_of(seed: int, planned: int, lift: float) -> Iterator[list[Exposure]]:
    """The learned arm multiplies a person's odds of a click by `lift`. The mood of the whole wiki varies by day."""
    chance, people = np.random.default_rng(seed), planned
    comes, reads = np.minimum(chance.lognormal(-3.2, 1.2, people), 1), chance.lognormal(0.3, 1.1, people)
    odds, member_arms, seen = chance.lognormal(-3, 1.5, people), chance.integers(3, size=people), dict[str, int]()
    for day in range(LONGEST_DAYS):
        mood, exposures = chance.lognormal(0, 0.3), []
        for person in np.flatnonzero(chance.random(people) < comes).tolist():
            member = person < people / 3
            reader, arm = (f"{person}", member_arms[person]) if member else (f"{person}/{day}", chance.integers(3))
            lists = min(1 + chance.poisson(reads[person]), MOST_LISTS - seen.get(reader, 0))
            seen[reader] = seen.get(reader, 0) + lists
            today = odds[person] * mood * (lift if arm == 0 else 1)
            clicks = (chance.random(lists) < today / (1 + today)).tolist()
            exposures += (Exposure(reader, int(arm), day * DAY, 1, clicked, None) for clicked in clicks)
        yield exposures


def run(seed: int, planned: int, lift: float = 1) -> Claims:
    trial = Trial(id=1, kind="related", state="running", started=0, ended=LONGEST_DAYS * DAY, planned=planned)
    exposures, claimed, naive = list[Exposure](), False, []
    for day, new in enumerate(days_of(seed, planned, lift), 1):
        exposures += new
        result = analyse(trial, exposures, {}, day * DAY, 3)
        claimed |= any(one.finding != "unclear" for one in result.comparisons)
        naive.append(any(_differ(result.arms[0], other) for other in result.arms[1:]))
        if result.trial.state == "complete":
            break
    difference = result.comparisons[0].difference if result.comparisons else 0
    return Claims(claimed, result.verdict == "better", naive[-1], any(naive), day, difference)


def _differ(one, other) -> bool:
    """The usual test of two proportions at 5%, as if every list were a reader."""
    share = (one.clicks + other.clicks) / (one.lists + other.lists)
    error = np.sqrt(share * (1 - share) * (1 / one.lists + 1 / other.lists))
    return abs(one.clicks / one.lists - other.clicks / other.lists) > 1.96 * error


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--readers", type=int, nargs="+", default=[300, 1200])
    parser.add_argument("--seed", type=int, default=10_000)
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.runs)
    for planned in arguments.readers:
        none = Claims(*np.mean([run(seed, planned) for seed in seeds], axis=0))
        margin = 1.96 * np.sqrt(none.footpath * (1 - none.footpath) / arguments.runs)
        print(
            f"{planned} readers in {none.days:.0f} days, no difference: Footpath claims one in {none.footpath:.1%} "
            f"(± {margin:.1%}), a test by clicks in {none.per_click:.1%}, or {none.per_click_daily:.1%} if run daily"
        )
        for lift in (2, 3):
            some = Claims(*np.mean([run(seed, planned, lift) for seed in seeds[::10]], axis=0))
            print(
                f"  odds of a click × {lift}, or {100 * some.difference:.0f} readers in 100: found in {some.found:.0%}"
            )


if __name__ == "__main__":
    main()
