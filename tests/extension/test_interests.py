"""Special:MyInterests, and erasing for a member who has left."""

import lxml.html
import pytest

from tests.extension.protocol import account_id, beacon, for_you, rate, submit, view

PAGE = "Special:MyInterests"
HOOKS = """
$wgHooks['FootpathMemberErased'][] = static function ( $member ) use ( $throwawayFolder ) {
    file_put_contents( "$throwawayFolder/told", $member->getName() );
};
$wgHooks['FootpathPageRemoved'][] = static function ( $member, $page ) use ( $throwawayFolder ) {
    file_put_contents( "$throwawayFolder/told", "{$member->getName()}/$page" );
};
"""


def rows(orchard, member):
    """By title, the bar's percentage and the pressed button."""
    return {
        row.findtext(".//bdi"): (
            "".join(row.xpath(".//*[@role='meter']/@aria-valuenow")),
            "".join(row.xpath(".//button[@aria-pressed='true']/text()")),
        )
        for row in orchard.html(PAGE, member).xpath("//form[@class='footpath-interests']//li")
    }


def export(member):
    return member.view(f"{PAGE}/export").json()


def leave_traces(orchard):
    """A member who has read, rated and corrected "Fruit 1" and "Fruit 2", of which the sidecar has heard nothing."""
    name, member = orchard.member()
    pages = orchard.fruit[1:3]
    beacon(member, [view(page) for page in pages], account_id(member))
    beacon(member, [view(pages[0])], account_id(member))
    for page in pages:
        rate(member, page, 4)
        submit(member, PAGE, correct=f"{page}:2")
    return name, member


def traces(orchard, member):
    """The pages to which the wiki's tables link the member, by kind of link."""
    account = account_id(member)
    events = [event for event in orchard.sidecar.pull()["events"] if event.get("member") == account]
    found = {
        "views": [view["page"] for event in events for view in event.get("views", [])],
        "rating events": [event["page"] for event in events if event.get("rating")],
        "forget events": [event["page"] for event in events if event["kind"] == "forget"],
    }
    for table, prefix in (("rating", "fpr"), ("interest", "fpi")):
        query = f"SELECT {prefix}_page FROM footpath_{table} WHERE {prefix}_user = {account}"
        found[table] = [page for (page,) in orchard.wiki.sql(query)]
    return {kind: pages for kind, pages in found.items() if pages}


def test_it_lists_readable_pages_with_their_bars_and_takes_corrections(each_orchard, each_service):
    orchard, fruit = each_orchard, each_orchard.fruit
    _, member = orchard.member()
    assert "No pages yet" in member.view(PAGE).text
    secret = orchard.page(stem="Secret")[1]
    each_service.estimate({fruit[2]: 0.62, secret: 0.5, fruit[1]: 0.1})
    assert list(rows(orchard, member).items()) == [("Fruit 2", ("62", "")), ("Fruit 1", ("10", ""))]
    for correction in (f"{fruit[1]}:5", f"{fruit[3]}:1", f"{secret}:5", f"{fruit[2]}:6", "x"):
        submit(member, PAGE, correct=correction)
    assert rows(orchard, member) == {"Fruit 2": ("62", ""), "Fruit 1": ("10", "5"), "Fruit 3": ("", "1")}
    submit(member, PAGE, correct=f"{fruit[3]}:0")
    assert each_service.asked("/interests")[-1]["interests"] == [{"page": fruit[1], "level": 5}]


def test_a_removed_page_goes_at_once_and_leaves_no_row_once_the_sidecar_has_acted(each_orchard, each_service):
    orchard, (_, first, second, *_) = each_orchard, each_orchard.fruit
    orchard.wiki.configure(HOOKS)
    name, member = leave_traces(orchard)
    each_service.estimate({first: 0.9, second: 0.5})
    submit(member, PAGE, remove=first)
    assert list(rows(orchard, member)) == ["Fruit 2"]
    kept = {kind: [second] for kind in ("rating", "interest")}
    assert traces(orchard, member) == kept | {"views": [second], "rating events": [second], "forget events": [first]}
    assert (orchard.wiki.folder / "told").read_text() == f"{name}/{first}"
    assert [(event["page"], event["rating"]) for event in orchard.sidecar.take("rating")] == [(second, 4), (first, 0)]
    assert traces(orchard, member) == kept
    member.view(PAGE)
    assert each_service.asked("/interests")[-1]["interests"] == [{"page": second, "level": 2}]


def test_erasing_leaves_only_the_order_to_the_sidecar_and_touches_nobody_else(each_orchard, each_service):
    orchard = each_orchard
    orchard.wiki.configure(HOOKS)
    (name, member), (_, other) = leave_traces(orchard), leave_traces(orchard)
    others = traces(orchard, other)
    each_service.estimate({orchard.fruit[1]: 0.9})
    assert "cannot be undone" in member.view(f"{PAGE}/erase").text
    assert traces(orchard, member) == others
    assert "are erased" in submit(member, f"{PAGE}/erase").text
    assert traces(orchard, member) == {"forget events": [0]}
    assert traces(orchard, other) == others
    assert (orchard.wiki.folder / "told").read_text() == name
    assert rows(orchard, member) == {}


