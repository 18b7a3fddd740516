"""Blind trials between a real wiki, the sidecar and Chromium. The tests follow one wiki's trials to their end."""

import json
import secrets
import time
from itertools import count

import lxml.html
import pytest
from playwright.sync_api import expect

from demo.api import ApiError
from footpath.bridge.jobs import learning, topics, trial_keeper, trials, tuning
from footpath.bridge.jobs.trial_keeper import TrialKeeper
from footpath.bridge.store import facts
from footpath.bridge.store.trials import RESULTS
from footpath.bridge.wiki.client import Wiki
from tests.bridge.jobs.conftest import Pair
from tests.extension.conftest import SETTINGS
from tests.extension.protocol import Sidecar, account_id, submit
from tests.extension.service import StandIn
from tests.making import topical_pages

ON = SETTINGS + "$wgFootpathTrials = true; $wgFootpathScores = false;"
STATEMENT = "<b>Useful</b> {{PAGENAME}}"
HERE = "Tree 0"
ADDRESSES = (f"10.1.{number // 256}.{number % 256}" for number in count())


class Lab(Pair):
    def __init__(self, wiki, home):
        super().__init__(wiki, home, "", titles="")
        pages = {page.title: f"{page.text}. [[Category:{page.title.split()[0]}]]" for page in topical_pages(7)}
        pages[HERE] += "[[Secret pest]] [[Pest 3]] [[Pest 2]] [[Pest 1]] [[Drink 1]] [[Tree 1]] [[Tree 2]]"
        pages[HERE] += "{{#footpath-pin:Drink 1}} {{#footpath-veto:Pest 2}}"
        for title in (HERE, "Pest 4", "Drink 2"):
            pages[title] += "[[Category:Cleanup]] [[File:Missing.png]]"
        pages["Category:Cleanup"] = "__HIDDENCAT__"
        self.ids = wiki.add_pages(pages | {"Secret pest": "A moth.", "Tree 6": "[[Tree 1]] [[Tree 2]] __NOFOOTPATH__"})

    def start(self, kind, statements="", session=None):
        fields = {"wpFormIdentifier": "start", "wpkind": kind, "wpsize": 300, "wpstatements": statements}
        return submit(session or self.admin, "Special:Trials", **fields).text

    def keep(self):
        model = learning.stored_model(self.store, self.settings).model
        keeper, atlas = TrialKeeper(self.store, Wiki(self.settings.wiki)), topics.recharted(self.store, model)
        while keeper.update(model, atlas):
            pass

    def stranger(self, **headers):
        session = self.wiki.session()
        session.http.headers.update({"X-Forwarded-For": next(ADDRESSES)} | headers)
        return session

    def member(self, name):
        self.wiki.add_accounts([name])
        session = self.wiki.session(name)
        session.http.headers["Sec-Fetch-Site"] = "same-origin"
        return session

    def list(self, session, kind="related", title=HERE, showing=None, **parameters):
        fields = {"kind": kind, "pageid": self.ids[title], "id": showing or secrets.token_hex(8)} | parameters
        return session.call("footpathtriallist", **fields)["footpathtriallist"]["html"]

    def one(self, columns, showing):
        rows = self.wiki.sql(f"SELECT {columns} FROM footpath_exposure WHERE fex_id = '{showing}'")
        return rows[0] if rows else None

    def by_arm(self, kind, **parameters):
        lists = {}
        while len(lists) < 3:
            html = self.list(self.stranger(), kind, showing=(showing := "1" + secrets.token_hex(8)[1:]), **parameters)
            lists[self.one("fex_arm", showing)[0]] = lxml.html.fromstring(html)
        return [lists[arm] for arm in range(3)]

    def headers_in(self, arm):
        """Those of a new reader in that arm of the trial of related pages."""
        while True:
            headers, showing = {"X-Forwarded-For": next(ADDRESSES)}, secrets.token_hex(8)
            self.list(self.stranger(**headers), showing=showing)
            if self.one("fex_arm", showing) == (arm,):
                return headers

    def plant(self, trial, readers, followed):
        """So many readers in each arm, of whom so many clicked."""
        rows = [
            f"({trial}, '{secrets.token_hex(8)}', 'r{arm}-{reader}', {arm}, {self.ids[HERE]}, {int(time.time())}, "
            f"{int(reader < clicked)}, {int(reader < clicked)}, '{5 - arm}')"
            for arm, clicked in enumerate(followed)
            for reader in range(readers)
        ]
        self.wiki.sql(f"INSERT INTO footpath_exposure VALUES {', '.join(rows)}")


