"""Comments on pages and sections, replies, and comments that become questions or answers."""

import time
from email.utils import formatdate

import lxml.html

from tests.extension.threads import ARTICLE, Form, criticise, form, latest

pytest_plugins = ["tests.extension.threads"]


def counts(page):
    return page.xpath("//a[@class = 'footpath-comment-count']/text()")


def test_a_comment_links_back_and_its_count_follows_through_every_cache(each_forum):
    forum, member = each_forum, each_forum.member()
    title, _ = forum.page(ARTICLE)
    talk = f"Talk:{title}"
    reader = forum.wiki.session()

    def cached():
        return lxml.html.fromstring(reader.http.get(forum.wiki.page_url(title)).text)

    assert len(cached().xpath("//a[@class = 'footpath-comment-section']")) == 2
    before = formatdate(usegmt=True)
    blank = form(member, "Comment", page=title, section="Cold_&_dark")
    assert blank.chosen == "self"
    [about] = blank.send(wptext="How cool?").page.find_class("footpath-about")
    assert about.text_content() == f"About the section Cold & dark of {title}:"
    assert about.xpath("a/@href")[0].endswith("#Cold_&_dark")
    assert latest(forum, talk)["user"] == member.name
    again = reader.http.get(forum.wiki.page_url(title), headers={"If-Modified-Since": before})
    assert again.status_code == 200
    assert counts(cached()) == ["1 comment", "1 comment"]
    assert cached().find_class("footpath-comment-count")[0].get("href").endswith(about.get("id"))

    reply = form(member, "Reply", page=talk, topic="Cold_&_dark")
    assert reply.send(wptext="Two lines.\nOf reply.").saved
    assert latest(forum, talk)["user"] == reply.chosen != member.name
    assert "\n:Two lines.\n:Of reply. [[User:" in latest(forum, talk)["text"]
    assert form(member, "Comment", page=title).send(wpsubject="All of it", wptext="Good. ~~~~").saved
    assert counts(cached()) == ["2 comments", "3 comments"]

    moved = forum.title()
    forum.act("move", to=moved, movetalk=1, **{"from": title})
    assert counts(forum.html(moved)) == ["2 comments", "3 comments"]
    assert forum.html(f"Talk:{moved}").find_class("footpath-about")[1].text_content() == f"About {moved}:"
    forum.act("delete", title=f"Talk:{moved}")
    assert counts(forum.html(moved)) == []


def test_without_javascript_a_criticism_comes_back_with_a_pseudonym_chosen(forum):
    member, (title, _) = forum.member(), forum.page()
    asked = form(member, "Comment", page=title).send(wpsubject="No", wptext="Wrong.", critical=1)
    assert latest(forum, f"Talk:{title}") is None
    assert "Nothing is posted yet" in asked.text
    assert asked.chosen != "self"
    assert asked.send().saved
    assert latest(forum, f"Talk:{title}")["user"] == asked.chosen
    assert form(member, "Comment", page=title, critical=1).send("self", wpsubject="Mine", wptext="Openly.").saved
    assert latest(forum, f"Talk:{title}")["user"] == member.name


def test_markup_in_a_heading_or_subject_stays_text_and_the_hook_names_the_pseudonym(forum):
    heard = forum.wiki.folder / "commented"
    forum.wiki.configure(f"""$wgHooks['FootpathCommented'][] = static function ( $page, $user, $revision ) {{
        file_put_contents( '{heard}', "$page {{$user->getName()}} $revision" );
    }};""")
    markup = "<img src=x> {{Fruit}} [[a|b]] ''c''"
    title, page = forum.page(f"__NOTOC__\n== <nowiki>{markup}</nowiki> ==\nText.", stem="It's ''odd''")
    member = forum.member()
    [link] = forum.html(title).xpath("//a[@class = 'footpath-comment-section']/@href")
    section = lxml.html.fromstring(member.session.http.get(forum.wiki.url + link).text).xpath(
        "//input[@name='section']"
    )
    blank = form(member, "Comment", page=title, section=section[0].value, critical=1)
    assert markup in blank.text
    shown = blank.send(wptext="Odd.")
    assert shown.page.find_class("footpath-about")[0].text_content() == f"About the section {markup} of {title}:"
    assert markup in shown.page.xpath("string(//*[@id = 'mw-content-text']//h2)")
    assert not shown.page.xpath("//img[@src = 'x']")
    assert counts(forum.html(title)) == ["1 comment", "1 comment"]
    assert heard.read_text() == f"{page} {blank.chosen} {latest(forum, f'Talk:{title}')['revid']}"


