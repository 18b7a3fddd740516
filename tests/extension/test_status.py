"""Special:Footpath."""

import time

import lxml.html
import pytest

from tests.extension.protocol import beacon, listing, status, view


def figure(html, name):
    return " ".join(html.xpath(f"//*[@id='footpath-figure-{name}']/dd/text()"))


def discard(orchard, start, end, token=None):
    fields = {
        "title": "Special:Footpath",
        "wpstart": start,
        "wpend": end,
        "wpEditToken": token or orchard.admin.token(),
    }
    answer = orchard.admin.http.post(f"{orchard.wiki.url}/index.php", data=fields)
    return lxml.html.fromstring(answer.text).text_content()


def test_only_admins_see_it(orchard):
    assert "Permission error" in orchard.ada.view("Special:Footpath").text


def test_it_tells_a_sidecar_that_never_came_from_one_that_fell_silent(orchard):
    orchard.wiki.sql("UPDATE footpath_status SET fps_value = '1000' WHERE fps_name = 'contact'")
    assert "has been silent" in orchard.admin.view("Special:Footpath").text
    orchard.wiki.sql("DELETE FROM footpath_status")
    assert "has not been in contact" in orchard.admin.view("Special:Footpath").text


def test_it_shows_the_figures_of_both_halves(each_orchard):
    orchard = each_orchard
    covered = int(figure(orchard.html("Special:Footpath", orchard.admin), "covered").split()[0])
    orchard.sidecar.publish(listing(orchard.page()[1], *orchard.fruit))
    beacon(orchard.anonymous(), [view()], headers={"User-Agent": "curl"})
    discounted = {"flood": 9000, "<i>new</i>": 1}
    figures = status(learnedAt=int(time.time()) - 7500, views=5120, boxShown=2200, boxClicks=130, discounted=discounted)
    orchard.sidecar.acknowledge([], figures)
    html = orchard.html("Special:Footpath", orchard.admin)
    assert "Footpath is working" in html.text_content()
    assert figure(html, "contact") == "just now with sidecar version 0.1.0"
    assert figure(html, "learned").startswith("2 hours ago")
    assert figure(html, "covered").startswith(f"{covered + 1} of")
    assert figure(html, "backlog") == "1 event waits for the sidecar"
    assert figure(html, "views") == "5,120 in 30 days"
    assert figure(html, "clicks") == "5.9% 130 clicks on 2,200 boxes seen"
    reasons = {row[0].text: row[1].text for row in html.xpath("//table[contains(@class, 'footpath')]//tr[td]")}
    assert reasons["Too many from one reader in a day"] == "9,000"
    assert reasons["Crawler or other program"] == str(orchard.tally("crawler"))
    assert reasons["<i>new</i>"] == "1"


def test_discarding_a_range_tells_the_sidecar_and_stops_at_the_present(each_orchard):
    assert "will discard those views" in discard(each_orchard, "2020-01-01T00:00", "2999-01-01T00:00")
    [event] = each_orchard.sidecar.take("discard")
    assert event["start"] == 1577836800
    assert event["end"] == pytest.approx(time.time(), abs=10)


def test_a_bad_or_forged_range_discards_nothing(orchard):
    assert "before the end" in discard(orchard, "2020-01-02T00:00", "2020-01-01T00:00")
    assert "Give a date and time" in discard(orchard, "2020-02-31T00:00", "2021-01-01T00:00")
    discard(orchard, "2020-01-01T00:00", "2021-01-01T00:00", token="+\\")
    assert orchard.sidecar.take("discard") == []
