"""Special:FAQ and {{#footpath-faq:}}, with the parser cache and the file cache on, and no jobs run."""

from contextlib import closing
from urllib.parse import parse_qsl, urlsplit

import pytest

from demo.api import ApiError
from footpath.bridge.service.faq import FaqAnswers
from footpath.bridge.service.questions import Question
from footpath.bridge.store.database import open_store
from footpath.config.settings import Settings
from footpath.learner.records import Rating
from tests.extension.demand import eventually, ranked
from tests.extension.protocol import account_id
from tests.extension.service import StandIn
from tests.recommender.faq import test_ranking

pytest_plugins = ["tests.extension.demand"]


def hold(forum, text):
    """Makes a page with a list, and waits until the wiki knows that it has one."""
    title, page = forum.page(text)
    query = f"SELECT MAX(1) FROM page_props WHERE pp_page = {page} AND pp_propname LIKE 'footpath-faq-%'"
    eventually(lambda: forum.wiki.sql(query)[0][0], 1)
    return title


def test_questions_are_listed_by_demand_whole_by_group_and_in_pages(each_forum):
    forum, why = each_forum, each_forum.why
    assert "No questions yet" in forum.html("Special:FAQ").text_content()
    forum.rank(
        ranked(why[0], 2, group=7, wanted=True),
        ranked(why[1], 9.5, importance=4.04, ratings=9, answers=1),
        ranked(why[2], 2, group=7),
        groups=[{"id": 8, "name": "Without questions"}, {"id": 7, "name": "<b>Pears</b>"}],
    )
    page = forum.html("Special:FAQ", limit=2)
    assert [item.text_content() for item in page.find_class("footpath-faq-list")[0]] == [
        "Why 1?Importance 4.0 of 5 · 9 ratings · 1 answer",
        "Why 2?0 ratings · 0 answers",
    ]
    assert page.xpath("//nav[@class = 'footpath-faq-groups']//bdi/text()") == ["All", "<b>Pears</b>"]
    onward = dict(parse_qsl(urlsplit(page.find_class("mw-nextlink")[0].get("href")).query))
    assert forum.listed(**onward) == ["Why 0?"]
    assert forum.listed("Special:FAQ/7") == ["Why 2?", "Why 0?"]
    assert forum.listed("Special:FAQ/wanted") == ["Why 0?"]
    forum.rank(gone=[why[1]])
    assert forum.listed() == ["Why 2?", "Why 0?"]
    assert "<b>Pears</b>" in forum.html("Special:FAQ").text_content()
    forum.rank(groups=[])
    assert "Pears" not in forum.html("Special:FAQ").text_content()


def test_a_new_question_shows_at_once_and_leaves_every_cache_when_it_goes(each_forum):
    forum = each_forum
    holder = hold(forum, "{{#footpath-faq:groups}}")
    forum.rank(ranked(forum.why[0]))
    assert forum.placed(holder) == ["Why 0?"]
    name, page = forum.question("''100% \"A&B\"'' $1")
    assert forum.listed() == [name, "Why 0?"]
    assert forum.placed(holder) == ["Why 0?", name]
    forum.rank(ranked(page, 9, group=7), ranked(forum.why[0], group=7), groups=[{"id": 7, "name": "Pears"}])
    assert forum.listed("Special:FAQ/new") == []
    assert forum.placed(holder) == [name, "Why 0?"]
    forum.act("delete", pageid=page)
    assert forum.listed() == forum.placed(holder) == ["Why 0?"]
    assert [one.text_content() for one in forum.html(holder).find_class("footpath-placed-group")] == ["Group 7"]


def test_a_restricted_question_is_named_only_to_those_who_may_read_it(forum):
    holder = hold(forum, "{{#footpath-faq:}}")
    name, page = forum.question()
    forum.rank(ranked(page))
    assert forum.placed(holder) == [name]
    forum.act("move", fromid=page, to=f"Question:Secret {name}")
    assert forum.listed() == forum.placed(holder) == forum.placed(holder, forum.admin) == []
    assert forum.listed(reader=forum.admin) == [f"Secret {name}"]


def test_a_page_that_a_private_wiki_opens_to_strangers_lists_only_what_they_may_read(forum):
    opened, closed = (hold(forum, "{{#footpath-faq:groups}}") for _ in range(2))
    forum.wiki.configure(
        f"$wgGroupPermissions['*']['read'] = false; $wgWhitelistRead = [ '{opened}', 'Question:Why 1?' ];"
    )
    forum.rank(*(ranked(page, group=7) for page in forum.why[:2]), groups=[{"id": 7, "name": "Pears"}])
    assert forum.placed(opened) == ["Why 1?"]
    assert "Pears" not in forum.html(opened).text_content()
    assert forum.placed(closed, forum.ada) == ["Why 1?", "Why 0?"]


