from footpath.learner.records import DAY, Contribution, Page
from footpath.recommender.offers import Offers
from footpath.recommender.related import related
from tests.making import model_of, titles_of, topical_pages


def post(number, text, target=0, **fields):
    kind = "answer" if target else "question"
    part = Contribution(kind=kind, targets=(target,) * bool(target), **{"time": number * 100 * DAY} | fields)
    return Page(id=100 + number, title=f"Q:{chr(64 + number)}", namespace=3100, text=text, contribution=part)


def nearest(*posts):
    model = model_of([*topical_pages(), *posts])
    return titles_of(model, related(model, Offers(model), 18, 1).next)[0]


def test_questions_in_other_words_are_related_through_their_answers():
    asked = [post(1, "brown middle"), post(2, "soft core"), post(3, "brown leaves")]
    assert nearest(*asked, post(4, "picked too late", 101), post(5, "picked too late again", 102)) == "Q:B"


def test_between_equals_the_same_person_or_the_same_week_decides():
    first, other = post(1, "pear rot", person="a"), post(2, "pear scab", person="b")
    assert nearest(first, other, post(3, "pear rust", person="a")) == "Q:C"
    assert nearest(first, post(2, "pear scab", time=101 * DAY), post(3, "pear rust")) == "Q:B"
    assert nearest(first, other, post(3, "pear rust", time=101 * DAY)) == "Q:C"
