"""The forms, the question's page and the notices."""

import pytest

from demo.api import ApiError
from tests.extension.authors import ECHO, notice, prose
from tests.extension.conftest import borrow
from tests.extension.faq import complaint, marks, open_forum, order
from tests.extension.protocol import rate, status
from tests.extension.service import StandIn


@pytest.fixture(scope="module")
def shared(open_wiki):
    with open_forum(open_wiki, settings=ECHO + "$wgFootpathPseudonyms = $wgFootpathComments = true;") as opened:
        yield opened


@pytest.fixture
def forum(shared):
    yield from borrow(shared)


@pytest.fixture
def similar(forum):
    """The title of a question that the service finds like any other, beside one that only admins may read."""
    (title, question), (_, secret) = forum.question(), forum.question(stem="Secret")
    service = StandIn(forum.wiki.secret)
    service.answers["/similar"] = {"questions": [secret, question], "pages": forum.fruit[:1]}
    service.announce(forum.sidecar)
    yield title.removeprefix("Question:")
    service.stop()
    forum.sidecar.acknowledge([], status())


def test_similar_questions_come_before_saving_and_forbidden_characters_get_a_safe_form(forum, similar):
    first = forum.fill(forum.ada, "AskQuestion", {"question": "Is <b>C#</b> 100%25 [[safe]]?", "text": "My details."})
    page = forum.parsed(first)
    assert page.xpath("//*[@id='footpath-similar']//bdi/text()") == [similar, "Fruit 0"]
    saved = forum.parsed(forum.send(forum.ada, page.get_element_by_id("footpath-askquestion")))
    narrow = "Question:Is <b>C#</b> 100%25 [[safe]]?"
    wide = "".join(chr(ord(letter) + 0xFEE0) if letter in "<>#%[]" else letter for letter in narrow)
    assert saved.get_element_by_id("firstHeading").text_content() == wide
    assert "My details." in saved.text_content()
    assert saved.xpath("//a[@class='footpath-author']/bdi/text()") == ["Ada"]


def test_a_failed_save_says_why_and_keeps_the_text(forum):
    title, _ = forum.question()
    member = forum.member()
    failures = [
        ("AskQuestion", {"question": title}, "asked already"),
        ("AskQuestion", {"question": "Why " * 80}, "too long"),
        ("AskQuestion", {"question": "../up"}, "cannot be a page's title"),
        ("AskQuestion", {"question": "Forged?", "wpEditToken": "x"}, "session had ended"),
        ("Answer", {"target": "Fruit 0"}, "no question called"),
        ("Answer", {"target": title, "also": "<i>Nothing</i>"}, '"<i>Nothing</i>"'),
        ("Answer", {"target": title, "source": "Fruit 0#Missing"}, "no page or section"),
    ]
    for page, fields, words in failures:
        response = forum.fill(member.session, page, text="My long text.", **fields)
        assert words in complaint(response)
        assert "My long text." in response.text
    form = forum.html("Special:Answer", member.session, target=title).get_element_by_id("footpath-answer")
    forum.act("block", user=member.name, expiry="1 day")
    response = forum.send(member.session, form, text="My long text.")
    assert "blocked" in complaint(response)
    assert "My long text." in response.text
    assert order(forum.html(title)) == []


def test_the_wikis_rate_limit_on_edits_applies(forum):
    member = forum.member()
    forum.wiki.configure("$wgRateLimits['edit']['user'] = [ 2, 3600 ];")
    for question in ("Is once allowed?", "Is twice allowed?"):
        assert not complaint(forum.fill(member.session, "AskQuestion", question=question))
    assert "rate limit" in complaint(forum.fill(member.session, "AskQuestion", question="Is thrice allowed?"))


def test_a_visitor_gets_a_temporary_account_where_the_wiki_has_them(forum):
    forum.wiki.configure("$wgAutoCreateTempUser['enabled'] = true;")
    visitor = forum.anonymous()
    page = forum.parsed(forum.fill(visitor, "AskQuestion", question="Who am I?"))
    assert page.xpath("string(//a[@class='footpath-author'])").startswith("~2")
    assert not forum.html("Special:AskQuestion", visitor).xpath("//input[@type='radio'][@name='wpfootpath-as']")


