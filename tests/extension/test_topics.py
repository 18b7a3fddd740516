"""Special:Topics, the box's link and the wikitext about topics, with the parser cache and the file cache on."""

import itertools
import json
import random

import lxml.html
import pytest

from demo.api import ApiError
from footpath.importer.parsed import read_html
from footpath.importer.titles import Titles
from footpath.learner.records import Site
from tests.extension.authors import score
from tests.extension.protocol import listing, submit

CHOICES = "Project:Footpath topics"
IDS = itertools.count(100, 100)


def topic(number, parent=0, name="", links=(), **fields):
    ties = [{"topic": other, "strength": 0.5} for other in links]
    place = {"pages": 5, "x": 0.5, "y": 0.5, "links": ties, "overview": 0}
    return {"id": number, "parent": parent, "name": name} | place | fields


def member(page, *topics, authority=500, question=False):
    return {"page": page, "topics": topics, "authority": authority, "question": question}


class Grove:
    """Fruit, with Plums and Pears below it, and Care with Pruning. The ids are new for each test."""

    def __init__(self, orchard):
        orchard.wiki.configure("$wgFootpathTopics = true;")
        self.orchard = orchard
        self.fruit, self.plums, self.pears, self.care, self.pruning = itertools.islice(itertools.count(next(IDS)), 5)
        self.topics = [
            topic(self.fruit, name="Fruit", links=[self.care]),
            topic(self.care, name="Care"),
            topic(self.plums, self.fruit, "Plums", [self.pruning, self.pears], unwritten=True),
            topic(self.pears, self.fruit, "Pears", overview=orchard.fruit[9]),
            topic(self.pruning, self.care, "Pruning"),
        ]
        self.publish(topics=self.topics)

    def publish(self, **lists):
        sidecar = self.orchard.sidecar
        return sidecar.call("topics", token=sidecar.token, **{name: json.dumps(one) for name, one in lists.items()})

    def state(self, **parameters):
        return self.orchard.sidecar.call("topicstate", **parameters)

    def page(self, part="", reader=None, **query):
        html = self.orchard.html(f"Special:Topics/{part}".rstrip("/"), reader, **query)
        return html.get_element_by_id("content")

    def post(self, number, **fields):
        answer = submit(self.orchard.ada, f"Special:Topics/{number}", **fields)
        return lxml.html.fromstring(answer.text)

    def placed(self, title):
        return self.orchard.html(title).xpath("//div[starts-with(@class, 'footpath-top ')]//a/bdi/text()")

    def box_link(self, title):
        return self.orchard.html(title).xpath("string(//a[@class = 'footpath-box-topic'])").strip("\u2069")


def listed(page):
    return page.xpath(".//div[@class = 'footpath-faq-subject']//bdi/text()")


def problem(page):
    return page.xpath("string(//*[contains(@class, 'cdx-message--error')])")


@pytest.fixture
def grove(orchard):
    return Grove(orchard)


def test_topics_are_published_listed_chosen_about_and_read_back(each_orchard):
    grove, fruit = Grove(each_orchard), each_orchard.fruit
    secret, hidden = each_orchard.page(stem="Secret")
    members = [member(page, grove.plums, grove.pears, authority=900 - at) for at, page in enumerate(fruit[:3])]
    grove.publish(members=[*members, member(hidden, grove.plums), member(fruit[3], grove.pears, question=True)])
    each_orchard.sidecar.describe(fruit[0], "The first <fruit>.")
    upper = grove.page(grove.fruit)
    assert listed(upper) == ["Fruit 0", "Fruit 1", "Fruit 2", "Fruit 3"]
    assert "The first <fruit>." in upper.text_content()
    assert listed(grove.page(grove.plums, each_orchard.admin))[-1] == secret
    assert listed(grove.page(f"{grove.pears}/questions")) == ["Fruit 3"]
    first = grove.page(grove.pears, limit=2)
    assert listed(first) == ["Fruit 9", "Fruit 0", "Fruit 1", "Fruit 3"]
    assert "offset=899" in first.xpath("string(.//a[@rel = 'next']/@href)")
    assert listed(grove.page(grove.plums, offset=f"899|{fruit[1]}")) == ["Fruit 2"]

    each_orchard.sidecar.publish(listing(fruit[0], fruit[1]))
    grove.post(grove.plums, do="rename", name="Stone fruit")
    assert grove.box_link("Fruit 0") == "Topic: \u2068Stone fruit"
    each_orchard.sidecar.publish(listing(fruit[0]))
    own = each_orchard.title()
    grove.post(grove.plums, do="create", page=own)
    assert grove.placed(own) == ["Fruit 0", "Fruit 1", "Fruit 2", 'More in the topic "Stone fruit"']

    grove.publish(topics=grove.topics[:4], gone=[fruit[1]])
    state = grove.state(after=fruit[0] - 1, limit=2)
    assert state["topics"][2] == {"id": grove.plums, "parent": grove.fruit, "name": "Plums"}
    assert state["lastId"] == grove.pruning
    page = each_orchard.sidecar.catalogue()[own]["id"]
    assert {"id": grove.plums, "name": "Stone fruit", "hidden": False, "page": page} in state["choices"]
    assert state["members"] == [{"page": page, "topic": grove.plums} for page in (fruit[0], fruit[2])]
    assert state["next"] == fruit[2]
    assert "Overviews worth writing" not in grove.page().text_content()


