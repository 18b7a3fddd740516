"""What the wiki accepts as a view, and what it keeps of the reader."""

import time

import pytest

from demo.api import USER_AGENT
from tests.extension.protocol import account_id, beacon, post_beacon, view


def source_of(orchard, address):
    beacon(orchard.wiki.session(), [view()], headers={"X-Forwarded-For": address})
    [event] = orchard.sidecar.take("views")
    return event["source"]


def test_a_view_is_dated_by_its_age_and_sets_no_cookie(each_orchard):
    sent = view(7, age=100.5, seconds=31.5, printed=True, fromBox=True)
    assert "Set-Cookie" not in post_beacon(each_orchard.anonymous(), [sent, view(seconds=None)]).headers
    [event] = each_orchard.sidecar.take("views")
    stored, unmeasured = event["views"]
    assert stored.pop("time") == pytest.approx(time.time() - sent.pop("age"), abs=10)
    assert stored == sent | {"watched": False, "boxShown": False}
    assert unmeasured["seconds"] is None
    assert (event["member"], len(event["source"])) == (0, 16)


def test_no_address_or_user_agent_is_stored_anywhere(orchard):
    orchard.wiki.configure("$wgMicroStashType = CACHE_DB; $wgFootpathViewsPerMinute = 1;")
    headers = {"X-Forwarded-For": "203.0.113.77", "User-Agent": f"{USER_AGENT} Telltale"}
    answers = [beacon(orchard.wiki.session(), [view()], headers=headers)["recorded"] for _ in range(3)]
    assert set(answers) == {0, 1}
    for file in filter(lambda path: path.is_file(), orchard.wiki.folder.rglob("*")):
        assert b"203.0.113.77" not in file.read_bytes(), file
        assert b"Telltale" not in file.read_bytes(), file


def test_a_source_is_an_address_or_an_ipv6_network_on_one_day(each_orchard):
    orchard = each_orchard
    today = source_of(orchard, "203.0.113.1")
    assert today == source_of(orchard, "203.0.113.1") != source_of(orchard, "203.0.113.2")
    network = source_of(orchard, "2001:db8:0:1::1")
    assert network == source_of(orchard, "2001:db8:0:1:ffff::2") != source_of(orchard, "2001:db8:0:2::1")
    orchard.wiki.sql("UPDATE footpath_source_key SET fpk_day = fpk_day - 1")
    beacon(orchard.wiki.session(), [view()], headers={"X-Forwarded-For": "203.0.113.1"})
    assert len(orchard.wiki.sql("SELECT * FROM footpath_source_key")) == 1
    orchard.wiki.sql("UPDATE footpath_source_key SET fpk_day = fpk_day - 1")
    assert orchard.sidecar.take("views")[0]["source"] != today
    assert not orchard.wiki.sql("SELECT * FROM footpath_source_key")


def test_a_header_from_an_untrusted_proxy_makes_no_new_source(orchard):
    orchard.wiki.configure("$wgCdnServersNoPurge = [];")
    assert source_of(orchard, "203.0.113.1") == source_of(orchard, "203.0.113.2")


@pytest.mark.parametrize(
    "views",
    [
        "",
        "{",
        "{}",
        [],
        [5],
        [view(page="1")],
        [view(page=0)],
        [view(age=-1)],
        [view(age=86401)],
        [view(seconds=1e9)],
        [view(id="0" * 16 + "\n")],
        [view(visit="")],
        [view(printed=1)],
        [view(time=1)],
        [view()] * 31,
        "[" + " " * 9000 + "]",
    ],
    ids=range(16),
)
def test_a_malformed_beacon_is_turned_away_and_tallied(orchard, views):
    before = orchard.tally("invalid")
    assert beacon(orchard.anonymous(), views)["refused"] == "invalid"
    assert orchard.tally("invalid") == before + 1
    assert orchard.sidecar.pull()["backlog"] == 0


@pytest.mark.parametrize(
    ("headers", "reason"),
    [
        ({"Sec-GPC": "1"}, "optedout"),
        ({"DNT": "1"}, "optedout"),
        ({"User-Agent": "curl/8.0"}, "crawler"),
        ({"User-Agent": "Mozilla/5.0 (compatible; Googlebot/2.1)"}, "crawler"),
        ({"User-Agent": USER_AGENT.replace("Chrome", "HeadlessChrome")}, "crawler"),
        ({"Origin": "https://elsewhere.example"}, "crosssite"),
        ({"Origin": "null"}, "crosssite"),
        ({"Sec-Fetch-Site": "same-site"}, "crosssite"),
    ],
)
def test_some_senders_count_for_nothing(orchard, headers, reason):
    before = orchard.tally(reason)
    beacon(orchard.anonymous(), [view(), view()], headers=headers)
    beacon(orchard.ada, [view()], account_id(orchard.ada), headers)
    assert orchard.tally(reason) == before + 3
    assert orchard.sidecar.pull()["backlog"] == 0


