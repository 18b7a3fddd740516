import pytest

from footpath.learner.records import DAY, Page
from footpath.recommender.nudge import nudge
from footpath.recommender.offers import Offers
from footpath.recommender.personal import for_you, recommend
from footpath.recommender.profile import Past, Step, profile
from tests.making import model_of, titles_of, topical_pages

PAGES = [*topical_pages(), Page(id=99, title="Sandbox", text="orchard blossom bark prune")]
TREE, DRINK, PEST = 0, 6, 12


@pytest.fixture(scope="module")
def model():
    return model_of(PAGES, [["Tree 0", "Tree 1", "Pest 3"]] * 5 + [["Tree 0", "Drink 2"]] * 2)


def picks(model, *arguments, limit=3):
    return for_you(model, Offers(model), profile(*arguments), limit)


def topics(model, *arguments):
    return [title.split()[0] for title in titles_of(model, picks(model, *arguments))]


def test_nothing_that_was_read_or_is_excluded_is_recommended(model):
    visit = [Step(1), Step(2), Step(0)]
    found = picks(model, visit, [Past(3, 1, 0)], {4: 0}, limit=50)
    assert {pick.position for pick in found} == set(range(5, 18))
    assert len(found) == 13
    lists = recommend(model, Offers(model), profile(visit), 50)
    assert all(lists)
    assert not {pick.position for some in lists for pick in some} & {0, 1, 2, 18}


def test_each_pick_names_the_page_that_led_to_it(model):
    found = picks(model, [Step(DRINK), Step(TREE)], limit=50)
    because = {pick.position: pick.because for pick in found}
    assert (because[DRINK + 2], because[PEST + 3]) == (DRINK, TREE)


def test_a_newcomer_gets_the_pages_that_the_wiki_leads_to(model):
    found = picks(model, [], limit=18)
    assert {pick.because for pick in found} == {None}
    assert [pick.score for pick in found] == sorted(model.activation[:18].tolist(), reverse=True)


def test_two_readers_do_not_show_through(model):
    assert all(pick.because is None for pick in picks(model, [Step(TREE)], limit=50) if pick.position == DRINK + 2)


def test_reading_time_and_recency_weigh_the_visit():
    weights = profile([Step(1, 30), Step(2, 30), Step(3, 2), Step(4)]).weights
    assert weights[4] > weights[2] > weights[1] > weights[3]
    assert profile([Step(1, 30, age=3000), Step(4)]).weights[1] < profile([Step(1, 30), Step(4)]).weights[1]


def test_a_members_history_counts_and_fades(model):
    assert topics(model, [], [Past(DRINK, 0.9, DAY), Past(PEST, 0.9, 60 * DAY)]) == ["Drink"] * 3
    assert topics(model, [], [Past(DRINK, 0.9, 60 * DAY), Past(PEST, 0.9, DAY)]) == ["Pest"] * 3


def test_a_correction_overrules_the_estimate(model):
    history = [Past(DRINK, 0.9, DAY), Past(PEST, 0.1, DAY)]
    assert topics(model, [], history, {PEST: 5})[0] == "Pest" != topics(model, [], history)[0]
    assert "Drink" not in topics(model, [], history, {DRINK: 1})
    assert topics(model, [], history, {DRINK: 0}) == ["Pest"] * 3


def test_search_hits_move_a_little_way_towards_interests(model):
    hits = [TREE + 4, -1, DRINK + 1, *[-1] * 20, DRINK + 2]
    order = nudge(model, profile([], [], {DRINK: 5}), hits)
    assert order.index(2) < order.index(1)
    assert 6 < order.index(23) < 23
    assert nudge(model, profile([]), hits) == list(range(24))
