"""Suggested categories: on Special:FilePages, under a page, and what the sidecar hears of editors' decisions."""

import json

import lxml.html
import pytest
from playwright.sync_api import expect

from demo.api import ApiError
from tests.extension.protocol import submit


def suggestion(page, *names, misfiled="", sureness=0.8):
    categories = [{"category": name, "probability": sureness / 2**at} for at, name in enumerate(names)]
    return {"page": page, "misfiled": misfiled, "categories": categories}


RIVAL = """
$wgHooks['ApiCheckCanExecute'][] = static function ( $module ) {
    $text = RequestContext::getMain()->getRequest()->getVal( 'rival' );
    if ( $text && $module->getModuleName() === 'edit' ) {
        $services = MediaWiki\\MediaWikiServices::getInstance();
        $services->getWikiPageFactory()->newFromTitle( Title::newFromText( $module->getRequest()->getVal( 'title' ) ) )
            ->doUserEditContent( new WikitextContent( $text ), $services->getUserFactory()->newFromName( 'Bo' ), '' );
    }
};
"""
"""Bo saves the request's `rival` after Footpath has read the page, and before it saves."""


class Desk:
    def __init__(self, orchard):
        orchard.wiki.configure("$wgFootpathFiling = true;")
        orchard.wiki.sql("DELETE FROM footpath_filing")
        self.orchard = orchard

    def publish(self, *suggestions, gone=()):
        sidecar = self.orchard.sidecar
        sidecar.call("filings", token=sidecar.token, suggestions=json.dumps(suggestions), gone=json.dumps(gone))

    def page(self, text, *names, stem="Page", **fields):
        title, page = self.orchard.page(text, stem)
        self.publish(suggestion(page, *names, **fields))
        return title, page

    def listed(self, title="Special:FilePages", reader=None, **query):
        return self.orchard.html(title, reader, **query).xpath("//div[@class = 'footpath-faq-subject']//bdi/text()")

    def post(self, page, editor=None, **fields):
        """The form without JavaScript. Returns what the wiki says came of it."""
        answer = submit(editor or self.orchard.ada, "Special:FilePages", pageid=page, **fields)
        said = "//*[contains(@class, 'cdx-message--error')] | //div[@class = 'footpath-filing-news']//span"
        return lxml.html.fromstring(answer.text).xpath(f"string({said})")

    def latest(self, page):
        answer = self.orchard.admin.call(
            "query", prop="revisions", pageids=page, rvprop="content|user|comment", rvslots="*"
        )
        [revision] = answer["query"]["pages"][0]["revisions"]
        return revision | revision["slots"]["main"]


@pytest.fixture
def desk(orchard):
    return Desk(orchard)


def test_suggestions_are_listed_rejected_restored_and_follow_their_pages(each_orchard):
    desk, sidecar = Desk(each_orchard), each_orchard.sidecar
    title, page = desk.page("[[Category:Nuts]]", "Pome fruit", "1984", misfiled="Nuts", sureness=0.7)
    secret, _ = desk.page("Hush.", "Nuts", stem="Secret", sureness=0.9)
    desk.publish(suggestion(each_orchard.fruit[0], "Nuts", sureness=0.5), suggestion(999_999, "Nuts"))
    assert desk.listed() == [title, "Fruit 0"]
    assert desk.listed(reader=each_orchard.admin, limit=2) == [secret, title]
    assert desk.listed(offset=f"700000|{page}") == ["Fruit 0"]

    sidecar.take("page")
    name, editor = each_orchard.member()
    assert desk.post(page, editor, reject="Pome fruit|1984", misfiled="Nuts") == "Rejected: Pome fruit, 1984."
    assert [event["page"] for event in sidecar.take("page")] == [page]
    assert sidecar.page(page)["refused"] == ["1984", "Pome fruit"]
    assert desk.listed() == ["Fruit 0"]
    assert f"rejected by {name} at" in each_orchard.html("Special:FilePages/rejected").text_content()
    each_orchard.act("block", user=name, expiry="infinite", hidename=1)
    assert name not in each_orchard.html("Special:FilePages/rejected").text_content()

    assert desk.post(page, undo="1984") == "No longer rejected: 1984."
    assert page in [event["page"] for event in sidecar.take("page")]
    desk.publish(gone=[each_orchard.fruit[0]])
    assert desk.listed() == [title]
    each_orchard.act("delete", title=title)
    for table, prefix in (("filing", "ffi"), ("refusal", "ffr")):
        assert not each_orchard.wiki.sql(f"SELECT 1 FROM footpath_{table} WHERE {prefix}_page IN ({page}, 999999)")


