"""The modules of docs/protocol.md."""

import hmac
import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from demo.api import ApiError
from footpath.bridge.install.extension_folder import table_names
from tests.extension.protocol import Sidecar, beacon, listing, view

MODULES = ["pull", "acknowledge", "catalogue", "pages", "publish", "ratings"]


def announced(orchard):
    return {event["page"] for event in orchard.sidecar.take("page")}


@pytest.mark.parametrize("module", MODULES)
def test_only_the_sidecar_is_served_and_only_in_its_protocol(orchard, module):
    parameters = {"events": "[]", "pages": "[]", "lists": "[]"}
    for stranger in (orchard.anonymous(), orchard.admin):
        with pytest.raises(ApiError, match="permissiondenied"):
            stranger.write(f"footpath{module}", protocol=1, **parameters)
    with pytest.raises(ApiError, match=r"footpath-protocol.*protocol 2.*protocol 1"):
        orchard.sidecar.call(module, protocol=2, token=orchard.sidecar.token)


def test_a_pull_describes_the_site(orchard):
    rules = "# Why\n* Category:Stubs # short\n\n*/doc\n* [[:Template:Old_news]]\n!Sandbox games"
    orchard.edit("MediaWiki:Footpath-exclude", rules)
    pull = orchard.sidecar.pull(0)
    assert pull["site"]["exclusions"] == ["Category:Stubs", "*/doc", "Template:Old news", "!Sandbox games"]
    assert {"id": 4, "name": "Orchard", "aliases": ["Project"], "capitalised": True} in pull["site"]["namespaces"]
    assert pull["site"]["relatedNamespaces"] == [0]
    assert pull["secretProof"] == hmac.new(orchard.wiki.secret.encode(), b"footpath", "sha256").hexdigest()
    assert (pull["related"], pull["readOnly"], pull["events"]) == (True, False, [])
    assert (pull["forYou"], pull["scores"]) == (True, True)


def test_events_stay_until_they_are_acknowledged(each_orchard):
    sidecar = each_orchard.sidecar
    for page in (1, 2, 3):
        beacon(each_orchard.anonymous(), [view(page)])
    first = sidecar.pull(2)
    assert first == sidecar.pull(2)
    assert first["backlog"] == 3
    for _ in range(2):
        sidecar.acknowledge([first["events"][1]["id"], "0" * 32])
    assert [event["views"][0]["page"] for event in sidecar.pull()["events"]] == [1, 3]


def test_an_edit_between_pull_and_acknowledgement_is_not_lost(each_orchard):
    title, page = each_orchard.page()
    pulled = each_orchard.sidecar.pull()["events"]
    each_orchard.edit(title, "Other text.")
    assert each_orchard.sidecar.pull()["backlog"] == 1
    each_orchard.sidecar.acknowledge([event["id"] for event in pulled])
    assert announced(each_orchard) == {page}


def test_moving_deleting_restoring_and_merging_are_announced(each_orchard):
    orchard = each_orchard
    title, page = orchard.page()
    moved = orchard.title()
    assert announced(orchard) == {page}
    orchard.act("move", **{"from": title, "to": moved})
    assert announced(orchard) == {page, orchard.sidecar.catalogue()[title]["id"]}
    orchard.act("delete", title=moved)
    assert page in announced(orchard)
    assert orchard.sidecar.pages(page) == {"pages": [], "gone": [page]}
    orchard.act("undelete", title=moved)
    assert page in announced(orchard)
    younger, younger_page = orchard.page()
    orchard.wiki.sql(f"UPDATE revision SET rev_timestamp = '20200101000000' WHERE rev_page = {page}")
    announced(orchard)
    orchard.act("mergehistory", **{"from": moved, "to": younger})
    assert announced(orchard) >= {page, younger_page}


def test_a_template_change_shows_at_once_and_is_announced(orchard):
    template, _ = orchard.page("Sour.", "Template:Taste")
    _, page = orchard.page(f"{{{{{template}}}}}")
    assert "Sour." in orchard.sidecar.page(page)["html"]
    orchard.wiki.run_jobs()
    orchard.wiki.sql(f"UPDATE page SET page_links_updated = '20200101000000' WHERE page_id = {page}")
    orchard.edit(template, "Sweet.")
    assert "Sweet." in orchard.sidecar.page(page)["html"]
    announced(orchard)
    orchard.wiki.run_jobs()
    assert page in announced(orchard)


def test_a_page_comes_as_a_reader_gets_it(each_orchard):
    orchard = each_orchard
    text = "__FORCETOC__Lead {{Missing}}\n== Part ==\n[[Category:Pome fruit]][[Category:1984]]__NOFOOTPATH__"
    title, page = orchard.page(text + "{{#footpath-pin:1984|fruit_2}}{{#footpath-veto:Fruit 3}}")
    _, redirect = orchard.page(f"#REDIRECT [[{title}#Part]]", "Help:Way")
    _, help_page = orchard.page(stem="Help:Page")
    published = listing(page)
    orchard.sidecar.publish(published)
    answer = orchard.sidecar.pages(page, redirect, help_page)
    article, pointer = answer["pages"]
    assert article.items() >= orchard.sidecar.catalogue()[title].items()
    assert article["digest"] == published["digest"]
    assert (article["pins"], article["vetoes"], article["boxOff"]) == (["1984", "Fruit 2"], ["Fruit 3"], True)
    assert (article["categories"], article["templates"]) == (["Pome fruit", "1984"], ["Template:Missing"])
    assert "Lead" in article["html"]
    assert "editsection" not in article["html"]
    assert "toc" not in article["html"].lower()
    assert (pointer["redirect"], pointer["html"], answer["gone"]) == (title, "", [help_page])


