"""What a pseudonym may do, what its owner gets from it, and what moderators can do about it."""

import json

import pytest

from demo.api import ApiError
from demo.mail import body
from demo.wiki import PASSWORD
from tests.extension.authors import borrow, score
from tests.extension.protocol import rate
from tests.extension.threads import ARTICLE, claim, criticise, form, latest

pytest_plugins = ["tests.extension.threads"]

# A second connection sees nothing that the request has not committed, as a replica would not.
REPLICA = """
$server = [ 'type' => 'mysql', 'host' => $wgDBserver, 'dbname' => $wgDBname, 'user' => 'root', 'password' => '' ];
$wgDBservers = [ $server + [ 'load' => 0 ], $server + [ 'load' => 1, 'is static' => true, 'serverName' => 'copy' ] ];
"""


def accounts(forum):
    return forum.wiki.sql("SELECT COUNT(*) FROM user")[0][0]


def attempt(member, title, under=None):
    return form(member, "Comment", page=title, critical=1).send(under, wpsubject="No", wptext="Wrong.")


def write_as(member, pseudonym, title, text="Written in disguise."):
    return form(member, "EditAsPseudonym", page=title, **{"as": pseudonym}).send(wptext=text)


def test_each_thread_gets_a_pseudonym_that_only_its_owner_can_use(forum):
    owner, other, (first, _), (second, _) = forum.member(), forum.member(), forum.page(), forum.page()
    name = criticise(owner, first)
    assert form(owner, "Comment", page=first).chosen == name
    elsewhere = form(owner, "Comment", page=second, critical=1)
    assert elsewhere.offered == ["self", elsewhere.chosen, name]
    assert not attempt(other, second, name).saved
    assert not attempt(other, second, "Chosen by me").saved
    assert "not one of your" in form(other, "EditAsPseudonym", page=first, **{"as": name}).text
    assert "not one of your" in form(other, f"ClaimPseudonym/{name}").text
    planted = form(owner, "Comment", page=second, **{"wpfootpath-as": "pseudonym:Jade Newt 123"})
    assert "Jade Newt 123" not in planted.offered
    assert latest(forum, f"Talk:{second}") is None
    assert name in form(owner, "MyPseudonyms").text
    assert "You have no pseudonyms" in form(other, "MyPseudonyms").text


def test_nobody_can_log_in_to_a_pseudonym_even_if_it_is_given_a_password(forum):
    name = criticise(forum.member(), forum.page()[0])
    mails = len(forum.sink.taken)
    forum.wiki.session().write("resetpassword", user=name)
    assert len(forum.sink.taken) == mails
    forum.wiki.maintenance("changePassword", f"--user={name}", f"--password={PASSWORD}")
    with pytest.raises(ApiError, match="Nobody can log in"):
        forum.wiki.session(name)


def test_the_owner_is_warned_and_can_go_on_editing_as_the_pseudonym(forum):
    owner, other, (title, _) = forum.member(), forum.member(), forum.page(ARTICLE)
    name = criticise(owner, title)
    for page in (title, f"Talk:{title}", f"User talk:{name}"):
        assert forum.html(page, owner.session, action="edit").find_class("footpath-pseudonym-warning")
        assert not forum.html(page, other.session, action="edit").find_class("footpath-pseudonym-warning")
    editor = form(owner, "EditAsPseudonym", page=title, section=1, **{"as": name})
    assert not editor.send(wptext="Forged.", wpEditToken="+\\").saved
    assert editor.send(wptext="== Picking ==\nPick late.").saved
    assert latest(forum, title)["user"] == name
    assert "Pick late.\n\n== Cold" in latest(forum, title)["text"]
    stale = editor.send(wptext="== Picking ==\nPick never.")
    assert "Pick never." in (latest(forum, title)["text"] if stale.saved else stale.form.fields["wptext"])
    watched = owner.session.call("query", list="watchlistraw")["watchlistraw"]
    assert {f"Talk:{title}", f"User talk:{name}"} <= {page["title"] for page in watched}


