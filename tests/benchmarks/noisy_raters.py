"""How often the truly best answer comes first: `python -m tests.benchmarks.noisy_raters [topics [FOLDER…]]`.

Answers arrive one by one. Raters differ in leniency and noise, and read less the further down they get, so each way of
ranking also decides what gets rated. `topics` compares weighting raters by topic with weighting them as a whole. A
folder holds real answers of 0 or 1 as `answers.csv` (item,member,answer), with `truth.csv` (item,answer).
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from footpath.learner.records import DAY, Contribution, Rating
from footpath.recommender.faq.quality import estimate
from footpath.recommender.faq.routing import FEWEST_RATINGS, LEAST_CARE
from footpath.recommender.faq.standings import Debate
from tests.benchmarks.timing import verdict

ANSWERS, RATERS, DAYS, DAYS_APART, READS_ON = 5, 60, 24, 3, 0.6
TOPICS, SETTLED = 5, defaultdict(lambda: 0.5)


def footpath(answers, ratings, day):
    found = estimate(ratings, SETTLED, {}).qualities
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


def by_topic(questions, raters_each, differing, seeds):
    """Whether the best answer came first, without and with topics, and the true noise of the raters routed to."""
    firsts, routed = [], []
    for seed in seeds:
        random = np.random.default_rng(seed)
        truth, leniency = random.normal(3, 0.8, (questions, ANSWERS)), random.normal(0, 0.6, RATERS)
        noise = np.broadcast_to(random.uniform(0.4, 1.6, (RATERS, TOPICS if differing else 1)), (RATERS, TOPICS))
        page = np.arange(truth.size).repeat(raters_each)
        rater = random.random((truth.size, RATERS)).argsort()[:, :raters_each].ravel()
        topic = page // ANSWERS % TOPICS
        given = random.normal(truth.ravel()[page] + leniency[rater], noise[rater, topic]).round().clip(1, 5)
        ratings = [Rating(*row, 0, 0) for row in np.column_stack([rater, page, given]).astype(int).tolist()]
        both = [estimate(ratings, SETTLED, topics) for topics in ({}, dict(zip(page, topic + 1, strict=True)))]
        means = np.array([[one.mean for one in found.qualities.values()] for found in both])
        firsts.append(means.reshape(2, *truth.shape).argmax(axis=2) == truth.argmax(axis=1))
        known = [one for one in both[1].competences if one.care >= LEAST_CARE and one.ratings >= FEWEST_RATINGS]
        routed += [noise[one.member, one.topic - 1] for one in known]
    return np.hstack(firsts), np.array(routed)


def with_made_up_topics(folder):
    """The area under the ROC curve without and with topics. These sets have none, so this shows only the cost."""
    with (folder / "answers.csv").open() as answers, (folder / "truth.csv").open() as key:
        rows, truth = list(csv.reader(answers))[1:], dict(list(csv.reader(key))[1:])
    items, page = np.unique([row[0] for row in rows], return_inverse=True)
    rater = np.unique([row[1] for row in rows], return_inverse=True)[1]
    ratings = [Rating(rater[n], page[n], 1 + 4 * int(row[2]), 0, 0) for n, row in enumerate(rows)]
    topics = dict(enumerate(np.random.default_rng(0).integers(1, TOPICS + 1, len(items))))
    means = ([one.mean for one in estimate(ratings, SETTLED, way).qualities.values()] for way in ({}, topics))
    from sklearn.metrics import roc_auc_score  # the tests use this module, and do without

    return [roc_auc_score([int(truth[item]) for item in items], found) for found in means]


def compare_topics(folders):
    for questions, raters_each in ((60, 4), (300, 4), (300, 8)):
        for differing in (True, False):
            (plain, topical), routed = by_topic(questions, raters_each, differing, range(100, 100 + 9000 // questions))
            error = 1.96 * np.std(topical * 1.0 - plain) / np.sqrt(len(plain))
            print(
                f"{questions} questions, {raters_each} ratings each, noise {'by topic' if differing else 'alike'}: "
                f"{plain.mean():.1%} without topics, {topical.mean():.1%} with (±{error:.1%}); "
                f"{(routed < 1).mean():.0%} of those routed to are in the better half"
            )
    for folder in map(Path, folders):
        print("{}: area {:.3f} without topics, {:.3f} with".format(folder.name, *with_made_up_topics(folder)))


def main():
    if sys.argv[1:2] == ["topics"]:
        compare_topics(sys.argv[2:])
        return
    found = figures(200, range(10))
    for name, (overall, late) in found.items():
        print(f"{name}: {overall:.1%} of all questions, {late:.1%} where the best arrived last")
    own = found.pop("Footpath")
    ahead = all(np.greater(own, other).all() for other in found.values())
    sys.exit(not verdict("Ahead of both", "yes" if ahead else "no", ahead, "yes"))


if __name__ == "__main__":
    main()
