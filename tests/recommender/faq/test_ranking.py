from dataclasses import replace

import numpy as np
import pytest

from footpath.learner.authorship import Edit
from footpath.learner.records import DAY, Contribution, Importance, Page, Rating
from footpath.recommender.faq.ranking import Evidence, rank
from footpath.recommender.faq.unreached import unreached
from footpath.recommender.offers import Offers
from tests.making import TOPICS, model_of, topical_pages, views_of

NOW = 1000 * DAY
WORDING = ("How do I {} a {}?", "When should the {} meet the {}?", "Is {} bad for {}?", "Which {} suits my {}?")


def question(number, title, text=""):
    return Page(
        id=number,
        title=f"Question:{title}",
        namespace=3100,
        text=text,
        contribution=Contribution(kind="question", user=99),
    )


def answer(number, target, **fields):
    return Page(
        id=number,
        title=f"Answer:{number}",
        contribution=Contribution(kind="answer", user=9, targets=(target,)),
        **fields,
    )


QUESTIONS = [
    question(100 + 10 * topic + n, WORDING[n % 4].format(*words.split()[2 * n : 2 * n + 2]), words)
    for topic, words in enumerate(TOPICS.values())
    for n in range(6)
]


def ranked(pages=(), **evidence):
    given = {
        "ratings": [],
        "importance": [],
        "round_start": 0,
        "authors": {},
        "readers": {},
        "scores": {},
        "groups": {},
    }
    return rank(model_of([*topical_pages(), *QUESTIONS, *pages]), Evidence(**given | evidence), NOW)


def rows(faq):
    return {row.page: row for row in faq.demands}


def votes(page, value, members, rated=NOW):
    return [Importance(member, page, value, rated, 0) for member in members]


def test_demand_is_the_shrunk_rating_with_reading():
    said = votes(100, 5, [1]) + votes(101, 5, range(20)) + votes(102, 1, range(10))
    found = rows(ranked(importance=said, readers={103: 40}))
    assert [found[page].ratings for page in (100, 101, 104)] == [1, 20, 0]
    assert found[101].demand > found[100].demand > found[104].demand > found[102].demand
    assert found[103].demand > found[104].demand
    assert (found[104].importance, found[102].retire, found[102].wanted, found[101].retire) == (
        None,
        True,
        False,
        False,
    )


def test_a_question_is_wanted_until_it_has_a_good_answer():
    liked = [Rating(member, 200, 5, 0, 0) for member in (1, 2)]
    faq = ranked([answer(200, 100), answer(201, 101)], ratings=[*liked, Rating(9, 201, 5, 0, 0)])
    assert [(rows(faq)[page].wanted, rows(faq)[page].answers) for page in (100, 101)] == [(False, 1), (True, 1)]
    assert (100 in faq.open, 101 in faq.open) == (False, True)


def test_earlier_ratings_count_less_in_a_new_round_until_confirmed():
    said = votes(100, 5, range(5), rated=NOW - DAY) + votes(101, 5, range(5))
    found = rows(ranked(importance=said, round_start=NOW - 60))
    assert 3 < found[100].importance < found[101].importance


def test_a_merged_questions_ratings_carry_over_once_for_each_member():
    merged = Page(id=300, title="Question:Old", redirect=QUESTIONS[0].title)
    assert rows(ranked([merged], importance=votes(300, 5, [1, 2, 99]) + votes(100, 5, [2, 3])))[100].ratings == 3


