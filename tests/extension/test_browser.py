"""The recording script, in Chromium."""

import time

import pytest

from tests.extension.protocol import account_id, gzipped_sizes, listing

HIDE = """hidden => {
    Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
    document.dispatchEvent(new Event('visibilitychange', {bubbles: true}));
}"""


def ready(tab):
    tab.wait_for_function("window.mw?.loader.getState('ext.footpath.record') === 'ready'")


def visit(tab, orchard, title):
    tab.goto(orchard.wiki.page_url(title))
    ready(tab)


def follow(tab, selector):
    with tab.expect_navigation():
        tab.click(selector)
    ready(tab)


def leave(tab):
    tab.goto("about:blank")


def arrivals(orchard, views):
    """The events in the outbox, once they hold that many views."""
    events, deadline = [], time.monotonic() + 15
    while sum(len(event["views"]) for event in events) < views and time.monotonic() < deadline:
        events += orchard.sidecar.take("views")
    return events


def views_in(events):
    return [view for event in events for view in event["views"]]


def test_a_visit_costs_one_beacon_and_tells_what_happened(orchard, new_reader):
    second, second_id = orchard.page("[[#Top]]")
    first, first_id = orchard.page(f"[[{second}]]")
    orchard.sidecar.publish(listing(second_id, orchard.fruit[4]))
    tab = new_reader()
    visit(tab, orchard, first)
    tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    follow(tab, f"#mw-content-text a[title='{second}']")
    follow(tab, ".footpath-box li")
    leave(tab)
    [event] = arrivals(orchard, 3)
    flags = [{name for name, value in view.items() if value is True} for view in event["views"]]
    assert [view["page"] for view in event["views"]] == [first_id, second_id, orchard.fruit[4]]
    assert flags == [{"printed"}, {"boxShown"}, {"fromBox"}]
    assert len({view["visit"] for view in event["views"]}) == 1
    assert sorted(event["views"], key=lambda view: view["time"]) == event["views"]
    assert tab.context.cookies() == []


def test_only_attentive_time_counts_whatever_the_clock_says(orchard, new_reader):
    tab = new_reader()
    tab.clock.set_fixed_time(1000)
    visit(tab, orchard, "Fruit 1")
    tab.clock.set_fixed_time(1020)
    tab.evaluate(HIDE, True)
    [first] = views_in(arrivals(orchard, 1))
    tab.clock.set_fixed_time(1300)
    tab.evaluate(HIDE, False)
    tab.clock.set_fixed_time(1900)
    tab.evaluate(HIDE, True)
    [again] = views_in(arrivals(orchard, 1))
    assert (first["seconds"], again["seconds"], again["id"]) == (20, 80, first["id"])
    assert first["time"] == pytest.approx(time.time() - 20, abs=15)


def test_tabs_share_a_visit_that_ends_after_thirty_idle_minutes(orchard, new_reader):
    tab = new_reader()
    tab.clock.set_fixed_time(1000)
    visit(tab, orchard, "Fruit 1")
    other = tab.context.new_page()
    visit(other, orchard, "Fruit 2")
    leave(other)
    tab.clock.set_fixed_time(1000 + 31 * 60)
    tab.keyboard.press("x")
    leave(tab)
    views = views_in(arrivals(orchard, 3))
    [shared] = [view["visit"] for view in views if view["page"] == orchard.fruit[2]]
    assert sorted(view["visit"] == shared for view in views) == [False, True, True]


def test_a_link_to_a_page_without_the_script_loses_nothing(orchard, new_reader):
    title, page = orchard.page("[{{fullurl:Fruit 1|action=render}} bare] [[Fruit 2]]")
    tab = new_reader()
    visit(tab, orchard, title)
    tab.click("text=bare")
    assert [view["page"] for view in views_in(arrivals(orchard, 1))] == [page]
    visit(tab, orchard, title)
    tab.route("**/Fruit_2", lambda route: route.fulfill(status=503, body="Down"))
    with tab.expect_navigation():
        tab.click("#mw-content-text a[title='Fruit 2']")
    visit(tab, orchard, "Special:BlankPage")
    assert [view["page"] for view in views_in(arrivals(orchard, 1))] == [page]


