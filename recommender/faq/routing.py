"""Sends the most wanted questions to members who have shown, by their ratings, that they know the topic."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from footpath.learner.records import Contribution
from footpath.recommender.faq.demand import Demand
from footpath.recommender.faq.quality import Competence

LEAST_CARE, FEWEST_RATINGS = 1.0, 3
DEEPEST = 3
"""Steps from a contribution up to its question."""


def topics_of(contributions: Mapping[int, Contribution], topics: Mapping[int, int]) -> dict[int, int]:
    """Whatever is attached to a question is in the question's topic."""
    found = dict(topics)
    for _ in range(DEEPEST):
        found |= {
            page: found[one.targets[0]]
            for page, one in contributions.items()
            if one.targets and one.targets[0] in found
        }
    return found


class Routes:
    def __init__(self, competences: Sequence[Competence], demands: Sequence[Demand], topics: Mapping[int, int]) -> None:
        self._known: defaultdict[int, list[int]] = defaultdict(list)
        for one in sorted(competences, key=lambda one: -one.care):
            if one.topic and one.care >= LEAST_CARE and one.ratings >= FEWEST_RATINGS:
                self._known[one.member].append(one.topic)
        self._wanted: defaultdict[int, list[int]] = defaultdict(list)
        for row in sorted(demands, key=lambda row: -row.demand):
            if row.wanted:
                self._wanted[topics.get(row.page, 0)].append(row.page)

    def questions_for(self, member: int) -> Iterator[int]:
        """From the topic that they know best on, and in each by demand."""
        return (page for topic in self._known.get(member, ()) for page in self._wanted.get(topic, ()))