def test_cached_boxes_and_lists_follow_every_change(orchard, grove):
    (title, page), (doomed, other) = orchard.page(), orchard.page()
    orchard.sidecar.publish(listing(page, orchard.fruit[0]))
    holder, holder_id = orchard.page(f"[[Fruit 1]] {{{{#footpath-topic:{grove.fruit}|2}}}}")
    assert (grove.box_link(title), grove.placed(holder)[:-1]) == ("", [])
    grove.publish(members=[member(page, grove.plums), member(other, grove.pears, authority=900)])
    assert (grove.box_link(title), grove.placed(holder)[:-1]) == ("Topic: \u2068Plums", [doomed, title])
    assert read_html(orchard.sidecar.page(holder_id)["html"], holder, Titles(Site())).links == ("Fruit 1",)
    orchard.act("delete", title=doomed)
    grove.topics[2]["name"] = "Damsons"
    grove.publish(topics=grove.topics)
    assert (grove.box_link(title), grove.placed(holder)[:-1]) == ("Topic: \u2068Damsons", [title])
    grove.post(grove.plums, do="hide")
    assert (grove.box_link(title), grove.placed(holder)[:-1]) == ("", [])


def test_the_sidebar_links_to_the_topic(orchard, grove):
    title, page = orchard.page()
    orchard.sidecar.publish(listing(page, orchard.fruit[0]))
    grove.topics[2]["name"] = "<b>Plums</b> & co"
    grove.publish(topics=grove.topics, members=[member(page, grove.plums)])
    orchard.wiki.configure("$wgFootpathPlacement = 'sidebar';")
    for skin in ("vector-2022", "timeless"):
        [link] = orchard.html(title, useskin=skin).xpath(f"//li[@id = 'n-footpath-topic-{grove.plums}']/a")
        assert link.text_content() == "Topic: \u2068<b>Plums</b> & co\u2069"
        assert link.get("href").endswith(f"Special:Topics/{grove.plums}")


def test_the_open_pages_of_a_private_wiki_name_no_topic_and_no_closed_page(orchard, grove):
    lists = f"{{{{#footpath-pin:Fruit 1}}}} {{{{#footpath-topic:{grove.plums}}}}} {{{{#footpath-top:}}}}"
    (title, page), (closed, _) = orchard.page(lists), orchard.page(lists)
    orchard.wiki.configure(f"$wgGroupPermissions['*']['read'] = false; $wgWhitelistRead = [ '{title}', 'Fruit 1' ];")
    grove.publish(members=[member(page, grove.plums), member(orchard.fruit[2], grove.plums)])
    sidecar = orchard.sidecar
    sidecar.call("scores", token=sidecar.token, scores=json.dumps([score(one) for one in orchard.fruit[1:4:2]]))
    seen, inside = orchard.html(title).text_content(), orchard.html(closed, orchard.ada).text_content()
    sidecar.call("scores", token=sidecar.token, gone=json.dumps(orchard.fruit[1:4:2]))
    assert "Fruit 1 score 50" in seen
    for name in ("Plums", "Fruit 2", "Fruit 3"):
        assert (name in seen, name in inside) == (False, True), name


