"""`action=footpathforyou`, and the place that pages keep for it."""

import pytest
from playwright.sync_api import expect

from demo.api import ApiError
from tests.extension.protocol import account_id, for_you, rate, submit


def titles(pages):
    return [page["title"] for page in pages]


def has_place(orchard, title, reader=None, **query):
    return bool(orchard.html(title, reader, **query).xpath("//*[@id='footpath-foryou']"))


def test_it_passes_the_visit_on_and_says_why(each_orchard, each_service):
    orchard, fruit = each_orchard, each_orchard.fruit
    title, page = orchard.page()
    orchard.sidecar.describe(page, "A <b>pome</b>.")
    each_service.answers["/recommend"] = {
        "entries": [{"page": page, "because": fruit[1]}, {"page": fruit[5], "because": 0}]
    }
    visit = [{"page": fruit[1], "seconds": 41.5, "age": 60}]
    first, second = for_you(orchard.anonymous(), fruit[0], visit)
    assert (first["title"], first["description"], first["reason"]) == (title, "A <b>pome</b>.", "reading")
    assert first["because"] == {"pageid": fruit[1], "title": "Fruit 1"}
    assert (second["reason"], "because" in second) == ("starter", False)
    [request] = each_service.asked("/recommend")
    assert request["visit"] == [*visit, {"page": fruit[0], "seconds": None, "age": 0}]
    assert (request["member"], request["interests"]) == (0, [])
    orchard.edit(title, "Other words.")
    assert for_you(orchard.anonymous(), fruit[0])[0]["description"] == ""


def test_a_member_s_statements_travel_with_the_request(each_orchard, each_service):
    fruit = each_orchard.fruit
    _, member = each_orchard.member()
    rate(member, fruit[1], 2)
    rate(member, fruit[2], 3)
    submit(member, "Special:MyInterests", correct=f"{fruit[2]}:5")
    submit(member, "Special:MyInterests", remove=fruit[3])
    each_service.recommend(*fruit[1:5], because=fruit[3])
    [entry] = for_you(member, fruit[0], [{"page": fruit[3], "age": 9}])
    assert (entry["title"], "because" in entry) == ("Fruit 4", False)
    [request] = each_service.asked("/recommend")
    assert request["member"] == account_id(member)
    assert {item["page"]: item["level"] for item in request["interests"]} == {fruit[1]: 2, fruit[2]: 5, fruit[3]: 0}
    assert [view["page"] for view in request["visit"]] == [fruit[0]]


def test_a_page_that_was_rated_is_not_said_to_have_been_read(orchard, service, new_reader):
    _, member = orchard.member()
    rate(member, orchard.fruit[1], 5)
    service.recommend(orchard.fruit[4], because=orchard.fruit[1])
    tab = new_reader(member)
    tab.goto(orchard.wiki.page_url("Fruit 0"))
    expect(tab.locator(".footpath-foryou-reason")).to_have_text("because of your interest in Fruit 1")


@pytest.mark.parametrize("code", [200, 503])
def test_it_repeats_nothing_and_obeys_vetoes(orchard, service, code):
    fruit = orchard.fruit
    _, page = orchard.page("{{#footpath-veto:Fruit 12}}")
    service.announce(orchard.sidecar, starters=[page, *fruit[10:]])
    service.recommend(page, *fruit[10:], fruit[15])
    service.status = code
    pages = for_you(orchard.anonymous(), page, [{"page": fruit[10], "age": 5}], exclude=fruit[11], limit=2)
    assert titles(pages) == ["Fruit 13", "Fruit 14"]


@pytest.mark.parametrize("code", [200, 503])
def test_nothing_hidden_is_offered_or_given_as_a_reason(orchard, service, code):
    secret, secret_id = orchard.page(stem="Secret")
    deleted, deleted_id = orchard.page()
    orchard.act("delete", title=deleted)
    hidden = [secret_id, deleted_id, orchard.page("#REDIRECT [[Fruit 1]]")[1], orchard.page(stem="Help:Page")[1]]
    service.announce(orchard.sidecar, starters=[*hidden, orchard.fruit[1]])
    service.recommend(*hidden, orchard.fruit[1], because=secret_id)
    service.status = code
    pages = for_you(orchard.ada, orchard.fruit[0])
    assert titles(pages) == ["Fruit 1"]
    assert "Secret" not in str(pages)
    assert titles(for_you(orchard.admin, orchard.fruit[0])) == [secret, "Fruit 1"]
    with pytest.raises(ApiError, match="missingtitle"):
        for_you(orchard.ada, secret_id)


