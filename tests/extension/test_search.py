"""The nudge to the wiki's own search results."""

import secrets
import string

import lxml.html
import pytest

from tests.extension.protocol import account_id, submit


def plant(orchard, titles):
    """Makes pages that hold a word of their own, for which `{}` stands in the titles, and returns the word."""
    word = "".join(secrets.choice(string.ascii_lowercase) for _ in range(12)).title()
    for mentions, title in enumerate(titles, 1):
        orchard.edit(title.format(word) if "{}" in title else orchard.title(title), f"About {word} trees. " * mentions)
    return word


def hits(html):
    return html.xpath("//div[@class='mw-search-result-heading']/a/@title")


def search(orchard, reader, word, **query):
    html = orchard.html("Special:Search", reader, search=word, fulltext=1, **query)
    return hits(html), bool(html.xpath("//*[@id='footpath-nudged']"))


def test_a_member_s_results_move_and_one_click_shows_the_plain_order(orchard, service):
    word = plant(orchard, ["Tree"] * 4)
    plain, noticed = search(orchard, orchard.anonymous(), word, limit=3)
    assert (len(plain), noticed, service.requests) == (3, False, [])
    html = orchard.html("Special:Search", orchard.ada, search=word, fulltext=1, limit=3)
    assert hits(html) == plain[::-1]
    assert html.xpath("//a[contains(@class, 'mw-nextlink')]")
    assert service.asked("/nudge")[0]["member"] == account_id(orchard.ada)
    [link] = html.xpath("//a[@id='footpath-plain-order']/@href")
    html = lxml.html.fromstring(orchard.ada.http.get(orchard.wiki.url + link).text)
    assert (hits(html), html.xpath("//*[@id='footpath-nudged']")) == (plain, [])
    assert "footpathplain=1" in html.xpath("//a[contains(@class, 'mw-nextlink')]/@href")[0]


def test_an_exact_title_match_stays_first(each_orchard, each_service):
    word = plant(each_orchard, ["{}", "{} jam", "{} pie"])
    ids = {page["id"]: title for title, page in each_orchard.sidecar.catalogue().items()}
    each_service.answers["/nudge"] = lambda request: {"pages": sorted(request["pages"], key=ids.get, reverse=True)}
    found, _ = search(each_orchard, each_orchard.ada, word.lower())
    assert found[:3] == [word, f"{word} pie", f"{word} jam"]


@pytest.mark.parametrize("answer", [lambda request: {"pages": request["pages"]}, {"pages": [1, 1]}, "busy"])
def test_an_unchanged_or_unusable_order_brings_no_notice(orchard, service, answer):
    word = plant(orchard, ["Tree"] * 2)
    service.answers["/nudge"] = answer
    assert search(orchard, orchard.ada, word) == search(orchard, orchard.anonymous(), word)
    assert service.asked("/nudge")


@pytest.mark.parametrize("reason", ["preference", "pause", "signal", "consent", "refusal", "switch", "sort"])
def test_it_leaves_the_order_alone_when_it_is_not_wanted(orchard, service, reason):
    word = plant(orchard, ["Tree"] * 2)
    _, member = orchard.member()
    assert search(orchard, member, word)[1]
    service.requests.clear()
    sorting = """
        class SortingSearch extends SearchSqlite {
            public function getValidSorts() { return [ 'relevance', 'last_edit_desc' ]; }
        }
        $wgSearchType = 'SortingSearch';"""
    {
        "preference": lambda: member.write("options", change="footpath-nudge=0"),
        "pause": lambda: submit(member, "Special:MyInterests", pause=1),
        "signal": lambda: member.http.headers.update({"Sec-GPC": "1"}),
        "consent": lambda: orchard.wiki.configure("$wgFootpathRequireConsent = true;"),
        "refusal": lambda: member.http.cookies.set(f"wiki{orchard.wiki.port}FootpathScript", "0"),
        "switch": lambda: orchard.wiki.configure("$wgFootpathForYou = false;"),
        "sort": lambda: orchard.wiki.configure(sorting),
    }[reason]()
    found, noticed = search(orchard, member, word, sort="last_edit_desc" if reason == "sort" else "relevance")
    assert (len(found), noticed, service.asked("/nudge")) == (2, False, [])
