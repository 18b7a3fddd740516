"""Topics and filing, with both halves."""

import shutil

import lxml.html
import pytest

from demo.wiki import ADMIN
from footpath.bridge.jobs.filing import as_categories
from footpath.bridge.store import topics
from footpath.bridge.store.database import open_store
from footpath.recommender.topics.atlas import Atlas, Topic

ON = "$wgFootpathTopics = $wgFootpathFiling = true;"
BULLACE = "The bullace is a wild [[plum]] like the [[damson]]: a small tree whose stone fruit makes jam."


def text_of(session, title):
    return lxml.html.fromstring(session.view(title).text).get_element_by_id("content").text_content()


@pytest.fixture
def atlas(pair):
    def read():
        with pair.store.reading() as transaction:
            return topics.read(transaction)

    return read


def test_a_page_gets_a_topic_and_a_suggestion_and_both_outlast_what_follows(pair, atlas, new_reader):
    pair.wiki.configure(ON)
    ids = pair.wiki.add_pages(
        {
            "Bullace": f"{BULLACE}[[File:Missing.png]]",
            "Category:Upkeep": "__HIDDENCAT__",
            "Sloe": f"{BULLACE}[[Category:Upkeep]]",
        }
    )
    pair.run_once()
    first = atlas()
    [home] = [
        topic
        for one in first.members
        if one.page == ids["Bullace"]
        for topic in first.topics
        if topic.id == one.topics[0]
    ]
    assert "Bullace" in text_of(pair.wiki.session(), f"Special:Topics/{home.id}")
    assert home.name in pair.wiki.session().view("Damson").text

    editor = new_reader(pair.wiki.session(ADMIN))
    editor.goto(pair.wiki.page_url("Special:FilePages"))
    rows = editor.locator("#content li")
    with editor.expect_response("**/api.php*"):
        rows.filter(has=editor.get_by_role("link", name="Bullace")).get_by_role("button").first.click()
    with editor.expect_response("**/api.php*"):
        rows.filter(has=editor.get_by_role("link", name="Sloe")).get_by_role("button").nth(1).click()
    assert "[[Category:Stone fruit]]" in pair.admin.view("Bullace", action="raw").text

    pair.store.close()
    shutil.rmtree(pair.settings.home)
    pair.store = open_store(pair.settings)
    pair.run_once()
    assert {(one.id, one.name) for one in atlas().topics} == {(one.id, one.name) for one in first.topics}
    assert "Stone fruit" not in text_of(pair.admin, "Special:FilePages")


def test_any_name_that_an_editor_gives_a_topic_can_be_a_category():
    [topic] = as_categories(Atlas([Topic(id=1, parent=0, name="c# [tips]")])).topics
    assert topic.name == "C＃ ［tips］"
