"""Special:Explore without JavaScript, against a stand-in for the service."""

import pytest

from demo.api import ApiError
from tests.extension.explore import ON, OUTSIDE, Tab, answer, branch, hit, sense
from tests.extension.protocol import for_you


@pytest.fixture(autouse=True)
def _explore(orchard, service):
    orchard.wiki.configure(ON)
    service.answers["/explore"] = answer(*map(hit, orchard.fruit[:3]))


def latest(orchard, page):
    return orchard.wiki.sql(f"SELECT page_latest FROM page WHERE page_id = {page}")[0][0]


def last(service):
    return service.asked("/explore")[-1]


def test_every_step_is_a_button_and_leads_to_a_url_that_holds_the_search(orchard, service):
    fruit = orchard.fruit
    service.answers["/explore"] |= {
        "more": True,
        "added": ["core", "<b>"],
        "suggested": [branch("c:Rots & spots")],
        "senses": [sense(1, "pear", "rot"), sense(2, "pear", "perry")],
    }
    tab = Tab(orchard.anonymous()).press("Search", q="pears <i>").press("Relevant: Fruit 0")
    tab.press("Not relevant: Fruit 1").press("Rots & spots, 3 pages").press('Do without "<b>"')
    tab.press("Apply weights", wrelevant=150).press("pearperrypear, perry").press("More results")
    expected = {
        "text": "pears <i>",
        "relevant": [fruit[0]],
        "notRelevant": [fruit[1]],
        "branch": "c:Rots & spots",
        "removed": ["<b>"],
        "weights": {"query": 1, "relevant": 1.5, "notRelevant": 1},
        "sense": 2,
        "offset": 10,
    }
    assert last(service).items() >= expected.items()
    service.requests.clear()
    orchard.anonymous().http.get(tab.url)
    assert last(service).items() >= expected.items()
    assert tab.within("footpath-explore-marks") == ["Fruit 0", "Fruit 1"]
    assert not tab.html.xpath(".//b | .//i")

    tab.press("Search", q="plums")
    assert (last(service)["sense"], last(service)["offset"]) == (0, 0)
    tab.press("Undo the mark on Fruit 1").press('Allow "<b>" again').press("Everything")
    assert last(service).items() >= {"relevant": [fruit[0]], "notRelevant": [], "removed": [], "branch": ""}.items()


def test_a_pasted_document_stays_in_the_form_and_one_past_the_limit_comes_back(orchard, service):
    document = "梨が腐る。\n" * 3333 + "終り"
    tab = Tab(orchard.anonymous()).press("Search", q=document).press("Relevant: Fruit 2")
    assert len(tab.url) < 100
    assert (last(service)["text"], last(service)["relevant"]) == (document, [orchard.fruit[2]])
    service.requests.clear()
    tab.press("Search", q=document + "!")
    assert "longer than 20,000 characters" in tab.text
    assert (tab.field("q"), tab.within("footpath-explore-marks")) == (document + "!", ["Fruit 2"])
    assert service.requests == []


def test_malformed_fields_take_their_defaults_and_a_full_list_says_so(orchard, service):
    junk = {"relevant": "x|-1|1e9|" + "9" * 30, "branch": "c:[", "offset": "9" * 30, "wquery": "-5", "q[]": "x"}
    Tab(orchard.anonymous(), **junk)
    assert last(service).items() >= {"text": "", "relevant": [], "branch": "", "offset": 1000}.items()
    tab = Tab(orchard.anonymous(), relevant="|".join(str(OUTSIDE + number) for number in range(100)))
    assert "can hold 100 marks" in tab.press("Relevant: Fruit 0").text
    assert len(last(service)["relevant"]) == 100


def test_snippets_are_of_the_latest_revision_and_outside_links_are_web_links(orchard, service):
    first, second = orchard.fruit[:2]
    service.answers["/explore"] = answer(
        hit(first, latest(orchard, first), ["<b>Ripe ", "pears", "."]),
        hit(second, latest(orchard, first), ["Outdated"]),
        hit(OUTSIDE, url="https://example.org/pears?a=1", title="Pears <abroad>"),
        hit(OUTSIDE + 1, url="javascript:alert(1)//https://example.org", title="Trap"),
    )
    tab = Tab(orchard.anonymous(), q="pears")
    assert tab.within("footpath-explore-result", "/p") == ["<b>Ripe pears.", "", "A pear ripens."]
    assert tab.within("footpath-explore-result", "//mark") == ["pears", "pear"]
    assert tab.within("footpath-explore-host", "") == ["External · example.org"]
    [link] = tab.html.find_class("external")
    assert (link.text_content(), link.get("href")) == ("Pears <abroad>", "https://example.org/pears?a=1")
    assert "nofollow" in link.get("rel")


