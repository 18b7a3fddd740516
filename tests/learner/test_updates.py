from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.config.learning import Learning
from footpath.learner import blocks, hebbian, updates
from footpath.learner.catalogue import Catalogue
from footpath.learner.model import fit, study
from footpath.learner.patched import Patched
from footpath.learner.records import Page, Site
from footpath.learner.sealed import Sealed
from footpath.learner.strengths import READERS, STRENGTH, Strengths
from footpath.recommender.offers import Offers
from footpath.recommender.related import related
from tests.making import dense, model_of, titles_of, topical_pages, views_of, visits_of

PAGES = topical_pages(3)
LEARNING = Learning(old_view=1)
WRITING = study(Site(), PAGES, LEARNING)
ROWS = st.lists(
    st.tuples(st.integers(1, 4), st.just(0), st.integers(1, 9), st.integers(0, 4000), st.none(), st.just(0)),
    max_size=30,
    unique_by=lambda row: row[3],
)
quick = settings(derandomize=True, max_examples=40, deadline=None)


def counted(views, catalogue=WRITING.catalogue):
    return hebbian.learn(views, catalogue, model_of(PAGES).recency, LEARNING)


@quick
@given(ROWS, st.integers(0, 30))
def test_taking_in_views_agrees_with_a_fit(rows, cut):
    model = fit(WRITING, views_of(rows[:cut]), Sealed.empty(), LEARNING)
    active = {row[0] for row in rows[cut:]}
    before, after = (views_of([row for row in part if row[0] in active]) for part in (rows[:cut], rows))
    updated, touched = updates.with_views(model, before, after, model.catalogue)
    expected = dense(fit(WRITING, views_of(rows), Sealed.empty(), LEARNING).strengths, 9)
    assert dense(updated.strengths + updated.recent, 9) == pytest.approx(expected, abs=1e-4)
    assert set(np.flatnonzero(np.abs(expected - dense(model.strengths, 9)).max(axis=(1, 2)) > 1e-4)) <= set(touched)


@quick
@given(ROWS, st.integers(0, 4000))
def test_sealing_old_views_changes_no_count(rows, until):
    everything, retained = counted(views_of(rows)), counted(views_of([row for row in rows if row[3] >= until]))
    sealed = Sealed.empty().with_more(everything - retained, WRITING.catalogue, memory=5000)
    assert dense(sealed.added_to(retained, WRITING.catalogue), 9) == pytest.approx(dense(everything, 9), abs=1e-4)


def test_sealed_totals_fade_only_as_their_page_gains_readers():
    def sealed_with(sealed, visits):
        return sealed.with_more(counted(visits_of(PAGES, visits)), WRITING.catalogue, memory=10)

    def strength(sealed):
        return dense(sealed.added_to(Strengths.empty(), WRITING.catalogue), 9)[0, 3, STRENGTH]

    first = sealed_with(Sealed.empty(), [["Tree 0", "Drink 0"]] * 3)
    assert strength(sealed_with(first, [["Pest 0", "Pest 1"]] * 10)) == strength(first) > 0
    assert strength(sealed_with(first, [["Tree 0", "Pest 1"]] * 10)) == pytest.approx(strength(first) / np.e)


def test_a_redirect_passes_views_and_totals_to_its_target():
    views = visits_of(PAGES, [["Tree 0", "Drink 0"]] * 3)
    sealed = Sealed.empty().with_more(counted(views), WRITING.catalogue, memory=10)
    merged = WRITING.catalogue.updated([replace(PAGES[3], redirect="Pest 0")])
    assert dense(sealed.added_to(counted(views, merged), merged), 9)[0, [3, 6], READERS].tolist() == [0, 6]
    assert updates.remapped(WRITING.catalogue, merged).tolist() == [PAGES[3].id]


def test_redirect_loops_lead_nowhere():
    loop = [Page(id=1, title="A", redirect="B"), Page(id=2, title="B", redirect="A")]
    assert Catalogue(Site()).updated(loop).positions(np.array([1, 2, 3])).tolist() == [-1, -1, -1]