def test_accepting_replaces_only_the_real_link_and_keeps_its_sort_key(desk):
    inert = "[[:Category:Soft fruit]] <!-- [[Category:Soft fruit]] --> <nowiki>[[Category:Soft fruit]]</nowiki>"
    text = f"{inert} <nowiki/>\n[[ category : soft_fruit |Pear, {{{{PAGENAME}}}}]]\n[[Category:Soft fruit trees]]"
    _, page = desk.page(text, "Pome $1", misfiled="Soft fruit")
    assert desk.post(page, accept="Pome $1", misfiled="Soft fruit") == "Moved from Soft fruit to Pome $1."
    edit = desk.latest(page)
    assert edit["content"] == text.replace(" category : soft_fruit ", "Category:Pome $1")
    assert edit["user"] == "Ada"
    assert edit["comment"].startswith("Move from [[:Category:Soft fruit]] to [[:Category:Pome $1]]")
    assert desk.listed() == []


def test_a_template_s_category_stays_and_the_new_one_is_in_the_wiki_s_language(orchard, desk):
    template, _ = orchard.page("[[Category:Nuts]]", "Template:Nut")
    _, page = desk.page(f"{{{{{template}}}}}", "Obst", misfiled="Nuts")
    orchard.wiki.configure("$wgLanguageCode = 'de';")
    assert "It also stays in Nuts" in desk.post(page, accept="Obst", misfiled="Nuts")
    assert desk.latest(page)["content"] == f"{{{{{template}}}}}\n\n[[Kategorie:Obst]]"


def test_a_suggestion_goes_when_categories_change_and_a_stale_one_saves_nothing(orchard, desk):
    title, page = desk.page("[[Category:Nuts]]", "Pears", misfiled="Nuts")
    orchard.edit(title, "More. [[Category:Nuts|key]]")
    assert desk.listed() == [title]
    orchard.edit(title, "[[Category:Plums]]")
    assert desk.listed() == []
    assert "out of date" in desk.post(page, accept="Pears", misfiled="Nuts")
    desk.publish(suggestion(page, "Pears", misfiled="Nuts"))
    assert "out of date" in desk.post(page, accept="Anything", misfiled="Nuts")
    assert "out of date" in desk.post(page, accept="Pears", misfiled="Nuts")
    assert (desk.listed(), desk.latest(page)["content"]) == ([], "[[Category:Plums]]")


def test_an_edit_made_meanwhile_is_merged_or_reported_and_never_lost(orchard, desk):
    orchard.wiki.configure(RIVAL)
    text = "First.\n\nSecond.\n\n[[Category:Nuts]]"
    _, page = desk.page(text, "Pears", misfiled="Nuts")
    rival = text.replace("Nuts", "Nuts|key")
    assert "conflict" in desk.post(page, accept="Pears", misfiled="Nuts", rival=rival)
    assert desk.latest(page)["content"] == rival
    rival = rival.replace("First", "Better")
    assert desk.post(page, accept="Pears", misfiled="Nuts", rival=rival) == "Moved from Nuts to Pears."
    assert desk.latest(page)["content"] == rival.replace("Nuts", "Pears")


def test_a_long_comment_and_odd_names_break_nothing(desk):
    _, page = desk.page(f"<!--{'x' * 1_200_000}--> [[Category:Nuts]]", "Pears", misfiled="Nuts")
    for name in ("", "_", "<b>#x", "x" * 300):
        assert desk.post(page, undo=name)
    assert desk.post(page, accept="Pears", misfiled="Nuts") == "Moved from Nuts to Pears."