def test_a_refused_comment_keeps_its_text_and_a_hidden_page_has_no_form(forum):
    member, (title, _), (secret, _) = forum.member(), forum.page(), forum.page(stem="Secret")
    forged = form(member, "Comment", page=title).send(wpsubject="Hi", wptext="My words.", wpEditToken="+\\")
    assert forged.form.fields["wptext"].strip() == "My words."
    assert latest(forum, f"Talk:{title}") is None
    assert form(member, "Comment", page=secret).text == form(member, "Comment", page="No such page").text
    assert "no longer has that section" in form(member, "Comment", page=title, section="Gone").text
    criticise(member, title)
    topic = {"page": f"Talk:{title}", "topic": "A_doubt"}
    reply, promotion = form(member, "Reply", **topic), form(member, "PromoteComment", **topic)
    comment = form(member, "Comment", page=title)
    forum.admin.edit(f"Talk:{title}", "== Renamed ==")
    forum.act("delete", title=title)
    refusals = [(reply, "renamed"), (promotion, "renamed"), (comment, "no such page")]
    for opened, reason in [*refusals, (Form(forum.wiki.session(), reply.response), "log in")]:
        refused = opened.send(wptext="My </textarea> words.")
        assert reason in refused.text
        assert refused.page.xpath("//textarea")[0].value.endswith("My </textarea> words.")


def test_on_a_private_wiki_a_form_sent_after_logging_out_gives_back_its_text_and_nothing_else(forum):
    member, (title, _) = forum.member(), forum.page(ARTICLE)
    name = criticise(member, title)
    opened = [
        (form(member, "Reply", page=f"Talk:{title}", topic="A_doubt"), "wptext"),
        (form(member, "EditAsPseudonym", page=title, **{"as": name}), "wptext"),
        (form(member, "AskQuestion"), "text"),
    ]
    forum.wiki.configure("$wgGroupPermissions['*']['read'] = false;")
    stranger = forum.wiki.session()
    for blank, field in opened:
        refused = Form(stranger, blank.response).send(**{field: "My words."})
        assert refused.page.xpath("//textarea")[0].value.endswith("My words.")
        assert not any(hidden in refused.text for hidden in (title, "doubt", "Pears"))
    address = forum.wiki.page_url("Special:Comment")
    assert "footpath-comment" not in stranger.http.post(address, data={"page": title}).text
    assert "Login required" in stranger.http.get(address, params={"page": title}).text
    assert "Login required" in stranger.http.post(forum.wiki.page_url("Special:AllPages")).text


def test_comments_are_counted_quickly_among_unclosed_tags(forum):
    text = "{{#footpath-about:}}<pre>{{#footpath-about:Quoted}}</pre>" + "<nowiki>" * 100_000
    start = time.monotonic()
    parsed = forum.admin.call("parse", title="Talk:Tags", text=text, prop="properties")["parse"]
    assert parsed["properties"]["footpath-comments"] == '{"":1}'
    assert time.monotonic() - start < 15


def test_a_pseudonym_can_solve_a_captcha(forum):
    member, (title, _) = forum.member(), forum.page()
    forum.wiki.configure("$wgCaptchaTriggers['addurl'] = true;")
    asked = form(member, "Comment", page=title, critical=1).send(wpsubject="See", wptext="https://example.org/pears")
    assert not asked.send(wpCaptchaWord="quince").saved
    assert asked.send().send(wpCaptchaWord="pear").saved
    assert latest(forum, f"Talk:{title}")["user"] == asked.chosen


