"""Looks for the owner in everything that others can fetch about a pseudonym and its posts."""

import json

from demo.wiki import ADMIN
from tests.extension.authors import Member, score
from tests.extension.threads import ARTICLE, claim, criticise, form, latest

pytest_plugins = ["tests.extension.threads"]

OWNER = "Zephyrine"
OWNER_ID = 73519428
EVERY_RIGHT_TO_LOOK = """
foreach ( [ 'suppressionlog', 'viewsuppressed', 'abusefilter-log-detail', 'abusefilter-view-private' ] as $right ) {
    $wgGroupPermissions['sysop'][$right] = true;
}
$wgEnotifWatchlist = $wgDefaultUserOptions['enotifwatchlistpages'] = true;
"""


def unusual_member(forum):
    forum.wiki.add_accounts([OWNER])
    forum.wiki.sql(f"UPDATE actor SET actor_user = {OWNER_ID} WHERE actor_name = '{OWNER}'")
    address = f"user_email = '{OWNER}@example.org', user_email_authenticated = '20260101000000'"
    forum.wiki.sql(f"UPDATE user SET user_id = {OWNER_ID}, {address} WHERE user_name = '{OWNER}'")
    return Member(forum.wiki, OWNER)


def everything(session, name, titles):
    """Yields each address with what it returned."""
    views = [
        (title, query) for title in titles for query in ({}, {"diff": "cur"}, {"action": "history", "feed": "atom"})
    ]
    views += [(title, {"action": action}) for title in titles[::2] for action in ("history", "info", "edit", "raw")]
    views += [(f"Special:Export/{title}", {"history": 1}) for title in titles]
    specials = ["Log", "RecentChanges", "NewPages", "BlockList", "AutoblockList", "AbuseLog", "AbuseLog/1", "Watchlist"]
    specials += ["Notifications", "PageScores", "PageScores/contributors", "FAQ", "Log/footpath", "Log/suppress"]
    specials += [f"{special}/{name}" for special in ("Contributions", "DeletedContributions", "Block", "UserRights")]
    views += [(f"Special:{special}", {}) for special in specials] + [(f"User:{name}", {})]
    for title, query in views:
        answer = session.view(title, **query)
        yield answer.url, f"{answer.headers}{answer.text}"
    pages = {"titles": "|".join(titles), "prop": "info|revisions|contributors|pageprops", "inprop": "watchers"}
    calls = [
        {"action": "query", **pages, "rvprop": "user|userid|comment|content|tags", "rvslots": "main", "export": 1},
        {"action": "query", "list": "users", "ususers": name, "usprop": "blockinfo|groups|rights|emailable|centralids"},
        {"action": "query", "list": "usercontribs|logevents|blocks", "ucuser": name, "lelimit": 500, "bklimit": 500},
        {"action": "query", "list": "recentchanges", "rcprop": "user|userid|comment|loginfo|tags", "rclimit": 500},
        {"action": "query", "list": "abuselog", "aflprop": "user|title|details"},
        {"action": "query", "meta": "notifications", "notformat": "model"},
        {"action": "discussiontoolspageinfo", "page": titles[0], "prop": "threaditemshtml"},
        {"action": "feedrecentchanges"},
        {"action": "feedcontributions", "user": name},
    ]
    for call in calls:
        answer = session.http.get(f"{session.url}/api.php", params={"format": "json", **call})
        yield answer.url, answer.text
    answer = session.http.get(f"{session.url}/rest.php/v1/page/{titles[0]}/history")
    yield answer.url, answer.text


def test_the_owner_appears_nowhere_until_the_claim(forum):
    forum.wiki.configure(EVERY_RIGHT_TO_LOOK)
    columns = "af_pattern, af_actor, af_timestamp, af_enabled, af_public_comments, af_actions"
    values = "'\"Zzz\" in added_lines', 1, '20260101000000', 1, 'Logs', ''"
    forum.wiki.sql(f"INSERT INTO abuse_filter ({columns}) VALUES ({values})")
    owner, author, moderator = unusual_member(forum), forum.member(), Member(forum.wiki, ADMIN)
    assert owner.id == OWNER_ID
    title, question = forum.title(), forum.title("Question:Why")
    talk = f"Talk:{title}"
    author.session.write("edit", title=title, text=ARTICLE, watchlist="watch")
    name = criticise(owner, title, f"Zzz, [[User:{author.name}]]. ~~~ {{{{subst:REVISIONUSER}}}}", section="Picking")
    assert form(author, "Reply", page=talk, topic="A_doubt").send("self", wptext="Why?").saved
    [thread] = owner.session.call("discussiontoolspageinfo", page=talk, prop="threaditemshtml")[
        "discussiontoolspageinfo"
    ]["threaditemshtml"]
    comment = thread["replies"][0]["replies"][0]["id"]
    assert form(owner, "Reply", page=talk, topic="A_doubt", comment=comment).send(wptext="Zzz, because.").saved
    assert form(owner, "PromoteComment", page=talk, topic="A_doubt").send(wpquestion=question.partition(":")[2]).saved
    assert form(author, "Answer", target=question).send(text="Because.").saved
    answer = question.replace("Question:", "Answer:") + " (answer 1)"
    rebuttal = form(owner, "Answer", target=answer, kind="rebuttal")
    assert rebuttal.chosen == name
    assert rebuttal.send(text="Zzz, not so.").saved
    pseudonym = latest(forum, question)["userid"]
    page = forum.admin.call("query", titles=question)["query"]["pages"][0]["pageid"]
    credit = [{"user": pseudonym, "credit": 3, "pages": 1}]
    forum.score(score(page) | {"authors": [{"user": pseudonym, "share": 1}]}, contributors=credit)
    forum.act("block", user=name, expiry="1 day", autoblock=1)
    assert not form(owner, "Reply", page=talk, topic="A_doubt").send(wptext="Again.").saved
    forum.wiki.run_jobs()
    forum.deliver()

    titles = [talk, question, answer.replace("(answer", "(rebuttal")]
    assert latest(forum, titles[2])["user"] == name
    # A moderator sees all that a member does, apart from that member's own notices and watchlist.
    fetched = dict(everything(moderator.session, name, titles))
    for own in ("Special:Notifications", "Special:Watchlist", "Special:MyImpact", talk, question):
        fetched[own] = author.session.view(own).text
    mails = [mail for mail in forum.sink.taken if OWNER not in mail["To"]]
    fetched["mail"] = "".join(f"{mail.items()}{mail.get_body().get_content()}" for mail in mails)
    bookmarks = json.dumps([{"title": question, "after": 0}])
    # The sidecar is told what every member reads, under their own id.
    events = [event for event in forum.sidecar.pull()["events"] if event["kind"] != "views"]
    fetched["sidecar"] = str([events, forum.sidecar.pages(page), forum.sidecar.call("revisions", pages=bookmarks)])
    assert [place for place, text in fetched.items() if OWNER in text or str(OWNER_ID) in text] == []
    # The search is no empty one: the pseudonym is there in most of these places.
    assert name in fetched["mail"]
    assert name in fetched[forum.admin.view("Special:AbuseLog/1").url]
    assert sum(name in text for text in fetched.values()) > len(fetched) / 2

    claim(owner, name)
    for place, query in ((talk, {}), (question, {}), (talk, {"action": "history"}), ("Special:RecentChanges", {})):
        assert OWNER in author.session.view(place, **query).text
    # DiscussionTools still finds the comments of a claimed pseudonym.
    assert thread["replies"][0]["id"] in author.session.view(talk).text
