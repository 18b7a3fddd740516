"""Boxes follow their lists through the file cache and conditional GETs."""

import time

from tests.extension.protocol import listing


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
    orchard.act("delete", title=name)
    assert "footpathPurge: 1 queued" in orchard.wiki.maintenance("showJobs", "--group")
    orchard.wiki.maintenance("runJobs", "--type=footpathPurge")
    assert orchard.box(title) == []
