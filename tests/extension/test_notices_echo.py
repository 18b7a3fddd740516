"""Notices beside Echo, and the preferences with and without it."""

import time

import lxml.html
import pytest

from demo.mail import body
from tests.extension.authors import alert, comparison, digest

pytest_plugins = ["tests.extension.authors"]

ECHO_MAIL = "echo-subscriptions-email-footpath-scores"


def save_preferences(press, member, tick=(), untick=()):
    """Submits Special:Preferences as a browser would, and returns the values of the boxes that were ticked before."""
    [form] = press.html("Special:Preferences", member.session).xpath("//form[@id = 'mw-prefs-form']")
    boxes = {box.get("name") + "=" + box.get("value"): box for box in form.xpath(".//input[@type = 'checkbox']")}
    ticked = {name for name, box in boxes.items() if box.checked}
    for name in [*tick, *untick]:
        boxes[name].checked = name in tick
    answer = member.session.http.post(press.wiki.url + form.action, data=form.form_values(), allow_redirects=False)
    assert answer.status_code == 302
    return ticked


def change_interests(press, member, subpage="", **fields):
    form = {"wpEditToken": member.session.token(), **fields}
    member.session.http.post(press.wiki.page_url(f"Special:MyInterests{subpage}"), data=form).raise_for_status()


def events(press):
    return press.wiki.sql("SELECT COUNT(*) FROM echo_event WHERE event_type LIKE 'footpath%'")[0][0]


def test_a_notice_is_one_web_notification_and_one_mail(each_echo_press):
    press = each_echo_press
    author = press.member(edits=True)
    notice = digest(author, press.fruit[0])
    press.notify(notice)
    press.wiki.run_jobs()
    assert len(press.mail(author, notice)) == 1
    [shown] = author.notifications()
    assert shown["header"] == "Your pages in the week of 28 December 2026"
    assert lxml.html.fromstring(f"<p>{shown['body']}</p>").text_content() == "Fruit 0 had 31 readers, up from 10."
    opened = press.parsed(author.session.http.get(shown["links"]["primary"]["url"]))
    assert len(opened.xpath("//details[@class = 'footpath-notice'][@open]")) == 1


def test_a_web_notification_never_names_a_page_that_has_become_hidden(echo_press):
    author = echo_press.member()
    title, page, _, revision = echo_press.revised("Doomed ''twice''")
    echo_press.notify(digest(author, page, echo_press.fruit[0]), comparison(author, page, revision))
    headers = [lxml.html.fromstring(shown["header"]).text_content() for shown in author.notifications()]
    assert f"Before and after your edit to {title}" in headers
    echo_press.restrict(title)
    raw = str(author.session.call("query", meta="notifications"))
    [left] = author.notifications()
    assert [word in f"{left}{raw}" for word in ("Fruit 0", "Doomed", "Secret")] == [True, False, False]


def test_echo_s_preferences_apply(echo_press):
    echo_press.wiki.configure("$wgAllowHTMLEmail = true;")
    options = {
        "language": "en",
        ECHO_MAIL: 0,
        "echo-email-frequency": -1,
        "echo-email-format": "plain-text",
        "echo-subscriptions-web-footpath-scores": 0,
    }
    outcomes = []
    for option, value in options.items():
        member = echo_press.member(edits=True)
        member.prefer(option, value)
        mails = echo_press.mail(member, digest(member, echo_press.fruit[0]))
        outcomes.append(([bool(body(mail, "html")) for mail in mails], len(member.notifications())))
    assert outcomes == [([True], 1), ([], 1), ([], 1), ([False], 1), ([True], 0)]


@pytest.mark.parametrize(
    ("wiki_kind", "box"),
    [("press", "wpfootpath-mail=1"), ("echo_press", "wpecho-subscriptions[]=email-footpath-scores")],
)
def test_the_checkbox_shows_what_happens_and_only_changing_it_is_a_choice(request, wiki_kind, box):
    press = request.getfixturevalue(wiki_kind)
    member = press.member()
    assert box not in save_preferences(press, member)
    member.session.edit(press.title(), "A first edit.")
    assert box in save_preferences(press, member, untick=[box])
    press.wiki.configure("$wgFootpathScores = false; $wgFootpathMail = 'off';")
    save_preferences(press, member)
    press.wiki.configure("$wgFootpathScores = true; $wgFootpathMail = 'editors';")
    assert press.mail(member, digest(member, press.fruit[0])) == []
    assert box not in save_preferences(press, member, tick=[box])
    assert len(press.mail(member, digest(member, press.fruit[0]))) == 1


def test_without_mail_echo_s_box_cannot_be_ticked(echo_press):
    echo_press.wiki.configure("$wgFootpathMail = 'off';")
    page = echo_press.html("Special:Preferences", echo_press.member(edits=True).session)
    assert page.xpath("//input[@value = 'email-footpath-scores'][@disabled][not(@checked)]")


def test_erasing_a_member_deletes_their_alerts_and_nothing_else(each_echo_press):
    press = each_echo_press
    reader, other = press.member(), press.member()
    _, page, old, new = press.revised()
    before = events(press)
    for member in (reader, other):
        member.prefer("footpath-alerts", 1)
        press.notify(alert(member, page, old, new), digest(member, page))
    assert len(reader.notifications()) == 2
    change_interests(press, reader, "/erase")
    assert events(press) == before + 3
    assert list(press.wiki.sql("SELECT fpn_user FROM footpath_notice WHERE fpn_kind = 'change'")) == [(other.id,)]
    assert [len(press.mail(member)) for member in (reader, other)] == [0, 1]
    assert [len(member.notifications()) for member in (reader, other)] == [1, 2]


def test_removing_a_page_from_the_history_deletes_its_alert(echo_press):
    reader = echo_press.member()
    reader.prefer("footpath-alerts", 1)
    removed, kept = echo_press.revised(), echo_press.revised()
    before = events(echo_press)
    echo_press.notify(alert(reader, *removed[1:]), alert(reader, *kept[1:]))
    change_interests(echo_press, reader, remove=removed[1])
    [left] = reader.notifications()
    assert kept[0] in left["header"]
    assert events(echo_press) == before + 1


def test_pruning_a_notice_removes_its_web_notification(echo_press):
    author = echo_press.member()
    before = events(echo_press)
    echo_press.notify(digest(author, echo_press.fruit[0]))

    def unread():
        return author.session.call("query", meta="notifications", notprop="count")["query"]["notifications"]["rawcount"]

    assert unread() == 1
    echo_press.wiki.sql("UPDATE footpath_notice SET fpn_time = fpn_time - 91 * 86400")
    echo_press.deliver()
    assert events(echo_press) == before
    # MediaWiki's cache may serve a value from the moments after an earlier purge for a second or two.
    time.sleep(2.5)
    assert unread() == 0
