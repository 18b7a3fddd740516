from dataclasses import replace

import lxml.html
import pytest

from demo.api import ApiError
from footpath.bridge.wiki import archive
from footpath.bridge.wiki.errors import UnreachableError, WikiError
from footpath.importer.archive import markup
from footpath.importer.prose import parse_html, read_prose
from tests.bridge.jobs.archives import MARCH_2014, Library, Source
from tests.extension.faq import FAQ

QUIET = ("recentchanges", "footpath_notice", "user", "archive")
DIE_AT_THE_SECOND = """static function () {
    static $calls;
    if ( ++$calls > 1 ) {
        while ( ob_get_level() ) ob_end_clean();
        exit;
    }
}"""


@pytest.fixture(scope="module")
def library(open_wiki):
    with open_wiki(settings=f"{FAQ} $wgFootpathComments = true;") as wiki:
        yield Library(wiki)


def pears(source, stem):
    post, key = source.post, source.key
    link = markup.post_link(key("later"), "the other", "https://example.org/q/2")
    credited = {"url": "https://example.org/a/1", "licence": "CC BY-SA 3.0", "profile": "https://example.org/users/7"}
    first = source.thread(
        stem,
        post("asked", text=f"See {link}."),
        post("answer", "answer", "asked", by="Bo", votes=7, **credited),
        post("doubt", "rebuttal", "answer", by="Cy"),
        post("aside", "comment", "answer", by="Cy"),
        post("retort", "comment", "aside", by="Bo"),
        tags=("pears", "c#"),
        solution=key("answer"),
        linked=(key("later"), key("absent")),
        aliases={key("subject"): key("asked")},
    )
    return [first, source.thread(f"{stem} again", post("later", by="Cy"), duplicate_of=key("asked"))]


def test_threads_become_ordinary_pages_and_tell_nobody(library):
    before = [*map(library.count, QUIET), library.count("logging") + 1]
    made = library.take(*pears(Source("growers"), "Rot")).outcomes
    assert made == {"question": 2, "answer": 1, "rebuttal": 1, "comment": 2, "talk": 1, "category": 2}
    library.wiki.run_jobs()
    assert [*map(library.count, QUIET), library.count("logging")] == before

    [revision] = library.history("Answer:Rot (answer 1)")
    assert (revision["user"], revision["timestamp"]) == ("growers>Bo", "2014-03-01T00:10:00Z")
    question, answer = library.id("Question:Rot"), library.sidecar.page(library.id("Answer:Rot (answer 1)"))
    facts = answer["contribution"]
    assert (facts["user"], facts["votes"], facts["targets"], facts["solves"]) == (0, 7, [question], [question])
    people = [library.contribution(page)["person"] for page in ("Answer:Rot (rebuttal 1)", "Question:Rot again")]
    assert people[0] == people[1] != facts["person"] != Source("growers").key("Bo")
    assert read_prose(parse_html(answer["html"]), "")[0] == "Words of answer."
    links = {
        "https://example.org/users/7",
        "https://example.org/a/1",
        "https://creativecommons.org/licenses/by-sa/3.0/",
    }
    assert set(lxml.html.fromstring(answer["html"]).xpath("//a/@href")) == links

    [shown] = library.html("Question:Rot").find_class("footpath-answer")
    assert shown[0].text_content().startswith("Answer by Bo 1 March 2014 Imported from growers CC BY-SA 3.0 Solved")
    assert set(shown[0].xpath(".//a/@href")) == links
    assert shown.text_content().count("CC BY-SA") == 1
    assert library.sidecar.page(question)["categories"] == ["Pears", "C＃"]
    assert library.text("Question:Rot").count("[[Question:Rot again|") == 2
    assert "asked before: [[Question:Rot|" in library.text("Question:Rot again")
    assert library.wiki.sql("SELECT pp_value FROM page_props WHERE pp_propname = 'footpath-comments'") == [('{"":2}',)]
    found = library.admin.call("query", list="search", srsearch="doubt", srwhat="text", srnamespace=3102)["query"]
    assert [hit["title"] for hit in found["search"]] == ["Answer:Rot (rebuttal 1)"]
    assert "imported 7 pages from growers" in library.admin.view("Special:Log/footpath").text


