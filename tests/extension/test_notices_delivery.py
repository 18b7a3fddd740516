"""No mail is lost or doubled, and leaving takes one step."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from demo.mail import body
from tests.extension.authors import alert, digest, unsubscribe_link
from tests.extension.protocol import Sidecar

pytest_plugins = ["tests.extension.authors"]

NOTHING = {"sent": 0, "failed": 0}


@pytest.fixture
def author(each_press):
    """A member for whom one mail waits."""
    member = each_press.member(edits=True)
    each_press.notify(digest(member, each_press.fruit[0]))
    return member


def wait_until_nothing_waits(press):
    deadline = time.monotonic() + 30
    while press.wiki.sql("SELECT fpn_id FROM footpath_notice WHERE fpn_due IS NOT NULL"):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_mail_outlasts_a_server_that_is_down_or_refuses_and_keeps_its_id(each_press, author):
    sink = each_press.sink
    sink.stop()
    assert [each_press.deliver(), each_press.deliver()] == [{"sent": 0, "failed": 1}, NOTHING]
    sink.start()
    sink.refusing = True
    each_press.end_pauses()
    assert each_press.deliver() == {"sent": 0, "failed": 1}
    sink.refusing = False
    each_press.end_pauses()
    [mail] = each_press.mail(author)
    assert mail.get_all("Message-ID") == [sink.refused[-1]["Message-ID"]]
    each_press.end_pauses()
    _, later = each_press.mail(author, digest(author, each_press.fruit[0]))
    assert later["Message-ID"] != mail["Message-ID"]


def test_a_slow_server_gets_a_mail_once_and_does_not_hold_up_the_wiki(each_press, author):
    other = Sidecar(each_press.wiki)
    each_press.sink.delay = 4
    with ThreadPoolExecutor() as pool:
        first = pool.submit(each_press.deliver)
        assert each_press.sink.reached.wait(30)
        each_press.end_pauses()
        assert other.call("deliver", token=other.token) == NOTHING
        assert not each_press.sink.to(author.address)
        assert first.result() == {"sent": 1, "failed": 0}
    assert len(each_press.mail(author)) == 1


def test_sidecars_that_race_create_and_send_each_notice_once(each_press):
    member = each_press.member(edits=True)
    notices = json.dumps([digest(member, page) for page in each_press.fruit])

    def work(sidecar):
        created = sidecar.call("notify", notices=notices, token=sidecar.token)["created"]
        sidecar.call("deliver", token=sidecar.token)
        return created

    with ThreadPoolExecutor() as pool:
        assert sum(pool.map(work, [each_press.sidecar, Sidecar(each_press.wiki)])) == 16
    mails = each_press.mail(member)
    assert len(mails) == len({mail["Message-ID"] for mail in mails}) == 16


def test_a_client_that_hangs_up_doubles_nothing(each_press, author):
    each_press.sink.delay = 1.5
    fields = {"action": "footpathdeliver", "format": "json", "protocol": 1, "token": each_press.sidecar.token}
    with pytest.raises(requests.Timeout):
        each_press.sidecar.session.http.post(each_press.wiki.api_url, data=fields, timeout=(5, 0.7))
    wait_until_nothing_waits(each_press)
    assert len(each_press.mail(author)) == 1


def test_mail_does_not_wait_for_a_time_that_a_wrong_clock_has_set(each_press, author):
    each_press.wiki.sql("UPDATE footpath_notice SET fpn_due = fpn_due + 120 * 86400")
    assert each_press.deliver() == {"sent": 1, "failed": 0}


def test_mail_that_is_two_weeks_late_is_given_up_and_old_notices_are_pruned(each_press, author):
    each_press.wiki.sql("UPDATE footpath_notice SET fpn_time = fpn_time - 15 * 86400")
    assert each_press.mail(author) == []
    assert list(each_press.wiki.sql("SELECT fpn_due FROM footpath_notice")) == [(None,)]
    each_press.wiki.sql("UPDATE footpath_notice SET fpn_time = fpn_time - 76 * 86400")
    each_press.deliver()
    assert not each_press.wiki.sql("SELECT * FROM footpath_notice")


@pytest.mark.parametrize("private", [False, True])
def test_one_click_unsubscribes_without_a_login_and_a_get_does_not(press, private):
    press.wiki.configure(f"$wgGroupPermissions['*']['read'] = {str(not private).lower()};")
    member = press.member(edits=True)
    [mail] = press.mail(member, digest(member, press.fruit[0]))
    link, stranger = unsubscribe_link(mail), press.wiki.session()
    assert link in body(mail)
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert 'id="footpath-unsubscribe"' in stranger.http.get(link).text
    assert len(press.mail(member, digest(member, press.fruit[0]))) == 2
    press.notify(digest(member, press.fruit[0]))
    answer = press.wiki.session().http.post(link, data={"List-Unsubscribe": "One-Click"}, allow_redirects=False)
    assert answer.status_code == 200
    assert member.name not in answer.text
    assert len(press.mail(member, digest(member, press.fruit[0]))) == 2
    assert ("Login required" in stranger.view("Special:PageScores").text) == private


def test_following_the_link_in_a_browser_is_enough_and_can_be_undone(press, new_reader):
    press.wiki.configure("$wgGroupPermissions['*']['read'] = false;")
    member = press.member(edits=True)
    [mail] = press.mail(member, digest(member, press.fruit[0]))
    tab = new_reader()
    tab.goto(unsubscribe_link(mail), wait_until="commit")
    tab.get_by_text("You will get no more emails").wait_for()
    assert not member.option("footpath-mail")
    tab.get_by_role("button", name="Subscribe again").click()
    tab.get_by_text("You are subscribed again").wait_for()
    assert len(press.mail(member, digest(member, press.fruit[0]))) == 2


def test_a_link_works_for_its_own_member_and_topic_only(press):
    member, other = press.member(edits=True), press.member(edits=True)
    member.prefer("footpath-alerts", 1)
    _, page, old, new = press.revised()
    link = unsubscribe_link(press.mail(member, alert(member, page, old, new))[0])
    http = press.wiki.session().http
    altered = [link[:-1], link.replace("-alerts-", "-scores-"), link.replace(f"={member.id}-", f"={other.id}-")]
    assert [http.post(address).status_code for address in [*altered, link]] == [400, 400, 400, 200]
    options = ["footpath-alerts-mail", "footpath-alerts", "footpath-mail"]
    assert [bool(member.option(name)) for name in options] == [False, True, True]
    assert other.option("footpath-alerts-mail")