def test_a_placed_list_can_be_by_group_and_is_left_alone_while_it_stays_the_same(forum):
    holder = hold(forum, "{{#footpath-faq:groups}} {{#footpath-faq:7|1}} {{#footpath-faq:<i>x</i>}}")
    questions = [ranked(forum.why[0], 9), ranked(forum.why[1], 8, group=7), ranked(forum.why[2], 7, group=7)]
    groups = [{"id": 7, "name": "[[Pears]] <b>"}]
    assert forum.rank(*questions, groups=groups)["purged"] == 1
    assert forum.placed(holder) == ["Why 1?", "Why 2?", "Why 0?", "Why 1?"]
    page = forum.html(holder)
    assert [one.text_content() for one in page.find_class("footpath-placed-group")] == [
        "[[Pears]] <b>",
        "Other questions",
    ]
    assert '"<i>x</i>" is not a list' in page.xpath("string(//strong[@class = 'error'])")
    assert forum.rank(*questions, groups=groups)["purged"] == 0


def test_a_member_gets_questions_like_their_pages_or_else_the_most_wanted(forum):
    (_, hidden), (_, hidden_cause) = forum.question("Secret"), forum.page(stem="Secret")
    forum.rank(*map(ranked, [hidden, *forum.why[:2]]), ranked(forum.why[2], wanted=True))
    service = StandIn(forum.wiki.secret)
    causes = {forum.why[0]: forum.fruit[3], hidden: forum.fruit[3], forum.why[1]: hidden_cause}
    service.answers["/answerable"] = {"entries": [{"page": page, "because": cause} for page, cause in causes.items()]}
    try:
        service.announce(forum.sidecar)
        page = forum.html("Special:FAQ/answerable", forum.ada)
        assert page.xpath("//ul[@class = 'footpath-faq-list']//bdi/text()") == ["Why 0?", "Fruit 3", "Why 1?"]
        assert forum.listed("Special:FAQ/answerable") == ["Why 2?"]
        assert [request["member"] for request in service.asked("/answerable")] == [account_id(forum.ada)]
        service.status = 503
        assert forum.listed("Special:FAQ/answerable", forum.ada) == ["Why 2?"]
    finally:
        service.stop()


def test_a_wanted_question_reaches_the_page_of_a_member_who_rates_its_topic_well(forum, tmp_path):
    known, unknown = forum.why[6:]
    answers = [test_ranking.answer(1000 + 10 * page + n, page) for page in range(100, 104) for n in range(3)]
    raters = [account_id(forum.ada), *range(900, 906)]
    faq = test_ranking.ranked(
        [*answers, test_ranking.question(known, "Why 6?"), test_ranking.question(unknown, "Why 7?")],
        ratings=[Rating(member, one.id, 2 + 2 * (one.id % 2), 0, 0) for one in answers for member in raters],
        topics={one.id: one.id // 10 for one in test_ranking.QUESTIONS} | {known: 10, unknown: 11},
    )
    forum.rank(ranked(known, wanted=True), ranked(unknown, 9, wanted=True))
    service = StandIn(forum.wiki.secret)
    with closing(open_store(Settings(home=tmp_path))) as store:
        sidecar = FaqAnswers(store, lambda: faq)
        service.answers["/answerable"] = lambda request: sidecar.answerable(Question(**request))
        try:
            service.announce(forum.sidecar)
            assert forum.listed("Special:FAQ/answerable", forum.ada) == ["Why 6?"]
            assert forum.listed("Special:FAQ/answerable", forum.admin) == ["Why 7?", "Why 6?"]
        finally:
            service.stop()


@pytest.mark.parametrize("fault", [{"demand": 11}, {"importance": "high"}, {"page": 0}])
def test_a_malformed_ranking_changes_nothing(forum, fault):
    with pytest.raises(ApiError, match="footpath-badinput"):
        forum.rank(ranked(forum.why[0]), ranked(forum.why[1]) | fault)
    assert forum.wiki.sql("SELECT * FROM footpath_question") == []


def test_more_questions_cost_no_more_queries_and_with_the_faq_off_nothing_shows_or_is_read(forum):
    holder, _ = forum.page("Before {{#footpath-faq:}}")
    log = forum.wiki.folder / "queries.log"
    forum.wiki.configure(f"$wgDebugDumpSql = true; $wgUseFileCache = false; $wgDebugLogGroups['rdbms'] = '{log}';")

    def queries(title, **query):
        log.write_text("")
        forum.wiki.session().view(title, **query)
        return [line for line in log.read_text().splitlines() if "SELECT" in line]

    counts = []
    for size in (2, 8):
        forum.rank(*map(ranked, forum.why[:size]))
        counts.append(min(len(queries("Special:FAQ")) for _ in range(2)))
    # MediaWiki's own caches add a query now and then. One for each row would add six.
    assert 0 < counts[1] <= counts[0] + 2
    forum.wiki.configure("$wgFootpathFaq = false; $wgParserCacheType = CACHE_NONE;")
    assert forum.admin.view("Special:FAQ").status_code == forum.admin.view("Special:MaintainFAQ").status_code == 404
    read = queries(holder) + queries("Question:Why 0?") + queries("Special:Search", search="grafting", fulltext=1)
    assert read
    assert not [line for line in read if any(prefix in line for prefix in ("fqu_", "fim_", "fms_"))]
    assert forum.placed(holder) == []