def test_a_captcha_is_asked_for_in_the_form(forum):
    forum.wiki.configure(
        "wfLoadExtensions( [ 'ConfirmEdit', 'ConfirmEdit/QuestyCaptcha' ] ); $wgCaptchaTriggers['create'] = true;"
        "$wgCaptchaQuestions = [ 'Which fruit?' => 'pear' ]; $wgCaptchaClass = 'QuestyCaptcha';"
    )
    asked = forum.parsed(forum.fill(forum.ada, "AskQuestion", question="Is anyone there?"))
    assert "Which fruit?" in asked.text_content()
    saved = forum.send(forum.ada, asked.get_element_by_id("footpath-askquestion"), wpCaptchaWord="pear")
    assert "Question:Is_anyone_there" in saved.url


def test_an_answer_serves_several_questions_with_a_section_that_readers_may_see(forum):
    (first, _), (second, _) = forum.question(), forum.question()
    source, _ = forum.page("Lead.\n== Cold & [dry] ==\nKeep cool.")
    form = forum.html("Special:Answer", forum.ada, target=first, text="See here.").get_element_by_id("footpath-answer")
    assert "first 10 links count" in form.text_content()
    response = forum.send(forum.ada, form, also=second.removeprefix("Question:"), source=f"{source}#Cold & [dry]")
    [answer] = order(forum.parsed(response))
    assert response.url.endswith(f"#footpath-contribution-{answer}")
    [shown] = forum.html(second).xpath("//article")
    assert all(words in shown.text_content() for words in ("See here.", "Keep cool.", "Ada", "New"))
    own = forum.html(forum.sidecar.page(answer)["title"])
    assert own.xpath("//*[@class='footpath-targets']//bdi/text()") == [first, second]
    assert "Keep cool." in own.text_content()
    assert not own.xpath("//*[@id='footpath-foryou']")

    forum.edit(source, "== Cold & [dry] ==\nKeep cold.")
    assert "Keep cold." in forum.html(second).text_content()
    forum.restrict(source)
    page = forum.html(second)
    assert not any(words in page.text_content() for words in ("Keep cold.", "Secret"))
    assert "no longer available" in page.xpath("string(//details/article)")
    assert forum.contribution(answer)["retracted"]
    assert "Keep cold." in forum.html(second, forum.admin).text_content()
    assert "Keep cold." not in forum.sidecar.page(answer)["html"]


def test_answers_follow_the_published_order_and_no_cache_keeps_an_old_one(forum):
    title, question = forum.question()
    (_, weak), (name, second), (gone, best) = (forum.respond(title) for _ in range(3))
    _, rebuttal = forum.respond(name, "rebuts")
    reader = forum.wiki.session()
    assert order(forum.html(title, reader)) == [weak, second, rebuttal, best]
    forum.stand(question, best, second, weak, weak=[weak])
    forum.stand(second, rebuttal, dispute="disputed")
    forum.stand(best, dispute="undecided", rests_on=second)
    _, late = forum.respond(title)
    forum.respond(title, stem="Secret")
    reader.http.headers["If-Modified-Since"] = reader.view(title).headers["Date"]
    page = forum.html(title, reader)
    assert order(page) == [best, late, second, rebuttal, weak]
    assert order(page, f"//article[@data-page={second}]") == [rebuttal]
    assert order(page, "//details") == [weak]
    expected = [["Undecided", "Rests on a disputed answer"], ["New"], ["Disputed"], []]
    assert [marks(page, one) for one in (best, late, second, rebuttal)] == expected
    assert page.xpath("//*[@id='footpath-answers']/following::*[@id='footpath-foryou']")
    forum.act("delete", title=gone)
    assert best not in order(forum.html(title, reader))


def test_a_hidden_author_is_not_named_and_a_cycle_ends(forum):
    title, _ = forum.question()
    member = forum.member()
    name, answer = forum.respond(title, member=member)
    assert member.name in forum.html(title).text_content()
    forum.hide_user(member)
    assert member.name not in forum.html(title).text_content()
    other, rebuttal = forum.respond(name, "rebuts")
    forum.edit(name, f"{{{{#footpath-rebuts:{other}}}}}")
    assert order(forum.html(name)) == [rebuttal]
    assert order(forum.html(other)) == [answer]


