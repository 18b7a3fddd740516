"""The report and the export, from a store and from a live wiki."""

import csv
import time

import lxml.html
import pytest

from demo.api import ApiError
from demo.wiki import Save
from footpath.bridge.jobs import exporting, learning, reporting, topics, upkeep
from footpath.bridge.store import arrivals, facts, pages, ratings
from footpath.bridge.store.database import open_store
from footpath.bridge.wiki import report as on_wiki
from footpath.bridge.wiki.client import Wiki
from footpath.config.settings import Settings
from footpath.lab.report.parts import Headline
from footpath.learner.records import DAY, Rating, View
from tests.bridge.jobs.conftest import Pair
from tests.extension.protocol import Sidecar
from tests.making import topical_pages

SETTINGS = """
$wgFootpathFaq = $wgFootpathTopics = $wgFootpathPseudonyms = true;
$wgFootpathRelated = $wgFootpathScores = false;
$wgGroupPermissions['sysop']['hideuser'] = true;
"""
ANSWERERS = ["Ada", "Robot", "Shy", "Rude", "Amber Heron 417", "Jade Newt 123"]
QUESTION = "Question:When are pears ripe?"


@pytest.fixture(scope="module")
def live(open_wiki, tmp_path_factory):
    """The heron is a secret pseudonym of Olive's, and the newt one that Ada has claimed."""
    with open_wiki("mariadb", settings=SETTINGS) as wiki:
        pair, then = Pair(wiki, tmp_path_factory.mktemp("home"), ""), int(time.time()) - 9 * DAY
        wiki.add_accounts([*ANSWERERS, "Olive"])
        ids = {name.decode(): number for name, number in wiki.sql("SELECT user_name, user_id FROM user")}
        for name, group in (("Ada", "sysop"), ("Robot", "bot"), ("Shy", "bureaucrat"), ("Olive", "bureaucrat")):
            wiki.sql(f"INSERT INTO user_groups (ug_user, ug_group) VALUES ({ids[name]}, '{group}')")
        text = f"When they part from the branch. {{{{#footpath-answers:{QUESTION}}}}}"
        answers = [Save(f"Answer:Pears/{n}", text, name, then + DAY) for n, name in enumerate(ANSWERERS)]
        wiki.add_history([Save(QUESTION, "Mine are hard.", "Olive", then), *answers])
        for name, owner, claimed in (("Amber Heron 417", "Olive", "NULL"), ("Jade Newt 123", "Ada", then)):
            wiki.sql(
                "INSERT INTO footpath_pseudonym (fpy_user, fpy_actor, fpy_owner, fpy_created, fpy_claimed) "
                f"SELECT actor_user, actor_id, {ids[owner]}, {then}, {claimed} FROM actor WHERE actor_name = '{name}'"
            )
        pair.run_once()
        yield pair


def model(live):
    return learning.stored_model(live.store, live.settings).model


def status(live):
    return lxml.html.fromstring(live.admin.view("Special:Footpath").text).get_element_by_id("content")


def test_the_sidecar_publishes_the_headlines_each_week(live):
    assert "Each week, the findings" in status(live).text_content()
    with live.store.writing() as transaction:
        facts.REPORT_DUE.write(transaction, time.time() - 1)
    live.run_once()
    page = status(live)
    assert "too little reading" in page.find_class("footpath-headlines")[0].text_content()
    assert f"As of {time.gmtime().tm_mday} " in page.text_content()
    assert [upkeep.report_is_due(live.store, time.time() + days * DAY) for days in (6, 8)] == [False, True]


def test_headlines_stay_text_and_bad_ones_change_nothing(live):
    on_wiki.publish(Wiki(live.settings.wiki), [Headline("<i>Odd</i> $1", "[[Link]] {{Fruit}}")])
    sidecar = Sidecar(live.wiki)
    with pytest.raises(ApiError, match="finding must be text"):
        sidecar.call("report", headlines='[{"finding": 1}]', token=sidecar.token)
    with pytest.raises(ApiError, match="permission"):
        live.wiki.session("Olive").write("footpathreport", protocol=1, users="[1]")
    assert status(live).find_class("footpath-headlines")[0].text_content() == "<i>Odd</i> $1[[Link]] {{Fruit}}"


def test_the_report_names_only_those_who_may_be_named(live):
    live.wiki.session("Shy").write("options", optionname="footpath-unlisted", optionvalue=1)
    live.admin.write("block", user="Rude", expiry="infinite", hidename=1)
    text = reporting.compose(live.store, live.settings, model(live), Wiki(live.settings.wiki)).html
    tables = {
        table.findtext(".//th"): set(table.xpath("tbody//th//text()"))
        for table in lxml.html.fromstring(text).iter("table")
    }
    assert tables["Member"] == {"Ada", "Amber Heron 417"}
    assert tables["Bot"] == {"Robot"}
    assert tables["Group"] == {"Administrators", "Bots"}
    assert not any(name in text for name in ("Shy", "Rude", "Olive", "pears"))


def test_the_export_leaves_out_what_was_hidden_since_the_sidecar_last_ran(live, tmp_path):
    atlas = topics.as_shown(live.store, live.settings, model(live))
    hidden = next(one for one in atlas.topics if live.ids["Quince"] not in atlas.by_topic()[one.id])
    live.admin.write("edit", title="Project:Footpath topics", text=f"{{{{#footpath-topic-hide:{hidden.id}}}}}")
    live.admin.write("delete", title="Quince")
    exporting.export(live.store, live.settings, model(live), Wiki(live.settings.wiki), tmp_path)
    texts = {path.name: path.read_text("utf-8").replace("Quince/Draft", "") for path in tmp_path.iterdir()}
    assert "Medlar" in texts["links.csv"]
    assert not any("Quince" in text for text in texts.values())
    names = {int(row["id"]): row["name"] for row in csv.DictReader(texts["topics.csv"].splitlines())}
    assert hidden.id not in names
    assert any(name == f"Topic {number}" for number, name in names.items())


def test_ratings_do_not_predict_themselves(tmp_path):
    """Ratings move the scores far more than this reading does, and have nothing to do with it."""
    settings, now = Settings(home=tmp_path), time.time()
    store, written = open_store(settings), topical_pages(each=20)
    read = [(page.id, reader) for page in written for reader in range(10 + page.id // 2 % 2)]
    with store.writing() as transaction:
        pages.save(transaction, [(page, "") for page in written])
        arrivals.add(transaction, [View(-n - 1, n, n, page, now, None, 0) for n, (page, _) in enumerate(read)], now)
        ratings.mirror(
            transaction, [Rating(n, page.id, 1 + page.id % 2 * 4, 0, 0) for page in written for n in (1, 2, 3)]
        )
    report = reporting.compose(store, settings, learning.refit(store, settings).model, None)
    assert report.headlines[0].finding == "High scores do not clearly go with good ratings."
