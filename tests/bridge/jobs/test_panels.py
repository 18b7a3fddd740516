"""Panels from the form to the published result, on a real wiki."""

import itertools
import math

import lxml.html
import pytest

from demo.api import ApiError
from demo.panels import Form
from demo.wiki import ADMIN
from footpath.bridge.jobs import panels
from footpath.bridge.jobs.panels import PanelPublisher
from footpath.bridge.wiki.client import Wiki
from footpath.config.settings import WikiSettings
from tests.extension.conftest import SETTINGS

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal"]
ITEMS = ["Softest?\n* Fig\n* <b>Quince</b>", "Hardy? [yes/no]", "Nets help. [1-5]", "Frost -> Crop", "Crop -> Frost"]
USUAL = [1, 0, 4, 1, 0]
ERRORS = {
    "": "is empty",
    "Ripe?": '"Ripe?" does not say how to answer',
    "* Fig": "has no question above it",
    "Which?\n* Fig": "from 2 to 10 options",
    "Which?\n* Fig\n*  Fig": "the same one twice",
    "Ripe? [yes/no]\n* Yes\n* No": "both a mark",
    "A -> B\nA  →  B": "twice",
    "A -> B -> C": "one arrow",
    "x" * 301: "longer than 300",
    "\n".join(f"{n} [1-5]" for n in range(101)): "at most 100 questions",
    "A [1-5]</footpath-panel><footpath-panel>B [1-5]": "one panel",
}


def tagged(*items):
    return "<footpath-panel>\n" + "\n".join(items) + "\n</footpath-panel>"


class Hall:
    def __init__(self, wiki, names):
        self.wiki, self.admin, self._numbers = wiki, wiki.session(ADMIN), itertools.count()
        wiki.add_accounts(names)
        self.members = [wiki.session(name) for name in names]
        environment = wiki.sidecar_environment.items()
        self.client = Wiki(WikiSettings(**{name.removeprefix("FOOTPATH_WIKI__").lower(): v for name, v in environment}))

    def panel(self, items=ITEMS, members=0):
        self.admin.edit(title := f"Panel {next(self._numbers)}", tagged(*items))
        form = Form.on(title, self.admin)
        for member in self.members[:members]:
            assert form.send(member, USUAL).status_code == 303
        return title, form

    def count(self):
        PanelPublisher(self.client, 3).update(math.inf)

    def find(self, title, path, reader=None):
        page = lxml.html.fromstring((reader or self.wiki.session()).view(title).text)
        return [one.text_content() for one in page.xpath(f"//*[@id='footpath-panel']{path}")]

    def text(self, title, reader=None):
        return self.find(title, "", reader)[0]

    def best(self, title):
        return self.find(title, "//dd//strong")

    def ballots(self, form):
        return self.wiki.sql(f"SELECT COUNT(*) FROM footpath_ballot WHERE fba_page = {form.page}")[0][0]


@pytest.fixture(scope="module")
def hall(open_wiki):
    with open_wiki(settings=SETTINGS + "$wgFootpathPanels = true;") as wiki:
        yield Hall(wiki, NAMES)


def test_a_member_answers_without_javascript_and_gets_the_results(hall, new_reader):
    title, _ = hall.panel(members=4)
    hall.count()
    assert "once 1 more member has answered" in hall.text(title)
    page = new_reader(hall.members[4], java_script_enabled=False)
    page.goto(hall.wiki.page_url(title))
    for group, place in zip(page.locator("fieldset").all(), USUAL, strict=False):
        group.get_by_role("radio").nth(place).check()
    page.get_by_role("button", name="Save my answers").click()
    page.get_by_text("being counted").wait_for()
    hall.count()
    page.reload()
    assert "competence here is about 95%" in page.locator("#footpath-panel").inner_text()
    assert hall.best(title) == ["<b>Quince</b>", "Yes", "Strongly agree", "Lowers it", "Raises it"]
    assert hall.find(title, "//*[@class='footpath-panel-network-words']//li")[0] == "“Frost” lowers “Crop”."
    assert "share one view" in hall.find(title, "/details[not(@open)]")[0]
    [sent] = hall.client.session.call("footpathpages", pages=f"[{hall.admin.edit(title, tagged(*ITEMS))}]")["pages"]
    assert lxml.html.fromstring(sent["html"]).text_content().strip().endswith("Frost → CropCrop → Frost")
    assert "answer" not in sent["html"]


def test_results_move_only_for_three_members_and_name_only_the_willing(hall):
    title, form = hall.panel(members=5)
    hall.count()
    before = hall.find(title, "//dd")
    form.send(hall.members[5], [0, 1, 0, 0, 1], shown="1")
    hall.count()
    assert hall.find(title, "//dd") == before
    assert "once 2 more members have answered" in hall.text(title)
    assert [name for name in NAMES if f"{name}:" in hall.text(title, hall.admin)] == ["Flo"]
    assert "Flo:" not in hall.text(title)
    for member in hall.members[6:]:
        form.send(member, [0, 1, 0, 0, 1])
    hall.count()
    assert "2 camps, of 5 and 3 members" in hall.text(title)
    with pytest.raises(ApiError, match="permissiondenied"):
        hall.admin.call("footpathpanelstate", protocol=1)


