"""Boxes follow their lists through the file cache and conditional GETs."""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.extension.protocol import listing

GATE = """
$wgHooks['AfterFinalPageOutput'][] = static function ( $out ) use ( $throwawayFolder ) {
    if ( $name = $out->getRequest()->getHeader( 'X-Gate' ) ) {
        register_shutdown_function( 'touch', "$throwawayFolder/$name.done" );
        touch( "$throwawayFolder/$name.reached" );
        while ( !file_exists( "$throwawayFolder/$name.open" ) ) {
            usleep( 10000 );
        }
    }
};
"""


CDN = """
$wgUseCdn = true;
$wgUseFileCache = false;
$wgHooks['HtmlCacheUpdaterVaryUrls'][] = static function ( $urls ) use ( $throwawayFolder ) {
    file_put_contents( "$throwawayFolder/purged", implode( "\\n", $urls ) . "\\n", FILE_APPEND );
};
"""


def cached_files(orchard, title):
    return list((orchard.wiki.folder / "html").rglob(f"*{title.replace(' ', '_')}.html*"))


def revisit(orchard, reader, title, earlier):
    headers = {"If-Modified-Since": earlier.headers["Last-Modified"]}
    return reader.http.get(orchard.wiki.page_url(title), headers=headers)


def test_a_new_list_gets_through_the_file_cache_and_a_conditional_get(each_orchard):
    orchard = each_orchard
    title, page = orchard.page()
    revision = orchard.sidecar.page(page)["stamp"]
    readers = [orchard.wiki.session(), orchard.ada]
    orchard.ada.http.cookies.set(f"wiki{orchard.wiki.port}FootpathScript", "1")
    orchard.box(title)
    assert cached_files(orchard, title)
    copies = [reader.view(title) for reader in readers]
    for reader, copy in zip(readers, copies, strict=True):
        assert revisit(orchard, reader, title, copy).status_code == 304

    orchard.sidecar.publish(listing(page, orchard.fruit[7]))
    for reader, copy in zip(readers, copies, strict=True):
        assert "Fruit 7" in revisit(orchard, reader, title, copy).text
    time.sleep(1)
    for reader in readers:
        assert revisit(orchard, reader, title, reader.view(title)).status_code == 304
    assert orchard.sidecar.page(page)["stamp"] == revision
    orchard.ada.http.cookies.set(f"wiki{orchard.wiki.port}FootpathScript", None)


def test_only_a_change_that_readers_see_purges_a_page(each_orchard):
    orchard = each_orchard
    title, page = orchard.page()
    _, target = orchard.page()
    orchard.sidecar.publish(listing(page, *orchard.fruit[:8]))
    orchard.box(title)
    orchard.sidecar.publish(listing(page, *orchard.fruit[:7], target))
    orchard.sidecar.describe(target, "Too far down to show.")
    assert cached_files(orchard, title)
    orchard.sidecar.publish(listing(page, target))
    assert "Too far down" in orchard.html(title).text_content()
    orchard.sidecar.describe(target, "Now in sight.")
    assert "Now in sight." in orchard.html(title).text_content()


def test_a_pin_shows_when_its_page_is_made_and_described(each_orchard):
    orchard = each_orchard
    wanted = orchard.title()
    title, _ = orchard.page(f"{{{{#footpath-pin:{wanted}}}}}")
    assert orchard.box(title) == []
    target = orchard.edit(wanted, "Here now.")["pageid"]
    assert orchard.box(title) == [wanted]
    orchard.sidecar.describe(target, "It is described.")
    assert "It is described." in orchard.html(title).text_content()


