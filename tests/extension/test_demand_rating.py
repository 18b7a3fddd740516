"""Rating a question's importance, and rating rounds."""

import time

import pytest
from playwright.sync_api import expect

from demo.api import ApiError
from tests.extension.demand import ranked, rate
from tests.extension.protocol import account_id, submit

pytest_plugins = ["tests.extension.demand"]

WHY = "Question:Why 0?"


def pressed(forum, title, member):
    return forum.html(title, member).xpath("//*[@id = 'footpath-importance']//button[@aria-pressed = 'true']/@value")


def test_ratings_reach_the_sidecar_as_events_and_as_a_list(each_forum):
    forum, (first, second) = each_forum, each_forum.why[:2]
    given = [(first, 2), (first, 4), (second, 5), (second, 0), (second, 0), (second, 1)]
    events = []
    for page, rating in given:
        rate(forum.ada, page, rating)
        events += forum.sidecar.take("importance")
    assert [(event["page"], event["rating"]) for event in events] == given[:4] + given[5:]
    answer = forum.sidecar.call("importance", limit=1)
    fields = ("member", "page", "rating", "rated", "registered")
    assert answer == {"ratings": [{name: events[1][name] for name in fields}], "more": True, "round": 0}
    assert events[1]["member"] == account_id(forum.ada)
    assert events[1]["rated"] == pytest.approx(time.time(), abs=60)
    rest = forum.sidecar.call("importance", member=events[1]["member"], page=first)
    assert ([rating["page"] for rating in rest["ratings"]], rest["more"]) == ([second], False)


def test_who_may_not_rate(forum):
    page, (_, secret) = forum.why[0], forum.question("Secret")
    name, blocked = forum.member()
    rate(blocked, page, 3)
    forum.act("block", user=name, expiry="infinite")
    refused = [(forum.anonymous(), page, "account"), (forum.admin, page, "own"), (blocked, page, "blocked")]
    refused += [(forum.ada, other, "page") for other in (forum.fruit[0], secret, 999_999)]
    for session, target, code in refused:
        with pytest.raises(ApiError, match=f"footpath-{code}"):
            rate(session, target, 5)
    with pytest.raises(ApiError, match="badtoken"):
        forum.ada.call("footpathrateimportance", pageid=page, rating=5, token="+\\")
    assert "session" in submit(forum.ada, "Special:RateQuestion", pageid=page, rating=5, wpEditToken="+\\").text
    assert forum.ratings() == [(page, 3)]
    rate(blocked, page, 0)
    assert forum.ratings() == []
    forum.wiki.configure("$wgRateLimits['footpath-rate'] = [ 'user' => [ 1, 3600 ], 'newbie' => [ 1, 3600 ] ];")
    _, eager = forum.member()
    rate(eager, page, 1)
    with pytest.raises(ApiError, match="ratelimited"):
        rate(eager, page, 2)


def test_an_owner_cannot_rate_what_their_pseudonym_asked(forum):
    name, pseudonym = forum.member()
    page = pseudonym.edit(f"Question:Who is {name}?", "Details.")
    forum.wiki.sql(
        "INSERT INTO footpath_pseudonym (fpy_user, fpy_actor, fpy_owner, fpy_created) "
        f"SELECT actor_user, actor_id, {account_id(forum.ada)}, 1 FROM actor WHERE actor_name = '{name}'"
    )
    with pytest.raises(ApiError, match="footpath-own"):
        rate(forum.ada, page, 5)
    assert rate(forum.admin, page, 5)["rating"] == 5


def test_a_question_s_page_follows_the_published_importance(forum):
    name, page = forum.question()
    title = f"Question:{name}"

    def figures():
        panel = forum.html(title).get_element_by_id("footpath-importance")
        assert not panel.xpath(".//form")
        return panel.find_class("footpath-importance-figures")[0].text

    assert figures() == "0 ratings"
    held = {"If-Modified-Since": forum.wiki.session().view(title).headers["Date"]}
    forum.rank(ranked(page, importance=3.66, ratings=1))
    assert figures() == "Importance 3.7 of 5 · 1 rating"
    assert forum.wiki.session().http.get(forum.wiki.page_url(title), headers=held).status_code == 200


def test_a_merge_leaves_each_member_one_rating_and_can_be_undone(each_forum):
    forum = each_forum
    name, duplicate = forum.question()
    rate(forum.ada, duplicate, 4)
    forum.edit(f"Question:{name}", f"#REDIRECT [[{WHY}]]")
    assert pressed(forum, WHY, forum.ada) == ["4"]
    forum.edit(f"Question:{name}", "Not the same.")
    assert (pressed(forum, WHY, forum.ada), forum.ratings()) == ([], [(duplicate, 4)])
    forum.edit(f"Question:{name}", f"#REDIRECT [[{WHY}]]")
    rate(forum.ada, forum.why[0], 2)
    assert forum.ratings() == [(forum.why[0], 2)]
    events = [(event["page"], event["rating"]) for event in forum.sidecar.take("importance")]
    assert events == [(duplicate, 0), (forum.why[0], 2)]


def test_erasing_a_history_or_removing_the_page_from_it_takes_that_member_s_rating(forum):
    name, member = forum.member()
    rate(member, forum.why[0], 1)
    rate(forum.ada, forum.why[0], 5)
    submit(forum.admin, "Special:EraseInterests", wpmember=name, wpreason="Left")
    assert forum.ratings() == [(forum.why[0], 5)]
    assert [event["rating"] for event in forum.sidecar.take("importance")] == [5]
    submit(forum.ada, "Special:MyInterests", remove=forum.why[0])
    assert forum.ratings() == []
    assert [event["rating"] for event in forum.sidecar.take("importance")] == [0]


@pytest.mark.parametrize("script", [True, False])
def test_a_member_confirms_changes_and_withdraws_after_a_new_round(forum, new_reader, script):
    rate(forum.ada, forum.why[0], 4)
    forum.wiki.sql("UPDATE footpath_importance SET fim_time = fim_time - 10")
    for _ in range(2):
        submit(forum.admin, "Special:MaintainFAQ/round", previous=0, reason=f"Spring {script}")
    [event] = forum.sidecar.take("round")
    assert forum.sidecar.call("importance")["round"] == event["start"]
    log = forum.admin.call("query", list="logevents", leaction="footpath/round")["query"]["logevents"]
    assert [entry["comment"] for entry in log].count(f"Spring {script}") == 1

    tab = new_reader(forum.wiki.session("Ada"), java_script_enabled=script)
    tab.goto(forum.wiki.page_url(WHY))
    if script:
        tab.wait_for_function("window.mw?.loader.getState('ext.footpath.demand.importance') === 'ready'")
    panel = tab.locator("#footpath-importance")
    panel.get_by_role("button", name="Confirm").click()
    expect(panel.get_by_role("button", name="Confirm")).to_have_count(0)
    assert forum.sidecar.call("importance")["ratings"][0]["rated"] >= event["start"]
    panel.get_by_role("button", name="Slightly").click()
    expect(panel.get_by_role("button", pressed=True)).to_have_text("Slightly")
    panel.get_by_role("button", name="Withdraw").click()
    expect(panel.get_by_role("button")).to_have_count(5)
    assert [event["rating"] for event in forum.sidecar.take("importance")] == [0]  # each replaced the last
