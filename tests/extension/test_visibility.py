"""Nothing hidden shows: with no sidecar at work, no jobs run, and the box already in the file cache."""

import time

import pytest

from demo.api import ApiError
from tests.extension.protocol import Sidecar, listing, post_beacon, view

SENTENCE = "A sentence that must not leak."


class Watched:
    """A described page, which one page lists and another pins through a redirect."""

    def __init__(self, orchard, text=SENTENCE):
        self.orchard = orchard
        self.title, self.id = orchard.page(text, "Target")
        lister, lister_id = orchard.page()
        redirect, _ = orchard.page(f"#REDIRECT [[{self.title}]]")
        pinner, _ = orchard.page(f"{{{{#footpath-pin:{redirect}}}}}")
        self.holders = [lister, pinner]
        orchard.sidecar.publish(listing(lister_id, self.id, orchard.fruit[0]))
        orchard.sidecar.describe(self.id, SENTENCE)
        assert self.places_showing(SENTENCE) == 4

    def places_showing(self, text):
        """Of the two pages' HTML and the two answers of the API."""
        reader = self.orchard.wiki.session()
        pages = [reader.view(title).text for title in self.holders]
        answers = [str(reader.call("footpathrelated", title=title)) for title in self.holders]
        return sum(text in place for place in pages + answers)


def suppress(orchard, title, revision):
    orchard.act("revisiondelete", type="revision", target=title, ids=revision, hide="content", suppress="yes")


def test_a_deleted_page_leaves_every_box_until_it_is_restored(each_orchard):
    target = Watched(each_orchard)
    time.sleep(1)
    reader, lister = each_orchard.wiki.session(), target.holders[0]
    since = {"If-Modified-Since": reader.view(lister).headers["Last-Modified"]}
    each_orchard.act("delete", title=target.title)
    revisited = reader.http.get(each_orchard.wiki.page_url(lister), headers=since)
    assert "Fruit 0" in revisited.text
    assert target.places_showing(target.title) == target.places_showing(SENTENCE) == 0
    each_orchard.act("undelete", title=target.title)
    assert target.places_showing(target.title) == 4


def test_a_page_that_becomes_a_redirect_leaves_every_box(each_orchard):
    target = Watched(each_orchard)
    each_orchard.edit(target.title, "#REDIRECT [[Fruit 5]]")
    assert target.places_showing(target.title) == 0


def test_a_moved_page_shows_under_its_new_title_unless_that_is_restricted(each_orchard):
    target = Watched(each_orchard)
    moved, secret = each_orchard.title("Moved"), each_orchard.title("Secret")
    each_orchard.act("move", **{"from": target.title, "to": moved, "noredirect": 1})
    assert target.places_showing(target.title) == 0
    assert each_orchard.box(target.holders[0]) == [moved, "Fruit 0"]
    each_orchard.act("move", **{"from": moved, "to": secret})
    assert target.places_showing(moved) == target.places_showing(secret) == 0


def test_a_description_goes_with_its_revision_and_is_erased_on_suppression(each_orchard):
    target = Watched(each_orchard)
    old = each_orchard.edit(target.title, "Harmless.")["oldrevid"]
    assert (target.places_showing(target.title), target.places_showing(SENTENCE)) == (4, 0)
    suppress(each_orchard, target.title, old)
    assert SENTENCE not in str(each_orchard.wiki.sql(f"SELECT * FROM footpath_page WHERE fpp_page = {target.id}"))


@pytest.mark.parametrize("fate", ["suppressed", "deleted"])
def test_a_description_goes_with_a_template_that_it_may_quote(each_orchard, fate):
    orchard = each_orchard
    template, _ = orchard.page(SENTENCE, "Template:Lead")
    target = Watched(orchard, f"{{{{{template}}}}}")
    orchard.sidecar.take("page")
    if fate == "deleted":
        orchard.act("delete", title=template)
    else:
        suppress(orchard, template, orchard.edit(template, "Harmless.")["oldrevid"])
    assert target.places_showing(SENTENCE) == 0
    assert target.id in {event["page"] for event in orchard.sidecar.take("page")}
    rendered = orchard.sidecar.page(target.id)
    assert rendered["digest"] == ""
    assert SENTENCE not in rendered["html"]


def test_beyond_a_thousand_pages_a_job_withdraws_what_a_template_gave(orchard):
    template, _ = orchard.page(SENTENCE, "Template:Lead")
    _, page = orchard.page(f"{{{{{template}}}}}")
    # Bare rows stand in for the pages of a large wiki.
    sql, bare = orchard.wiki.sql, "FROM page WHERE page_title GLOB 'Bare/*'"
    numbers = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1000)"
    columns = "page_namespace, page_title, page_random, page_touched, page_latest, page_len"
    sql(f"{numbers} INSERT INTO page ({columns}) SELECT 15, 'Bare/' || n, 0, '20270101000000', 0, 0 FROM numbers")
    target = f"(SELECT tl_target_id FROM templatelinks WHERE tl_from = {page})"
    sql(f"INSERT INTO templatelinks (tl_from, tl_target_id) SELECT page_id, {target} {bare}")
    sql(f"INSERT INTO footpath_page (fpp_page, fpp_description) SELECT page_id, 'Quoted.' {bare}")
    quoting = "SELECT COUNT(*) FROM footpath_page WHERE fpp_description = 'Quoted.'"
    orchard.act("delete", title=template)
    assert sql(quoting) == [(1,)]
    orchard.wiki.maintenance("runJobs", "--type=footpathWithdraw")
    assert sql(quoting) == [(0,)]
    for table, column in (("footpath_outbox", "fpo_page"), ("templatelinks", "tl_from"), ("page", "page_id")):
        sql(f"DELETE FROM {table} WHERE {column} IN (SELECT page_id {bare})")


