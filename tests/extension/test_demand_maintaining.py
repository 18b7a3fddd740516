"""Special:MaintainFAQ."""

import time

import lxml.html

from tests.extension.demand import eventually, ranked
from tests.extension.faq import marks
from tests.extension.protocol import submit

pytest_plugins = ["tests.extension.demand"]

TOOLS = "Special:MaintainFAQ"


def press(forum, tool):
    """Sends the first form of a tool's list."""
    form = forum.html(f"{TOOLS}/{tool}", forum.admin).xpath("//ul[@class = 'footpath-faq-list']//form")[0]
    return forum.admin.http.post(forum.wiki.url + form.action, data=dict(form.fields)).text


def search(session, text, **headers):
    query = {"title": "Special:Search", "search": text, "fulltext": 1}
    session.http.get(f"{session.url}/index.php", params=query, headers=headers)


def searches(forum):
    rows = forum.wiki.sql("SELECT fms_text FROM footpath_missed_search ORDER BY fms_text")
    return [text.decode() if isinstance(text, bytes) else text for (text,) in rows]


def test_every_tool_says_what_will_appear_and_needs_the_right_and_a_token(forum):
    for tool in ("duplicates", "retire", "retired", "searches", "unreached"):
        assert "here" in forum.html(f"{TOOLS}/{tool}", forum.admin).find_class("footpath-empty")[0].text_content()
    assert "Permission error" in submit(forum.ada, f"{TOOLS}/round", previous=0).text
    assert "session" in submit(forum.admin, f"{TOOLS}/round", previous=0, wpEditToken="+\\").text
    assert forum.sidecar.call("importance")["round"] == 0


def test_merging_is_an_edit_of_the_maintainer_s(forum):
    name, page = forum.question(text="My own words.")
    forum.rank(ranked(page, duplicate=forum.why[0]), ranked(forum.why[0]), ranked(forum.why[1], duplicate=999_999))
    assert forum.listed(TOOLS, forum.admin) == [name]
    assert "The questions are merged" in press(forum, "duplicates")
    history = forum.admin.call("query", prop="revisions", pageids=page, rvprop="user|content", rvslots="*", rvlimit=5)
    assert [(one["user"], one["slots"]["main"]["content"]) for one in history["query"]["pages"][0]["revisions"]] == [
        ("Admin", "#REDIRECT [[Question:Why 0?]]"),
        ("Admin", "My own words."),
    ]
    assert name not in forum.listed()
    assert "Nothing was changed" in submit(forum.admin, TOOLS, page=forum.why[0], into=page).text


def test_a_merge_hands_its_solution_to_a_question_that_has_none(forum):
    kept, into = forum.question()

    def merge_solved(maintainer, into):
        name, page = forum.question()
        answer, answer_id = forum.page(f"{{{{#footpath-answers:Question:{name}}}}}", "Answer:Reply")
        forum.edit(f"Question:{name}", f"{{{{#footpath-solved:{answer}}}}}")
        return submit(maintainer, TOOLS, page=page, into=into).text, answer_id

    forum.wiki.configure("$wgGroupPermissions['user']['footpath-maintain'] = true;")
    assert "merged, but you may not mark" in merge_solved(forum.ada, into)[0]
    (_, first), _ = merge_solved(forum.admin, into), merge_solved(forum.admin, into)
    assert marks(forum.html(f"Question:{kept}"), first) == ["Solved it", "New"]


def test_a_maintainer_cannot_merge_what_they_could_not_edit(forum):
    name, page = forum.question()
    forum.act("protect", pageid=page, protections="edit=sysop")
    forum.wiki.configure("$wgGroupPermissions['user']['footpath-maintain'] = true;")
    assert "protected" in submit(forum.ada, TOOLS, page=page, into=forum.why[0]).text
    assert forum.text(f"Question:{name}") == "Details."


def test_a_question_is_retired_and_restored(forum):
    holder, _ = forum.page("{{#footpath-faq:}}")
    name, page = forum.question()
    forum.rank(ranked(page, retire=True))
    assert forum.placed(holder) == [name]
    assert "Nothing to retire" in press(forum, "retire")
    eventually(lambda: forum.listed() + forum.placed(holder), [])
    assert forum.html(f"Question:{name}").find_class("footpath-retired")
    press(forum, "retired")
    assert forum.text(f"Question:{name}") == "Details."
    eventually(forum.listed, [name])