def test_only_the_asker_marks_a_solution_and_only_the_author_retracts(forum):
    asker, author = forum.member(), forum.member()
    title, question = forum.question(asker)
    name, answer = forum.respond(title, member=author)
    assert marks(forum.parsed(forum.press(asker.session, title, answer, "solve")), answer) == ["Solved it", "New"]
    assert forum.contribution(answer)["solves"] == [question]
    [form] = forum.html(title, author.session).xpath("//form[button[@value='retract']]")
    assert "Only its author" in complaint(forum.send(author.session, form, {"mark": "unsolve"}))
    assert complaint(forum.send(author.session, form, {"mark": "retract"}, wpEditToken="x"))
    with pytest.raises(ApiError, match="Only this page's author"):
        asker.session.write("edit", title=name, prependtext="{{#footpath-retracted:}}")
    text = forum.admin.view(name, action="raw").text
    forum.wiki.sql("DELETE FROM footpath_notice")
    forum.ada.edit(name, "#REDIRECT [[Fruit 0]]")
    with pytest.raises(ApiError, match="Only this page's author"):
        forum.ada.edit(name, "{{#footpath-retracted:}}" + text)
    forum.ada.edit(name, f"{text} Restored.")
    assert not forum.wiki.sql("SELECT 1 FROM footpath_notice")
    assert not forum.contribution(answer)["retracted"]
    assert order(forum.parsed(forum.press(author.session, title, answer, "retract")), "//details") == [answer]
    assert forum.contribution(answer)["retracted"]
    forum.press(author.session, title, answer, "restore")
    assert marks(forum.parsed(forum.press(asker.session, title, answer, "unsolve")), answer) == ["New"]


def test_only_the_author_or_an_admin_moves_a_page_where_its_marks_are_not_guarded(forum):
    author = forum.member()
    name, _ = forum.respond(forum.question()[0], member=author)
    outside = forum.title("Outside")
    forum.ada.write("move", to=f"{name} renamed", **{"from": name})
    with pytest.raises(ApiError, match="into or out of"):
        forum.ada.write("move", to=outside, **{"from": f"{name} renamed"})
    author.session.write("move", to=outside, **{"from": f"{name} renamed"})
    with pytest.raises(ApiError, match="into or out of"):
        forum.ada.write("move", to=f"{name} again", **{"from": outside})
    forum.move(outside, f"{name} again")


def test_no_other_site_may_frame_a_members_buttons(forum):
    title, _ = forum.question()
    for page in (title, forum.respond(title)[0]):
        assert forum.ada.view(page).headers["X-Frame-Options"] == "DENY"
        anonymous = forum.wiki.session().view(page).headers
        assert "X-Frame-Options" not in anonymous
        assert "no-store" in anonymous["Cache-Control"]


def test_members_rate_what_others_wrote_without_javascript(forum):
    member = forum.member()
    title, _ = forum.question()
    _, answer = forum.respond(title)
    forum.respond(title, member=member)
    source = forum.title("Source")
    member.session.edit(source, "Mine.")
    _, showing = forum.respond(title, text=f"{{{{#footpath-source:{source}}}}}")
    forum.wiki.configure("$wgFootpathScores = false;")
    with pytest.raises(ApiError, match="footpath-own"):
        rate(member.session, showing, 5)
    [form] = forum.html(title, member.session).xpath("//form[contains(@action, 'RatePage')]")
    response = forum.send(member.session, form, {"rating": "4"})
    assert response.url.endswith(f"#footpath-contribution-{answer}")
    assert forum.parsed(response).xpath("//article//button[@aria-pressed='true']/@value") == ["4"]