def test_only_a_member_can_report_that_members_views(orchard):
    ada = account_id(orchard.ada)
    for other in (orchard.anonymous(), orchard.admin):
        assert beacon(other, [view()], ada)["refused"] == "account"
    assert beacon(orchard.ada, [view()], ada, {"Origin": None})["refused"] == "crosssite"
    beacon(orchard.ada, [view()], ada)
    beacon(orchard.ada, [view()])
    named, before_login = orchard.sidecar.take("views")
    assert (named["member"], named["source"], before_login["member"]) == (ada, "", 0)


def test_a_temporary_account_is_anonymous(orchard):
    orchard.wiki.configure("$wgAutoCreateTempUser['enabled'] = true;")
    visitor = orchard.anonymous()
    visitor.edit(orchard.title(), "By a passer-by.")
    assert account_id(visitor)
    assert "wgFootpathMember" not in visitor.view("Fruit 1").text
    assert beacon(visitor, [view()], account_id(visitor))["refused"] == "account"
    assert orchard.sidecar.take("views") == []


def test_bots_and_members_who_pause_are_not_recorded(orchard):
    member = orchard.wiki.session("Bo")

    def refusal():
        assert "ext.footpath.record" not in member.view("Fruit 1").text
        return beacon(member, [view()], account_id(member))["refused"]

    member.write("options", change="footpath-pause=1")
    assert refusal() == "optedout"
    member.write("options", change="footpath-pause")
    orchard.wiki.configure("$wgGroupPermissions['user']['bot'] = true;")
    assert refusal() == "bot"
    assert orchard.sidecar.take("views") == []


def test_the_wiki_can_withhold_consent_or_stop_recording(orchard):
    orchard.wiki.configure(
        "$wgHooks['FootpathMayRecord'][] = static fn ( $user, $request ) => $request->getCookie( 'ok', '' ) === '1';"
    )
    assert beacon(orchard.anonymous(), [view()])["refused"] == "optedout"
    assert beacon(orchard.anonymous(), [view()], headers={"Cookie": "ok=1"})["recorded"] == 1
    orchard.wiki.configure("$wgFootpathRecord = false;")
    assert post_beacon(orchard.anonymous(), [view()]).json()["error"]["code"] == "footpath-notrecording"


def test_a_member_without_the_script_is_counted_by_the_page_view(each_orchard):
    orchard = each_orchard
    orchard.ada.view("Fruit 3")
    orchard.ada.view("Fruit 3", action="history")
    orchard.ada.view("Fruit 3", action="render")
    orchard.anonymous().view("Fruit 3")
    for headers in ({"Sec-GPC": "1"}, {"Sec-Purpose": "prefetch"}):
        orchard.ada.http.get(orchard.wiki.page_url("Fruit 3"), headers=headers)
    [event] = orchard.sidecar.take("views")
    [seen] = event["views"]
    assert (event["member"], seen["page"], seen["seconds"]) == (account_id(orchard.ada), orchard.fruit[3], None)


def test_a_flood_is_cut_off_while_members_behind_the_same_address_count(each_orchard):
    orchard = each_orchard
    orchard.wiki.configure("$wgFootpathViewsPerMinute = 60;")
    flooder, before = orchard.anonymous(), orchard.tally("rate")
    recorded = sum(beacon(flooder, [view() for _ in range(30)])["recorded"] for _ in range(8))
    # The flood may straddle two minutes.
    assert recorded in (60, 90, 120)
    assert orchard.tally("rate") - before == 240 - recorded
    proxy = {"X-Forwarded-For": flooder.http.headers["X-Forwarded-For"]}
    for member in (orchard.ada, orchard.admin):
        assert beacon(member, [view()], account_id(member), proxy)["recorded"] == 1


def test_a_full_outbox_drops_only_its_oldest_views_and_says_so(each_orchard):
    orchard = each_orchard
    orchard.wiki.configure("$wgFootpathOutboxLimit = 3;")
    _, edited = orchard.page()
    before = orchard.tally("overflow")
    for page in range(1, 6):
        beacon(orchard.anonymous(), [view(page), view(page)])
    first, *rest = orchard.sidecar.pull()["events"]
    assert first["page"] == edited
    assert [event["views"][0]["page"] for event in rest] == [3, 4, 5]
    assert orchard.tally("overflow") == before + 4
    assert "views were dropped" in orchard.admin.view("Special:Footpath").text