def test_a_hidden_topic_shows_nowhere_until_the_edit_is_undone(orchard, grove):
    grove.post(grove.care, do="hide")
    for page in (grove.page(), grove.page(grove.plums)):
        assert not {"Care", "Pruning"} & set(page.xpath(".//bdi/text()"))
    assert orchard.anonymous().view(f"Special:Topics/{grove.pruning}").status_code == 404
    assert "Care" in grove.page(reader=orchard.ada).xpath(".//bdi/text()")
    [edit] = orchard.admin.call("query", prop="revisions", titles=CHOICES)["query"]["pages"][0]["revisions"]
    assert (edit["user"], edit["comment"]) == ("Ada", f"Hide [[Special:Topics/{grove.care}|topic {grove.care}]]")
    grove.post(grove.care, do="show")
    assert "Pruning" in grove.page(grove.plums).xpath(".//bdi/text()")
    shown = orchard.admin.call("query", prop="info", titles=CHOICES)["query"]["pages"][0]["lastrevid"]
    orchard.act("edit", title=CHOICES, undo=shown)
    assert "Care" not in grove.page().text_content()
    orchard.act("delete", title=CHOICES)
    assert "Care" in grove.page().text_content()


def test_a_name_stays_text_and_the_wiki_s_rules_apply(orchard, grove):
    name = "<b>A|B</b> }} ~~~~ [[C]] $1 & D"
    assert grove.post(grove.plums, do="rename", name=name).xpath("string(//h1)") == f"Topic: {name}"
    assert f'is named "{name}"' in orchard.html(CHOICES).text_content()
    start = orchard.ada.http.get(orchard.wiki.url + grove.page().xpath("string(.//a[. = 'Write it']/@href)"))
    assert f"{{{{#footpath-topic:{grove.plums}|overview}}}}" in start.text
    assert grove.post(grove.plums, do="rename", name="").xpath("string(//h1)") == "Topic: Plums"
    assert "from 1 to 100 characters" in problem(grove.post(grove.plums, do="rename", name="x" * 101))
    assert "exists already" in problem(grove.post(grove.plums, do="create", page="Fruit 0"))
    assert "session" in problem(grove.post(grove.plums, do="hide", wpEditToken="0"))
    orchard.act("protect", title=CHOICES, protections="edit=sysop")
    assert "protected" in problem(grove.post(grove.plums, do="hide"))
    assert "Plums" in grove.page().text_content()
    orchard.act("delete", title=CHOICES)


def test_mistakes_are_explained_and_change_nothing(orchard, grove):
    calls = [f"topic-hide:{grove.plums}", "topic:<b>", f"topic:{grove.plums}|101", f"topic-name:{grove.plums}|"]
    page = orchard.html(orchard.page("".join(f"{{{{#footpath-{call}}}}}" for call in calls))[0])
    expected = ["only on the page", '"<b>" is not', "from 1 to 100 and", "from 1 to 100 characters"]
    errors = page.xpath("//strong[@class = 'error']/text()")
    assert all(part in error for part, error in zip(expected, errors, strict=True))
    for topics in ([topic(2, 1)], [topic(1), topic(1)], [topic(1, x=2)]):
        with pytest.raises(ApiError, match="badinput"):
            grove.publish(topics=topics)
    assert "Plums" in grove.page().text_content()
    grove.publish(topics=[])
    assert "There are no topics yet" in grove.page().text_content()


def test_the_map_s_labels_are_readable_and_apart_even_on_a_phone(grove, new_reader):
    chance = random.Random(3)
    ids = range(1, 31)
    names = ["Plums, cherries and damsons", "W" * 60, "梨と林檎の接ぎ木" * 4]
    grove.publish(topics=[topic(at, 0, names[at % 3], chance.sample(ids, 3), x=chance.random() ** 4) for at in ids])
    reader = new_reader(java_script_enabled=False)
    reader.goto(grove.orchard.wiki.page_url("Special:Topics"))
    for width in (1280, 360):
        reader.set_viewport_size({"width": width, "height": 800})
        labels = reader.locator(".footpath-map:visible div")
        boxes = labels.evaluate_all("labels => labels.map(label => label.getBoundingClientRect().toJSON())")
        assert len(boxes) == 30
        assert all(box["left"] >= 0 and box["right"] <= width and box["height"] >= 15 for box in boxes)
        for a, b in itertools.combinations(boxes, 2):
            assert (
                min(a["right"] - b["left"], b["right"] - a["left"], a["bottom"] - b["top"], b["bottom"] - a["top"]) < 1
            )
    labels.first.click()
    assert reader.url.endswith("Special:Topics/1")
