from collections import Counter
from itertools import pairwise

from demo import faq, orchard
from demo.readers import ERRANDS, write_visits
from footpath.importer.visits import read_visits


def test_every_article_is_described_and_nothing_it_names_is_missing(exported):
    pages = exported(orchard.pages() | {save.title: save.text for save in faq.saves(0)})
    articles = [page for page in pages.values() if page.namespace == 0 and page.categories]
    assert len(articles) >= 60
    assert [page.title for page in articles if not (page.description and page.links)] == []
    for page in pages.values():
        categories = [f"Kategorie:{name}" for name in page.categories]
        assert {*page.links, *page.templates, *page.pins, *page.vetoes, *categories} <= set(pages), page.title


def test_simulated_readers_join_pages_that_no_link_joins(exported, tmp_path):
    pages = exported(orchard.pages())
    write_visits(tmp_path / "visits.csv")
    skipped = {}
    views = list(read_visits(tmp_path / "visits.csv", skipped.__setitem__, lambda share: None))
    assert not skipped
    assert {view.title for view in views} <= set(pages)
    steps = Counter((one.title, other.title) for one, other in pairwise(views) if one.visit == other.visit)
    for errand in ERRANDS:
        for one, other in pairwise(errand):
            assert other not in pages[one].links
            assert steps[one, other] >= 10