def test_people_keep_their_titles_edits_and_deletions(library):
    threads = pears(source := Source("keepers"), "Scab")
    library.admin.edit("Question:Scab", "Mine.")
    [run] = library.take(replace(threads[0], solution=""), threads[1]).runs
    assert library.text("Question:Scab") == "Mine."
    library.admin.edit("Question:Scab (2)", "Better words.")
    library.admin.write("delete", title="Answer:Scab (2) (rebuttal 1)")
    library.admin.edit("Answer:Ours", "{{#footpath-answers:Question:Scab again}}Spray.")
    again = library.take(*threads)
    assert (again.runs, again.outcomes) == ([], {"present": 5, "deleted": 1})
    assert library.text("Question:Scab (2)") == "Better words."

    before = [*map(library.count, QUIET), library.count("logging") + 1]
    assert library.undo(run) == {
        "Question:Scab again": "answered",
        "Answer talk:Scab (2) (answer 1)": "removed",
        "Answer:Scab (2) (answer 1)": "removed",
        "Question:Scab (2)": "edited",
    }
    assert [*map(library.count, QUIET), library.count("logging")] == before
    assert library.take(*threads).outcomes == {"present": 2, "deleted": 1, "answer": 1, "comment": 2, "talk": 1}
    assert library.id("Answer:Scab (2) (answer 1)")
    assert not library.archive.identify(page="Question:Scab")
    with pytest.raises(WikiError, match="key must be 32 hex digits"):
        library.take(source.thread("Bad", replace(source.post("bad"), key="Main Page")))
    with pytest.raises(ApiError, match="permissiondenied"):
        library.admin.write("footpathunimport", protocol=1, step="runs")


def test_a_later_month_joins_its_threads_and_can_be_undone_alone(library):
    source = Source("months")
    post, key = source.post, source.key
    library.take(source.thread("Frost", post("asked"), aliases={key("subject"): key("asked")}))
    follows = (key("unknown"), key("subject"))
    later = library.take(
        source.thread("Re", post("help", "answer", by="Bo"), follows=follows, solution=key("help")),
        source.thread("Re", post("more", "question"), follows=follows),
        source.thread("Re", post("stray", "answer"), post("under", "rebuttal", "stray"), follows=follows[:1]),
        source.thread("Re", post("years on", "answer", time=MARCH_2014 + 10**8), follows=follows),
    )
    assert later.outcomes == {"answer": 1, "elaboration": 1, "solved": 1, "unattached": 3}
    assert library.contribution("Answer:Frost (answer 1)")["solves"] == [library.id("Question:Frost")]
    assert list(library.undo(*later.runs).values()) == ["removed"] * 2
    assert "solved" not in library.text("Question:Frost")


def test_a_forgotten_person_stays_gone_and_others_stay(library):
    threads = pears(source := Source("leavers"), "Canker")
    [run] = library.take(*threads).runs
    library.admin.edit("Answer:Canker (answer 1)", library.text("Answer:Canker (answer 1)") + "\nA tweak.")
    assert library.forget(page="Answer:Canker (answer 1)", overwrite=True) == {"removed": 1, "overwritten": 1}

    def traces():
        titles = ("Answer:Canker (answer 1)", "Answer talk:Canker (answer 1)")
        seen = f"{[*map(library.history, titles)]}{library.html('Question:Canker').text_content()}"
        assert "Words of doubt" in seen
        assert "Words of aside" in seen
        return [trace for trace in ("Bo<", ">Bo", "by Bo", "Words of answer", "retort", "users/7") if trace in seen]

    assert not traces()
    assert "person" not in library.contribution("Answer:Canker (answer 1)")
    assert library.take(*threads).outcomes == {"present": 4, "forgotten": 2}
    library.undo(run)
    news = source.thread("Canker at last", source.post("new", by="Bo"))
    assert library.take(*threads, news).outcomes["forgotten"] == 3
    assert not traces()
    assert not library.id("Question:Canker at last")


