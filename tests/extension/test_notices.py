"""What notices say, and to whom."""

import re

import lxml.html
import pytest

from demo.api import ApiError
from demo.mail import body
from tests.extension.authors import alert, comparison, digest, prose

pytest_plugins = ["tests.extension.authors"]


def test_a_notice_is_created_and_mailed_once(each_press):
    author = each_press.member(edits=True)
    notice = digest(author, each_press.fruit[0])
    assert [each_press.notify(notice, notice), each_press.notify(notice)] == [1, 0]
    assert not each_press.sink.to(author.address)
    assert [each_press.deliver(), each_press.deliver()] == [{"sent": 1, "failed": 0}, {"sent": 0, "failed": 0}]
    assert len(each_press.mail(author, notice)) == 1


def test_a_digest_says_what_rose_what_fell_and_the_first_tip_that_may_be_seen(press):
    author = press.member(edits=True)
    _, secret = press.page(stem="Secret")
    rose, fell, target = press.fruit[:3]
    tips = [("link", rose, secret), ("link", rose, target), ("orphan", fell, 0)]
    [mail] = press.mail(author, digest(author, secret, rose, fell=[fell], tips=tips))
    assert mail["Subject"] == "[Orchard] Your pages in the week of 28 December 2026"
    assert f"* Fruit 0 had 31 readers, up from 10.\n  {press.wiki.page_url('Fruit 0')}\n" in body(mail)
    assert "Fruit 1 had fewer than three readers, down from 25." in prose(mail)
    assert "Add a link from Fruit 0 to Fruit 2." in prose(mail)
    assert "Secret" not in mail.as_string()
    assert "hard to find" not in prose(mail)
    assert max(len(line) for line in body(mail).splitlines() if "http" not in line) <= 72
    assert not mail.is_multipart()


def test_a_comparison_says_plainly_what_is_noise(press):
    author = press.member()
    title, page, _, revision = press.revised()
    verdicts = [("up", "noise"), ("noise", "noise"), (None, "down")]
    mixed, noise, unmeasured = press.preview(*(comparison(author, page, revision, *pair) for pair in verdicts))
    assert "Readers stay longer: typically 1 min 18 s, up from 31 s." in prose(mixed)
    assert "1.6 before and 1.9 after. With this many readers, that is noise" in prose(mixed)
    assert noise["subject"] == f"[Orchard] No clear difference since your edit to {title}"
    assert "They do not show that your edit helped, or that it hurt." in prose(noise)
    assert "Too few readers were measured" in prose(unmeasured)
    assert "Fewer people come" in prose(unmeasured)


def test_a_preview_stores_nothing_and_gives_no_working_link_away(press):
    editor, other = press.member(edits=True), press.member()
    notices = [digest(member, press.fruit[0]) for member in (editor, other)]
    previews = press.preview(*notices)
    assert [(entry["user"], entry["mail"]) for entry in previews] == [(editor.name, True), (other.name, False)]
    assert press.wiki.session().http.post(previews[0]["text"].split()[-1]).status_code == 400
    assert press.write("notify", notices=notices, dryrun=0) == {"created": 2}
    assert press.preview(*notices) == []


@pytest.mark.parametrize(
    ("mode", "expected"), [("editors", [1, 0, 1, 0, 0]), ("opt-in", [0, 0, 1, 0, 0]), ("off", [0, 0, 0, 0, 0])]
)
def test_who_gets_mail(press, mode, expected):
    editor, past_author, volunteer, unconfirmed, refuser = members = [
        press.member(edits=True),
        press.member(),
        press.member(),
        press.member(edits=True, confirmed=False),
        press.member(edits=True),
    ]
    refuser.prefer("footpath-mail", 0)
    refuser.session.edit(press.title(), "Editing again does not subscribe again.")
    press.wiki.configure(f"$wgFootpathMail = '{mode}';")
    volunteer.prefer("footpath-mail", 1)
    assert press.notify(*(digest(member, press.fruit[0]) for member in members)) == 5
    assert [len(press.mail(member)) for member in (editor, past_author, volunteer, unconfirmed, refuser)] == expected


def test_restoring_the_default_preferences_is_not_a_refusal(press):
    member = press.member(edits=True)
    member.session.write("options", reset=1)
    member.session.edit(press.title(), "Another edit.")
    assert len(press.mail(member, digest(member, press.fruit[0]))) == 1


def test_opting_in_later_does_not_mail_earlier_notices(press):
    member = press.member()
    press.notify(digest(member, press.fruit[0]))
    member.prefer("footpath-mail", 1)
    assert press.mail(member) == []