def test_a_thread_follows_answers_to_several_questions_and_merges(each_forum):
    forum, owner = each_forum, each_forum.member()
    older, newer, survivor = (f"Question:{forum.title('Why')}?" for _ in range(3))
    answer, rebuttal = (f"Answer:{forum.title('Reply')}" for _ in range(2))
    for question in (older, newer, survivor):
        forum.admin.edit(question, "Some details.")
    name = criticise(owner, newer)
    forum.admin.edit(answer, f"{{{{#footpath-answers:{newer}}}}}{{{{#footpath-answers:{older}}}}} Because.")
    assert form(owner, "Comment", page=answer).chosen == name
    assert form(owner, "Answer", target=answer, kind="elaboration").chosen == name
    assert form(owner, "Comment", page=survivor).chosen == "self"
    assert write_as(owner, name, rebuttal, f"{{{{#footpath-rebuts:{answer}}}}} No.").saved
    forum.admin.edit(older, f"#REDIRECT [[{survivor}]]")
    assert form(owner, "Answer", target=rebuttal, kind="elaboration").chosen == name
    assert forum.html(survivor, owner.session, action="edit").find_class("footpath-pseudonym-warning")
    assert forum.html(answer.replace(":", " talk:"), owner.session).find_class("footpath-pseudonym-warning")


def test_a_pseudonym_has_no_more_rights_than_its_owner(forum):
    owner, (title, _), (locked, _) = forum.member(), forum.page(), forum.page()
    name = criticise(owner, title)
    token = forum.admin.token("userrights")
    forum.admin.call("userrights", user=name, add="sysop", token=token)
    forum.act("protect", title=locked, protections="edit=sysop")
    assert not write_as(owner, name, locked).saved
    forum.edit(f"Talk:{title}", f"#REDIRECT [[{locked}]]")
    assert not attempt(owner, title).saved
    assert latest(forum, locked)["text"] == "Some text."


def test_pseudonyms_work_where_only_an_approved_group_with_confirmed_addresses_may_edit(forum):
    owner, outsider, (title, _) = forum.member(), forum.member(), forum.page()
    forum.admin.call("userrights", user=owner.name, add="bureaucrat", token=forum.admin.token("userrights"))
    forum.wiki.configure("""$wgEmailConfirmToEdit = $wgGroupPermissions['bureaucrat']['edit'] = true;
        $wgGroupPermissions['*']['edit'] = $wgGroupPermissions['user']['edit'] = false;""")
    assert attempt(owner, title).saved
    assert not attempt(outsider, title).saved


@pytest.mark.parametrize("kind", ["account", "page", "address"])
def test_a_blocked_owner_cannot_post_by_pseudonym(forum, kind):
    owner, (title, _) = forum.member(), forum.page()
    owner.session.http.headers["X-Forwarded-For"] = address = f"192.0.2.{owner.id % 250}"
    editor = form(owner, "EditAsPseudonym", page=f"Talk:{title}", **{"as": criticise(owner, title)})
    other, _ = forum.page()
    forum.edit(f"Talk:{other}", "Talk.")
    pages = (
        {"partial": 1, "allowusertalk": 1, "pagerestrictions": f"Talk:{title}|Talk:{other}"} if kind == "page" else {}
    )
    forum.act("block", user=address if kind == "address" else owner.name, expiry="1 day", **pages)
    before = accounts(forum)
    assert "blocked" in attempt(owner, title).text
    assert "blocked" in attempt(owner, other).text
    assert "blocked" in editor.send(wptext="Evading.").text
    assert accounts(forum) == before


