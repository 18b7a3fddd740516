"""How often the truly best answer comes first: `python -m tests.benchmarks.noisy_raters`.

Answers arrive one by one. Raters differ in leniency and noise, and read less the further down they get, so each way of
ranking also decides what gets rated.
"""

import sys
from collections import defaultdict

import numpy as np

from footpath.learner.records import DAY, Contribution, Rating
from footpath.recommender.faq.quality import qualities
from footpath.recommender.faq.standings import Debate
from tests.benchmarks.timing import verdict

ANSWERS, RATERS, DAYS, DAYS_APART, READS_ON = 5, 60, 24, 3, 0.6


def footpath(answers, ratings, day):
    found = qualities(ratings, defaultdict(lambda: 0.5))
    debate = Debate(answers, found, {}, day * DAY)
    return lambda question: [one.page for one in debate.order(10 * question)]


def ranked_by(merit):
    def rank(answers, ratings, day):
        given = defaultdict(list)
        for one in ratings:
            given[one.page].append(one.rating)
        return lambda question: sorted(
            (page for page in range(10 * question + 1, 10 * question + 1 + ANSWERS) if page in answers),
            key=lambda page: -merit(given[page]),
        )

    return rank


WAYS = {
    "Footpath": footpath,
    "Plain average": ranked_by(lambda given: np.mean(given) if given else 3),
    "Vote count": ranked_by(lambda given: sum((rating > 3) - (rating < 3) for rating in given)),
}


def simulate(rank, questions, seed):
    """For each question: whether its best answer came first in the end, and whether that one arrived last."""
    random = np.random.default_rng(seed)
    truth = random.normal(3, 0.8, (questions + 1, ANSWERS))
    leniency, noise = random.normal(0, 0.6, RATERS), random.uniform(0.4, 1.6, RATERS)
    visitors = [random.permutation(RATERS) for _ in truth]
    answers, ratings, asked = {}, [], range(1, questions + 1)
    for day in range(DAYS):
        if day % DAYS_APART == 0 and (number := day // DAYS_APART) < ANSWERS:
            answers |= {
                10 * q + 1 + number: Contribution(kind="answer", time=day * DAY, targets=(q * 10,)) for q in asked
            }
        order = rank(answers, ratings, day)
        for question in asked:
            rater = int(visitors[question][day])
            for page in order(question)[: random.geometric(1 - READS_ON)]:
                felt = truth[question, page % 10 - 1] + leniency[rater] + random.normal(0, noise[rater])
                ratings.append(Rating(rater, page, int(np.clip(round(felt), 1, 5)), 0, 0))
    order, best = rank(answers, ratings, DAYS), truth.argmax(axis=1)
    first = [order(q)[0] % 10 - 1 for q in asked]
    return np.array([first == best[1:], best[1:] == ANSWERS - 1])


def figures(questions, seeds):
    """By way of ranking: the share of all questions, and of those whose best answer arrived last."""
    runs = {name: np.hstack([simulate(rank, questions, seed) for seed in seeds]) for name, rank in WAYS.items()}
    return {name: (found.mean(), found[late].mean()) for name, (found, late) in runs.items()}


def main():
    found = figures(200, range(10))
    for name, (overall, late) in found.items():
        print(f"{name}: {overall:.1%} of all questions, {late:.1%} where the best arrived last")
    own = found.pop("Footpath")
    ahead = all(np.greater(own, other).all() for other in found.values())
    sys.exit(not verdict("Ahead of both", "yes" if ahead else "no", ahead, "yes"))


if __name__ == "__main__":
    main()
