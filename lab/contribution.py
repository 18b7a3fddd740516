"""One scale for whoever answers questions, after Yang and Ji.

    I = Σ K^b · V^c, over the questions answered
    K = the question's compressed length, capped, + a · log(1 + hours until it was answered well)

V is the reward of the agent's best answer to it.
"""

import math
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from footpath.lab.pooling import Effect, Measure, Study, pool
from footpath.learner.arrays import Doubles
from footpath.learner.records import DAY, Contribution
from footpath.recommender.faq.demand import demands, importances
from footpath.recommender.faq.quality import MIDDLE, estimate
from footpath.recommender.faq.ranking import Counted
from footpath.recommender.faq.routing import topics_of
from footpath.recommender.faq.standings import Debate

LENGTH_UNIT, LONGEST = 100, 1000
"""In compressed bytes."""
HOUR, SETTLED_SECONDS = 3600, 14 * DAY
FEWEST_TOPICS, FEWEST_QUESTIONS = 3, 10
CLEAR = 2.4
"""Standard errors. With three factors, chance passes it one time in twenty."""


class Answer(NamedTuple):
    post: Contribution
    reward: float


class Question(NamedTuple):
    """One that someone other than its asker has answered. The asker's own answers are left out."""

    topic: int
    asked: int
    length: float
    worth: float
    """How much it is wanted, by ratings and votes."""
    first_hours: float
    good_hours: float | None
    answers: list[Answer]


class Factor(NamedTuple):
    weight: float
    topics: int
    effect: Effect | None
    """The log odds ratio of ending up well answered, for the upper half of each topic against the lower."""


class Weights(NamedTuple):
    time: Factor
    complexity: Factor
    reward: Factor


class Gain(NamedTuple):
    time: int
    question: int
    answer: Answer
    points: float


@dataclass(frozen=True, slots=True)
class Index:
    """An agent's index after each of its answers."""

    questions: int
    times: Doubles
    totals: Doubles

    def at(self, time: float = math.inf) -> float:
        return self.at_each(np.array([time])).item()

    def at_each(self, times: Doubles) -> Doubles:
        return np.append(0, self.totals)[np.searchsorted(self.times, times, "right")]


def length_of(text: str) -> float:
    return min(len(zlib.compress(text.encode())), LONGEST) / LENGTH_UNIT


def answered(
    faq: Counted, lengths: Mapping[int, float], topics: Mapping[int, int], fewest: int, now: float
) -> list[Question]:
    """An answer's reward is 1 at the middle of the rating scale. Fewer than `fewest` ratings do not move it."""
    posts = faq.contributions
    rated = estimate(faq.ratings, faq.standing, topics_of(posts, topics)).qualities
    debate = Debate(posts, rated, {}, now)
    rewarding = Debate(posts, {page: one for page, one in rated.items() if one.raters >= fewest}, {}, now)

    def hours(question: int, answers: list[int]) -> float:
        return max(min(posts[page].time for page in answers) - posts[question].time, 0) / HOUR

    def reward(question: int, answer: int) -> float:
        return max(rewarding.merit(question, answer) - 1, 0) / (MIDDLE - 1)

    def of_others(question: int, answers: list[int]) -> list[int]:
        asker = posts[question].person or posts[question].user
        return [page for page in answers if not asker or (posts[page].person or posts[page].user) != asker]

    found = []
    for row in demands(debate, importances(faq.importance, faq.standing, 0), {}, now):
        if given := of_others(row.page, debate.answers(row.page)):
            good = of_others(row.page, debate.good_answers(row.page))
            question = Question(
                topic=topics.get(row.page, 0),
                asked=posts[row.page].time,
                length=lengths.get(row.page, 0),
                worth=row.demand,
                first_hours=hours(row.page, given),
                good_hours=hours(row.page, good) if good else None,
                answers=[Answer(posts[page], reward(row.page, page)) for page in given],
            )
            found.append(question)
    return found


def weigh(questions: Sequence[Question], now: float) -> Weights:
    """Each weight grows with as much of its factor's pooled effect as is beyond chance. Their mean is 1.

    "Well answered" is defined by the answers' rewards, so the reward that is tested is the question's own worth.
    """
    topics = defaultdict[int, list[Question]](list)
    for one in questions:
        if one.topic and now - one.asked > SETTLED_SECONDS:
            topics[one.topic].append(one)
    large = [some for some in topics.values() if len(some) >= FEWEST_QUESTIONS]
    factors = [_factor([_study(some, field) for some in large]) for field in ("first_hours", "length", "worth")]
    usual = sum(one.weight for one in factors) / len(factors)
    return Weights(*(one._replace(weight=one.weight / usual) for one in factors))


def gains(questions: Sequence[Question], weights: Weights) -> list[Gain]:
    """Oldest first. A question with no good answer has the time of its first, so that waiting earns nothing."""
    (a, b, c), found = (factor.weight for factor in weights), []
    for number, one in enumerate(questions):
        complexity = one.length + a * math.log1p(one.first_hours if one.good_hours is None else one.good_hours)
        found += [Gain(answer.post.time, number, answer, complexity**b * answer.reward**c) for answer in one.answers]
    return sorted(found, key=lambda gain: gain.time)


def index(own: Iterable[Gain]) -> Index:
    """A further answer to a question adds only what it is better by."""
    best, times, steps = defaultdict[int, float](float), [], []
    for gain in own:
        step = max(gain.points - best[gain.question], 0)
        best[gain.question] += step
        times.append(gain.time)
        steps.append(step)
    return Index(len(best), np.array(times, np.float64), np.cumsum(steps, dtype=np.float64))


def _study(questions: Sequence[Question], field: str) -> Study:
    values = np.array([getattr(one, field) for one in questions])
    upper, good = values > np.median(values), np.array([one.good_hours is not None for one in questions])
    return Study("", int(good[upper].sum()), int(upper.sum()), int(good[~upper].sum()), int((~upper).sum()))


def _factor(studies: Sequence[Study]) -> Factor:
    telling = [study for study in studies if study.is_informative]
    if len(telling) < FEWEST_TOPICS:
        return Factor(1, len(telling), None)
    effect = pool(telling, Measure.OR).best
    return Factor(1 + max(abs(effect.estimate) - CLEAR * effect.error, 0), len(telling), effect)
