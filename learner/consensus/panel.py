"""What may be published of a panel on a wiki. Items and options are known by keys, and members by their ids.

Nothing published rests on fewer than `FEWEST_ANSWERS` members, or on fewer than `SMALLEST_CAMP` within a camp. Figures
are rounded and there are no counts by option, but a probability or the map may still show that somebody dissented.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from footpath.learner.consensus.analysis import Consensus, Key, analyse
from footpath.learner.consensus.answers import FIVE_POINT, OWN_OPTIONS, Answers
from footpath.learner.consensus.camps import SMALLEST_CAMP

FEWEST_ANSWERS = 5
FEWEST_ITEMS = 4
"""For a member's competence, and for a panel's view."""
STEP, SUREST = 5, 95
"""Percentages."""

_SCALES = {"choice": OWN_OPTIONS, "scale": FIVE_POINT, "yes-no": 0, "link": 1}


@dataclass(frozen=True, slots=True)
class Item:
    key: str
    kind: str
    options: Sequence[str]


@dataclass(frozen=True, slots=True)
class Verdict:
    option: str
    percent: int


@dataclass(frozen=True, slots=True)
class Finding:
    item: str
    missing: int
    """How many more answers it takes."""
    best: Verdict | None = None
    camps: list[Verdict | None] = field(default_factory=list)
    """Only for an item that divides them."""
    divided: bool = False
    """Members stand on opposite sides, and there is no best answer."""


@dataclass(frozen=True, slots=True)
class Point:
    """Loadings, in percent of the way from −1 to 1."""

    x: int
    y: int
    camp: int


@dataclass(frozen=True, slots=True)
class Result:
    view: str
    """`few` members, too `short` to tell, or as `analyse` finds it."""
    members: int
    findings: list[Finding]
    ratio: float = 0
    camps: list[int] = field(default_factory=list)
    """Their sizes."""
    points: list[Point] = field(default_factory=list)


def conclude(items: Sequence[Item], given: Mapping[int, Mapping[str, str]]) -> tuple[Result, dict[int, int]]:
    """Also returns members' competences, in percent. Answers to items or options that are gone are left out."""
    places = {(item.key, key): place for item in items for place, key in enumerate(item.options)}
    valid = [(pair[0], member, places[pair]) for member, own in given.items() for pair in own.items() if pair in places]
    counts, everyone = Counter(item for item, _, _ in valid), len({member for _, member, _ in valid})
    waiting = [Finding(item.key, lack) for item in items if (lack := FEWEST_ANSWERS - counts[item.key]) > 0]
    ready = [item for item in items if counts[item.key] >= FEWEST_ANSWERS]
    if not ready:
        return Result("few", everyone, waiting), {}
    numbers = {item.key: number for number, item in enumerate(ready)}
    item, who, option = np.array([(numbers[key], *rest) for key, *rest in valid if key in numbers]).T
    ids, member = np.unique(who, return_inverse=True)
    options, scales = np.array([(len(one.options), _SCALES[one.kind]) for one in ready]).T
    answers = Answers(item, member, option, options, scales, len(ids))
    found, judged = analyse(answers), np.flatnonzero(answers.by_member() >= FEWEST_ITEMS)
    telling = len(judged) >= FEWEST_ANSWERS
    findings = [_finding(one, number, found, telling) for number, one in enumerate(ready)] + waiting
    if not telling:
        return Result("short", everyone, findings), {}
    competence, camp = found.factors.competence.copy(), np.zeros(len(ids), int)
    for number, group in enumerate(found.camps):
        competence[group.members], camp[group.members] = group.competence, number
    spots = np.column_stack([found.factors.competence, found.factors.second])
    # Sorted, because the order of the members would name the points.
    points = sorted((_percent((1 + spots[n, 0]) / 2), _percent((1 + spots[n, 1]) / 2), camp.item(n)) for n in judged)
    sizes, ratio = [len(group.members) for group in found.camps], round(found.factors.ratio, 1)
    result = Result(found.view, everyone, findings, ratio, sizes, [Point(*one) for one in points])
    return result, {ids.item(n): min(_percent(competence[n]), SUREST) for n in judged}


def _finding(item: Item, number: int, found: Consensus, telling: bool) -> Finding:
    def verdict(key: Key) -> Verdict | None:
        if key.answers[number] < SMALLEST_CAMP:
            return None
        return Verdict(item.options[key.option[number]], min(_percent(key.probability[number]), SUREST))

    camps = found.camps if telling and found.dividing[number] else []
    divided = bool(found.key.divided[number])
    return Finding(item.key, 0, None if divided else verdict(found.key), [verdict(camp.key) for camp in camps], divided)


def _percent(share: float) -> int:
    return STEP * round(100 * max(float(share), 0) / STEP)
