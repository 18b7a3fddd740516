"""The whole analysis: best answers, competences, and whether there is one view."""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np

from footpath.learner.arrays import Doubles, Flags, Ids
from footpath.learner.consensus.agreement import Factors, factors
from footpath.learner.consensus.answers import FIVE_POINT, Answers
from footpath.learner.consensus.camps import SMALLEST_CAMP, camps, side
from footpath.learner.consensus.key import divided, probabilities

FEWEST_MEMBERS = 3
ONE_VIEW_RATIO = 3
OPPOSED, WEAK = -0.3, 0.3
"""Competences: of a member who contradicts the rest, and the mean below which there is little to call a view."""
SURE = 0.8
"""An item divides two camps when their answers are this likely to differ."""

View = Literal["shared", "camps", "unclear"]


@dataclass(frozen=True)
class Key:
    """By item."""

    option: Ids
    probability: Doubles
    answers: Ids
    divided: Flags


@dataclass(frozen=True)
class Camp:
    members: Ids
    competence: Doubles
    """Of those members, in the camp's own view."""
    key: Key


@dataclass(frozen=True)
class Consensus:
    key: Key
    factors: Factors
    view: View
    camps: list[Camp]
    """The largest first. Empty unless the view is `camps`."""
    dividing: Flags
    """By item."""


def analyse(answers: Answers) -> Consensus:
    """It takes `FEWEST_MEMBERS`."""
    found, key = factors(answers), _key(answers, probabilities(answers))
    one_factor = found.ratio > ONE_VIEW_RATIO
    # Camps that differ on nearly everything make one factor too, with loadings of both signs.
    if not one_factor or (found.competence < OPPOSED).sum() >= SMALLEST_CAMP:
        groups, dividing = _divide(answers, camps(answers, found))
        if dividing.any():
            return Consensus(key, found, "camps", groups, dividing)
    shared = one_factor and found.competence.mean() >= WEAK
    return Consensus(key, found, "shared" if shared else "unclear", [], np.zeros(len(answers.options), bool))


def _key(answers: Answers, chances: Doubles) -> Key:
    items = np.repeat(np.arange(len(answers.options)), answers.options)
    best = np.lexsort((-chances, items))[answers.starts]
    return Key(best - answers.starts, chances[best], answers.by_item().astype(np.int64), divided(answers))


def _divide(answers: Answers, camp: Ids) -> tuple[list[Camp], Flags]:
    groups, leanings, dividing = [], [], np.zeros(len(answers.options), bool)
    if not camp.any():
        return [], dividing
    starts = np.repeat(answers.starts, answers.options)
    option = np.arange(len(starts)) - starts
    # Five-point items divide by their sides, and not by how strongly a side is taken.
    stand = starts + np.where(np.repeat(answers.scale == FIVE_POINT, answers.options), side(option), option)
    for number in range(camp.max() + 1):
        own, members = answers.where(camp[answers.member] == number), np.flatnonzero(camp == number)
        chances = probabilities(own)
        groups.append(Camp(members, factors(own).competence[members], _key(own, chances)))
        leanings.append(np.bincount(stand, chances, len(stand)))
    for (one, its), (other, theirs) in combinations(zip(groups, leanings, strict=True), 2):
        differ = 1 - np.add.reduceat(its * theirs, answers.starts) >= SURE
        heard = np.minimum(one.key.answers, other.key.answers) >= SMALLEST_CAMP
        dividing |= differ & heard & (one.key.option != other.key.option)
    return groups, dividing
