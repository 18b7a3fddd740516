"""All of the FAQ's rankings, from the model and what members have said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from footpath.learner.model import Model
from footpath.learner.patched import leading_to
from footpath.learner.records import Contribution, Importance, Rating
from footpath.recommender.faq.coherence import Dispute
from footpath.recommender.faq.demand import Demand, demands, importances
from footpath.recommender.faq.groups import Group, group
from footpath.recommender.faq.quality import estimate
from footpath.recommender.faq.questions import Questions
from footpath.recommender.faq.routing import Routes, topics_of
from footpath.recommender.faq.standings import Debate, Shaken, Standing
from footpath.recommender.ratings import Authors, standings


@dataclass(frozen=True, slots=True)
class Evidence:
    """By page id."""

    ratings: Sequence[Rating]
    importance: Sequence[Importance]
    round_start: int
    authors: Authors
    readers: Mapping[int, float]
    scores: Mapping[int, float]
    groups: Mapping[int, int]
    """As last published."""
    topics: Mapping[int, int] = field(default_factory=dict)
    """Without any, the FAQ's groups are the topics."""


@dataclass(frozen=True, slots=True)
class Faq:
    questions: Questions
    demands: list[Demand]
    groups: list[Group]
    standings: list[Standing]
    shaken: list[Shaken]
    open: list[int]
    """The ids of the questions without a good answer."""
    routes: Routes


class Counted(NamedTuple):
    """The ratings that bear on the FAQ, without anyone's of their own contributions."""

    contributions: dict[int, Contribution]
    ratings: list[Rating]
    importance: list[Importance]
    standing: dict[int, float]


def counted(model: Model, evidence: Evidence, now: float) -> Counted:
    contributions = {page.id: page.contribution for page in model.catalogue.pages if page and page.contribution}

    def counts(member: int, page: int) -> bool:
        return (
            page in contributions
            and member != contributions[page].user
            and member not in evidence.authors.get(page, ())
        )

    ratings = [one for one in evidence.ratings if one.rating and counts(one.member, one.page)]
    asked = {page for page, one in contributions.items() if one.kind == "question"}
    importance = [
        one
        for one in _merged(model, evidence.importance)
        if one.page in asked and one.member != contributions[one.page].user
    ]
    return Counted(contributions, ratings, importance, standings([*ratings, *importance], evidence.authors, now))


def rank(model: Model, evidence: Evidence, now: float) -> Faq:
    contributions, ratings, importance, standing = counted(model, evidence, now)
    questions = Questions(model)
    groups, grouped = group(model, questions, importance, evidence.groups)
    topics = topics_of(contributions, evidence.topics or grouped)
    rated = estimate(ratings, standing, topics)
    debate = Debate(contributions, rated.qualities, evidence.scores, now)
    rows = list(demands(debate, importances(importance, standing, evidence.round_start), evidence.readers, now))
    repeated = questions.duplicates(np.array([row.demand for row in rows]))
    found = debate.standings(_links_to_disputed(model, debate))
    return Faq(
        questions=questions,
        demands=[replace(row, group=grouped.get(row.page, 0), duplicate=repeated.get(row.page, 0)) for row in rows],
        groups=groups,
        standings=found,
        shaken=[
            Shaken(f"shaken/{one.page}/{one.rests_on}", contributions[one.page].user, one.page, one.rests_on)
            for one in found
            if one.rests_on and contributions[one.page].user
        ],
        open=[page for page in sorted(questions.ids.tolist()) if not debate.is_well_answered(page)],
        routes=Routes(rated.competences, rows, topics),
    )


def _merged(model: Model, ratings: Sequence[Importance]) -> list[Importance]:
    """A redirect's ratings pass to its target, where each member's latest counts."""
    ordered = sorted(ratings, key=lambda one: one.rated)
    positions = model.catalogue.positions(np.array([one.page for one in ordered], np.int64))
    pages = np.append(model.catalogue.id_at, -1)[positions].tolist()
    return list(
        {(one.member, page): one._replace(page=page) for one, page in zip(ordered, pages, strict=True)}.values()
    )


def _links_to_disputed(model: Model, debate: Debate) -> dict[int, list[int]]:
    disputed = [page for page, dispute in debate.disputes.items() if dispute is Dispute.DISPUTED]
    positions, ids = model.catalogue.positions(np.array(disputed, np.int64)), model.catalogue.id_at
    positions = positions[positions >= 0]
    found: dict[int, list[int]] = {}
    for column, row in zip(*leading_to(model.link_rows, positions).nonzero(), strict=True):
        found.setdefault(ids.item(row), []).append(ids.item(positions[column]))
    return found