def test_erased_views_are_not_used_and_do_not_come_back_from_another_browser(orchard, service):
    _, member = orchard.member()
    submit(member, f"{PAGE}/erase")
    for_you(member, orchard.fruit[0], [{"page": orchard.fruit[1], "age": 600}])
    [request] = service.asked("/recommend")
    assert (request["member"], len(request["visit"])) == (0, 1)
    beacon(member, [view(orchard.fruit[1], age=600), view(orchard.fruit[2])], account_id(member))
    assert traces(orchard, member)["views"] == [orchard.fruit[2]]
    orchard.sidecar.take("forget")
    for_you(member, orchard.fruit[0])
    assert service.asked("/recommend")[-1]["member"] == account_id(member)


def test_the_export_holds_views_ratings_and_corrections(each_orchard, each_service):
    orchard = each_orchard
    name, member = leave_traces(orchard)
    flags = {"seconds": None, "printed": True, "watched": False, "boxShown": False, "fromBox": False}
    secret = orchard.page(stem="Secret")[1]
    each_service.answers["/views"] = {"views": [{"page": page, "time": 86400.25} | flags for page in (1, secret)]}
    answer = member.view(f"{PAGE}/export")
    assert answer.headers["Content-Disposition"].startswith("attachment")
    assert "no-store" in answer.headers["Cache-Control"]
    data = answer.json()
    assert (data["member"], data["complete"], len(data["waitingViews"])) == (name, True, 3)
    assert data["views"][0] == {"title": "Main Page", "page": 1, "time": "1970-01-02T00:00:00Z"} | flags
    assert data["views"][1]["title"] is None
    assert {(item["title"], item["rating"]) for item in data["ratings"]} == {("Fruit 1", 4), ("Fruit 2", 4)}
    assert [item["level"] for item in data["corrections"]] == [2, 2]


def test_with_the_sidecar_away_it_says_so_and_pause_and_erase_work(orchard, service):
    _, member = leave_traces(orchard)
    service.stop()
    assert "cannot be shown just now" in member.view(PAGE).text
    assert rows(orchard, member) == {"Fruit 1": ("", "2"), "Fruit 2": ("", "2")}
    assert export(member)["complete"] is False
    assert "Recording is paused" in submit(member, PAGE, pause=1).text
    assert beacon(member, [view()], account_id(member))["refused"] == "optedout"
    submit(member, f"{PAGE}/erase")
    assert traces(orchard, member) == {"forget events": [0]}
    submit(member, PAGE, pause=0)
    assert beacon(member, [view()], account_id(member))["recorded"] == 1


def test_a_form_without_its_token_changes_nothing(orchard):
    _, member = leave_traces(orchard)
    before = traces(orchard, member)
    for title, fields in ((PAGE, {"remove": orchard.fruit[1]}), (PAGE, {"pause": 1}), (f"{PAGE}/erase", {})):
        submit(member, title, wpEditToken="+\\", **fields)
        member.view(title, wpEditToken=member.token(), **fields)
    assert traces(orchard, member) == before
    assert "Recording is paused" not in member.view(PAGE).text


def test_no_request_returns_another_member_s_history(orchard, service):
    name, member = leave_traces(orchard)
    service.requests.clear()
    named = {"member": account_id(member), "user": name, "target": name}
    for title in (PAGE, f"{PAGE}/{name}", f"{PAGE}/export"):
        assert "Fruit" not in orchard.admin.view(title, **named).text
        assert "Special:UserLogin" in orchard.anonymous().view(title, **named).url
    for_you(orchard.admin, orchard.fruit[0], **named)
    assert {(request["member"], len(request["interests"])) for _, request in service.requests} == {
        (account_id(orchard.admin), 0)
    }


def test_an_admin_erases_for_a_member_without_seeing_anything_and_it_is_logged(each_orchard):
    orchard = each_orchard
    name, member = leave_traces(orchard)
    assert "Permission error" in submit(orchard.ada, "Special:EraseInterests", wpmember=name).text
    assert "does not exist" in submit(orchard.admin, "Special:EraseInterests", wpmember="Nobody").text
    assert "views" in traces(orchard, member)
    answer = submit(orchard.admin, "Special:EraseInterests", wpmember=name, wpreason="Left us").text
    assert "history is erased" in answer
    assert "Fruit" not in answer
    assert traces(orchard, member) == {"forget events": [0]}
    log = orchard.html("Special:Log/footpath", orchard.admin).text_content()
    assert f"erased the reading history of User:{name} (Left us)" in log
    assert "reading history of" not in orchard.ada.view("Special:Log").text
    assert "history is erased" in submit(orchard.admin, "Special:EraseInterests", wpmember=name).text


@pytest.mark.parametrize("skin", ["vector-2022", "vector", "minerva", "timeless"])
def test_the_user_menu_links_to_it(orchard, skin):
    def links(reader):
        html = lxml.html.fromstring(reader.view("Special:BlankPage", useskin=skin).text)
        return html.xpath("//a[contains(@href, 'Special:MyInterests')]")

    assert links(orchard.ada)
    assert not links(orchard.anonymous())


def test_the_preferences_are_offered(orchard):
    names = orchard.html("Special:Preferences", orchard.ada).xpath("//input/@name")
    assert {"wpfootpath-hide-foryou", "wpfootpath-nudge", "wpfootpath-pause"} <= set(names)