def test_purges_beyond_the_first_thousand_are_left_to_a_job(orchard):
    name, target = orchard.page()
    title, page = orchard.page()
    orchard.sidecar.publish(listing(page, target))
    assert orchard.box(title) == [name]
    # Rows for pages that do not exist stand in for a large wiki, and sort first in either index.
    orchard.wiki.sql(f"DELETE FROM footpath_entry WHERE fpe_page = {page}")
    rows = ", ".join(f"({other}, 0, {target}, 'text', 0)" for other in [*range(-1000, 0), page])
    orchard.wiki.sql(f"INSERT INTO footpath_entry VALUES {rows}")
    orchard.wiki.sql(f"UPDATE footpath_page SET fpp_changed = 1 WHERE fpp_page = {page}")
    orchard.act("delete", title=name)
    assert orchard.wiki.sql("SELECT COUNT(*) FROM footpath_page WHERE fpp_page < 0") == [(1000,)]
    changed = f"SELECT fpp_changed FROM footpath_page WHERE fpp_page = {page}"
    assert orchard.wiki.sql(changed) == [(1,)]
    assert "footpathPurge: 1 queued" in orchard.wiki.maintenance("showJobs", "--group")
    orchard.wiki.maintenance("runJobs", "--type=footpathPurge")
    assert orchard.box(title) == []
    assert orchard.wiki.sql(changed) != [(1,)]


def test_a_cdn_drops_the_copy_that_it_keeps_under_a_redirect(each_orchard):
    orchard = each_orchard
    title, page = orchard.page()
    redirect, _ = orchard.page(f"#REDIRECT [[{title}]]")
    orchard.wiki.configure(CDN)
    address = orchard.wiki.page_url(redirect)
    assert "s-maxage=18000" in orchard.wiki.session().http.get(address).headers["Cache-Control"]
    purged = orchard.wiki.folder / "purged"
    purged.unlink()
    orchard.sidecar.publish(listing(page, orchard.fruit[0]))
    assert address in purged.read_text().split()


@contextmanager
def view_under_way(orchard, title):
    """An anonymous view that is rendered before the block, and saved in the file cache after it."""
    gate = orchard.wiki.folder / secrets.token_hex(4)
    orchard.wiki.configure(GATE)
    reader = orchard.wiki.session()
    reader.http.headers["X-Gate"] = gate.name
    with ThreadPoolExecutor() as pool:
        response = pool.submit(reader.view, title)
        try:
            wait_for(gate.with_suffix(".reached"))
            yield response
        finally:
            gate.with_suffix(".open").touch()
    wait_for(gate.with_suffix(".done"))


def wait_for(file):
    deadline = time.monotonic() + 30
    while not file.exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("same_second", [False, True])
def test_a_view_under_way_does_not_cache_the_list_that_was_replaced(each_orchard, same_second):
    orchard = each_orchard
    title, page = orchard.page()
    orchard.sidecar.publish(listing(page, orchard.fruit[1]))
    backdate = f"UPDATE footpath_page SET fpp_changed = 1000 WHERE fpp_page = {page}"
    orchard.wiki.sql(backdate)
    with view_under_way(orchard, title) as response:
        orchard.sidecar.publish(listing(page, orchard.fruit[2]))
        if same_second:
            orchard.wiki.sql(backdate)
    assert "Fruit 1" in response.result().text
    assert orchard.box(title) == ["Fruit 2"]


def test_a_view_under_way_does_not_cache_the_lack_of_a_first_list(each_orchard):
    orchard = each_orchard
    title, page = orchard.page()
    with view_under_way(orchard, title):
        orchard.sidecar.publish(listing(page, orchard.fruit[2]))
    assert orchard.box(title) == ["Fruit 2"]


@pytest.mark.parametrize("pinned", [False, True])
def test_a_view_under_way_does_not_cache_a_deleted_title(each_orchard, pinned):
    orchard = each_orchard
    name, target = orchard.page(stem="Doomed")
    title, page = orchard.page(f"{{{{#footpath-pin:{name}}}}}" if pinned else "Some text.")
    if not pinned:
        orchard.sidecar.publish(listing(page, target))
    with view_under_way(orchard, title) as response:
        orchard.act("delete", title=name)
    assert name in response.result().text
    assert orchard.box(title) == []


def test_a_view_whose_box_is_unchanged_stays_in_the_file_cache(each_orchard):
    orchard = each_orchard
    title, page = orchard.page("{{#footpath-pin:Fruit 3}}")
    orchard.sidecar.publish(listing(page, orchard.fruit[1]))
    with view_under_way(orchard, title):
        pass
    assert cached_files(orchard, title)