def test_unreached_pages_keep_their_order_and_a_deleted_one_is_left_out(each_forum):
    each_forum.rank(unreached=[each_forum.fruit[2], 999_999, each_forum.fruit[5], each_forum.fruit[1]])
    each_forum.rank()
    assert each_forum.listed(f"{TOOLS}/unreached", each_forum.admin) == ["Fruit 2", "Fruit 5", "Fruit 1"]


def test_a_search_shows_only_after_three_readers_and_is_bounded_and_expires(each_forum):
    forum, text = each_forum, "<b>graft</b> wax"
    for reader in (forum.ada, forum.ada, forum.ada, forum.anonymous()):
        search(reader, "  <b>GRAFT</b>   wax?")
    eventually(lambda: searches(forum), [text])
    assert forum.listed(f"{TOOLS}/searches", forum.admin) == []
    # Two readers may leave the same mark, so it can take a few more than three.
    for _ in range(20):
        search(forum.anonymous(), text)
        if forum.wiki.sql("SELECT fms_readers FROM footpath_missed_search")[0][0] >= 3:
            break
    assert forum.listed(f"{TOOLS}/searches", forum.admin) == [text]
    rows = ", ".join(f"('flood {number}', 1, 1, {int(time.time()) // 86400})" for number in range(5100))
    forum.wiki.sql(f"INSERT INTO footpath_missed_search (fms_text, fms_marks, fms_readers, fms_day) VALUES {rows}")
    search(forum.ada, "one more")
    eventually(lambda: len(searches(forum)), 5000)
    assert {text, "one more"} < set(searches(forum))
    press(forum, "searches")
    assert text not in searches(forum)
    forum.wiki.sql("UPDATE footpath_missed_search SET fms_day = fms_day - 90")
    forum.rank()
    assert searches(forum) == []


def test_a_search_is_not_kept_if_it_finds_a_question_or_its_reader_has_said_no(forum):
    _, paused = forum.member()
    paused.write("options", optionname="footpath-pause", optionvalue=1)
    forum.question("Secret medlar")
    search(paused, "paused")
    search(forum.ada, "untracked", DNT="1")
    search(forum.ada, "private", **{"Sec-GPC": "1"})
    search(forum.ada, "details")
    search(forum.ada, "medlar")
    eventually(lambda: searches(forum), ["medlar"])


def test_adopting_sections_leaves_the_page_alone_and_is_safe_to_repeat(each_forum):
    forum = each_forum
    text = "== Is ''C#''&lt;b&gt;[a|b]? ==\nIt is.\n== Skipped ==\nNo.\n== Why 3? ==\nFor this.\n== Why 3? ==\nOr that."
    title, _ = forum.page(text, "Old FAQ")

    def boxes():
        return forum.html(f"{TOOLS}/adopt", forum.admin, page=title).xpath("//input[@name = 'sections[]']")

    first, _, *rest = (box.get("value") for box in boxes())
    for _ in range(2):
        outcome = submit(forum.admin, f"{TOOLS}/adopt", page=title, **{"sections[]": [first, *rest]})
        assert lxml.html.fromstring(outcome.text).find_class("cdx-message--success")
    assert ["disabled" in box.attrib for box in boxes()] == [True, False, True, True]
    odd = "Is " + "".join(letter if letter.isalpha() else chr(ord(letter) + 0xFEE0) for letter in "C#<b>[a|b]") + "?"
    assert forum.listed("Special:FAQ/new") == [odd]
    assert (forum.text(title), forum.text("Question:Why 3?")) == (text, "Details.")
    answers = [f"Answer:{odd} ({title})", f"Answer:Why 3? ({title})", f"Answer:Why 3? ({title}, 2)"]
    pages = forum.admin.call("query", titles="|".join(answers))["query"]["pages"]
    bodies = [forum.sidecar.page(page["pageid"])["html"] for page in sorted(pages, key=lambda page: page["pageid"])]
    assert [lxml.html.fromstring(body).text_content().strip() for body in bodies] == ["It is.", "For this.", "Or that."]


def test_a_restricted_page_cannot_be_adopted(forum):
    title, _ = forum.page("== Hidden plans ==\nText.", "Secret")
    assert (
        "every reader may read"
        in submit(forum.admin, f"{TOOLS}/adopt", page=title, **{"sections[]": "Hidden_plans"}).text
    )
    assert forum.listed(reader=forum.admin) == []
