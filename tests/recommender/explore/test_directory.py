import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.learner.library import index, spaces
from footpath.learner.library.coarse import Coarse
from footpath.learner.library.index import Library
from footpath.learner.records import Page
from footpath.recommender.explore import loops
from footpath.recommender.explore.directory import ROOT, Directory, Request
from footpath.recommender.explore.ranking import Marks, Search, Weights
from footpath.recommender.explore.senses import id_of
from footpath.recommender.explore.shelving import category_tree
from tests.making import subject_pages

PAGES = [
    replace(page, text=f"{page.text} mercury") if page.id < 2000 and page.id % 2 else page for page in subject_pages()
]


def directory_of(pages, language="en", library=None):
    library = library or Library.fit(pages, language)
    return Directory(library, category_tree(library.cards, ()), np.ones(len(library.cards), np.float32))


def titles(directory, **request):
    return [directory.library.cards[place].title for place in directory.find(Request(**request)).ranking.positions]


def subjects(directory, **request):
    return {title[:2] for title in titles(directory, **request)[:8]}


def texts(*texts):
    return [Page(id=number + 1, title=f"P{number}", text=text) for number, text in enumerate(texts)]


@pytest.fixture(scope="module")
def directory():
    return directory_of(PAGES)


def test_matches_are_bm25():
    words = [text.split() for text in ("fig fig pear", "pear plum plum plum lime", "lime", "fig lime")]
    library = Library.fit([Page(id=n, title="", text=" ".join(text)) for n, text in enumerate(words)], "en")

    def bm25(text, term):
        users, uses = sum(term in other for other in words), text.count(term)
        damping = 1.5 * (0.25 + 0.75 * len(text) / library.usual_length)
        return math.log(1 + (4 - users + 0.5) / (users + 0.5)) * uses * 2.5 / (uses + damping)

    expected = [bm25(text, "fig") + bm25(text, "plum") for text in words]
    assert Search(library, "Figs, plums!", np.ones(4, bool)).matches == pytest.approx(expected, rel=1e-5)


def test_marks_steer_and_the_sliders_say_how_far(directory):
    assert subjects(directory, text="mercury", marks=Marks([20, 22], [0])) == {"S1"}
    assert subjects(directory, text="mercury", marks=Marks([0, 2], [20])) == {"S0"}
    assert subjects(directory, text="s2w1 s2w2", marks=Marks([0], weights=Weights(0, 1, 1))) == {"S0"}
    assert subjects(directory, text="s2w1 s2w2", marks=Marks([0], weights=Weights(1, 0, 1))) == {"S2"}


def test_it_can_be_used_by_marks_alone(directory):
    assert subjects(directory, marks=Marks([40])) == {"S2"}
    assert "S0" not in subjects(directory, marks=Marks(not_relevant=[0]))


def test_a_removed_term_is_no_longer_added(directory):
    def added(*removed):
        found = directory.find(Request(marks=Marks([40], removed=removed)))
        return [directory.library.vocabulary.spellings[column] for column in found.ranking.added]

    assert added(added()[0])[:3] == added()[1:4]


def test_a_branch_is_suggested_and_holds_the_results_in(directory):
    found = directory.find(Request(text="mercury"))
    best = directory.suggested(ROOT, found.ranking)[:2]
    assert {directory.tree.names[node] for node in best} == {"Subject 0", "Subject 1"}
    assert {title[:2] for title in titles(directory, text="mercury", branch=directory.tree.numbers["c:Subject 1"])} == {
        "S1"
    }


def test_a_term_that_a_whole_branch_shares_counts_less_inside_it():
    pages = texts(*["pear pear pear fruit"] * 8, "pear scab", *["scab fruit"] * 30)
    library, inside = Library.fit(pages, "en"), np.arange(len(pages)) < 10
    outer, inner = (Search(library, "pear scab", inside, within=within).matches for within in (False, True))
    assert outer[0] > outer[9]
    assert inner[0] < inner[9]


def test_an_ambiguous_word_has_a_graph_for_each_sense_and_one_can_be_picked(directory):
    senses, spellings = directory.find(Request(text="mercury")).senses, directory.library.vocabulary.spellings
    meant = [{spellings[node.column][:2].upper() for node in sense.nodes[1:6]} for sense in senses]
    assert sorted(meant, key=min) == [{"S0"}, {"S1"}]
    for sense, subject in zip(senses, meant, strict=True):
        picked, doubts = id_of(directory.library, sense.nodes[1]), Marks(not_relevant=sense.documents[:6])
        assert subjects(directory, text="mercury", sense=picked) == subject
        assert subjects(directory, text="mercury", sense=picked, marks=doubts) == subject
    assert not directory.find(Request(text="s2w1")).senses


