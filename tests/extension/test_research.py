"""Saved research, without JavaScript."""

import pytest

from tests.extension.explore import ON, Tab, answer, hit
from tests.extension.protocol import submit

BLACKLISTS = """
wfLoadExtensions( [ 'SpamBlacklist', 'AbuseFilter' ] );
$wgBlacklistSettings = [ 'spam' => [ 'files' => [] ] ];
$wgAbuseFilterEnableBlockedExternalDomain = true;
$wgSpamRegex = [ '/cheap pills/i' ];
"""


@pytest.fixture
def orchard(orchard):
    orchard.wiki.configure(ON)
    return orchard


def save(session, name, notes="", bookmarks="", **search):
    return Tab(session, "Special:Research/new", **search).press(
        "Save", wpname=name, wpnotes=notes, wpbookmarks=bookmarks
    )


def page_of(tab):
    return "Special:Research/" + tab.url.rpartition("/")[2]


def public_names(session):
    return Tab(session, "Special:Research").within("footpath-research-shared", "/li/bdi")


def test_research_is_saved_reopened_published_forked_exported_removed_and_deleted(each_orchard, each_service):
    orchard, fruit = each_orchard, each_orchard.fruit
    orchard.wiki.configure(ON)
    each_service.answers["/explore"] = answer(hit(fruit[2]))
    (owner_name, owner), (_, other) = orchard.member(), orchard.member()
    name, notes = orchard.title("🍐 <b>&amp; {{Rot}}"), "'''Plain''' <i>text</i>\n[[Pear]]"
    search = {"q": "pears", "relevant": fruit[0], "branch": "c:Rots", "removed": "core", "wquery": 50}
    tab = Tab(owner, **search).press("Save…").press("Save", wpname=name, wpnotes=notes, wpbookmarks="http://a.example/")
    page = page_of(tab)
    assert tab.within("footpath-research-notes", "") == [notes]
    assert tab.within("footpath-research-bookmarks") == ["http://a.example/"]
    assert "<b>" not in tab.source

    tab.press("Open in Explore").press("Not relevant: Fruit 2").press("Update…").press("Save").press("Make public")
    assert (page_of(tab), tab.within("footpath-research-notes", "")) == (page, [notes])
    assert name in public_names(orchard.anonymous())
    fork = Tab(other, page).press("Fork")
    assert f"Forked from {name} by {owner_name}." in fork.text
    Tab(other, page_of(fork)).press("Open in Explore")
    weights = {"query": 0.5, "relevant": 1, "notRelevant": 1}
    asked = {"text": "pears", "notRelevant": [fruit[2]], "branch": "c:Rots", "removed": ["core"], "weights": weights}
    assert each_service.asked("/explore")[-1].items() >= asked.items()
    [exported] = other.view("Special:Research/export").json()["research"]
    assert (exported["name"], exported["notes"], exported["audience"]) == (name, notes, "private")
    assert exported["relevant"] == [{"id": fruit[0], "title": "Fruit 0"}]

    tab.press("Make private")
    assert f"Forked from research by {owner_name} that is not public." in Tab(other, page_of(fork)).text
    tab.press("Make public")
    Tab(orchard.admin, page).press("Remove from public view").press("Remove from public view", wpreason="<Rude>")
    assert f"removed {page} from public view (<Rude>)" in Tab(orchard.admin, "Special:Log/footpath").text
    assert name not in public_names(other)
    assert "cannot be made public again" in submit(owner, page, do="publish").text
    copy = Tab(owner, page).press("Fork")
    assert "Reason: <Rude>" in copy.text
    assert "Make public" not in copy.text
    assert Tab(owner, page).press("Delete").press("Delete").within("footpath-research-own") == [name]
    assert Tab(owner, page).status == 404


def test_private_research_is_out_of_reach_even_for_admins_and_public_research_is_read_only(orchard):
    _, owner = orchard.member()
    tab = save(owner, "Diary", q="confidential")
    page, number = page_of(tab), tab.url.rpartition("/")[2]
    form = {"wpFormIdentifier": "research", "wpname": "Taken", "wpreason": "Because"}
    for path in ("", "/edit", "/delete", "/remove"):
        assert submit(orchard.admin, page + path, do="fork", **form).status_code == 404
    pages = [
        Tab(orchard.admin, open=number),
        Tab(orchard.admin, research=number),
        Tab(orchard.admin, "Special:Research"),
    ]
    assert not any("Diary" in seen.source or "confidential" in seen.source for seen in pages)

    assert "session" in tab.press("Make public", wpEditToken="forged").text
    assert Tab(orchard.anonymous(), page).status == 404
    tab.press("Make public")
    for path in ("", "/edit", "/delete", "/remove"):
        submit(orchard.ada, page + path, do="withdraw", **form)
    forged = Tab(owner, f"{page}/edit").press("Save", wpname="Forged", wpEditToken="forged")
    assert (forged.field("wpname"), "session" in forged.text) == ("Forged", True)
    assert "Diary" in public_names(orchard.ada)