def test_a_forgotten_asker_leaves_a_place_for_answers(library):
    threads = pears(source := Source("askers"), "Wasps")
    assert not library.forget(keys=[source.key("Ann")])
    assert library.take(*threads).outcomes["answer"] == 1
    assert not library.count("page WHERE page_title LIKE 'Wasps_(%' OR page_title = 'Wasps'")
    shown = library.html("Question:Removed question").text_content()
    assert "removed at its author's request" in shown
    assert "Words of answer" in shown
    assert "Ann" not in shown + str(library.history("Question:Removed question"))


def test_a_forgotten_question_leaves_its_title_nowhere(library):
    first, other = pears(source := Source("private"), "Illness")
    library.take(first, replace(other, title="Spraying"))
    answer = library.id("Answer:Illness (answer 1)")
    people = library.archive.identify(keys=[source.key("unused"), source.key("Ann")])
    emptied, renamed = library.archive.forget(people)
    assert (emptied.outcome, renamed.outcome) == ("emptied", "renamed")
    library.wiki.run_jobs()
    stem = renamed.page.removeprefix("Question:")
    assert library.id(f"Answer:{stem} (answer 1)") == answer
    titles = [renamed.page, "Question:Spraying", f"Answer talk:{stem} (answer 1)", f"Answer:{stem} (rebuttal 1)"]
    shown = library.html(renamed.page).text_content()
    assert all(words in shown for words in ("Answer by Bo", "Words of answer", "Words of doubt", "Solved"))
    assert "Illness" not in shown + str([*map(library.history, [*titles, f"Answer:{stem} (answer 1)"])])
    assert f"asked before: [[{renamed.page}|{stem}]]" in library.text("Question:Spraying")
    for table, column in (("page", "page_title"), ("logging", "log_title"), ("footpath_reference", "frf_title")):
        assert not library.count(f"{table} WHERE {column} LIKE '%Illness%'")
    assert not library.admin.call("query", list="search", srsearch="Illness", srnamespace="*")["query"]["search"]
    assert library.take(first).outcomes == {"forgotten": 1, "present": 4}


def test_forgetting_spares_peoples_edits_until_told_otherwise(library):
    library.take(*pears(source := Source("editors"), "Blight"))
    pages = question, answer, talk = "Question:Blight", "Answer:Blight (answer 1)", "Answer talk:Blight (answer 1)"
    library.admin.edit(answer, library.text(answer) + "\nA tweak.")
    library.admin.edit(talk, library.text(talk).replace("of aside.", "of aside, mended.") + "\n\nMy view.")
    bo = [source.key("Bo")]
    traces = library.archive.preview(library.archive.identify(keys=bo))
    assert [(one.page, one.author, one.edited) for one in traces] == [(talk, "Bo", True), (answer, "Bo", True)]

    def hidden(title):
        return ["texthidden" in one["slots"]["main"] for one in library.history(title)]

    for _ in range(2):
        assert library.forget(keys=bo) == {"history": 1, "edited": 1}
    assert hidden(answer) == hidden(talk) == [False, False, True]
    assert library.text(answer).endswith("Words of answer.\nA tweak.")
    assert ("My view" in library.text(talk), "retort" in library.text(talk)) == (True, False)
    assert library.forget(keys=[source.key("Cy")])["edited"] == 1
    assert ("mended" in library.text(talk), "Cy" in library.text(talk)) == (True, False)
    titled = library.archive.forget(library.archive.identify(page=question))
    assert {one.page for one in titled if one.outcome == "titled"} == set(pages)

    assert library.forget(keys=bo, overwrite=True) == {"removed": 1, "overwritten": 1}
    assert all(hidden(answer)[1:] + hidden(talk)[1:])
    assert "mended" in library.text(talk)
    assert library.forget(keys=[source.key("Cy")], overwrite=True) == {"removed": 1}
    assert ("My view" in library.text(talk), "mended" in library.text(talk)) == (True, False)


def test_mail_never_lowers_votes_and_a_dump_does(library):
    source = Source("voters")
    for votes, scored, expected in ((3, False, 3), (1, False, 3), (4, False, 4), (2, True, 2)):
        library.take(source.thread("Votes", source.post("asked", votes=votes), scored=scored))
        assert library.contribution("Question:Votes")["votes"] == expected


