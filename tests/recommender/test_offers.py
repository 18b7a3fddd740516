from dataclasses import replace

import pytest

from footpath.learner.records import Namespace, Page, Site
from footpath.recommender.box import displayed
from footpath.recommender.offers import Offers
from tests.making import model_of, titles_of, topical_pages

PAGES = topical_pages()


def is_offered(page, here=PAGES[0], site=None):
    """Even though ten readers go there."""
    model = model_of([here, *PAGES[1:], page], [[here.title, page.title]] * 10, site)
    return page.title in titles_of(model, displayed(model, Offers(model), 0))


@pytest.mark.parametrize(
    "facts",
    [
        {"title": "Main Page"},
        {"title": "Mercury", "disambiguation": True},
        {"title": "Mercury (disambiguation)"},
        {"title": "Pest 1/Draft"},
        {"title": "Draft:Bees"},
        {"title": "Bees/Archive 2"},
        {"title": "Bees/Archived"},
        {"title": "Sandbox"},
        {"title": "Spielwiese"},
        {"title": "Bees", "categories": ("Drafts",)},
        {"title": "Bees", "templates": ("Template:Draft",)},
        {"title": "Tree 0/de"},
        {"title": "Tree 0 (Español)"},
        {"title": "Pest 1/fr"},
        {"title": "Handbook", "templates": ("Tree 0",)},
    ],
    ids=repr,
)
def test_by_default_the_box_never_offers(facts):
    assert not is_offered(Page(id=99, **facts))


@pytest.mark.parametrize("title", ["Draft horse", "Internet Archive", "Sandbox game", "Pest 1/Control", "AC/DC"])
def test_ordinary_titles_that_look_like_those_are_offered(title):
    assert is_offered(Page(id=99, title=title))


def test_a_loose_piece_of_a_page_that_is_made_of_subpages_is_not_offered():
    blurb, whole = Page(id=99, title="Tree 0/Blurb"), replace(PAGES[0], templates=("Tree 0/Top", "Tree 0/End"))
    assert not is_offered(blurb, whole)
    assert is_offered(blurb, replace(whole, links=(blurb.title,)))


def test_a_page_is_not_offered_its_own_parts_or_copies():
    assert not is_offered(Page(id=99, title="Intro"), replace(PAGES[0], templates=("Intro",)))
    text = " ".join(f"word{number}" for number in range(60))
    assert not is_offered(Page(id=99, title="Copy", text=text), replace(PAGES[0], text=text))


@pytest.mark.parametrize(
    ("rule", "offered"),
    [
        ("Minutes/*", False),
        ("minutes/2024_may", False),
        ("Minutes", True),
        ("Category:Club business", False),
        ("[[:Kategorie:Club*]]", False),
        ("Template:Internal", False),
        ("Template:Club business", True),
        ("(", True),
    ],
)
def test_an_admin_excludes_by_title_category_or_template(rule, offered):
    page = Page(id=99, title="Minutes/2024 May", categories=("Club business",), templates=("Template:Internal",))
    assert is_offered(page, site=Site(namespaces=(Namespace(14, "Kategorie"),), exclusions=(rule,))) == offered


def test_an_admin_allows_what_the_defaults_exclude():
    assert is_offered(Page(id=99, title="Sandbox"), site=Site(exclusions=("!Sandbox",)))
