import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.learner import text as text_space
from footpath.learner.records import Page
from footpath.learner.terms import count_terms
from footpath.learner.text import TextSpace
from footpath.learner.threads import Threads
from tests.making import topical_pages


def terms(text, language):
    counts, names = count_terms([text], language)
    return {name: count for name, count in zip(names, counts.toarray()[0], strict=True) if count}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Grafting, grafts (GRAFTED).", {"graft": 3}),
        ("de-formal", "Äpfel Apfel", {"apfel": 2}),
        ("ru", "яблоко Яблоки", {"яблок": 2}),
        ("ltg", "Uobeli uobeli uobeļs", {"uobeli": 2, "uobeļs": 1}),
        ("zh", "苹果树，梨", {"苹果": 1, "果树": 1, "梨": 1}),
        ("hi", "सेब सेब", {"सेब": 2}),
    ],
)
def test_words_are_stemmed_by_language_and_spaceless_scripts_give_pairs(language, text, expected):
    assert terms(text, language) == expected


def space_of(pages, factors):
    return TextSpace.fit(lambda: pages, Threads.of(pages), "en", factors)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text(max_size=40), max_size=6))
def test_any_texts_give_vectors_of_at_most_unit_length(texts):
    space = space_of([Page(id=number, title="", text=text) for number, text in enumerate(texts)], 5)
    for vectors in (space.words.toarray(), space.themes):
        assert len(vectors) == len(texts)
        assert (np.linalg.norm(vectors, axis=1) < 1.001).all()


def test_weights_are_log_entropy():
    texts = ["fig fig fig pear", "fig pear", "pear plum plum", "plum fig"]
    space = space_of([Page(id=number, title="", text=text) for number, text in enumerate(texts)], 2)
    counts = np.array([[text.split().count(term) for term in space.terms] for text in texts])
    shares = counts / counts.sum(axis=0)
    weighted = np.log1p(counts) * (1 + (shares * np.log(shares + 1e-30)).sum(axis=0) / np.log(5))
    assert space.words.toarray() == pytest.approx(weighted / np.linalg.norm(weighted, axis=1)[:, None], abs=1e-5)


def test_folding_a_page_in_puts_it_where_the_fit_did():
    pages = topical_pages()
    space = space_of(pages, 4)
    folded = space.folded(np.array([18], np.int32), [pages[7]], Threads.of([*pages, pages[7]]))
    assert folded.themes[18] == pytest.approx(space.themes[7], abs=1e-5)
    assert {pages[row].title.split()[0] for row in folded.neighbours(np.array([18]), 4).indices} == {"Drink"}


def test_a_space_fitted_to_a_sample_places_every_page_among_its_kind(monkeypatch):
    monkeypatch.setattr(text_space, "SAMPLE", 20)
    pages = topical_pages(12)
    found = space_of(pages, 4).neighbours(np.arange(len(pages), dtype=np.int32), 4)
    for page, row in zip(pages, found, strict=True):
        assert {pages[other].title.split()[0] for other in row.indices} == {page.title.split()[0]}
