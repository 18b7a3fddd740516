from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.learner.records import Page
from footpath.recommender.box import box, displayed
from footpath.recommender.offers import Offers
from footpath.recommender.related import Why, related
from tests.making import model_of, titles_of, topical_pages

PAGES = topical_pages()
VISITS = st.lists(st.lists(st.sampled_from([page.title for page in PAGES[3:9]]), max_size=5), max_size=25)


def box_of(model, page=0):
    return dict(zip(titles_of(model, entries := displayed(model, Offers(model), page)), entries, strict=True))


def test_a_wiki_without_readers_gets_lists_from_links_and_text():
    entries = box_of(model_of(PAGES))
    assert {title.split()[0] for title in entries} == {"Tree"}
    assert {entry.why for entry in entries.values()} == {Why.TEXT}
    assert entries["Tree 1"].linked


def test_text_carries_both_lists_where_there_are_no_links():
    model = model_of([replace(page, links=()) for page in PAGES])
    for entries in related(model, Offers(model), 0, 3):
        assert [title.split()[0] for title in titles_of(model, entries)] == ["Tree"] * 3


@pytest.mark.parametrize(("readers", "listed"), [(2, False), (3, True)])
def test_reading_alone_takes_three_readers(readers, listed):
    model = model_of(PAGES, [["Tree 0", "Pest 3"]] * readers)
    assert ("Pest 3" in box_of(model)) == listed
    assert any("Pest 3" in titles_of(model, entries) for entries in related(model, Offers(model), 0, 50)) == listed


def test_the_unlinked_page_with_the_best_reader_support_comes_first():
    model = model_of(PAGES, [["Tree 0", "Pest 3"]] * 3 + [["Tree 0", "Drink 2"]] * 4 + [["Tree 0", "Tree 1"]] * 50)
    title, entry = next(iter(box_of(model).items()))
    assert (title, entry.why) == ("Drink 2", Why.READERS)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(VISITS)
def test_every_leading_part_is_half_unlinked_and_every_entry_has_a_reason(visits):
    model = model_of(PAGES, visits)
    for page in range(3, 9):
        entries = box(model, Offers(model), page)
        assert len({page, *(entry.position for entry in entries)}) == len(entries) + 1
        assert all(2 * sum(entry.linked for entry in entries[:length]) <= length for length in range(len(entries) + 1))
        assert {entry.why for entry in entries} <= {Why.READERS, Why.TEXT}


def test_there_is_no_box_where_nothing_is_good():
    assert box_of(model_of([Page(id=99, title="Minutes", text="Quorum reached."), *PAGES])) == {}


def test_editors_pin_veto_and_switch_off():
    chosen = box_of(model_of([replace(PAGES[0], pins=("Pest 2", "Missing"), vetoes=("Tree 1",)), *PAGES[1:]]))
    assert (next(iter(chosen)), chosen["Pest 2"].why, "Tree 1" in chosen) == ("Pest 2", Why.EDITORS, False)
    assert box_of(model_of([replace(PAGES[0], box_off=True), *PAGES[1:]])) == {}


@pytest.mark.parametrize("pages", [[], [Page(id=1, title="Alone")], [Page(id=1, title="A"), Page(id=2, title="B")]])
def test_a_wiki_may_be_nearly_empty(pages):
    model = model_of(pages)
    assert [box_of(model, page) for page in range(len(pages))] == [{}] * len(pages)
