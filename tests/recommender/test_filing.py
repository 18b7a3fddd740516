from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, sparse

from footpath.learner.arrays import unit_rows
from footpath.learner.filing import margins
from footpath.learner.filing.tree import Tree
from footpath.learner.records import Page
from footpath.recommender.explore.shelving import category_tree, has_categories, topic_tree
from footpath.recommender.filing import file_pages
from footpath.recommender.topics.atlas import Atlas, chart
from tests.making import model_of, subject_pages


def category(name, *parents, **fields):
    return Page(id=hash(name) % 10**6 + 10**6, title=f"Category:{name}", namespace=14, categories=parents, **fields)


def filed(pages, categories=()):
    tree = category_tree(pages, categories)
    return {one.title: one for one in file_pages(pages, "en", tree, tree)}


def with_categories(pages, **changes):
    return [replace(page, categories=changes.get(page.title.replace(" ", "_"), page.categories)) for page in pages]


def test_an_uncategorised_page_gets_its_category_and_a_misfiled_one_is_doubted():
    found = filed(with_categories(subject_pages(), S1_P0=(), S2_P0=("Subject 3",)))
    assert [title for title, one in found.items() if one.uncategorised] == ["S1 P0"]
    assert {title: one.misfiled for title, one in found.items() if one.misfiled} == {"S2 P0": "Subject 3"}
    assert [found[title].suggestions[0].category for title in ("S1 P0", "S2 P0")] == ["Subject 1", "Subject 2"]
    assert found["S1 P0"].suggestions[0].probability > 0.8


def test_a_category_of_two_pages_holds_its_own_against_ones_of_forty():
    pages = subject_pages(3, 40) + subject_pages(1, 3, first=3)
    assert filed(with_categories(pages, S3_P0=()))["S3 P0"].suggestions[0].category == "Subject 3"


def test_a_recategorised_group_is_unlearned():
    pages = with_categories(subject_pages(), S0_P0=())
    moved = [replace(page, categories=("Moved",)) if page.categories == ("Subject 0",) else page for page in pages]
    moved = with_categories(moved, S1_P1=("Subject 0",), S1_P2=("Subject 0",))
    chances = {one.category: one.probability for one in filed(moved)["S0 P0"].suggestions}
    assert chances["Moved"] > 0.8
    assert chances.get("Subject 0", 0) < 0.05


def test_a_rejection_is_not_suggested_again_and_counts_against_pages_like_it():
    odd = [
        replace(page, text=f"{page.text[:80]} {'odd strange peculiar ' * 9}", categories=())
        for page in subject_pages(1, 6, 1)
    ]
    odd = [replace(page, id=500 + page.id, title=f"Odd {page.id}") for page in odd]

    def chance(pages, title):
        return sum(
            one.probability for one in filed(subject_pages() + pages)[title].suggestions if one.category == "Subject 0"
        )

    rejected = [odd[0], *(replace(page, refused=("Subject 0",)) for page in odd[1:])]
    assert chance(rejected, "Odd 2") == 0
    assert chance(rejected, "Odd 1") < 0.6 * chance(odd, "Odd 1")


def test_cycles_hidden_categories_and_redirects_do_no_harm():
    pages = with_categories(subject_pages(), S1_P0=("Needs work",), S2_P0=("Old name",))
    categories = [
        category("Subject 0", "Subject 1", "Subject 0"),
        category("Subject 1", "Subject 0"),
        category("Needs work", hidden=True),
        category("Old name", redirect="Category:Subject 2"),
    ]
    found = filed(pages, categories)
    assert [title for title, one in found.items() if one.uncategorised or one.misfiled] == ["S1 P0"]
    assert all(one.suggestions[0].category == f"Subject {title[1]}" for title, one in found.items())


def test_without_categories_topics_are_the_tree_even_after_some_were_accepted():
    pages = [replace(page, categories=()) for page in subject_pages()]
    atlas = chart(model_of(pages), Atlas())
    found = file_pages(pages, "en", topic_tree(pages, atlas), category_tree(pages, ()))
    assert all(one.uncategorised and one.suggestions[0].category.startswith(one.title[:2]) for one in found)
    accepted = [
        replace(page, categories=(one.suggestions[0].category,)) for page, one in zip(pages, found, strict=True)
    ]
    assert not has_categories(accepted, category_tree(accepted, ()), atlas)
    assert has_categories(subject_pages(), category_tree(subject_pages(), ()), atlas)


@pytest.mark.parametrize(
    "pages", [[], subject_pages(1, 1), [Page(id=1, title="A", categories=("B",)), Page(id=2, title="C")]]
)
def test_a_wiki_with_next_to_nothing_is_filed_without_a_fault(pages):
    assert [(title, one.misfiled) for title, one in filed(pages).items()] == [(page.title, "") for page in pages]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.dictionaries(st.sampled_from("abcdef"), st.lists(st.sampled_from("abcdef"), max_size=3)))
def test_any_graph_of_categories_gives_a_tree_that_reaches_every_page(above):
    tree = Tree.of([[key] for key in "abcdef"], above, {key: key for key in "abcdef"})
    for node in range(6):
        path = tree.path(node)
        assert all(tree.keys[upper] in above[tree.keys[lower]] for upper, lower in pairwise(path))
        assert "abcdef".index(tree.keys[node]) in tree.below(path[0])


def test_the_machines_reach_the_optimum_of_their_loss():
    random = np.random.default_rng(0)
    traits = unit_rows(sparse.random(40, 25, 0.3, "csr", np.float32, random))
    signs = np.sign(random.normal(size=40)).astype(np.float32)

    def scores(point):
        return traits @ point[1:] + point[0] * margins.BIAS**0.5 - 1

    best = optimize.minimize(
        lambda point: point @ point / 2 + 0.5 * ((1 - signs * scores(point)).clip(0) ** 2).sum(), np.zeros(26)
    )
    lessons = sparse.csr_matrix(0.5 * signs[None])
    assert margins.margins(traits, lessons, lessons) == pytest.approx(scores(best.x), abs=0.05)
