"""Recommendations, rating and Special:MyInterests, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.extension.protocol import account_id, listing, rate
from tests.extension.test_browser import arrivals, follow, leave, views_in, visit
from tests.extension.test_looks import brightness

LONG = "\n\n".join(["A line."] * 200)
STORED = "localStorage.getItem('footpath-' + mw.config.get('wgWikiID')) || ''"

expect.set_options(timeout=20_000)


def offered(tab):
    return tab.locator(".footpath-foryou li a")


def test_it_loads_when_scrolled_to_and_a_click_counts_as_one_in_the_box(orchard, service, new_reader):
    fruit = orchard.fruit
    target, target_id = orchard.page()
    second, second_id = orchard.page(LONG)
    first, first_id = orchard.page(f"[[{second}]]\n\n{LONG}", stem="Pears & $1")
    orchard.sidecar.publish(listing(second_id, fruit[1]))
    orchard.sidecar.describe(target_id, "<i>Sweet</i>")
    service.recommend(fruit[1], first_id, target_id, because=first_id)
    tab = new_reader()
    visit(tab, orchard, first)
    follow(tab, f"#mw-content-text a[title='{second}']")
    assert tab.evaluate("mw.loader.getState('ext.footpath.foryou')") == "registered"
    assert service.requests == []
    tab.keyboard.press("End")
    expect(offered(tab)).to_have_text([target])
    expect(tab.locator(".footpath-foryou-reason")).to_have_text(f"because you read {first}")
    expect(tab.locator(".footpath-foryou-description")).to_have_text("<i>Sweet</i>")
    [request] = service.asked("/recommend")
    assert [view["page"] for view in request["visit"]] == [first_id, second_id]
    follow(tab, ".footpath-foryou li")
    leave(tab)
    assert [view["fromBox"] for view in views_in(arrivals(orchard, 3))] == [False, False, True]
    assert tab.context.cookies() == []


def test_a_new_visit_starts_afresh_and_an_empty_list_shows_no_heading(orchard, service, new_reader):
    tab = new_reader()
    for time, title in ((1000, "Fruit 1"), (1060, "Fruit 2"), (1060 + 31 * 60, "Fruit 3")):
        leave(tab)
        tab.clock.set_fixed_time(time)
        with tab.expect_response(lambda response: "footpathforyou" in (response.request.post_data or "")):
            visit(tab, orchard, title)
    assert [len(request["visit"]) for request in service.asked("/recommend")] == [1, 2, 1]
    assert service.asked("/recommend")[1]["visit"][0]["age"] == 60
    assert '"read":[]' in tab.evaluate(STORED)
    assert tab.inner_html("#footpath-foryou") == ""


def test_a_privacy_signal_clears_the_visit_and_leaves_the_pages_for_newcomers(orchard, service, new_reader):
    tab = new_reader()
    visit(tab, orchard, orchard.page(LONG)[0])
    assert tab.evaluate(STORED)
    tab.add_init_script("Object.defineProperty(navigator, 'globalPrivacyControl', {value: true})")
    visit(tab, orchard, "Fruit 1")
    expect(offered(tab)).to_have_count(6)
    assert (tab.evaluate(STORED), service.requests) == ("", [])


def test_it_follows_consent_as_it_is_given_and_withdrawn(orchard, service, new_reader):
    orchard.wiki.configure("$wgFootpathRequireConsent = true;")
    service.recommend(orchard.fruit[2], because=orchard.fruit[1])
    tab = new_reader(orchard.ada)
    visit(tab, orchard, "Fruit 1")
    expect(offered(tab)).to_have_count(6)
    assert service.requests == []
    tab.evaluate("mw.hook('footpath.consent').fire(true)")
    expect(offered(tab)).to_have_text(["Fruit 2"])
    assert service.asked("/recommend")[0]["member"] == account_id(orchard.ada)
    tab.evaluate("mw.hook('footpath.consent').fire(false)")
    expect(offered(tab)).to_have_count(6)


@pytest.mark.parametrize("script", [True, False])
def test_rating_works_with_and_without_javascript(orchard, new_reader, script):
    title, page = orchard.page()
    tab = new_reader(orchard.member()[1], java_script_enabled=script)
    tab.goto(orchard.wiki.page_url(title))
    if script:
        tab.wait_for_function("window.mw?.loader.getState('ext.footpath.rating') === 'ready'")
    pressed = tab.locator("#footpath-rating [aria-pressed=true]")
    for answer in ("Very", "Slightly"):
        tab.get_by_role("button", name=answer, exact=True).click()
        expect(pressed).to_have_text(answer)
    assert tab.url.endswith("#footpath-rating") != script
    tab.reload()
    expect(pressed).to_have_text("Slightly")
    tab.get_by_role("button", name="Withdraw").click()
    expect(pressed).to_have_count(0)
    expect(tab.get_by_role("button", name="Withdraw")).to_be_hidden()
    events = orchard.sidecar.take("rating")
    assert [(event["page"], event["rating"]) for event in events] == [(page, 0)]  # each replaced the last


@pytest.mark.parametrize("skin", ["vector-2022", "vector", "timeless", "minerva"])
def test_in_every_skin_the_rating_stands_out_on_one_line_of_a_phone(orchard, new_reader, skin):
    _, member = orchard.member()
    rate(member, orchard.fruit[1], 4)
    width = 1000 if skin == "vector" else 360
    tab = new_reader(member, java_script_enabled=False, viewport={"width": width, "height": 640})
    tab.goto(f"{orchard.wiki.page_url('Fruit 1')}?useskin={skin}")
    points = tab.locator("#footpath-rating [aria-pressed]").all()
    assert [brightness(point, "backgroundColor") < 200 for point in points] == [False, False, False, True, False]
    assert len({point.bounding_box()["y"] for point in points}) == 1


def test_a_refused_rating_says_why(orchard, new_reader):
    name, member = orchard.member()
    tab = new_reader(member)
    visit(tab, orchard, "Fruit 1")
    tab.wait_for_function("mw.loader.getState('ext.footpath.rating') === 'ready'")
    orchard.act("block", user=name)
    tab.get_by_role("button", name="Very").click()
    expect(tab.locator("#footpath-rating [role=status]")).to_contain_text("while you are blocked")
    expect(tab.locator("#footpath-rating [aria-pressed=true]")).to_have_count(0)


def test_my_interests_needs_no_javascript_and_fits_a_phone(orchard, service, new_reader):
    service.estimate({orchard.fruit[1]: 0.8, orchard.page(stem="W" * 200)[1]: 0.3})
    tab = new_reader(orchard.member()[1], java_script_enabled=False, viewport={"width": 320, "height": 640})
    orchard.wiki.configure("$wgDefaultSkin = 'minerva';")
    tab.goto(orchard.wiki.page_url("Special:MyInterests"))
    areas = [button.bounding_box() for button in tab.locator(".footpath-interests button").all()]
    assert all(0 <= area["x"] <= 320 - area["width"] for area in areas)
    four = tab.get_by_role("group", name="Your interest in Fruit 1").get_by_role("button", name="4")
    for state in ("true", "false"):
        four.click()
        expect(four).to_have_attribute("aria-pressed", state)
    tab.get_by_role("button", name="Remove Fruit 1").click()
    expect(tab.get_by_role("meter")).to_have_count(1)
    tab.get_by_role("button", name="Pause recording").click()
    expect(tab.get_by_role("button", name="Resume recording")).to_be_visible()


@pytest.mark.parametrize("clicks", [["#footpath-erase", "#footpath-erase-form [type=submit]"], ["[name=pause]"]])
def test_erasing_or_pausing_clears_the_browser_s_visit(orchard, new_reader, clicks):
    tab = new_reader(orchard.member()[1])
    visit(tab, orchard, "Fruit 1")
    visit(tab, orchard, "Special:MyInterests")
    assert '"page"' in tab.evaluate(STORED)
    for selector in clicks:
        with tab.expect_navigation():
            tab.click(selector)
    tab.wait_for_function("window.mw?.loader.getState('ext.footpath.forget') === 'ready'")
    assert '"page"' not in tab.evaluate(STORED)