def titles(html):
    return html.xpath("//a[@class='footpath-trial-entry']/@title")


def shape(html):
    return [(node.tag, sorted(node.attrib), node.get("class")) for node in html.iter() if node.tag != "bdi"]


@pytest.fixture(scope="module")
def lab(open_wiki, tmp_path_factory):
    """Trials 1, 2 and 3 are of related pages, personal lists and topics."""
    with open_wiki(settings=ON) as wiki:
        lab = Lab(wiki, tmp_path_factory.mktemp("home"))
        for _ in range(3):
            lab.read(next(ADDRESSES), "Drink 3", "Drink 4", "Drink 5", "Drink 6")
        assert "No trial has run yet" in lab.admin.view("Special:Trials").text
        lab.cached = lab.stranger().view(HERE).text
        for kind in ("related", "personal", "topics"):
            lab.start(kind, STATEMENT)
        lab.run_once()
        yield lab


def test_only_admins_start_trials_one_of_a_kind_and_it_is_logged_and_announced(lab):
    lab.start("related")
    lab.start("topics", session=lab.stranger())
    assert lab.wiki.sql("SELECT COUNT(*) FROM footpath_trial") == [(3,)]
    assert "started blind trial 3" in lab.admin.view("Special:Log/footpath").text
    public = lab.stranger().view("Special:Trials").text
    assert "Trial 2: Personal lists" in public
    assert "Too early" not in public
    assert "Too early to tell" in lab.admin.view("Special:Trials").text


def test_arms_look_alike_and_all_keep_to_pins_vetoes_and_read_rights(lab):
    learned, authors, chance = arms = lab.by_arm("related")
    assert shape(learned) == shape(authors) == shape(chance)
    assert titles(authors)[:2] == ["Pest 3", "Pest 1"]
    assert titles(learned) == [title for title in lab.box(HERE) if title != "Drink 1"][: len(titles(learned))]
    for arm in arms:
        assert "chosen by editors" in arm.xpath("//li[1][a/@title='Drink 1']")[0].text_content()
        assert not {"Secret pest", "Pest 2", "Drink 1", HERE} & set(titles(arm))
    assert lab.list(lab.stranger(), title="Tree 6") == ""
    with pytest.raises(ApiError, match="missingtitle"):
        lab.list(lab.stranger(), title="Secret pest")


def test_topics_are_set_against_categories_that_are_not_for_maintenance(lab):
    learned, category, chance = lab.by_arm("topics")
    assert shape(learned) == shape(category) == shape(chance)
    assert {title.split()[0] for title in titles(category)} == {"Tree"}


def test_personal_lists_are_set_against_popular_pages_unless_the_service_is_away(lab):
    assert lab.list(lab.stranger(), "personal") == ""
    service = StandIn(lab.wiki.secret)
    service.announce(Sidecar(lab.wiki))
    service.answers["/recommend"] = {"entries": [{"page": lab.ids[f"Tree {n}"], "because": 1} for n in range(1, 6)]}
    visit = json.dumps([{"page": lab.ids["Drink 3"], "age": 5}])
    personal, popular, chance = lab.by_arm("personal", visit=visit)
    service.stop()
    assert shape(personal) == shape(popular) == shape(chance)
    assert titles(personal) == ["Tree 1", "Tree 2", "Tree 3"]
    assert sorted(titles(popular)) == ["Drink 4", "Drink 5", "Drink 6"]


def test_a_reader_keeps_an_arm_and_repeated_requests_count_once(lab):
    reader, showing = lab.stranger(), secrets.token_hex(8)
    assert lab.list(reader, showing=showing) == lab.list(reader, showing=showing)
    for reaction in ("click", "click", "yes", "no"):
        reader.call("footpathtrialreaction", trial=1, id=showing, reaction=reaction)
    source, *conduct = lab.one("fex_reader, fex_clicked, fex_relevant", showing)
    assert conduct == [1, 0]
    assert len({tuple(titles(lxml.html.fromstring(lab.list(reader)))) for _ in range(21)}) == 1
    assert lab.wiki.sql(f"SELECT COUNT(*) FROM footpath_exposure WHERE fex_reader = '{source}'") == [(20,)]
    assert "10.1." not in str(lab.wiki.sql("SELECT * FROM footpath_exposure"))
    assert not reader.http.cookies