def test_the_queries_do_not_grow_with_the_answers(forum):
    titles = [forum.question()[0] for _ in range(2)]
    markup = "{{{{#footpath-answers:{}}}}} Text."
    pages = {f"Answer:Bulk {number}": markup.format(titles[number > 1]) for number in range(10)}
    rate(forum.ada, forum.wiki.add_pages(pages)["Answer:Bulk 0"], 3)
    # A body is not kept within the second of its edit.
    forum.wiki.sql("UPDATE page SET page_touched = '20260101000000' WHERE page_title LIKE 'Bulk%'")
    log = forum.wiki.folder / "queries.log"
    forum.wiki.configure(f"$wgDebugDumpSql = true; $wgDebugLogGroups['rdbms'] = '{log}';")

    def queries(title):
        forum.ada.view(title)
        log.unlink()
        forum.ada.view(title)
        return log.read_text().count("SELECT")

    assert 0 < queries(titles[1]) <= queries(titles[0]) + 2


def test_authors_hear_once_of_what_others_do(forum):
    asker, author = forum.member(), forum.member()
    title, question = forum.question(asker)
    name, answer = forum.respond(title, member=author)
    author.session.write("edit", title=name, appendtext=f" As [[{title}]] says.")
    forum.respond(name, "elaborates", member=author)
    forum.respond(name, "elaborates")
    forum.respond(name, "rebuts")
    forum.respond(name, "rebuts", stem="Secret")
    forum.page(f"See [[{name}]].")
    talk = name.replace("Answer:", "Answer talk:")
    asker.session.write("edit", title=talk, section="new", sectiontitle="A thought", text="Is that so?")
    asker.session.write("edit", title=talk, appendtext="\n:I think not.")
    [mail] = forum.mail(asker)
    assert f"Your question {title} has been answered in {name}." in prose(mail)
    mails = forum.mail(author, notice("shaken", author, page=answer, restsOn=question))
    news = ["has been elaborated", "has been rebutted", "has been linked to", "has a new comment"]
    news.append("rests on a disputed answer")
    assert [mail["Subject"].split(name)[1].strip() for mail in mails] == news
    assert len(author.notifications()) == len(news)


def test_the_owner_of_a_pseudonym_gets_its_notices_and_retracts_under_its_name(forum):
    owner = forum.member()
    title, _ = forum.question()
    name, _ = forum.respond(title)
    _, rebuttal = order(
        forum.parsed(forum.fill(owner.session, "Answer", {"target": name, "kind": "rebuttal"}, text="No."))
    )
    page = forum.sidecar.page(rebuttal)
    assert page["contribution"]["user"] != owner.id
    forum.respond(page["title"], "rebuts")
    forum.fill(forum.ada, "Comment", {"page": page["title"]}, wpsubject="A thought", wptext="Is that so?")
    assert [mail["Subject"].split(page["title"])[1].strip() for mail in forum.mail(owner)] == [
        "has been rebutted",
        "has a new comment",
    ]
    forum.press(owner.session, title, rebuttal, "retract")
    assert forum.contribution(rebuttal)["retracted"]
    assert owner.name not in forum.ada.view(page["title"], action="history").text + forum.ada.view(title).text


def test_on_a_phone_a_member_is_offered_likes_while_typing_and_rates_in_place(forum, similar, new_reader):
    title = f"Question:{similar}"
    forum.respond(title)
    _, answer = forum.respond(title, text="W" * 200)
    tab = new_reader(forum.ada, viewport={"width": 320, "height": 700})
    tab.goto(f"{forum.wiki.page_url('Special:AskQuestion')}?useskin=minerva")
    tab.wait_for_selector("#footpath-similar", state="attached")
    tab.get_by_label("Your question").fill("Do quinces keep?")
    tab.get_by_role("link", name=similar).wait_for()
    tab.get_by_role("button", name="Publish question").click()
    tab.wait_for_url("**/Question:Do_quinces_keep*")

    tab.goto(f"{forum.wiki.page_url(title)}?useskin=minerva")
    tab.wait_for_function("window.mw?.loader.getState( 'ext.footpath.rating' ) === 'ready'")
    form = tab.locator(f"#footpath-contribution-{answer} .footpath-rating")
    form.locator("button[value='5']").click()
    form.locator("[role=status]:not(:empty)").wait_for()
    assert [(event["page"], event["rating"]) for event in forum.sidecar.take("rating")] == [(answer, 5)]
    assert tab.evaluate("document.documentElement.scrollWidth") == 320