def test_a_barred_page_gives_no_result_term_or_sense(directory):
    found = directory.find(Request(text="mercury", barred=range(20)))
    assert min(found.ranking.positions) >= 20
    assert min(found.ranking.sources) >= 20
    assert not found.senses


@pytest.mark.parametrize(
    ("language", "text", "query", "matched"),
    [
        ("zh", "我们在秋天种植苹果树。", "苹果", "苹果"),
        ("de", "Im Herbst pflanzt man den Baum.", "Bäumen", "Baum"),
        ("de", "Unter den Bäumen liegt Laub.", "Baum", "Bäumen"),
        ("en", "Pruning is for winter.", "PRUNED", "Pruning"),
    ],
)
def test_other_scripts_and_inflections_are_found_and_highlighted(language, text, query, matched):
    directory = directory_of(texts("梨 子 很 甜", "Der Kuchen ist gut", text), language)
    assert titles(directory, text=query) == ["P2"]
    assert directory.snippets(query, directory.find(Request(text=query))).of(text)[1::2] == [matched]


def test_new_edited_and_deleted_pages_are_folded_in(directory):
    edited, new = replace(PAGES[0], text=f"{PAGES[60].text} quince"), Page(id=9, title="Medlar", text="medlar quince")
    library = directory.library.folded([replace(new, id=9001)], [PAGES[2].id]).folded([edited], [])
    after = directory_of([], library=library)
    assert set(titles(after, text="quince")[:2]) == {"Medlar", "S0 P0"}
    assert not {"S0 P0", "S0 P2"} & set(titles(after, text="mercury")[:18])
    assert subjects(after, marks=Marks([len(library.cards) - 1])) == {"S0", "S3"}


def test_a_document_has_the_same_words_in_any_block_and_when_it_is_folded_in(directory, monkeypatch):
    monkeypatch.setattr(index, "BLOCK", 7)
    library, whole = Library.fit(iter(PAGES), "en"), directory.library
    assert (library.impacts != whole.impacts).nnz == 0
    words = library.folded([PAGES[5], PAGES[9]], []).words_of(np.array([len(PAGES) + 1, 3, len(PAGES)]))
    assert words.toarray() == pytest.approx(whole.words[[9, 3, 5]].toarray(), abs=1e-6)


def test_coarse_vectors_are_within_half_a_step_at_any_scale():
    rows = np.random.default_rng(0).standard_normal((4, 200), np.float32) * np.float32([[0], [1e-5], [1], [1e5]])
    assert (np.abs(Coarse.of(rows)[[0, 1, 2, 3]] - rows).max(axis=1) <= np.abs(rows).max(axis=1) / 253).all()


def test_a_mixed_collection_gets_a_space_for_each_part_and_queries_find_theirs(monkeypatch):
    monkeypatch.setattr(spaces, "SMALLEST_PART", 15)
    directory = directory_of(subject_pages(2))
    assert sorted(directory.library.spaces.home.reshape(2, 20).mean(axis=1)) == [0, 1]
    assert subjects(directory, text="s1w1 s1w2 s1w3 s0w1") == {"S1"}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text("ab İ苹果.\n", max_size=300), max_size=5), st.text("ab İ苹果", max_size=9))
def test_any_texts_give_finite_scores_and_snippets_from_the_text(written, query):
    directory = directory_of(texts(*written))
    found = directory.find(Request(text=query, marks=Marks(range(len(written) // 2))))
    assert np.isfinite(found.ranking.scores).all()
    for text in written:
        assert "".join(directory.snippets(query, found).of(text)).strip("…") in text.replace("\n", " ")


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.integers(0, 20_000), st.integers(0, 9))
def test_the_highest_scores_are_a_true_top_of_about_the_size_wanted(size, seed):
    scores = np.random.default_rng(seed).exponential(size=size).astype(np.float32)
    found = loops.highest(scores, loops.masked_peak(scores, np.ones(size, bool)), 100)
    assert set(found) == set(np.argsort(-scores)[: len(found)])
    assert min(size, 20) <= len(found) <= 300