def test_a_restricted_page_shows_in_no_result_mark_category_term_or_graph(orchard, service):
    title, secret = orchard.page(stem="Secret")
    revision = latest(orchard, secret)
    tainted = answer(
        hit(secret, revision, ["Gunpowder"]),
        hit(orchard.fruit[0]),
        added=["gunpowder"],
        senses=[sense(1, "plot", "gunpowder"), sense(2, "plot", "soil")],
        children=[branch("c:Secret plots"), branch("c:Allotments")],
        sources=[{"page": secret, "revision": revision}],
    )
    service.answers["/explore"] = lambda request: answer(added=["soil"]) if request["barred"] else tainted
    assert Tab(orchard.anonymous(), q="plot").within("footpath-explore-terms") == ["soil"]
    assert [request["barred"] for request in service.asked("/explore")] == [[], [secret]]

    service.answers["/explore"] = tainted
    tab = Tab(orchard.ada, q="plot", relevant=secret)
    assert tab.within("footpath-explore-results") == ["Fruit 0"]
    assert tab.within("footpath-explore-children") == ["Allotments"]
    data = orchard.ada.call("footpathexplore", q="plot", relevant=secret, branch="c:Secret plots")["footpathexplore"]
    assert [result["title"] for result in data["results"]] == ["Fruit 0"]
    assert (last(service)["relevant"], last(service)["branch"]) == ([], "")
    for word in ("gunpowder", "secret"):
        assert word not in tab.source.lower() + str(data).lower()

    tab = Tab(orchard.admin, q="plot", relevant=secret)
    assert tab.within("footpath-explore-marks") == [title]
    assert "gunpowder" in tab.within("footpath-explore-senses", "//text")
    assert orchard.admin.call("footpathexplore")["footpathexplore"]["senses"] == tainted["senses"]


def test_terms_may_come_from_an_old_revision_until_it_is_hidden(orchard, service):
    title, page = orchard.page("A libel.")
    old = latest(orchard, page)
    orchard.edit(title, "Nothing.")
    service.answers["/explore"] = answer(added=["libel"], sources=[{"page": page, "revision": old}])
    assert "libel" in Tab(orchard.ada).text
    orchard.act("revisiondelete", type="revision", ids=old, hide="content")
    assert "libel" not in Tab(orchard.ada).text


def test_topics_have_the_names_that_editors_gave_them(orchard, service):
    service.answers["/explore"] |= {"children": [branch("t:9001", "Learned"), branch("t:9002", "Hidden")]}
    assert Tab(orchard.ada).within("footpath-explore-children") == ["Learned", "Hidden"]
    orchard.wiki.configure("$wgFootpathTopics = true;")
    orchard.wiki.sql("INSERT INTO footpath_topic VALUES (9001, 0, 0, 'Named', 3, 0, 0, '[]', 0, 0)")
    names = Tab(orchard.ada).within("footpath-explore-children")
    orchard.wiki.sql("DELETE FROM footpath_topic WHERE fto_id = 9001")
    assert names == ["Named"]


@pytest.mark.parametrize("status", [500, 503])
def test_without_an_answer_it_offers_the_wikis_search_keeps_the_marks_and_spares_for_you(orchard, service, status):
    service.status = status
    tab = Tab(orchard.anonymous(), q="number", relevant=orchard.fruit[0]).press("Search")
    assert "cannot answer just now" in tab.text
    assert tab.within("footpath-explore-marks") == ["Fruit 0"]
    assert tab.press("Use the wiki's own search for these words.").field("search") == "number"
    with pytest.raises(ApiError, match="unavailable"):
        orchard.ada.call("footpathexplore")
    service.status = 200
    for_you(orchard.anonymous(), orchard.fruit[1])
    assert service.asked("/recommend")


def test_the_rate_limit_keeps_the_search(orchard, service):
    orchard.wiki.configure("$wgRateLimits['footpath-explore'] = [ 'ip' => [ 1, 600 ] ];")
    reader = orchard.anonymous()
    tab = Tab(reader, q="pears").press("Relevant: Fruit 0")
    assert (tab.status, tab.field("q"), tab.within("footpath-explore-marks")) == (429, "pears", ["Fruit 0"])
    with pytest.raises(ApiError, match="ratelimited"):
        reader.call("footpathexplore")
    assert len(service.requests) == 1


def test_the_tools_lead_to_it_and_from_an_article_only_while_it_is_on(orchard):
    links = "//li[starts-with(@id, 't-footpath-explore')]/a/@href"
    assert orchard.html("Fruit 1", orchard.ada).xpath(links)[1].endswith(f"relevant={orchard.fruit[1]}")
    assert len(orchard.html(orchard.page(stem="Secret")[0], orchard.ada).xpath(links)) == 1
    orchard.wiki.configure("$wgFootpathExplore = false;")
    assert orchard.html("Fruit 1", orchard.ada).xpath(links) == []
    assert orchard.ada.view("Special:Explore").status_code == 404