def test_an_edit_never_moves_an_answer(hall):
    title, form = hall.panel(members=1)
    ada, checked = hall.members[0], "//input[@checked]/../label"
    hall.admin.edit(title, tagged("Tender? [yes/no]", "Crop -> Frost", "Softest?\n* <b>Quince</b>\n* Fig"))
    assert hall.find(title, checked, ada) == ["Raises it", "<b>Quince</b>"]
    assert "edited while you were answering" in form.send(ada, [0, 1, 0, 0, -1]).text
    hall.admin.edit(title, tagged(*ITEMS))
    assert hall.find(title, checked, ada) == ["Fig", "Yes", "Strongly agree", "Lowers it"]


def test_undoing_vandalism_brings_the_results_back(hall):
    title, form = hall.panel(members=5)
    hall.count()
    before = hall.text(title)
    hall.admin.edit(title, tagged("Other? [yes/no]"))
    Form.on(title, hall.admin).send(hall.members[0], [0])
    hall.count()
    hall.admin.edit(title, tagged(*ITEMS))
    assert hall.text(title) == before
    form.send(hall.members[1], [], withdraw="1")
    hall.count()
    assert "once 1 more member has answered" in hall.text(title)


def test_a_divided_item_says_so_and_an_unclear_view_has_no_network(hall):
    title, form = hall.panel(["Nets help. [1-5]", "A -> B", "B -> C", "C -> D", "D -> E", "E -> F"])
    for member, places in zip(hall.members, ["000120", "401201", "002012", "400211", "001022"], strict=False):
        form.send(member, list(map(int, places)))
    hall.count()
    assert hall.find(title, "//dd")[0].startswith("Divided")
    assert "No network is drawn" in hall.text(title)


def test_a_broken_panel_is_logged_once_and_holds_up_no_other(hall, monkeypatch, caplog):
    hall.count()
    hall.panel(ITEMS[:1], members=1)
    (title, _), publisher, release = hall.panel(members=1), PanelPublisher(hall.client, 3), panels.release
    monkeypatch.setattr(panels, "release", lambda items, *rest: release(items if items[1:] else None, *rest))
    publisher.update(math.inf)
    publisher.update(math.inf)
    assert caplog.text.count("will be tried again") == 1
    assert "once 4 more members" in hall.text(title)


def test_only_those_who_may_answer_do(hall):
    (title, form), hal = hall.panel(), hall.members[-1]
    assert hal.view(title).headers["X-Frame-Options"] == "DENY"
    refused = lxml.html.fromstring(form.send(hal, USUAL, wpEditToken="x").text)
    assert len(refused.xpath("//*[@id='footpath-panel']//input[@checked]")) == 5
    form.send(hall.wiki.session(), USUAL)
    assert hall.ballots(form) == 0
    form.send(hal, USUAL)
    hall.admin.write("block", user="Hal", partial=1, allowusertalk=1, pagerestrictions=title)
    assert "while you are blocked" in form.send(hal, [0]).text
    form.send(hal, [], withdraw="1")
    hall.admin.write("move", **{"from": title, "to": "Secret panel"})
    assert "no panel here" in form.send(hall.members[0], USUAL).text
    assert hall.ballots(form) == 0


def test_a_deleted_panel_waits_to_be_restored(hall):
    title, form = hall.panel(members=1)
    hall.admin.write("delete", title=title)
    assert hall.client.session.call("footpathpanelstate", after=int(form.page) - 1)["panel"] is None
    assert "no panel here" in form.send(hall.members[1], USUAL).text
    hall.admin.write("undelete", title=title)
    assert "answered 5 of 5" in hall.text(title, hall.members[0])


def test_mistakes_in_the_wikitext_are_explained(hall):
    text = "".join(tagged(source) for source in ERRORS)
    html = hall.admin.call("parse", text=text, contentmodel="wikitext")["parse"]["text"]
    errors = lxml.html.fromstring(html).xpath("//strong[@class='error']/text()")
    assert [cause for cause, error in zip(ERRORS.values(), errors, strict=True) if cause not in error] == []


def test_answers_are_limited_counted_and_erased_on_mariadb(make_wiki):
    limit = "$wgMainCacheType = CACHE_DB; $wgRateLimits['footpath-panel'] = [ 'user' => [ 2, 600 ] ];"
    hall = Hall(make_wiki("mariadb", settings="$wgFootpathPanels = true;" + limit), NAMES[:5])
    (title, form), ada = hall.panel(members=5), hall.members[0]
    form.send(ada, USUAL, shown="1")
    assert "too often" in form.send(ada, [0]).text
    hall.count()
    assert "Ada: 95%" in hall.text(title, ada)
    [exported] = ada.view("Special:MyInterests/export").json()["panels"]
    assert (exported["title"], exported["answers"][0]) == (title, {"question": "Softest?", "answer": "<b>Quince</b>"})
    hall.admin.edit(title, tagged(*ITEMS[1:]))
    for action, results in (("block", 0), ("unblock", 4)):
        hall.admin.write(action, user="Ed")
        hall.count()
        assert len(hall.best(title)) == results
    erasing = lxml.html.fromstring(ada.view("Special:MyInterests/erase").text)
    [fields] = [dict(one.form_values()) for one in erasing.forms if one.method == "POST"]
    ada.http.post(hall.wiki.page_url("Special:MyInterests/erase"), data=fields)
    hall.count()
    assert (hall.ballots(form), hall.best(title)) == (4, [])