def test_a_page_with_a_form_under_it_cannot_be_framed(orchard, desk):
    title, _ = desk.page("Text.", "Pears")
    _, editor = orchard.member()
    assert "X-Frame-Options" not in orchard.anonymous().view(title, uncached=1).headers
    assert editor.view(title).headers["X-Frame-Options"] == "DENY"
    orchard.wiki.configure("$wgFootpathScores = false;")
    assert "X-Frame-Options" not in editor.view(title).headers
    editor.write("options", optionname="footpath-filing", optionvalue=1)
    assert editor.view(title).headers["X-Frame-Options"] == "DENY"


def test_the_wiki_s_rules_apply(orchard, desk):
    title, page = desk.page("Text.", "Pears", "Plums")
    assert "session" in desk.post(page, accept="Pears", wpEditToken="0")
    assert "Log in" in desk.post(page, orchard.anonymous(), reject="Pears")
    assert "one category at a time" in desk.post(page, accept="Pears|Plums")
    name, blocked = orchard.member()
    orchard.act("block", user=name)
    assert "blocked" in desk.post(page, blocked, reject="Pears")
    data = orchard.act("edit", title=orchard.title(), text="{}", contentmodel="json")["edit"]["pageid"]
    desk.publish(suggestion(data, "Pears"))
    assert "not wikitext" in desk.post(data, accept="Pears")
    orchard.act("protect", title=title, protections="edit=sysop")
    assert "protected" in desk.post(page, accept="Pears")
    assert (desk.latest(page)["content"], orchard.sidecar.page(page)["refused"]) == ("Text.", [])
    orchard.wiki.configure("$wgRateLimits = [ 'footpath-file' => [ 'user' => [ 1, 60 ] ] ];")
    _, hasty = orchard.member()
    assert desk.post(data, hasty, reject="Pears") == "Rejected: Pears."
    with pytest.raises(ApiError, match="ratelimited"):
        hasty.write("footpathfile", pageid=data, decision="undo", categories="Pears")
    with pytest.raises(ApiError, match="category must be a category's name"):
        desk.publish(suggestion(page, "A]] {{B}}"))


def test_the_sidecar_learns_of_category_pages_only_while_their_tree_is_needed(orchard):
    title, page = orchard.page("__HIDDENCAT__ [[Category:Upkeep]]", "Category:Stubs")
    assert title not in orchard.sidecar.catalogue()
    orchard.wiki.configure("$wgFootpathFiling = true;")
    orchard.sidecar.take("page")
    orchard.admin.call("purge", titles=title, forcelinkupdate=1)
    assert [event["page"] for event in orchard.sidecar.take("page")] == [page]
    described = orchard.sidecar.page(page)
    assert described["hidden"]
    assert "Upkeep" in described["categories"]


def test_an_editor_who_opted_in_decides_on_the_page_without_a_reload(orchard, desk, new_reader):
    title, page = desk.page("Text.", "Pears", "Plums")
    _, editor = orchard.member()
    assert "footpath-filing" not in editor.view(title).text
    editor.write("options", change="footpath-filing=1")
    reader = new_reader(editor)
    reader.goto(orchard.wiki.page_url(title))
    reader.wait_for_function("window.mw?.loader.getState('ext.footpath.filing') === 'ready'")
    news = reader.locator(".footpath-filing-news")
    steps = [("Reject: Pears", "Rejected"), ("Undo: Pears", "No longer rejected"), ("Add: Pears", "Added to Pears")]
    for button, said in steps:
        reader.get_by_role("button", name=button).click()
        expect(news).to_contain_text(said, timeout=30_000)
    expect(news).to_be_focused()
    assert reader.url == orchard.wiki.page_url(title)
    assert desk.latest(page)["content"] == "Text.\n\n[[Category:Pears]]"