@pytest.mark.parametrize(
    "headers",
    [{"Sec-GPC": "1"}, {"DNT": "1"}, {"User-Agent": "Mozilla/5.0 Googlebot"}, {"Sec-Fetch-Site": "cross-site"}],
)
def test_those_who_are_not_recorded_take_no_part(lab, headers):
    assert lab.list(lab.stranger(**headers), showing=(showing := secrets.token_hex(8))) == ""
    assert lab.one("1", showing) is None


def test_a_member_can_export_remove_pause_and_erase_even_while_trials_are_off(lab):
    ada = lab.member("Ada")
    own = f"SELECT fex_page FROM footpath_exposure WHERE fex_reader = '{account_id(ada)}'"
    lab.list(ada)
    lab.list(ada, "topics", "Pest 1")
    exported = ada.view("Special:MyInterests/export").json()["trials"]
    assert {one["title"] for one in exported} == {HERE, "Pest 1"}
    assert "arm" not in exported[0]
    submit(ada, "Special:MyInterests", remove=lab.ids[HERE])
    submit(ada, "Special:MyInterests", pause=1)
    assert lab.list(ada) == ""
    assert lab.wiki.sql(own) == [(lab.ids["Pest 1"],)]
    lab.wiki.configure("$wgFootpathTrials = false;")
    submit(ada, "Special:MyInterests/erase")
    lab.wiki.configure("$wgFootpathTrials = true;")
    assert lab.wiki.sql(own) == []


def test_the_browser_swaps_a_cached_box_and_reports_a_click_as_one_in_a_box(lab, new_reader):
    assert "ext.footpath.trials" in lab.cached, "a copy from before the start must serve the trial"
    assert "footpath-trial-entry" not in lab.stranger().view(HERE).text
    page = new_reader(extra_http_headers=lab.headers_in(0))
    page.goto(lab.wiki.page_url(HERE))
    expect(page.locator(".footpath-box.footpath-trial")).to_contain_text("Part of a trial", timeout=20_000)
    clicks = "SELECT SUM(fex_clicked) FROM footpath_exposure"
    before = lab.wiki.sql(clicks)[0][0] or 0
    page.locator(".footpath-box .footpath-trial-entry").first.click()
    lab.wait_until(lambda: lab.wiki.sql(clicks) == [(before + 1,)])
    page.wait_for_function("mw.loader.getState( 'ext.footpath.record' ) === 'ready'")
    page.goto(lab.wiki.page_url("Special:Trials/1"))
    lab.wait_until(lambda: '"fromBox":true' in str(lab.wiki.sql("SELECT fpo_fields FROM footpath_outbox")))
    expect(page.get_by_text(STATEMENT)).to_be_visible()
    page.get_by_label("Strongly agree").check()
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_text("Thank you.")).to_be_visible()
    assert ("5",) in lab.wiki.sql("SELECT fex_reply FROM footpath_exposure")


def test_a_page_reached_from_the_random_arm_is_not_recorded(lab, new_reader):
    def read():
        page.wait_for_function("window.mw?.loader.getState( 'ext.footpath.record' ) === 'ready'")

    def recorded():
        rows = lab.wiki.sql("SELECT fpo_fields FROM footpath_outbox")
        return {view["page"] for (fields,) in rows for view in json.loads(fields).get("views", ())}

    lab.wiki.sql("DELETE FROM footpath_outbox")
    page = new_reader(extra_http_headers=lab.headers_in(2))
    page.goto(lab.wiki.page_url(HERE))
    entry = page.locator(".footpath-box .footpath-trial-entry").first
    target = entry.get_attribute("title", timeout=20_000)
    with page.expect_navigation():
        entry.click()
    read()
    page.reload()
    read()
    page.goto(lab.wiki.page_url("Tree 6" if target != "Tree 6" else "Tree 5"))
    read()
    page.goto(lab.wiki.page_url("Special:Trials"))
    lab.wait_until(lambda: recorded() & {lab.ids["Tree 5"], lab.ids["Tree 6"]} - {lab.ids[target]})
    assert lab.ids[HERE] in recorded()
    assert lab.ids[target] not in recorded()
    page.close()


def test_a_page_without_a_place_for_topics_gains_no_stray_text(lab, new_reader):
    page = new_reader()
    page.add_init_script("addEventListener( 'DOMContentLoaded', () => window[ 'footpath-kin' ].remove(), true )")
    page.goto(lab.wiki.page_url(HERE))
    expect(page.locator(".footpath-box.footpath-trial")).to_be_attached(timeout=20_000)
    assert "null" not in page.locator("body").inner_text()