def test_a_new_page_is_folded_in_and_a_deleted_one_leaves_the_lists():
    model = model_of(topical_pages())
    new = Page(id=99, title="Cider", text="yeast ferment juice barrel cellar press", links=("Tree 0",))
    model, touched = updates.with_pages(model, model.catalogue.updated([new]), [new])
    lists = related(model, Offers(model), 18, 3)
    assert touched.tolist() == [18]
    assert titles_of(model, lists.next)[0] == "Tree 0"
    assert any(title.startswith("Drink") for title in titles_of(model, lists.discover))

    model, touched = updates.with_pages(model, model.catalogue.updated([], gone=[1]), [])
    assert 18 in touched
    assert "Tree 0" not in titles_of(model, related(model, Offers(model), 18, 3).next)


def test_blocks_of_any_size_give_the_same_model(monkeypatch):
    views = visits_of(PAGES, [["Tree 0", "Drink 0", "Pest 1"], ["Pest 2", "Tree 0"]] * 3)
    sealed = Sealed.empty().with_more(counted(views), WRITING.catalogue, memory=10)
    whole = fit(WRITING, views, sealed, LEARNING)
    monkeypatch.setattr(blocks, "BLOCK", 2)
    parted = fit(study(Site(), PAGES, LEARNING), views, sealed, LEARNING)
    assert dense(parted.strengths, 9) == pytest.approx(dense(whole.strengths, 9))
    for column in range(4):
        priors = [model.priors.whole.matrix(column, 9).toarray() for model in (parted, whole)]
        assert priors[0] == pytest.approx(priors[1], abs=1e-5)


def test_a_fit_for_some_pages_gives_them_their_usual_lists():
    views = visits_of(PAGES, [["Tree 0", "Drink 0"]] * 3)
    whole, some = (fit(WRITING, views, Sealed.empty(), LEARNING, only) for only in (None, np.array([0, 7], np.int32)))
    for page in (0, 7):
        assert related(some, Offers(some), page, 5) == related(whole, Offers(whole), page, 5)


def test_edits_copy_no_fitted_table_and_act_as_if_they_did():
    pages = topical_pages()
    fitted = model = model_of(pages)
    edits = [
        Page(id=99, title="Cider", text=pages[7].text, links=("Tree 0", "Drink 1")),
        replace(pages[0], text=pages[13].text, links=("Cider", "Pest 1")),
        Page(id=99, title="Cider", text=pages[8].text, links=("Tree 0",)),
    ]
    for page in edits:
        plain = replace(
            model,
            link_rows=Patched.of(model.links),
            step_rows=Patched.of(model.step_rows.whole),
            text=replace(model.text, word_rows=Patched.of(model.text.words), theme_rows=Patched.of(model.text.themes)),
        )
        model, plain = (updates.with_pages(one, one.catalogue.updated([page]), [page])[0] for one in (model, plain))
        assert model.priors.whole.values == pytest.approx(plain.priors.whole.values)
    assert model.priors.fitted is fitted.priors.fitted
    assert model.text.word_rows.fitted is fitted.text.words
    assert (model.links[18].indices.tolist(), model.links[0, 18]) == ([0], 1)
    assert model.text.likeness_to(pages[8].text)[18] > 0.8


def test_a_catalogue_looks_up_pages_after_an_edit_a_move_and_a_new_redirect():
    catalogue, page = WRITING.catalogue, PAGES[4]
    assert catalogue.by_title[page.title] == 4
    edited = catalogue.updated([replace(page, revision=9)])
    assert (edited.by_title is catalogue.by_title, edited.page(4).revision) == (True, 9)
    moved = edited.updated([replace(page, title="Moved")])
    assert (moved.by_title["Moved"], moved.by_title.get(page.title)) == (4, None)
    redirected = moved.updated([Page(id=77, title=page.title, redirect="Moved")])
    assert redirected.positions(np.array([77, page.id])).tolist() == [4, 4]
    assert redirected.updated([], [page.id]).positions(np.array([77, page.id])).tolist() == [-1, -1]


def test_a_pair_is_sealed_though_its_target_gains_nothing():
    learning = Learning(old_view=1, symmetry=0)
    old, kept = [(1, 0, 1, 0, None, 0), (1, 0, 2, 10, None, 0)], [(1, 0, 2, 9000, None, 0)]
    recency = model_of(PAGES).recency
    both = [hebbian.learn(views_of(rows), WRITING.catalogue, recency, learning) for rows in (old + kept, kept)]
    sealed = Sealed.empty().with_more(both[0] - both[1], WRITING.catalogue, memory=5000)
    assert dense(sealed.added_to(both[1], WRITING.catalogue), 9)[0, 1, READERS] == 1