def test_deleted_talk_pages_stay_deleted_and_empty_categories_go_with_an_undo(library):
    post = (source := Source("taggers")).post
    posts, tags = (post("asked"), post("aside", "comment", "asked")), ("figs", "plums", "sloes", "dates", "limes")
    library.admin.edit("Category:Figs", "Ours.")
    made = library.take(source.thread("Tags", *posts, tags=tags), source.thread("Tags", post("too"), tags=tags))
    assert (made.outcomes["category"], library.text("Category:Figs")) == (4, "Ours.")
    assert library.text("Category:Plums") == "Questions that were tagged “plums” in taggers."
    for title in ("Question talk:Tags", "Category:Dates"):
        library.admin.write("delete", title=title)
    later = library.take(
        source.thread("Tags", *posts, post("more", "comment", "asked")),
        source.thread("Tags", post("third"), tags=("dates", "limes")),
    )
    assert (later.outcomes, bool(library.id("Question:Tags (3)"))) == (
        {"present": 1, "deleted": 2, "question": 1},
        True,
    )
    library.admin.edit("Category:Sloes", "Better.")
    categories = {page: outcome for page, outcome in library.undo(*made.runs).items() if "Category" in page}
    assert categories == {"Category:Plums": "unused", "Category:Sloes": "edited", "Category:Limes": "used"}
    assert not library.id("Category:Plums")


class KilledError(Exception):
    pass


def test_kills_and_reruns_give_the_wiki_of_a_clean_run(library, monkeypatch):
    threads = [replace(thread, title="Moth", tags=("moths",)) for thread in pears(Source("crashes"), "Moth")]
    titles = ["Question:Moth", "Question:Moth (2)", "Answer:Moth (answer 1)", "Answer:Moth (rebuttal 1)"]
    tables = ("page", "revision", "categorylinks", "pagelinks", "footpath_target", "footpath_imported", "footpath_run")

    def state():
        histories = [*map(library.history, [*titles, "Answer talk:Moth (answer 1)"])]
        return histories, [*map(library.count, tables)], library.wiki.sql("SELECT SUM(ss_total_pages) FROM site_stats")

    [run] = library.take(*threads).runs
    clean = state()
    library.undo(run)
    settings = library.wiki.settings_file.read_text()
    # The wiki dies in the middle of a batch, and then between a batch and its links.
    for hook in ("RevisionDataUpdates", "LinksUpdate"):
        library.wiki.configure(f"$wgHooks['{hook}'][] = {DIE_AT_THE_SECOND};")
        with pytest.raises(UnreachableError):
            library.take(*threads)
        library.wiki.settings_file.write_text(settings)
    library.wiki.take_errors()
    library.take(*threads)
    assert state() == clean

    library.undo(library.archive.runs()[0].run)
    monkeypatch.setattr(archive, "MOST_ITEMS", 3)
    call = library.archive._call
    for survived in ("plan", "write"):

        def dying(module, step, survived=survived, **order):
            answer = call(module, step, **order)
            if step == survived:
                raise KilledError
            return answer

        monkeypatch.setattr(library.archive, "_call", dying)
        with pytest.raises(KilledError):
            library.take(*threads)
    monkeypatch.setattr(library.archive, "_call", call)
    library.take(*threads)
    assert state() == clean


def test_every_query_runs_on_mariadb(make_wiki):
    library = Library(make_wiki("mariadb", settings=FAQ))
    threads = pears(source := Source("growers"), "Rot")
    [run] = library.take(*threads).runs
    assert library.contribution("Answer:Rot (answer 1)")["votes"] == 7
    assert "Imported from growers" in library.html("Question:Rot").text_content()
    library.admin.write("delete", title="Question:Rot again")
    assert library.forget(keys=[source.key("Cy")]) == {"removed": 2}
    assert library.wiki.sql("SELECT ar_deleted FROM archive") == [(13,)]
    assert [(one.pages, one.comments) for one in library.archive.runs()] == [(5, 1)]
    assert library.forget(page="Question:Rot") == {"emptied": 1, "renamed": 1}
    assert set(library.undo(run).values()) == {"removed", "unused"}
    assert not library.archive.runs()
