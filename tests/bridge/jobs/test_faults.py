"""The sidecar under failures that the soak does not stage."""

import pytest

from footpath.bridge.jobs import learning
from footpath.bridge.jobs.publisher import Publisher
from footpath.bridge.store import model_file, pages
from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.errors import UnreachableError


def test_events_that_were_stored_but_not_acknowledged_count_once(each_pair, monkeypatch):
    def fail(*_):
        raise UnreachableError

    each_pair.read("198.51.100.1", "Fig", "Perry")
    with monkeypatch.context() as patch:
        patch.setattr(Wiki, "acknowledge", fail)
        with pytest.raises(UnreachableError):
            each_pair.run_once()
    assert (each_pair.tallies()["views"], each_pair.backlog() > 0) == (2, True)
    each_pair.run_once()
    assert (each_pair.tallies()["views"], each_pair.backlog()) == (2, 0)


def test_a_page_that_crashes_php_holds_up_no_other(pair):
    pair.wiki.add_pages({"Poison": "<crash/>"})
    pair.wiki.configure("""
        $wgParserCacheType = CACHE_NONE;
        $wgHooks['ParserFirstCallInit'][] = static function ( $parser ) {
            $parser->setHook( 'crash', static function () { http_response_code( 500 ); exit; } );
        };
    """)
    pair.run_once()
    assert pair.box("Fig")
    with pair.store.reading() as transaction:
        assert set(pair.ids) - {page.title for page in pages.since(transaction)[0]} <= {
            title for title in pair.ids if ":" in title
        }
    pair.wiki.take_errors()


def test_lost_lists_and_a_damaged_model_are_made_again(pair):
    pair.run_once()
    box = pair.box("Fig", pair.admin)
    for table in ("footpath_entry", "footpath_page"):
        pair.wiki.sql(f"DELETE FROM {table}")
    model_file.MODEL.path(pair.settings.home).write_bytes(b"PK\x03\x04 cut short")
    assert not pair.box("Fig", pair.admin)
    pair.run_once()
    assert pair.box("Fig", pair.admin) == box


def test_a_description_that_the_wiki_erased_is_not_sent_again_before_the_page_is_fetched(pair):
    pair.run_once()
    model, wiki = learning.stored_model(pair.store, pair.settings).model, Wiki(pair.settings.wiki)
    pair.wiki.sql("DELETE FROM footpath_page")
    with pair.store.writing() as transaction:
        pages.want(transaction, {pair.ids["Fig"]: ""}, pages.Waiting.EVENT)
    publisher = Publisher(pair.store, wiki, 100)
    publisher.note(wiki.catalogue(), fetched=False)
    publisher.publish(model)
    assert [page.title for page in wiki.catalogue() if not page.digest] == ["Fig"]