def test_a_notice_with_nothing_to_say_or_nobody_to_tell_is_dropped(press):
    author, hidden = press.member(), press.member()
    press.hide_user(hidden)
    title, page, old, revision = press.revised()
    press.hide_text(title, old)
    dropped = [
        digest(author, press.page(stem="Secret")[1], 999_999),
        digest(hidden, page),
        digest(author, page) | {"user": 999_999},
        comparison(author, page, old),
        comparison(author, press.fruit[0], revision),
        alert(author, page, old, revision),
    ]
    assert press.notify(*dropped) == 0
    assert not press.wiki.sql("SELECT * FROM footpath_notice")


def test_a_page_deleted_or_restricted_before_sending_is_not_mentioned(each_press):
    author = each_press.member(edits=True)
    deleted, deleted_id, _, revision = each_press.revised("Doomed")
    restricted, restricted_id = each_press.page(stem="Doomed")
    pages = [deleted_id, restricted_id, each_press.fruit[0]]
    assert each_press.notify(digest(author, *pages), comparison(author, deleted_id, revision)) == 2
    each_press.act("delete", title=deleted)
    each_press.restrict(restricted)
    [mail] = each_press.mail(author)
    assert [word in prose(mail) for word in ("Fruit 0", "Doomed", "Secret")] == [True, False, False]
    assert not each_press.wiki.sql("SELECT * FROM footpath_notice WHERE fpn_due IS NOT NULL")


def test_alerts_are_for_those_who_ask_and_go_with_their_own_switch(press):
    reader = press.member()
    title, page, old, new = press.revised()
    reader.prefer("footpath-alerts", 1)
    press.wiki.configure("$wgFootpathScores = false;")
    [mail] = press.mail(reader, alert(reader, page, old, new), digest(reader, page))
    assert mail["Subject"] == f"[Orchard] {title} has changed substantially"
    assert f"Special:Diff/{old}/{new}" in body(mail)
    press.hide_text(title, old)
    assert "Special:Diff" not in press.preview(alert(reader, page, old, new))[0]["text"]
    press.wiki.configure("$wgFootpathScores = true; $wgFootpathForYou = false;")
    assert [press.notify(alert(reader, page, old, new)), press.notify(digest(reader, page))] == [0, 1]


def test_mail_is_in_the_member_s_language(press):
    author = press.member(edits=True)
    author.prefer("language", "he")
    press.wiki.configure("$wgAllowHTMLEmail = true;")
    [mail] = press.mail(author, digest(author, press.fruit[0]))
    assert "בדצמבר" in mail["Subject"]
    assert "יותר קוראים" in body(mail)
    assert lxml.html.fromstring(body(mail, "html")).xpath("//div[@lang = 'he']/@dir") == ["rtl"]


@pytest.mark.parametrize("language", ["ar", "de", "es", "fr", "he", "ru"])
def test_a_translated_mail_has_no_english_or_markup_left(press, language):
    author = press.member()
    author.prefer("language", language)
    author.prefer("footpath-alerts", 1)
    _, page, old, new = press.revised()
    notices = [
        digest(author, page, fell=[page], tips=[("link", page, page)]),
        comparison(author, page, new),
        comparison(author, page, new, None),
        alert(author, page, old, new),
    ]
    previews = press.preview(*notices)
    assert len(previews) == 4
    assert not re.findall(r"\b(?:[Yy]our?|the|readers)\b|[{}$⧼]", str([[*entry.values()] for entry in previews]))


def test_titles_and_names_stay_text_in_every_part(press):
    author = press.member(edits=True)
    title, page, _, revision = press.revised("=?utf-8?q?Ä?= ''a'' & \"b\" $2")
    press.wiki.configure('$wgAllowHTMLEmail = true; $wgSitename = "<i>{{Wiki}}\\r\\nBcc: other@example.org";')
    press.edit("MediaWiki:Emailsender", "Orchard")
    [mail] = press.mail(author, comparison(author, page, revision))
    assert mail["Subject"] == f"[<i>{{{{Wiki}}}} Bcc: other@example.org] Before and after your edit to {title}"
    assert "Bcc" not in mail
    assert f"You edited {title} on 29 December 2026" in prose(mail)
    html = lxml.html.fromstring(body(mail, "html"))
    assert html.xpath("//a/bdi/text()") == [title]
    assert not html.xpath("//i")


@pytest.mark.parametrize("wrong", [{"key": "é"}, {"key": ""}, {"key": "k" * 65}, {"kind": "news"}, {"rose": None}])
def test_one_bad_notice_refuses_the_whole_call(press, wrong):
    author = press.member()
    with pytest.raises(ApiError, match=f"footpath-badinput.*{next(iter(wrong))}"):
        press.notify(digest(author, press.fruit[0]), digest(author, press.fruit[0]) | wrong)
    assert not press.wiki.sql("SELECT * FROM footpath_notice")
