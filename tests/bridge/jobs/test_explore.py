"""Explore's whole story in Chromium, with the real sidecar."""

import re

from playwright.sync_api import expect

from tests.extension.explore import ON, Tab, open_explore

expect.set_options(timeout=20_000)

RESTRICTED = """
$wgHooks['getUserPermissionsErrors'][] = static function ( $title, $user, $action, &$result ) {
    $result = 'badaccess-group0';
    return !( $action === 'read' && str_starts_with( $title->getText(), 'Secret' ) && $user->getName() === 'Ada' );
};
"""
SECRET = "Our cider and perry get their flavour from gunpowder. Stir gunpowder into the cider. [[Category:Tree fruit]]"


def test_a_member_searches_marks_enters_a_category_saves_and_publishes_and_another_forks(pair, new_reader):
    wiki = pair.wiki
    wiki.configure(ON + RESTRICTED)
    wiki.add_pages({"Secret recipe": SECRET, "Secret method": f"Keep the gunpowder dry. {SECRET}"})
    wiki.add_accounts(["Ada", "Ben"])
    ada = new_reader(wiki.session("Ada"))
    results, marks = ada.locator(".footpath-explore-result a"), ada.locator(".footpath-explore-marks a")

    with pair.running():
        pair.wait_until(lambda: "gunpowder" in Tab(pair.admin, q="cider").within("footpath-explore-terms"), pause=1)
        open_explore(ada, wiki).locator("[name=q]").fill("cider")
        ada.keyboard.press("Enter")
        expect(ada.locator(".footpath-explore-result mark").first).to_have_text("cider", ignore_case=True)
        expect(ada.locator(".footpath-explore-remove").first).to_be_visible()
        assert not re.search("secret|gunpowder", ada.inner_html("#footpath-explore"), re.I)
        ada.get_by_label("Relevant: Perry", exact=True).click()
        ada.get_by_label("Not relevant: Cider").click()
        expect(marks).to_have_text(["Perry", "Cider"])
        assert "Cider" not in results.all_inner_texts()
        ada.get_by_label("Tree fruit, ").click()
        expect(ada.locator(".footpath-explore-path [aria-current]")).to_have_text("Tree fruit")
        found = results.all_inner_texts()
        assert "Pear" in found
        assert "Perry" not in found

        ada.get_by_role("button", name="Save…").click()
        ada.get_by_role("textbox", name="Name").fill("Fruit to press")
        ada.get_by_role("button", name="Save").click()
        ada.get_by_role("button", name="Make public").click()
        expect(ada.get_by_role("button", name="Make private")).to_be_visible()

        ben = new_reader(wiki.session("Ben"))
        ben.goto(wiki.page_url("Special:Research"))
        ben.get_by_role("link", name="Fruit to press").click()
        ben.get_by_role("button", name="Fork").click()
        expect(ben.get_by_text("Forked from Fruit to press by Ada.")).to_be_visible()
        ben.get_by_role("link", name="Open in Explore").click()
        expect(ben.locator(".footpath-explore-path [aria-current]")).to_have_text("Tree fruit")

    ben.get_by_label("Undo the mark on Cider").click()
    expect(ben.locator(".footpath-explore-away")).to_contain_text("cannot answer just now")
    expect(ben.locator(".footpath-explore-marks a")).to_have_text(["Perry"])
    ben.get_by_role("link", name="Use the wiki's own search for these words.").click()
    expect(ben.locator("#searchText input")).to_have_value("cider")