def test_a_description_goes_when_its_page_drops_a_nested_template(orchard):
    inner, _ = orchard.page(SENTENCE, "Template:Inner")
    outer, _ = orchard.page(f"{{{{{inner}}}}}", "Template:Outer")
    target = Watched(orchard, f"{{{{{outer}}}}}")
    orchard.edit(outer, "Harmless.")
    orchard.admin.call("purge", titles=target.title, forcelinkupdate=1)
    assert target.places_showing(SENTENCE) == 0


def test_a_restricted_page_shows_only_to_those_who_may_read_it(each_orchard):
    orchard = each_orchard
    secret, secret_id = orchard.page(stem="Secret")
    pinned, _ = orchard.page(stem="Secret")
    redirect, _ = orchard.page(f"#REDIRECT [[{pinned}]]")
    title, page = orchard.page(f"{{{{#footpath-pin:{redirect}}}}}")
    orchard.sidecar.publish(listing(page, secret_id, orchard.fruit[0]), listing(secret_id, orchard.fruit[0]))
    orchard.wiki.configure("$wgFootpathPlacement = 'both';")
    assert orchard.box(title, orchard.admin) == [pinned, secret, "Fruit 0"]
    for reader in (orchard.wiki.session(), orchard.ada):
        assert "Secret" not in reader.view(title).text
        assert orchard.api_box(title, reader) == ["Fruit 0"]
        # MediaWiki itself logs a notice when it denies a page that the file cache may serve, which a query rules out.
        assert "Fruit 0" not in reader.view(secret, uncached=1).text
        for way in (secret, redirect):
            with pytest.raises(ApiError, match="missingtitle"):
                orchard.api_box(way, reader)
    assert secret not in orchard.sidecar.catalogue()
    assert orchard.sidecar.pages(secret_id) == {"pages": [], "gone": [secret_id]}


def test_a_hidden_user_name_leaves_every_box(orchard):
    orchard.wiki.add_accounts(["Rude name"])
    orchard.edit("User:Rude name/Notes", "Notes.")
    title, _ = orchard.page("{{#footpath-pin:User:Rude name/Notes}}")
    assert orchard.box(title) == ["User:Rude name/Notes"]
    orchard.act("block", user="Rude name", hidename=1, expiry="infinite")
    assert orchard.box(title) == orchard.api_box(title) == []


def test_one_query_screens_the_user_names_in_a_list(each_orchard):
    orchard = each_orchard
    names = [orchard.member()[0] for _ in range(3)]
    for name in names:
        orchard.edit(f"User:{name}", "Hello.")
    title, _ = orchard.page("{{#footpath-pin:" + "|".join(f"User:{name}" for name in names) + "}}")
    orchard.act("block", user=names[0], hidename=1, expiry="infinite")
    log = orchard.wiki.folder / "queries.log"
    orchard.wiki.configure(f"$wgDebugDumpSql = true; $wgDebugLogGroups['rdbms'] = '{log}';")
    assert orchard.api_box(title) == [f"User:{name}" for name in names[1:]]
    assert sum("'Member " in line for line in log.read_text().splitlines()) == 1


def test_a_private_wiki_serves_its_sidecar_and_members_and_nobody_else(each_orchard):
    orchard = each_orchard
    secret, _ = orchard.page(stem="Secret")
    title, page = orchard.page("{{#footpath-pin:Fruit 1}}")
    orchard.wiki.configure(f"$wgGroupPermissions['*']['read'] = false; $wgWhitelistRead = [ '{title}' ];")
    sidecar = Sidecar(orchard.wiki)
    catalogue = sidecar.catalogue()
    assert "Fruit 2" in catalogue
    assert secret not in catalogue
    assert "Fruit number 2." in sidecar.page(orchard.fruit[2])["html"]
    sidecar.publish(listing(page, orchard.fruit[2]))
    assert orchard.box(title, orchard.ada) == ["Fruit 1", "Fruit 2"]
    stranger = orchard.anonymous()
    seen = stranger.view(title).text
    assert "mw-parser-output" in seen
    assert "Fruit" not in seen
    with pytest.raises(ApiError, match="readapidenied"):
        orchard.api_box(title, stranger)
    assert post_beacon(stranger, [view()]).json()["error"]["code"] == "readapidenied"


def test_the_sidecar_gets_no_page_by_rights_of_its_own(orchard):
    secret, _ = orchard.page(stem="Secret")
    orchard.wiki.configure(
        "$wgGroupPermissions['footpath']['delete'] = $wgGrantPermissions['footpath']['delete'] = true;"
        "$wgGroupPermissions['*']['read'] = $wgGroupPermissions['user']['read'] = false;"
    )
    assert orchard.sidecar.session.call("parse", page=secret)["parse"]["title"] == secret
    catalogue = orchard.sidecar.catalogue()
    assert "Fruit 2" in catalogue
    assert secret not in catalogue