def test_a_browser_that_waits_for_consent_keeps_the_ordinary_box(lab, new_reader):
    page, asked = new_reader(), []
    page.on("request", lambda request: asked.append(request.post_data or ""))
    lab.wiki.configure("$wgFootpathRequireConsent = true;")
    page.goto(lab.wiki.page_url(HERE))
    expect(page.locator(".footpath-box.footpath-trial-passed")).to_contain_text("similar text", timeout=20_000)
    assert not any("footpathtrial" in body for body in asked)
    lab.wiki.configure("$wgFootpathRequireConsent = false;")


def test_a_long_check_of_the_lists_is_not_repeated_by_the_next_start(lab, monkeypatch):
    def lists():
        return lab.wiki.sql("SELECT COUNT(*) FROM footpath_trial_list")[0][0]

    monkeypatch.setattr(trial_keeper, "LONG_PASS_SECONDS", 0)
    lab.keep()
    lab.wiki.sql("DELETE FROM footpath_trial_list")
    lab.keep()
    assert not lists()
    monkeypatch.undo()
    with lab.store.writing() as transaction:
        facts.TRIALS_LISTED.write(transaction, {})
    lab.keep()
    assert lists()


def test_a_trial_ends_at_its_size_leaves_only_totals_and_feeds_tuning(lab):
    lab.plant(1, 100, followed=(60, 25, 5))
    submit(lab.admin, "Special:Trials", wpFormIdentifier="stop-3")
    lab.keep()
    stopped, running, complete = trials.results(lab.store)
    assert [(one.trial.state, one.verdict) for one in (stopped, running, complete)] == [
        ("stopped", "thin"),
        ("running", "early"),
        ("complete", "better"),
    ]
    assert set(
        lab.wiki.sql("SELECT fex_trial FROM footpath_exposure UNION SELECT ftl_trial FROM footpath_trial_list")
    ) == {(2,)}
    assert lab.list(lab.stranger()) == ""
    shown = lxml.html.fromstring(lab.admin.view("Special:Trials").text).get_element_by_id("trial-1").text_content()
    assert "More readers follow learned links than the author's links.Keep the feature on." in shown
    assert STATEMENT in shown
    with lab.store.writing() as transaction:
        RESULTS.write(transaction, [])
    lab.keep()
    assert trials.results(lab.store)[2] == complete
    assert (
        trials.rows_for_export(lab.store, lab.settings)["related-rival-weeks"][0].total
        == complete.arms[0].followed.total
    )
    assert tuning.tune(lab.store, lab.settings).adopted == {"box_click": 0.5}
    assert learning.refit(lab.store, lab.settings).model.learning.box_click == 0.5
    form = lxml.html.fromstring(lab.admin.view("Special:Trials").text)
    assert form.xpath("//input[@checked]/@value")[:2] == ["related", "1200"]
    assert "at most 5 statements" in lab.start("related", "a\n" * 6)


def test_all_the_sql_runs_on_mariadb_and_old_evidence_expires(make_wiki, tmp_path):
    lab = Lab(make_wiki("mariadb", settings=ON), tmp_path)
    lab.start("related", "Good")
    lab.run_once()
    bo, showing, old = lab.member("Bo"), secrets.token_hex(8), secrets.token_hex(8)
    lab.list(lab.stranger(), showing=old)
    lab.wiki.sql("UPDATE footpath_exposure SET fex_time = fex_time - 91 * 86400")
    Sidecar(lab.wiki).acknowledge([])
    assert lab.one("1", old) is None
    assert "Only readers who" in submit(bo, "Special:Trials/1", wpFormIdentifier="reply", wpstatement0=4).text
    lab.list(bo, showing=showing)
    bo.call("footpathtrialreaction", trial=1, id=showing, reaction="click")
    for _ in range(2):
        assert "Thank you" in submit(bo, "Special:Trials/1", wpFormIdentifier="reply", wpstatement0=4).text
    assert lab.one("fex_clicked, fex_reply", showing) == (1, b"4")
    assert bo.view("Special:MyInterests/export").json()["trials"][0]["reply"] == [4]
    submit(bo, "Special:MyInterests/erase")
    lab.plant(1, 6, followed=(3, 2, 1))
    submit(lab.admin, "Special:Trials", wpFormIdentifier="stop-1")
    lab.keep()
    assert trials.results(lab.store)[0].readers == 18
    lab.start("related")
    assert "Trial 2: Related pages" in lab.admin.view("Special:Trials").text
