"""The switch, the markup and its index. The index is on MariaDB here, and on SQLite in test_faq_pages.py."""

import pytest

from demo.mediawiki import CHECKOUT
from footpath.config.errors import FootpathError
from tests.extension.faq import FAQ, open_forum, order

CHECK = str(CHECKOUT / "extension/maintenance/CheckFaq.php")


@pytest.fixture(scope="module")
def forum(open_wiki):
    with open_forum(open_wiki, "mariadb") as opened:
        yield opened


def test_the_faq_hides_no_page_when_it_comes_and_strands_none_when_it_goes(make_wiki):
    wiki = make_wiki()
    admin = wiki.session("Admin")

    def namespaces():
        found = admin.call("query", meta="siteinfo", siprop="namespaces")["query"]["namespaces"]
        return {int(number): one["name"] for number, one in found.items() if int(number) >= 100}

    assert namespaces() == {}
    assert admin.view("Special:AskQuestion").status_code == 404
    admin.edit("QUESTION : time", "A programme.")
    wiki.configure(FAQ + "$wgExtraNamespaces[3102] = 'Recipe'; $wgNamespaceAliases['answer'] = NS_HELP;")
    wiki.maintenance("update", "--quick")
    status = admin.view("Special:Footpath").text
    assert all(words in status for words in ("stays off", "QUESTION : time", "3102 (Recipe)", 'called "Answer"'))
    assert "A programme." in admin.view("QUESTION : time").text
    with pytest.raises(FootpathError, match='"QUESTION : time" would vanish'):
        wiki.maintenance(CHECK)

    admin.write("move", to="Question time", noredirect=1, **{"from": "QUESTION : time"})
    wiki.configure("$wgFootpathAnswerNamespace = 3200; $wgNamespaceAliases = [];")
    expected = {3100: "Question", 3101: "Question talk", 3102: "Recipe", 3200: "Answer", 3201: "Answer talk"}
    assert namespaces() == expected
    admin.edit("Question:Why?", "Details.")
    admin.edit("Answer:So", "{{#footpath-answers:Question:Why?}}\nBecause.")

    wiki.configure("$wgFootpathAnswerNamespace = 3300;")
    assert "3100, 3200" in admin.view("Special:Footpath").text
    wiki.configure("$wgFootpathFaq = false;")
    assert namespaces() == expected
    page = admin.view("Answer:So", action="view").text
    assert "Because." in page
    assert "An answer to" in page
    assert "#footpath-answers" not in page
    assert "footpath-actions" not in page


def test_the_sidecar_learns_what_each_contribution_is(forum):
    pull = forum.sidecar.pull()
    assert pull["faq"] == {"questions": 3100, "answers": 3102, "answerLinks": 10}
    assert pull["site"]["relatedNamespaces"] == [0, 3100, 3102]
    (first, one), (second, two) = forum.question(), forum.question()
    source, source_id = forum.page("Lead.\n== Cold store ==\nKeep cool.\n=== Frost ===\nAvoid.\n== Other ==\nNo.")
    title, answer = forum.respond(f"{first}|{second}", text=f"{{{{#footpath-source:{source}#Cold store}}}}Mine.")
    _, rebuttal = forum.respond(title, "rebuts")
    forum.edit(second, f"{{{{#footpath-solved:{title}}}}}")
    page = forum.sidecar.page(answer)
    expected = {"kind": "answer", "user": 1, "targets": [one, two], "solves": [two], "retracted": False}
    assert page["contribution"] | {"time": 0} == expected | {"source": source_id, "time": 0}
    assert all(words in page["html"] for words in ("Mine.", "Keep cool.", "Avoid."))
    assert not any(words in page["html"] for words in ("Lead.", "No.", "href"))
    assert forum.contribution(rebuttal)["kind"] == "rebuttal"
    assert forum.contribution(source_id) is None
    forum.stand(one, answer)
    forum.stand(one, answer, weak=[answer])
    assert order(forum.html(first), "//details") == [answer, rebuttal]
    forum.write("answers", gone=[one])
    assert order(forum.html(first), "//details") == []
    forum.act("delete", title=source)
    assert forum.contribution(answer)["retracted"]
    assert order(forum.html(first), "//details") == [answer, rebuttal]


def test_a_target_outlasts_moves_and_follows_a_merge(forum):
    (title, question), (other, kept) = forum.question(), forum.question()
    name, answer = forum.respond(title)
    moved = forum.move(title, f"{title} Moved", noredirect=1)
    forum.edit(title, "Another question under the old title.")
    forum.act("edit", title=name, appendtext=" More.")
    assert forum.contribution(answer)["targets"] == [question]

    forum.sidecar.take("page")
    forum.edit(moved, f"#REDIRECT [[{other}]]")
    assert answer in [event["page"] for event in forum.sidecar.take("page")]
    assert forum.contribution(question) is None
    other = forum.move(other, f"{other} Moved", noredirect=1)
    assert order(forum.html(other)) == [answer]

    forum.act("delete", title=other)
    assert forum.contribution(answer)["targets"] == []
    forum.act("undelete", title=other)
    assert forum.contribution(answer)["targets"] == [kept]
    forum.edit(moved, "Not the same after all.")
    assert forum.contribution(answer)["targets"] == [question]


def test_the_form_takes_no_title_that_a_deleted_answer_had(forum):
    title, _ = forum.question()
    stem = title.replace("Question:", "Answer:")
    forum.fill(forum.ada, "Answer", {"target": title}, text="First.")
    forum.act("delete", title=f"{stem} (answer 1)")
    [answer] = order(forum.parsed(forum.fill(forum.ada, "Answer", {"target": title}, text="Second.")))
    assert forum.sidecar.page(answer)["title"] == f"{stem} (answer 2)"


def test_a_link_makes_one_notice_for_the_author(forum):
    title, question = forum.question(forum.member())
    linking, page = forum.page(f"[[{title}]]")
    forum.edit(linking, "Unlinked.")
    forum.edit(linking, f"[[{title}]] again.")
    notices = forum.wiki.sql("SELECT fpn_key FROM footpath_notice WHERE fpn_key LIKE 'link/%'")
    assert notices == [(f"link/{question}/{page}/0".encode(),)]