def test_an_owner_and_their_pseudonyms_share_one_rate_limit(forum):
    owner, titles = forum.member(), [forum.page()[0] for _ in range(2)]
    forum.wiki.configure("$wgRateLimits['edit']['user'] = [ 4, 86400 ];")
    saved = [attempt(owner, title).saved for title in titles * 3]
    assert saved == [True] * 4 + [False] * 2
    with pytest.raises(ApiError, match="ratelimited"):
        owner.session.edit(forum.title(), "Under my own name.")


def test_making_pseudonyms_is_limited(forum):
    owner, (first, _), (second, _) = forum.member(), forum.page(), forum.page()
    forum.wiki.configure("$wgRateLimits['footpath-pseudonym']['user'] = [ 1, 86400 ];")
    name = criticise(owner, first)
    assert "many pseudonyms" in attempt(owner, second).text
    assert attempt(owner, second, name).saved


def test_no_pseudonym_is_made_on_a_read_only_wiki_or_for_an_owner_who_may_make_no_accounts(forum):
    owner, (title, _) = forum.member(), forum.page()
    before = accounts(forum)
    forum.act("block", user=owner.name, partial=1, allowusertalk=1, nocreate=1)
    assert "keeps you from making accounts" in attempt(owner, title).text
    opened = form(owner, "AskQuestion")
    forum.wiki.configure("$wgReadOnly = 'Pruning';")
    refused = opened.send(opened.offered[1], question="Is it open?", text="My words.")
    assert "Pruning" in refused.text
    assert refused.form.fields["text"].strip() == "My words."
    assert accounts(forum) == before


def test_a_new_pseudonym_is_used_twice_in_a_request_before_any_replica_has_it(forums):
    for forum in borrow(forums("mariadb")):
        owner, (title, _) = forum.member(), forum.page()
        forum.edit(f"Talk:{title}", "== A doubt ==\nWhy?")
        forum.wiki.configure(REPLICA)
        blank = form(owner, "PromoteComment", page=f"Talk:{title}", topic="A_doubt")
        assert blank.send(blank.offered[1], wpquestion=f"Why {title}?").saved
        assert latest(forum, f"Talk:{title}")["user"] == blank.offered[1]


def test_blocking_a_pseudonym_stops_them_all_and_leaves_the_owner_alone(forum):
    owner = forum.member()
    (first, _), (second, _), (third, _) = forum.page(), forum.page(), forum.page()
    blocked, _ = criticise(owner, first), criticise(owner, second)
    forum.act("block", user=blocked, expiry="1 day", autoblock=1)
    for title in (first, second, third):
        assert f"Your pseudonym {blocked} is blocked" in attempt(owner, title).text
    assert forum.wiki.sql("SELECT COUNT(*) FROM block_target WHERE bt_auto = 1") == [(0,)]
    assert not [name for name in owner.session.http.cookies.get_dict() if "BlockID" in name]
    assert attempt(owner, third, "self").saved
    forum.act("unblock", user=blocked)
    assert attempt(owner, second).saved


def test_the_owner_hears_once_of_a_reply_by_web_and_mail(forum):
    owner, other, (title, _) = forum.member(), forum.member(), forum.page()
    name = criticise(owner, title)
    assert form(other, "Reply", page=f"Talk:{title}", topic="A_doubt").send("self", wptext="I disagree.").saved
    assert form(owner, "Reply", page=f"Talk:{title}", topic="A_doubt").send(wptext="Still.").saved
    mention = f"[[User:{name}]] and [[User:{owner.name}]], look. ~~~~"
    other.session.write("edit", title=f"Talk:{title}", section="new", sectiontitle="Both", text=mention)
    notices = owner.session.call("query", meta="notifications")["query"]["notifications"]["list"]
    assert sorted(notice["type"] for notice in notices) == ["dt-subscribed-new-comment", "mention"]
    assert sum("I disagree." in body(mail) for mail in forum.sink.to(owner.address)) == 1


