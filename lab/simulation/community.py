"""Some weeks in the life of a community, with Footpath refitted after each."""

from collections.abc import Sequence

import numpy as np

from footpath.config.learning import Learning
from footpath.lab.simulation.comparison import Measure
from footpath.lab.simulation.member import Member
from footpath.lab.simulation.reader import Reader, Way
from footpath.lab.simulation.truth import ON_SUBJECT, strongest_others
from footpath.lab.simulation.wiki import Wiki
from footpath.lab.simulation.world import World
from footpath.recommender.box import SHOWN
from footpath.recommender.weeks import WEEK

WEEKS = 5
MEMBERS_ASKED = 40
MISSING = 3
"""A page's missing links are so many of the closest pages that it does not link to at the start."""


class Community(Wiki):
    def __init__(self, world: World, learning: Learning, seed: int, *, shown: bool) -> None:
        super().__init__(world, learning, seed, shown=shown)
        self._visitor = Reader(self)
        self.members = [Member(self, number + 1) for number in range(world.size.members)]
        unlinked = self.truth.related.copy()
        for page, links in enumerate(self.links):
            unlinked[page, links] = -np.inf
        self._missing = strongest_others(unlinked, MISSING).tolist()
        self._ways: list[Way] = []
        self._first_strays: set[tuple[int, int]] = set()

    def step(self) -> None:
        size, activity = self.world.size, np.array([member.activity for member in self.members])
        visits, self._ways = size.visits // WEEKS, []
        chosen = self.rng.choice(len(activity), visits, p=activity / activity.sum())
        for number, by_member in zip(chosen.tolist(), self.rng.random(visits) < size.member_share, strict=True):
            self.now += WEEK / visits
            member = self.members[number]
            steps = self.receive(member if by_member else self._visitor)
            self.journal.add(steps, self.now, *((member.number, member.reflect(steps)) if by_member else ()))
            self._ways += [step.way for step in steps[1:]]
        self.random.seed(int(self.rng.integers(2**62)))
        self.agents_by_type[Member].shuffle_do("respond")
        self.refit()
        if self.steps == 1:
            self._first_strays = self._strays()

    def measure(self) -> dict[Measure, float]:
        """In percent, and NaN where there is nothing to measure."""
        strays, places = self._strays(), SHOWN * len(self.truth)
        boxes = zip(self._missing, self.published, strict=True)
        answered = [[self.quality[answer] for answer in own] for own in self.answers.values() if len(own) > 1]
        return {
            Measure.FOUND: _percent([page in box for missing, box in boxes for page in missing]),
            Measure.STRAY: 100 * len(strays) / places,
            Measure.USEFUL: 100 * (sum(map(len, self.published)) - len(strays)) / places,
            Measure.KEPT: _percent([entry in strays for entry in self._first_strays]),
            Measure.SEARCHED: _percent([way is Way.SEARCH for way in self._ways]),
            Measure.PERSONAL: _percent([hit for member in self.members[:MEMBERS_ASKED] for hit in self._hits(member)]),
            Measure.ANSWERS: _percent([own[0] == max(own) for own in answered]),
        }

    def _hits(self, member: Member) -> list[bool]:
        """For no more picks than there are unread pages of interest."""
        unread = set(np.flatnonzero(self.truth.related[member.home] >= ON_SUBJECT).tolist()) - set(member.history)
        return [page in unread for page in member.for_you()[: len(unread)]]

    def _strays(self) -> set[tuple[int, int]]:
        entries = ((page, target) for page, box in enumerate(self.published) for target in box)
        return {entry for entry in entries if self.truth.related[entry] < ON_SUBJECT}


def live(world: World, learning: Learning, seed: int, *, shown: bool = True) -> list[dict[Measure, float]]:
    """The measures at the start and after each week. Unless its lists are `shown`, Footpath only looks on."""
    community = Community(world, learning, seed, shown=shown)
    history = [community.measure()]
    for _ in range(WEEKS):
        community.step()
        history.append(community.measure())
    community.close()
    return history


def _percent(cases: Sequence[bool]) -> float:
    return 100 * float(np.mean(cases)) if cases else float("nan")
