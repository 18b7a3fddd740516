"""Rating pages, by API and by form."""

import time

import pytest

from demo.api import ApiError
from tests.extension.protocol import account_id, rate, submit


def stored(orchard, page):
    return [level for (level,) in orchard.wiki.sql(f"SELECT fpr_level FROM footpath_rating WHERE fpr_page = {page}")]


def has_form(orchard, title, reader):
    return bool(orchard.html(title, reader).xpath("//form[@id='footpath-rating']"))


def test_a_member_has_one_rating_to_change_or_withdraw(each_orchard):
    _, page = each_orchard.page()
    _, member = each_orchard.member()
    events = []
    for rating, rows in ((4, [4]), (2, [2]), (0, []), (0, [])):
        assert rate(member, page, rating) == {"pageid": page, "rating": rating}
        assert stored(each_orchard, page) == rows
        events += each_orchard.sidecar.take("rating")
    assert [event["rating"] for event in events] == [4, 2, 0]
    assert {(event["member"], event["page"]) for event in events} == {(account_id(member), page)}
    assert events[0]["registered"] == pytest.approx(time.time(), abs=3600)


def test_the_sidecar_reads_all_ratings_in_order(each_orchard):
    each_orchard.wiki.sql("DELETE FROM footpath_rating")
    expected = []
    for member in (each_orchard.member()[1], each_orchard.member()[1]):
        for rating, page in enumerate(each_orchard.fruit[:3], 1):
            rate(member, page, rating)
            expected.append((account_id(member), page, rating))
    found, after, more = [], {"member": 0, "page": 0}, True
    while more:
        answer = each_orchard.sidecar.call("ratings", limit=2, **after)
        assert all(item["registered"] > 0 for item in answer["ratings"])
        found += [(item["member"], item["page"], item["rating"]) for item in answer["ratings"]]
        after, more = {"member": found[-1][0], "page": found[-1][1]}, answer["more"]
    assert found == sorted(expected)


def test_who_and_what_cannot_be_rated(orchard):
    title, page = orchard.page()
    orchard.wiki.add_accounts([robot := orchard.title("Robot")], groups=["bot"])
    cases = [
        (orchard.anonymous(), (title, page), "footpath-account"),
        (orchard.wiki.session(robot), (title, page), "footpath-account"),
        (orchard.admin, (title, page), "footpath-own"),
        (orchard.ada, orchard.page(stem="Secret"), "footpath-page"),
        (orchard.ada, orchard.page(stem="Help:Page"), "footpath-page"),
    ]
    for reader, (name, target), code in cases:
        assert not has_form(orchard, name, reader)
        with pytest.raises(ApiError, match=code):
            rate(reader, target, 5)
    with pytest.raises(ApiError, match="outofrange"):
        rate(orchard.ada, page, 6)
    with pytest.raises(ApiError, match="badtoken"):
        orchard.ada.call("footpathrate", pageid=page, rating=5, token="+\\")
    assert has_form(orchard, title, orchard.ada)
    orchard.wiki.configure("$wgFootpathScores = false;")
    assert not has_form(orchard, title, orchard.ada)
    with pytest.raises(ApiError, match="footpath-off"):
        rate(orchard.ada, page, 5)
    assert orchard.sidecar.take("rating") == []


@pytest.mark.parametrize("partial", [False, True])
def test_a_blocked_member_can_only_withdraw(orchard, partial):
    title, page = orchard.page()
    name, member = orchard.member()
    rate(member, page, 1)
    orchard.act("block", user=name, allowusertalk=1, **({"partial": 1, "pagerestrictions": title} if partial else {}))
    with pytest.raises(ApiError, match="footpath-blocked"):
        rate(member, page, 2)
    assert has_form(orchard, "Fruit 1", member) == partial
    rate(member, page, 0)
    assert stored(orchard, page) == []


def test_the_default_rate_limit_stops_a_new_account(make_wiki):
    wiki = make_wiki(settings="$wgAutoConfirmAge = 86400;")
    page = wiki.add_pages({"Quince": "A pome."})["Quince"]
    wiki.add_accounts(["Ada"])
    ada = wiki.session("Ada")
    with pytest.raises(ApiError, match="ratelimited"):
        [rate(ada, page, 1) for _ in range(25)]
    assert "too many times" in submit(ada, "Special:RatePage", pageid=page, rating=5).text


def test_a_stale_form_rates_nothing_and_is_offered_again(orchard):
    _, page = orchard.page()
    answer = submit(orchard.ada, "Special:RatePage", pageid=page, rating=5, wpEditToken="+\\").text
    assert "problem with your login session" in answer
    assert 'id="footpath-rating"' in answer
    assert "How useful" in orchard.ada.view("Special:RatePage", pageid=page, rating=5).text
    assert stored(orchard, page) == []
    secret = submit(orchard.ada, "Special:RatePage", pageid=orchard.page(stem="Secret")[1], rating=5).text
    assert "no such page to rate" in secret
    assert "Secret" not in secret
