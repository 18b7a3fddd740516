"""From what readers did to a verdict. A reader is one vote: they followed a suggestion, or they did not."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from footpath.lab.pooling import Measure, Z, chance_error, pool
from footpath.lab.trials.records import (
    ARMS,
    POINTS,
    RANDOM,
    RIVAL,
    Arm,
    Comparison,
    Exposure,
    Finding,
    Rate,
    Stratum,
    Tally,
    Trial,
    TrialResult,
    Verdict,
)
from footpath.lab.trials.strata import OTHERS, merged
from footpath.learner.records import DAY

FINAL_BAR, EARLY_BAR = 2.24, 3.6
"""Standard errors. The first shares 5% between the two comparisons. The second, after Haybittle and Peto, holds until
a trial is complete, and is so high that daily looks add next to nothing."""
FEWEST_SHOWN = 5
FEWEST_COMPARED, FEWEST_EVENTS = 30, 10
"""Readers in each arm, and with each outcome in the two arms together, for the normal approximation to hold."""
MOST_TOPICS = 12


@dataclass(slots=True)
class _Reader:
    first: Exposure
    lists: int = 0
    clicks: int = 0
    relevant: bool | None = None
    reply: Sequence[int] = ()


def analyse(
    trial: Trial,
    exposures: Iterable[Exposure],
    topics: Mapping[int, str],
    now: float,
    min_readers: int,
) -> TrialResult:
    """`topics` names the topic of each page. The result's trial is complete if it has earned that."""
    readers, fewest = _readers(exposures), max(min_readers, FEWEST_SHOWN)
    if len(readers) >= trial.planned or (trial.state == "running" and now >= trial.ended):
        trial = replace(trial, state="complete", ended=min(trial.ended, int(now)))
    result = TrialResult(
        trial=trial, time=int(now), readers=len(readers), verdict=_verdict(trial, ()), days=_days(trial, readers, now)
    )
    by_arm = [[reader for reader in readers if reader.first.arm == arm] for arm in ARMS]
    if min(map(len, by_arm)) < fewest:
        return result

    # A reader's first list comes before their arm can have had any effect, so it alone gives fair strata.
    weeks = _strata(readers, lambda first: f"Week {int(first.time - trial.started) // (7 * DAY) + 1}", fewest)
    counts = Counter(topics.get(reader.first.page) for reader in readers)
    common = {name for name, _ in counts.most_common(MOST_TOPICS) if name}
    by_topic = _strata(
        readers, lambda first: name if (name := topics.get(first.page, "")) in common else OTHERS, fewest
    )
    bar = FINAL_BAR if trial.state == "complete" else EARLY_BAR
    comparisons = tuple(filter(None, (_compare(weeks, arm, bar) for arm in (RIVAL, RANDOM))))
    return replace(
        result,
        verdict=_verdict(trial, comparisons),
        arms=tuple(_arm(own, fewest) for own in by_arm),
        comparisons=comparisons,
        weeks=weeks,
        topics=by_topic,
        questionnaire=_tallies(trial.statements, readers, fewest),
    )


def rate(events: int, total: int) -> Rate:
    """With Wilson's interval."""
    centre, margin = events + Z**2 / 2, Z * math.sqrt(events * (total - events) / total + Z**2 / 4)
    low, high = ((centre + side * margin) / (total + Z**2) for side in (-1, 1))
    return Rate(events, total, events / total, max(low, 0), min(high, 1))


def _readers(exposures: Iterable[Exposure]) -> list[_Reader]:
    readers: dict[str, _Reader] = {}
    for exposure in sorted(exposures, key=lambda exposure: exposure.time):
        reader = readers.get(exposure.reader) or readers.setdefault(exposure.reader, _Reader(exposure))
        reader.lists += 1
        reader.clicks += exposure.clicked
        reader.reply = exposure.reply or reader.reply
        if reader.relevant is None:
            reader.relevant = exposure.relevant
    return list(readers.values())


def _strata(readers: Iterable[_Reader], name: Callable[[Exposure], str], fewest: int) -> tuple[Stratum, ...]:
    tables = defaultdict[str, tuple[list[int], list[int]]](lambda: ([0, 0, 0], [0, 0, 0]))
    for reader in readers:
        followed, totals = tables[name(reader.first)]
        followed[reader.first.arm] += reader.clicks > 0
        totals[reader.first.arm] += 1
    strata = (Stratum(key, tuple(followed), tuple(totals)) for key, (followed, totals) in tables.items())
    return merged(strata, lambda stratum: min(stratum.readers) < fewest)


def _arm(readers: Sequence[_Reader], fewest: int) -> Arm:
    answers = [reader.relevant for reader in readers if reader.relevant is not None]
    return Arm(
        followed=rate(sum(reader.clicks > 0 for reader in readers), len(readers)),
        relevant=rate(sum(answers), len(answers)) if len(answers) >= fewest else None,
        lists=sum(reader.lists for reader in readers),
        clicks=sum(reader.clicks for reader in readers),
    )


def _compare(weeks: Sequence[Stratum], arm: int, bar: float) -> Comparison | None:
    studies = [week.against(arm) for week in weeks]
    events, total, control_events, control_total = map(sum, zip(*(study[1:] for study in studies), strict=True))
    followed = events + control_events
    if (
        min(total, control_total) < FEWEST_COMPARED
        or min(followed, total + control_total - followed) < FEWEST_EVENTS
        or not any(study.is_informative for study in studies)
    ):
        return None
    difference, margin = pool(studies, Measure.RD).fixed.estimate, bar * chance_error(studies)
    low, high = max(difference - margin, -1), min(difference + margin, 1)
    finding: Finding = "better" if low > 0 else "worse" if high < 0 else "unclear"
    return Comparison(arm, difference, low, high, finding)


def _verdict(trial: Trial, comparisons: Sequence[Comparison]) -> Verdict:
    findings = {one.arm: one.finding for one in comparisons}
    if "worse" in findings.values():
        return "worse"
    if findings.get(RIVAL) == "better":
        return "better"
    if trial.state == "running":
        return "early"
    if trial.state == "stopped" or RIVAL not in findings:
        return "thin"
    return "level" if findings.get(RANDOM) == "better" else "unclear"


def _days(trial: Trial, readers: Sequence[_Reader], now: float) -> int | None:
    """Less than a day says little of the pace, as reading follows the clock."""
    if trial.state != "running" or now - trial.started < DAY or not readers:
        return None
    needed = (now - trial.started) * (trial.planned / len(readers) - 1)
    return math.ceil(min(needed, trial.ended - now) / DAY)


def _tallies(statements: Sequence[str], readers: Sequence[_Reader], fewest: int) -> tuple[Tally, ...]:
    counts = Counter((index, one.first.arm, point) for one in readers for index, point in enumerate(one.reply))

    def of(index: int, arm: int) -> tuple[int, ...]:
        points = tuple(counts[index, arm, point] for point in range(1, POINTS + 1))
        return points if sum(points) >= fewest else ()

    return tuple(Tally(text, tuple(of(index, arm) for arm in ARMS)) for index, text in enumerate(statements))