def test_while_off_nothing_shows_and_a_chosen_pseudonym_never_falls_back_to_the_real_name(forum):
    member, (title, _) = forum.member(), forum.page(ARTICLE)
    opened = form(member, "Comment", page=title, critical=1)
    forum.wiki.configure("$wgFootpathPseudonyms = false;")
    assert "Nothing was posted" in opened.send(wpsubject="No", wptext="Wrong.").text
    assert latest(forum, f"Talk:{title}") is None
    plain = form(member, "Comment", page=title)
    assert plain.offered == []
    assert member.name in plain.page.find_class("footpath-as")[0].text_content()
    forum.wiki.configure("$wgFootpathComments = false;")
    html = member.session.view(title).text
    assert [word in html for word in ("Picking", "footpath-comment", "ext.footpath.threads")] == [True, False, False]
    assert "turned off" in form(member, "Comment", page=title).text


def test_the_newer_markup_for_headings_gets_links_too_even_on_a_protected_page(forum):
    forum.wiki.configure("$wgParserEnableLegacyHeadingDOM = false;")
    title, _ = forum.page(f"__FORCETOC__\n{ARTICLE}")
    forum.act("protect", title=title, protections="edit=sysop")
    links = forum.html(title).xpath("//a[@class = 'footpath-comment-section']/@href")
    assert [link.partition("section=")[2] for link in links] == ["Picking", "Cold_%26_dark"]
    assert "section Cold & dark starts" in form(forum.member(), "Comment", page=title, section="Cold_&_dark").text


def test_a_comment_becomes_a_question_or_an_answer_linked_both_ways(forum):
    member, (title, _) = forum.member(), forum.page()
    talk, question = f"Talk:{title}", forum.title("Why do pears rot") + "?"
    pseudonym = criticise(member, title, "They rot from [[Fruit 1|the core]].")
    blank = form(member, "PromoteComment", page=talk, topic="A_doubt")
    assert (blank.chosen, blank.form.fields["wptext"].strip()) == (pseudonym, "They rot from [[Fruit 1|the core]].")
    assert "no question with that title" in blank.send(wpkind="answer", wpquestion=question).text
    assert not blank.send(wpquestion="é" * 200).saved
    assert blank.send(wpquestion=question).saved
    assert "already been asked" in blank.send(wpquestion=question).text
    assert blank.send(wpkind="answer", wpquestion=question).saved
    for page in (f"Question:{question}", f"Answer:{question} (answer 1)"):
        assert latest(forum, page)["user"] == pseudonym
        assert f"[[{talk}#A doubt|" in latest(forum, page)["text"]
        assert f"[[{page}|" in latest(forum, talk)["text"]
    assert latest(forum, talk)["user"] == pseudonym
    # An answer belongs to its question's thread.
    assert form(member, "Comment", page=f"Answer:{question} (answer 1)").chosen == pseudonym
    talk = forum.html(f"Answer talk:{question} (answer 1)", member.session)
    assert pseudonym in talk.find_class("footpath-pseudonym-warning")[0].text_content()


def test_in_a_browser_a_criticism_picks_a_pseudonym_and_any_comment_can_be_answered_under_one(forum, new_reader):
    critic, other, (title, _) = forum.member(), forum.member(), forum.page(ARTICLE)
    tab = new_reader(critic.session, viewport={"width": 360, "height": 700})
    tab.goto(forum.wiki.page_url(title) + "?useskin=minerva")
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    tab.locator(".footpath-comment-section").first.click()
    tab.wait_for_function("window.mw?.loader?.getState('ext.footpath.comment') === 'ready'")
    tab.get_by_label("Your comment").fill("Too early.")
    tab.get_by_label("This is a criticism").check()
    assert tab.get_by_label("a new pseudonym").is_checked()
    tab.get_by_role("button", name="Post comment").click()
    tab.locator(".footpath-pseudonym-warning").wait_for()
    first = latest(forum, f"Talk:{title}")["user"]

    tab = new_reader(other.session)
    tab.goto(forum.wiki.page_url(f"Talk:{title}"))
    tab.locator(".footpath-comment-reply").click()
    tab.get_by_label("Your reply").fill("Not for quinces.")
    tab.get_by_role("button", name="Post reply").click()
    tab.locator("dd", has_text="Not for quinces.").wait_for()
    assert len({first, latest(forum, f"Talk:{title}")["user"], critic.name, other.name}) == 4