def test_marks_on_restricted_pages_are_left_out_for_others_and_of_their_forks(orchard):
    title, secret = orchard.page(stem="Secret")
    tab = save(orchard.admin, "Plots", relevant=f"{secret}|{orchard.fruit[0]}", branch="c:Secret plots")
    assert title in tab.press("Make public").text
    seen = Tab(orchard.ada, page_of(tab))
    assert "Fruit 0" in seen.text
    assert "Secret" not in seen.source
    fork = seen.press("Fork").press("Make public")
    assert "Secret" not in Tab(orchard.admin, page_of(fork)).text


def test_a_blocked_member_can_only_withdraw_and_a_hidden_one_vanishes(orchard):
    name, owner = orchard.member()
    first, second = (save(owner, title).press("Make public") for title in ("First", "Second"))
    fork = Tab(orchard.ada, page_of(first)).press("Fork")
    orchard.act("block", user=name)
    assert "you are blocked" in Tab(owner, page_of(first) + "/edit").press("Save", wpnotes="Abuse").text
    assert "you are blocked" in second.press("Make private").press("Make public").text
    assert {"First", "Second"} & set(public_names(orchard.ada)) == {"First"}
    orchard.act("block", user=name, hidename=1, reblock=1)
    assert Tab(orchard.ada, page_of(first)).status == 404
    assert name not in Tab(orchard.ada, page_of(fork)).source + Tab(orchard.ada, "Special:Research").source


def test_the_wikis_spam_lists_hold_on_saving_publishing_and_editing(orchard):
    _, owner = orchard.member()
    early = save(owner, "Early", bookmarks="https://spam.example/")
    orchard.wiki.add_pages(
        {
            "MediaWiki:Spam-blacklist": r"spam\.example",
            "MediaWiki:BlockedExternalDomains.json": '[{"domain": "blocked.example", "notes": ""}]',
        }
    )
    orchard.wiki.configure(BLACKLISTS)
    assert 'does not allow "spam.example"' in early.press("Make public").text
    assert "does not allow" in save(owner, "Pasted", q="See http://spam.example").press("Make public").text
    public = save(owner, "Clean", bookmarks="https://fine.example/").press("Make public")
    for field, text in (
        ("wpname", "Cheap pills"),
        ("wpnotes", "(http://fine.example/,HTTP://www.\N{FULLWIDTH LATIN SMALL LETTER S}pam.example)"),
        ("wpbookmarks", "https://www.blocked.example./x"),
    ):
        refused = Tab(owner, page_of(public) + "/edit").press("Save", **{field: text})
        assert ("does not allow" in refused.text, refused.field(field)) == (True, text)
    assert Tab(owner, page_of(public)).within("footpath-research-bookmarks") == ["https://fine.example/"]


def test_limits_are_stated_and_refused_text_comes_back(orchard):
    _, owner = orchard.member()
    for field, text, complaint in (
        ("name", "n" * 121, "at most 120 characters"),
        ("notes", "n" * 10_001, "longer than 10,000"),
        ("bookmarks", "\n".join(["http://a.example"] * 51), "room for 50"),
        ("bookmarks", "http://a.example\njavascript:alert(1)", "Bookmark 2 must"),
        ("bookmarks", "http://wiki.example@elsewhere.example", "Bookmark 1 must"),
    ):
        tab = save(owner, **{"name": "Name", field: text}, q="pears")
        assert (complaint in tab.text, tab.field(f"wp{field}"), tab.field("q")) == (True, text, "pears")
    orchard.wiki.configure("$wgRateLimits['footpath-research'] = [ 'user' => [ 1, 600 ] ];")
    tab = save(owner, "Many")
    assert "too many times" in tab.press("Fork").text
    columns = "owner audience reason updated name notes bookmarks query origin origin_owner"
    listed = ", ".join(f"fre_{column}" for column in columns.split())
    for _ in range(7):
        orchard.wiki.sql(
            f"INSERT INTO footpath_research ({listed}) SELECT {listed} FROM footpath_research WHERE fre_name = 'Many'"
        )
    assert "can keep 100" in tab.press("Fork").text