def test_a_member_is_counted_once_and_then_costs_no_write_for_a_view(orchard, new_reader):
    title, page = orchard.page("[[Fruit 1]]")
    tab = new_reader(orchard.wiki.session("Ada"))
    visit(tab, orchard, title)
    [counted] = views_in(arrivals(orchard, 1))
    follow(tab, "#mw-content-text a[title='Fruit 1']")
    assert orchard.sidecar.take("views") == []
    tab.wait_for_function("mw.loader.getState('mediawiki.page.watch.ajax') === 'ready'")
    tab.click("#ca-watch a")
    tab.wait_for_selector(".mw-notification")
    leave(tab)
    events = arrivals(orchard, 3)
    views = {view["id"]: view for view in sorted(views_in(events), key=lambda view: view["watched"])}
    assert {event["member"] for event in events} == {account_id(orchard.ada)}
    assert views.pop(counted["id"])["page"] == page
    assert [(view["page"], view["watched"]) for view in views.values()] == [(orchard.fruit[1], True)]


def test_views_keep_their_reader_across_login_and_logout(orchard, new_reader):
    title, page = orchard.page("[[Fruit 1]]")
    tab = new_reader()
    visit(tab, orchard, title)
    follow(tab, "#mw-content-text a[title='Fruit 1']")
    # Logging in from another tab leaves the first one's views in the queue.
    cookies = orchard.wiki.session("Bo").http.cookies.items()
    tab.context.add_cookies([{"name": name, "value": value, "url": orchard.wiki.url} for name, value in cookies])
    other = tab.context.new_page()
    visit(other, orchard, "Special:BlankPage")
    leave(tab)
    anonymous = arrivals(orchard, 2)
    assert {event["member"] for event in anonymous} == {0}
    assert {view["page"] for view in views_in(anonymous)} == {page, orchard.fruit[1]}

    visit(other, orchard, "Fruit 2")
    member = other.evaluate("mw.config.get('wgUserId')")
    with other.expect_navigation():
        other.eval_on_selector("#pt-logout a", "link => link.click()")
    [event] = arrivals(orchard, 1)
    assert event["member"] == member
    assert event["views"][0]["visit"] not in {view["visit"] for view in views_in(anonymous)}


def watch_beacons(tab):
    tab.add_init_script("window.beacons = 0; navigator.sendBeacon = () => ++window.beacons;")


def traces(tab):
    """How many beacons hiding the tab sends, and how many keys Footpath has in its storage."""
    tab.evaluate(HIDE, True)
    tab.evaluate(HIDE, False)
    return tab.evaluate("[beacons, Object.keys(localStorage).filter(key => key.startsWith('footpath')).length]")


@pytest.mark.parametrize("signal", ["'globalPrivacyControl', {value: true}", "'doNotTrack', {value: '1'}"])
def test_a_privacy_signal_stops_the_script(orchard, new_reader, signal):
    tab = new_reader()
    watch_beacons(tab)
    tab.add_init_script(f"Object.defineProperty(navigator, {signal})")
    visit(tab, orchard, "Fruit 1")
    assert traces(tab) == [0, 0]


def test_the_script_waits_for_consent_and_forgets_when_it_is_withdrawn(orchard, new_reader):
    orchard.wiki.configure("$wgFootpathRequireConsent = true;")
    tab = new_reader(orchard.ada)
    watch_beacons(tab)
    visit(tab, orchard, "Fruit 1")
    assert traces(tab) == [0, 0]
    assert orchard.sidecar.take("views") == []
    tab.evaluate("mw.hook('footpath.consent').fire(true)")
    assert traces(tab) == [1, 1]
    tab.evaluate("mw.hook('footpath.consent').fire(false)")
    assert traces(tab) == [1, 0]


def test_script_and_style_stay_under_three_kilobytes(orchard):
    assert sum(gzipped_sizes(orchard.ada)) < 3000
