"""The whole analysis: best answers, competences, and whether there is one view."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from footpath.learner.arrays import Doubles, Flags, Ids
from footpath.learner.consensus.agreement import Factors, factors
from footpath.learner.consensus.answers import FIVE_POINT, Answers
from footpath.learner.consensus.camps import SMALLEST_CAMP, camps, side
from footpath.learner.consensus.key import probabilities

FEWEST_MEMBERS = 3
ONE_VIEW_RATIO = 3
OPPOSED, WEAK = -0.3, 0.3
"""Competences: of a member who contradicts the rest, and the mean below which there is little to call a view."""
SURE = 0.8
"""An item divides two camps when each is this sure of another answer."""

View = Literal["shared", "camps", "unclear"]


@dataclass(frozen=True)
class Key:
    """By item."""

    option: Ids
    probability: Doubles
    answers: Ids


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
    return Key(best - answers.starts, chances[best], answers.by_item().astype(np.int64))


def _divide(answers: Answers, camp: Ids) -> tuple[list[Camp], Flags]:
    groups, stands = [], []
    if not camp.any():
        return [], np.zeros(0, bool)
    items = np.repeat(np.arange(len(answers.options)), answers.options)
    option = np.arange(len(items)) - answers.starts[items]
    stand = np.where(answers.scale[items] == FIVE_POINT, side(option), option)
    for number in range(camp.max() + 1):
        own, members = answers.where(camp[answers.member] == number), np.flatnonzero(camp == number)
        chances = probabilities(own)
        key = _key(own, chances)
        groups.append(Camp(members, factors(own).competence[members], key))
        taken = stand[answers.starts + key.option]
        sure = np.bincount(items, chances * (stand == taken[items])) >= SURE
        stands.append(np.where(sure & (key.answers >= SMALLEST_CAMP), taken, np.nan))
    return groups, np.fmax.reduce(stands) > np.fmin.reduce(stands)
