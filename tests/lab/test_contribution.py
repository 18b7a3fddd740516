import math

import numpy as np
import pytest

from footpath.lab import contribution
from footpath.lab.contribution import Answer, Factor, Question, Weights
from footpath.lab.report import on_contribution
from footpath.lab.report.on_contribution import Person
from footpath.lab.sheet import Table
from footpath.learner.records import DAY, Contribution, Rating
from footpath.recommender.faq.ranking import Counted

NOW = 100 * DAY


def question(*answers):
    posts = [Answer(Contribution(kind="answer", user=user, time=day * DAY), reward) for user, day, reward in answers]
    return Question(topic=1, asked=0, length=2, worth=3.5, first_hours=1, good_hours=math.e - 1, answers=posts)


def test_the_index_follows_its_formula_and_counts_the_best_answer_to_a_question():
    weights = Weights(*(Factor(weight, 0, None) for weight in (0.5, 1.5, 2)))
    found = contribution.index(contribution.gains([question((1, 1, 1), (1, 2, 0.5), (1, 3, 2))], weights))
    complexity = (2 + 0.5) ** 1.5
    assert found.questions == 1
    assert [found.at(day * DAY) for day in range(4)] == pytest.approx([0, complexity, complexity, 4 * complexity])


def test_repetition_and_bulk_do_not_make_a_question_complex():
    noise = np.random.default_rng(0).bytes(5000).hex()
    assert contribution.length_of("why " * 1000) < contribution.length_of(noise[:200])
    assert contribution.length_of(noise[:4000]) == contribution.length_of(noise)


@pytest.mark.parametrize(("raters", "moves"), [(2, False), (3, True)])
def test_too_few_ratings_do_not_show_in_a_reward(raters, moves):
    posts = {1: Contribution(kind="question")} | {n: Contribution(kind="answer", targets=(1,)) for n in (2, 3)}
    faq = Counted(posts, [Rating(member, 2, 5, 0, 0) for member in range(raters)], [], dict.fromkeys(range(3), 1))
    rated, unrated = contribution.answered(faq, {}, {}, 3, NOW)[0].answers
    assert (rated.reward > unrated.reward) == moves


@pytest.mark.parametrize("asker", [{"user": 1}, {"person": "ada"}])
def test_answering_ones_own_question_earns_nothing(asker):
    posts = {1: Contribution(kind="question", **asker), 2: Contribution(kind="answer", targets=(1,), **asker)}
    assert contribution.answered(Counted(posts, [], [], {}), {}, {}, 3, NOW) == []
    posts[3] = Contribution(kind="answer", targets=(1,), user=2)
    [found] = contribution.answered(Counted(posts, [], [], {}), {}, {}, 3, NOW)
    assert [one.post.user for one in found.answers] == [2]


@pytest.mark.parametrize(
    ("reward", "finding"), [(0.1, "has fallen sharply"), (0, "has stopped"), (9, "being answered")]
)
def test_the_headline_follows_a_fall_in_answering(reward, finding):
    headline = on_contribution.part([question((1, 1, 10)), question((1, 99, reward))], {}, NOW).headline
    assert finding in headline.finding
    assert "by 0" not in str(headline)


def settled(seed, effect, topics=6):
    """Topics differ in both length and success. Within one, length counts by `effect`."""
    random = np.random.default_rng(seed)
    return [
        Question(topic, 0, 5 + topic + length, worth, hours, 1 if luck < effect * length + topic / 3 - 1 else None, [])
        for topic in range(1, topics + 1)
        for (length, worth, hours), luck in zip(random.normal(size=(40, 3)), random.logistic(size=40), strict=True)
    ]


def test_a_factor_that_matters_gains_weight():
    weights = contribution.weigh(settled(0, effect=1.5), NOW)
    assert weights.complexity.weight > 1.3
    assert weights.time.weight == weights.reward.weight
    assert sum(factor.weight for factor in weights) == pytest.approx(3)


def test_weights_stay_equal_without_enough_evidence():
    def are_equal(questions):
        return {factor.weight for factor in contribution.weigh(questions, NOW)} == {1}

    assert are_equal(settled(0, effect=3, topics=2))
    assert np.mean([are_equal(settled(seed, effect=0)) for seed in range(100)]) >= 0.92


def test_someone_who_may_not_be_named_counts_for_the_community_alone():
    questions = [question((user, 1, 1)) for user in (1, 1, 2, 3)]
    people = {1: Person("Ada", False, ("Gardeners",)), 2: Person("Robot", True, ())}
    tables = [one for one in on_contribution.part(questions, people, NOW).section.blocks if isinstance(one, Table)]
    assert [{row[0]: row[1] for row in table.rows} for table in tables] == [
        {"The community": "4", "Members": "2", "Bots": "1", "Unlisted or anonymous": "1"},
        {"Ada": "2"},
        {"Robot": "1"},
        {"Gardeners": "2"},
    ]