def test_groups_follow_the_subjects_and_keep_their_ids():
    faq = ranked()
    grouped = {row.page: row.group for row in faq.demands}
    assert len({(page // 10, group) for page, group in grouped.items()}) == len(faq.groups) == 3
    assert all(set(group.name.lower().split(", ")) <= set(" ".join(TOPICS.values()).split()) for group in faq.groups)
    renumbered = {page: 50 - group for page, group in grouped.items()}
    later = rows(ranked([question(140, "Why no cork?", TOPICS["Drink"])], groups=renumbered))
    assert {page: row.group for page, row in later.items()} == renumbered | {140: renumbered[110]}


def test_who_finds_them_important_groups_questions_whose_text_does_not():
    blank = [question(number, f"Matter {number}") for number in range(1, 9)]
    said = [
        one
        for page in range(1, 9)
        for camp in (0, 1)
        for one in votes(page, 5 if page % 2 == camp else 1, [camp, camp + 2])
    ]
    faq = rank(model_of(blank), Evidence([], said, 0, {}, {}, {}, {}), NOW)
    assert len({(row.page % 2, row.group) for row in faq.demands}) == len(faq.groups) == 2


def test_a_repeated_question_points_to_the_one_in_more_demand():
    pair = [question(150, "How long can medlars be stored?"), question(151, "Storing medlars: how long?")]
    found = rows(ranked(pair, importance=votes(151, 5, [1, 2])))
    assert {page: row.duplicate for page, row in found.items() if row.duplicate} == {150: 151}


def test_typed_words_find_questions_and_pages_and_a_writer_finds_open_questions():
    index = ranked([question(150, "How long can medlars be stored?")]).questions
    ids = index.model.catalogue.id_at
    assert ids[index.like("storing a medlar", 3)[0]].tolist() == [150]
    assert set(ids[index.like("yeast barrel ferment", 3)[1][:3]]) <= set(range(7, 13))
    assert index.like("", 3) == index.like("xylophone", 3) == ([], [])
    assert [(ids[a], b) for a, b in index.for_writer([6], [100, 110, 120], 5)] == [(110, 6)]


def test_only_an_answers_first_ten_links_count_and_no_box_offers_it():
    linking = answer(200, 100, links=tuple(page.title for page in topical_pages()))
    model = model_of([linking, *topical_pages(), replace(linking, id=201, title="Index", contribution=None)])
    assert (model.links[0].nnz, model.links[19].nnz) == (10, 18)
    assert not Offers(model).anywhere(0)


@pytest.mark.parametrize(("recorded_days", "expected"), [(80, [2]), (30, [])])
def test_a_page_is_unreached_after_two_months_without_a_reader(recorded_days, expected):
    views = views_of([(1, 0, 2, NOW - recorded_days * DAY, 5, 0), (1, 0, 1, NOW, 5, 0)])
    edits = {page: [Edit(1, 0, page, page, made, made)] for page, made in ((1, 0), (2, 0), (3, NOW - DAY))}
    assert unreached(model_of(topical_pages()), views, np.ones(18), edits, NOW) == expected


def test_an_empty_faq_has_nothing_to_say():
    faq = rank(model_of(topical_pages()), Evidence([], [], 0, {}, {}, {}, {}), NOW)
    assert (faq.demands, faq.groups, faq.standings, faq.questions.like("bark", 3)[0]) == ([], [], [], [])


@pytest.mark.parametrize("charted", [True, False], ids=["topics", "groups"])
def test_wanted_questions_go_to_those_who_rate_their_topic_well(charted):
    asked = [100, 101, 102, 103, 110, 111, 112, 113]
    answers = [answer(1000 + 10 * page + n, page) for page in asked for n in range(3)]
    ratings = []
    for one in answers:
        worth, first_topic = 2 + 2 * (one.id % 2), one.contribution.targets[0] < 110
        ratings += [Rating(member, one.id, worth, 0, 0) for member in range(20, 26)]
        ratings += [Rating(1, one.id, worth if first_topic else 6 - worth, 0, 0)]
        ratings += [Rating(2, one.id, worth, 0, 0)] * (one is answers[0])
    topics = {one.id: one.id // 10 for one in QUESTIONS} if charted else {}
    routes = ranked(answers, ratings=ratings, topics=topics, importance=votes(105, 5, range(30, 35))).routes
    assert {104, 105, 114, 115} == set(routes.questions_for(20))
    assert list(routes.questions_for(1)) == [105, 104]
    assert not list(routes.questions_for(2))