def test_rendering_uses_the_parser_cache_and_survives_a_page_that_breaks_it(orchard):
    template, _ = orchard.page("Kept.", "Template:Note")
    title, cached = orchard.page(f"{{{{{template}}}}}")
    _, broken = orchard.page()
    orchard.wiki.configure("$wgInvalidateCacheOnLocalSettingsChange = false;")
    orchard.ada.view(title)
    orchard.wiki.sql(f"UPDATE page SET page_touched = '20990101000000' WHERE page_id = {broken}")
    orchard.wiki.configure("$wgHooks['ContentGetParserOutput'][] = static fn () => throw new LogicException();")
    orchard.wiki.configure("$wgHooks['ContentAlterParserOutput'][] = static fn () => throw new LogicException();")
    answer = orchard.sidecar.pages(broken, cached)["pages"]
    assert answer[0]["html"] == ""
    assert "Kept." in answer[1]["html"]


def test_slow_rendering_answers_in_part_and_does_not_hold_up_beacons(orchard):
    pages = [orchard.page()[1] for _ in range(2)]
    started = orchard.wiki.folder / "rendering"
    orchard.wiki.sql(f"UPDATE page SET page_touched = '20990101000000' WHERE page_id IN {tuple(pages)}")
    orchard.wiki.configure(
        "$wgHooks['ContentAlterParserOutput'][] = static function () use ( $throwawayFolder ) {"
        'touch( "$throwawayFolder/rendering" ); usleep( 3_100_000 ); };'
    )
    with ThreadPoolExecutor() as threads:
        rendering = threads.submit(orchard.sidecar.pages, *pages)
        while not started.exists() and not rendering.done():
            time.sleep(0.02)
        assert beacon(orchard.anonymous(), [view()])["recorded"] == 1
        assert not rendering.done()
        answer = rendering.result()
    assert ([page["id"] for page in answer["pages"]], answer["gone"]) == (pages[:1], [])


def test_the_catalogue_comes_in_parts(each_orchard):
    listed, after = [], 0
    while after is not None:
        part = each_orchard.sidecar.call("catalogue", after=after, limit=15)
        listed += part["pages"]
        after = part["next"]
    assert len(listed) > 15
    assert listed == sorted(each_orchard.sidecar.catalogue().values(), key=lambda page: page["id"])


def test_a_full_batch_is_published_whole_and_repeating_it_changes_nothing(each_orchard):
    orchard = each_orchard
    lists = [listing(page, *orchard.fruit) for page in [*orchard.fruit, *range(10**6, 10**6 + 184)]]
    assert orchard.sidecar.publish(*lists)["purged"] >= 16
    held = orchard.wiki.sql("SELECT * FROM footpath_page")
    assert orchard.sidecar.publish(*lists)["purged"] == 0
    assert orchard.wiki.sql("SELECT * FROM footpath_page") == held
    assert not orchard.wiki.sql("SELECT * FROM footpath_entry WHERE fpe_page >= 1000000")
    orchard.sidecar.publish(*map(listing, orchard.fruit))


@pytest.mark.parametrize(
    "flaw", [{"page": "1"}, {"digest": "xyz"}, {"entries": [{"page": 2, "reason": "editors"}]}, {"entries": None}]
)
def test_one_bad_list_refuses_the_batch(orchard, flaw):
    good = listing(orchard.fruit[0])
    with pytest.raises(ApiError, match=r"footpath-badinput.*must be"):
        orchard.sidecar.call("publish", lists=json.dumps([good, listing(1) | flaw]), token=orchard.sidecar.token)
    assert orchard.sidecar.catalogue()["Fruit 0"]["digest"] != good["digest"]


def test_a_read_only_wiki_is_read_but_not_written(each_orchard):
    orchard = each_orchard
    orchard.wiki.configure("$wgReadOnly = 'Backup';")
    assert orchard.sidecar.pull()["readOnly"]
    assert "Fruit number 1." in orchard.sidecar.page(orchard.sidecar.catalogue()["Fruit 1"]["id"])["html"]
    assert orchard.ada.view("Fruit 1").ok
    for write in (lambda: orchard.sidecar.acknowledge([]), orchard.sidecar.publish):
        with pytest.raises(ApiError, match="readonly"):
            write()


def test_the_wiki_works_before_its_tables_exist(wiki):
    for table in table_names():
        wiki.sql(f"DROP TABLE IF EXISTS {table}")
    admin, sidecar = wiki.session("Admin"), Sidecar(wiki)
    admin.edit("Quince", "Hard.{{#footpath-pin:Main Page}}")
    assert "Hard." in admin.view("Quince").text
    assert "tables are missing" in admin.view("Special:Footpath").text
    admin.write("delete", title="Quince")
    with pytest.raises(ApiError, match="footpath-tables"):
        sidecar.pull()
    wiki.maintenance("update", "--quick")
    assert Sidecar(wiki).pull()["backlog"] == 0
