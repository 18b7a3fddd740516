"""The whole path, from a reader's browser to the box."""

import time

from footpath.bridge.jobs import learning
from footpath.bridge.store import model_file, pages
from tests.bridge.jobs.proxy import proxy_for
from tests.extension.protocol import beacon


def test_three_readers_in_chromium_put_an_unrelated_page_in_the_box(each_pair, new_reader):
    pair = each_pair
    pair.run_once()
    assert pair.box("Fig")
    assert "Perry" not in pair.box("Fig")
    visitor, fitted = pair.wiki.session(), model_file.MODEL.stamp(pair.settings.home)
    time.sleep(1)
    copy = visitor.http.get(pair.wiki.page_url("Fig"))
    unchanged = {"If-Modified-Since": copy.headers["Last-Modified"]}
    assert list((pair.wiki.folder / "html").rglob("*Fig.html*"))
    assert visitor.http.get(pair.wiki.page_url("Fig"), headers=unchanged).status_code == 304

    def go_from_fig_to_perry(number):
        with proxy_for(pair.wiki, f"198.51.100.{number}") as proxy:
            tab = new_reader(proxy=proxy)
            for title in ("Fig", "Perry"):
                tab.goto(pair.wiki.page_url(title))
                tab.wait_for_function("window.mw?.loader.getState('ext.footpath.record') === 'ready'")
            tab.goto("about:blank")
            pair.wait_until(lambda: len(pair.stored_views()) == 2 * number and not pair.backlog())

    with pair.running():
        go_from_fig_to_perry(1)
        go_from_fig_to_perry(2)
        time.sleep(1)
        assert "Perry" not in pair.box("Fig")
        go_from_fig_to_perry(3)
        pair.wait_until(lambda: "Perry" in pair.box("Fig"))
    assert "read together" in pair.box("Fig")["Perry"].lower()
    assert "Perry" in visitor.http.get(pair.wiki.page_url("Fig"), headers=unchanged).text
    assert model_file.MODEL.stamp(pair.settings.home) == fitted


def test_one_client_forging_ten_thousand_visits_changes_no_box(pair):
    pair.wiki.configure("$wgFootpathViewsPerMinute = 1000000;")
    pair.run_once()
    before, forger = list(pair.box("Fig")), pair.wiki.session()
    for _ in range(667):
        beacon(forger, [view for _ in range(15) for view in pair.visit("Fig", "Perry")])
    pair.run_once()
    assert pair.tallies()["views"] + pair.tallies()["flood"] == 20_010
    assert list(pair.box("Fig")) == before
    learning.refit(pair.store, pair.settings)
    pair.run_once()
    assert list(pair.box("Fig")) == before


def test_fifty_members_behind_one_proxy_all_count(pair):
    names = [f"Member {number}" for number in range(50)]
    pair.wiki.add_accounts(names)
    for name in names:
        pair.read("198.51.100.1", "Fig", "Perry", member=name)
    pair.run_once()
    assert len(set(pair.stored_views().reader)) == 50
    assert next(iter(pair.box("Fig"))) == "Perry"


def test_lists_follow_edits_moves_deletions_and_restorations(each_pair):
    pair = each_pair
    for number in range(3):
        pair.read(f"198.51.100.{number}", "Fig", "Perry")
    pair.run_once()

    pair.admin.write("move", **{"from": "Perry", "to": "Pear wine"})
    pair.admin.edit("Pear wine", "'''Pear wine''' is what patient people make of bitter pears.")
    pair.run_once()
    assert "patient people" in pair.box("Fig")["Pear wine"]

    pair.admin.write("delete", title="Pear wine")
    assert "Pear wine" not in pair.box("Fig")
    pair.run_once()
    with pair.store.reading() as transaction:
        assert "patient" not in repr(pages.since(transaction))

    pair.admin.write("undelete", title="Pear wine")
    pair.run_once()
    assert "Pear wine" in pair.box("Fig")

    pair.admin.edit("Pear wine", "#REDIRECT [[Cider]]")
    pair.run_once()
    assert "read together" in pair.box("Fig")["Cider"].lower()


def test_a_new_page_gets_a_box_without_a_refit_and_follows_its_template(pair):
    pair.run_once()
    fitted = model_file.MODEL.stamp(pair.settings.home)
    pair.admin.edit("Template:Story", "A bush of black and red currants, with berries for jam and jelly.")
    pair.admin.edit("Jostaberry", "{{Story}}")
    pair.run_once()
    assert {"Blackcurrant", "Redcurrant"} & set(pair.box("Jostaberry"))
    assert model_file.MODEL.stamp(pair.settings.home) == fitted

    pair.admin.edit("Template:Story", "Fermented juice pressed from apples and pears, a drink made in barrels.")
    pair.wiki.run_jobs()
    pair.run_once()
    assert {"Cider", "Perry"} & set(pair.box("Jostaberry"))


def test_an_admin_excludes_pages_and_discards_bad_evidence(pair, new_reader):
    for number in range(3):
        pair.read(f"198.51.100.{number}", "Fig", "Perry", "Sandbox", "Netting")
    pair.run_once()
    assert {"Perry", "Netting", "Sandbox"} & set(pair.box("Fig")) == {"Perry", "Netting"}

    pair.admin.edit("MediaWiki:Footpath-exclude", "* Nett*")
    pair.run_once()
    assert {"Perry", "Netting"} & set(pair.box("Fig")) == {"Perry"}

    tab = new_reader(pair.admin)
    tab.goto(pair.wiki.page_url("Special:Footpath"))
    for field, offset in zip(tab.locator("form input[type=datetime-local]").all(), (-3600, 120), strict=True):
        field.fill(time.strftime("%Y-%m-%dT%H:%M", time.gmtime(time.time() + offset)))
    with tab.expect_navigation():
        tab.locator("#mw-content-text form [type=submit]").click()
    pair.run_once()
    assert "Perry" not in pair.box("Fig")
    assert (len(pair.stored_views()), pair.tallies()["discarded"]) == (0, 12)


def test_a_private_wiki_serves_its_members_and_learns_nothing_from_a_restricted_page(pair):
    pair.ids |= pair.wiki.add_pages({"Secret fig": "The '''secret fig''' is a fig tree on a warm wall: xylocarp."})
    pair.wiki.add_accounts(["Ada"])
    pair.wiki.configure("""
        $wgGroupPermissions['*']['read'] = false;
        $wgUseFileCache = false;
        $wgHooks['getUserPermissionsErrors'][] = static function ( $title, $user, $action, &$result ) {
            $result = 'badaccess-group0';
            return $action !== 'read' || $title->getText() !== 'Secret fig' || $user->isAllowed( 'delete' );
        };
    """)
    pair.run_once()
    assert pair.box("Fig", pair.wiki.session("Ada"))
    assert not pair.box("Fig")
    with pair.store.reading() as transaction:
        assert "ecret" not in repr(pages.since(transaction))


def test_markup_in_a_title_or_description_stays_text(pair, new_reader):
    title = "Fig \" & ''jam''"
    text = "'''Fig jam''' is <nowiki><img src=x onerror=alert(1)></nowiki> and a sweet spread of ripe figs."
    pair.ids |= pair.wiki.add_pages({title: text})
    for number in range(3):
        pair.read(f"198.51.100.{number}", "Cider", title)
    pair.run_once()
    tab = new_reader()
    tab.goto(pair.wiki.page_url("Cider"))
    assert title in tab.inner_text(".footpath-box")
    assert not tab.locator(".footpath-box img").count()