def test_scores_reach_the_owner_who_cannot_rate_and_a_claim_moves_the_credit(each_forum):
    forum, owner, other = each_forum, each_forum.member(), each_forum.member()
    (first, _), (second, _), title = forum.page(), forum.page(), forum.title()
    name, hidden = criticise(owner, first), criticise(owner, second)
    assert write_as(owner, name, title).saved
    pseudonym = latest(forum, title)["userid"]
    page = forum.admin.call("query", titles=title)["query"]["pages"][0]["pageid"]
    for authors in (
        [],
        [{"user": pseudonym, "share": 0.5}],
        [{"user": pseudonym, "share": 0.5}, {"user": owner.id, "share": 0.25}],
    ):
        forum.score(score(page) | {"authors": authors})
        with pytest.raises(ApiError, match="footpath-own"):
            rate(owner.session, page, 5)
    rate(other.session, page, 5)
    assert form(owner, "MyImpact").text.count("75%") == 1

    def history(after=0, seal=""):
        bookmark = {"title": title, "after": after, "seal": seal}
        return forum.sidecar.call("revisions", pages=json.dumps([bookmark]))["pages"][0]

    before = history()
    [revision] = before["revisions"]
    assert revision["user"] == pseudonym
    assert owner.name not in forum.html(f"Talk:{first}").text_content()
    blank = form(owner, f"ClaimPseudonym/{name}")
    assert not blank.send().saved
    assert not blank.send(wpsure=1, wpEditToken="+\\").saved
    assert not history(revision["id"], before["seal"])["restart"]
    forum.sidecar.take("page")
    claim(owner, name)
    assert page in [event["page"] for event in forum.sidecar.take("page")]
    after = history(revision["id"], before["seal"])
    assert (after["restart"], after["revisions"][0]["user"]) == (True, owner.id)
    assert not history(revision["id"], after["seal"])["restart"]
    assert forum.html(f"Talk:{first}").find_class("footpath-claimed")[0].text_content() == owner.name
    assert f"{owner.name} (as {name})" in forum.html(title, action="history").text_content()
    [notice] = forum.html(f"User:{name}").find_class("footpath-pseudonym-user")
    assert owner.name in notice.text_content()
    for place in (f"Talk:{second}", f"User:{hidden}", f"Special:Contributions/{hidden}"):
        assert owner.name not in forum.admin.view(place).text
    assert "already claimed" in form(owner, f"ClaimPseudonym/{name}").text
    assert name not in form(owner, "Comment", page=first).offered
    # Until the second of the claim is over, no rendering of its pages stays in the parser cache.
    forum.wiki.sql(f"UPDATE page SET page_touched = '20260101000000' WHERE page_title = '{first.replace(' ', '_')}'")
    assert owner.name in other.session.view(f"Talk:{first}").text
    forum.hide_user(owner)
    assert owner.name not in other.session.view(f"Talk:{first}").text
    assert owner.name not in other.session.view(title, action="history").text


def test_unmasking_needs_its_own_right_and_is_logged_without_the_answer(forum):
    owner, steward = forum.member(), forum.member()
    name = criticise(owner, forum.page()[0])
    assert forum.html("Special:UnmaskPseudonym", forum.admin).find_class("permissions-errors")
    forum.wiki.configure("$wgGroupPermissions['user']['footpath-unmask'] = true;")
    blank = form(steward, "UnmaskPseudonym")
    assert owner.name not in blank.send(wppseudonym=name, wpreason=" ").text
    assert owner.name not in blank.send(wppseudonym=name, wpreason="Threats", wpEditToken="+\\").text
    assert "is not a pseudonym" in blank.send(wppseudonym="Ada", wpreason="Threats").text
    assert f"{name} belongs to {owner.name}." in blank.send(wppseudonym=name, wpreason="Threats").text
    log = forum.html("Special:Log/footpath", forum.admin).text_content()
    assert log.count(f"unmasked the pseudonym User:{name} (Threats)") == 1
    assert owner.name not in log