@pytest.mark.parametrize("refusal", ["Sec-GPC", "DNT", "pause", "hook", "no visit", "not recording"])
def test_a_reader_who_says_no_gets_the_pages_for_newcomers(orchard, service, refusal):
    _, member = orchard.member()
    if refusal == "pause":
        submit(member, "Special:MyInterests", pause=1)
    elif refusal == "hook":
        orchard.wiki.configure("$wgHooks['FootpathMayRecord'][] = static fn () => false;")
    elif refusal == "not recording":
        orchard.wiki.configure("$wgFootpathRecord = false;")
    elif refusal != "no visit":
        member.http.headers[refusal] = "1"
    visit = None if refusal == "no visit" else [{"page": orchard.fruit[10], "age": 5}]
    assert [page["pageid"] for page in for_you(member, orchard.fruit[0], visit)] == orchard.fruit[10:]
    assert service.asked("/recommend") == []


@pytest.mark.parametrize("visit", [{"page": 1}, [{"page": 0, "age": 0}], [{"page": 1}], [{"page": 1, "age": 0}] * 50])
def test_a_malformed_visit_is_refused(orchard, service, visit):
    with pytest.raises(ApiError, match="footpath-badinput"):
        for_you(orchard.anonymous(), orchard.fruit[0], visit)
    assert service.requests == []


def test_answers_are_private_and_set_no_cookie(each_orchard, each_service):
    each_orchard.wiki.configure("$wgMainCacheType = CACHE_NONE;")
    reader = each_orchard.anonymous()
    fields = {"action": "footpathforyou", "format": "json", "pageid": each_orchard.fruit[0], "smaxage": 600}
    answer = reader.http.post(each_orchard.wiki.api_url, data=fields | {"visit": "[]"})
    assert len(each_service.requests) == 1
    assert "private" in answer.headers["Cache-Control"]
    assert not reader.http.cookies
    assert reader.http.get(each_orchard.wiki.api_url, params=fields).json()["error"]["code"] == "mustbeposted"


def test_a_reader_who_asks_too_often_is_limited_alone(orchard, service):
    orchard.wiki.configure("$wgFootpathForYouPerMinute = 2;")
    greedy = orchard.anonymous()
    with pytest.raises(ApiError, match="ratelimited"):
        [for_you(greedy, orchard.fruit[0]) for _ in range(5)]
    assert for_you(orchard.member()[1], orchard.fruit[0], visit=None)


def test_only_articles_keep_a_place_and_it_holds_nothing_personal(orchard):
    [place] = orchard.html("Fruit 1", orchard.ada).xpath("//*[@id='footpath-foryou']")
    assert (len(place), place.text) == (0, None)
    assert has_place(orchard, "Fruit 1")
    assert not has_place(orchard, "Fruit 1", action="history")
    assert not has_place(orchard, orchard.page(stem="Help:Page")[0])
    assert not has_place(orchard, orchard.page("__NOFOOTPATH__")[0])
    _, member = orchard.member()
    member.write("options", change="footpath-hide-foryou=1")
    assert not has_place(orchard, "Fruit 1", member)


def test_in_preview_only_admins_get_links_in_the_user_menu(orchard):
    orchard.wiki.configure("$wgFootpathPreview = true;")
    links = "//li[starts-with(@id, 'pt-footpath')]"
    assert [len(orchard.html("Fruit 0", reader).xpath(links)) for reader in (orchard.ada, orchard.admin)] == [0, 2]


def test_the_switch_and_the_preview_hold_in_the_page_and_the_api(orchard, service):
    title, page = orchard.page()
    orchard.wiki.configure("$wgFootpathPreview = true;")
    for reader, offered in ((orchard.ada, False), (orchard.admin, True)):
        assert has_place(orchard, title, reader) == bool(for_you(reader, page, visit=None)) == offered
    orchard.wiki.configure("$wgFootpathForYou = false;")
    assert (has_place(orchard, title, orchard.admin), for_you(orchard.admin, page)) == (False, [])
    assert orchard.sidecar.pull(0)["forYou"] is False


def test_a_member_s_waiting_removals_are_bounded(orchard):
    _, member = orchard.member()
    assert submit(member, "Special:MyInterests", remove=900_000).status_code == 200
    numbers = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 999)"
    columns, own = "fpo_event, fpo_time, fpo_kind, fpo_member, fpo_fields", f"fpo_member = {account_id(member)}"
    copies = f"SELECT {columns} FROM footpath_outbox, numbers WHERE {own} AND fpo_kind = 'forget'"
    orchard.wiki.sql(f"{numbers} INSERT INTO footpath_outbox ({columns}) {copies}")
    status = submit(member, "Special:MyInterests", remove=900_001).status_code
    orchard.wiki.sql(f"DELETE FROM footpath_outbox WHERE {own}")
    assert status == 429
