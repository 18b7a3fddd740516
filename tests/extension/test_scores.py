"""Publishing scores, and Special:PageScores."""

import pytest

from demo.api import ApiError
from tests.extension.authors import score
from tests.extension.protocol import rate

pytest_plugins = ["tests.extension.authors"]

MEASURES = ["score", "readers", "seconds", "kept", "rating", "pagerank", "hits", "activation"]


def names(page):
    return page.xpath("//div[contains(@class, 'footpath-ranking')]//tbody/tr/th//bdi/text()")


def follow(press, page, way):
    links = page.xpath(f"//a[contains(@class, 'mw-{way}link')]/@href")
    return press.parsed(press.wiki.session().http.get(press.wiki.url + links[0])) if links else None


def notice(page):
    return page.xpath("string(//*[contains(@class, 'footpath-empty')])")


def test_publishing_replaces_and_deletes(each_press):
    ada, bo = each_press.member(), each_press.member()
    first, second = each_press.fruit[:2]
    for _ in range(2):
        each_press.score(score(first, ada, bo), score(second, ada))
    authors = "SELECT fpa_page, fpa_user FROM footpath_author"
    assert set(each_press.wiki.sql(authors)) == {(first, ada.id), (first, bo.id), (second, ada.id)}
    each_press.score(score(first, bo), gone=[second])
    assert list(each_press.wiki.sql(authors)) == [(first, bo.id)]
    assert names(each_press.html("Special:PageScores")) == ["Fruit 0"]


@pytest.mark.parametrize("wrong", [{"score": 101}, {"score": None}, {"readers": "many"}, {"rating": 6}, {"trend": 3}])
def test_one_bad_score_refuses_the_whole_call(press, wrong):
    with pytest.raises(ApiError, match=f"footpath-badinput.*{next(iter(wrong))}"):
        press.score(score(press.fruit[0]), score(press.fruit[1], **wrong))
    assert not press.wiki.sql("SELECT * FROM footpath_score")


def test_each_measure_has_its_own_order(each_press):
    even = dict.fromkeys(MEASURES, 3)
    each_press.score(*(score(each_press.fruit[at], **even | {measure: 4.5}) for at, measure in enumerate(MEASURES)))
    for at, measure in enumerate(MEASURES):
        assert names(each_press.html(f"Special:PageScores/{measure}"))[0] == f"Fruit {at}"


def test_a_withheld_figure_is_put_in_words_and_ranks_nowhere(press):
    press.score(score(press.fruit[0], readers=None, seconds=None, pagerank=0.5))
    cells = press.html("Special:PageScores/pagerank").xpath("//tbody/tr/td/bdi/text()")
    few, none = "fewer than three", "too few to say"
    assert cells == ["0.50", "50", few, none, none]
    assert "Pages appear here once" in notice(press.html("Special:PageScores/readers"))
    press.score(score(press.fruit[0], readers=None), minreaders=5)
    assert "fewer than 5" in press.html("Special:PageScores").text_content()


def test_paging_passes_over_hidden_pages_and_ties_in_both_directions(each_press):
    secrets = [each_press.page(stem="Secret")[1] for _ in range(4)]
    redirect = each_press.page("#REDIRECT [[Fruit 0]]")[1]
    deleted, deleted_id = each_press.page()
    each_press.act("delete", title=deleted)
    hidden = [score(page, score=55) for page in [*secrets, redirect, deleted_id]]
    each_press.score(*hidden, *(score(page, score=70 - 10 * (at // 2)) for at, page in enumerate(each_press.fruit[:7])))
    screens = [each_press.html("Special:PageScores", limit=3)]
    while (onward := follow(each_press, screens[-1], "next")) is not None:
        screens.append(onward)
    expected = [[f"Fruit {number}" for number in screen] for screen in ([1, 0, 3], [2, 5, 4], [6])]
    assert [names(screen) for screen in screens] == expected
    middle = follow(each_press, screens[2], "prev")
    start = follow(each_press, middle, "prev")
    assert [names(start), names(middle), follow(each_press, start, "prev")] == [*expected[:2], None]
    assert len(names(each_press.html("Special:PageScores", each_press.admin))) == 11
    assert names(each_press.html("Special:PageScores/nonsense", limit=-1, offset="'|x"))[:3] == expected[0]


def test_rankings_walk_an_index(press):
    for measure in MEASURES:
        order = f"WHERE fpsc_{measure} >= 0 ORDER BY fpsc_{measure} DESC, fpsc_page DESC"
        [(*_, plan)] = press.wiki.sql(f"EXPLAIN QUERY PLAN SELECT * FROM footpath_score {order}")
        assert f"INDEX fpsc_by_{measure}" in plan


def test_contributors_are_ranked_only_where_asked_and_can_leave(each_press):
    best, shy, hidden, last, former = members = [each_press.member() for _ in range(5)]
    earned = [{"user": member.id, "credit": 9.5 - at, "pages": 2} for at, member in enumerate(members)]
    each_press.write("scores", contributors=earned)
    assert "does not rank its contributors" in notice(each_press.html("Special:PageScores/contributors"))
    each_press.wiki.configure("$wgFootpathContributors = true;")
    assert names(each_press.html("Special:PageScores/contributors")) == [member.name for member in members]
    shy.prefer("footpath-unlisted", 1)
    each_press.hide_user(hidden)
    each_press.write("scores", contributors=[{"user": former.id, "credit": 0, "pages": 0}])
    assert names(each_press.html("Special:PageScores/contributors", each_press.admin)) == [best.name, last.name]


def test_the_switch_takes_everything_away(press):
    author = press.member()
    press.score(score(press.fruit[0], author))
    holder, _ = press.page("{{#footpath-top:}}")
    assert author.session.view("Fruit 1").text.count('id="pt-footpath-impact"') == 1
    press.wiki.configure("$wgFootpathScores = false; $wgCacheEpoch = '20990101000000';")
    for title in ("Special:PageScores", "Special:MyImpact", "Special:SpecialPages", holder):
        text = author.session.view(title).text
        assert "Fruit 0" not in text
        assert "pt-footpath-impact" not in text
    assert "does not score its pages" in notice(press.html("Special:PageScores"))


def test_more_rows_cost_no_more_queries_and_an_article_costs_none(press):
    author = press.member()
    log = press.wiki.folder / "queries.log"
    press.wiki.configure(f"$wgDebugDumpSql = true; $wgUseFileCache = false; $wgDebugLogGroups['rdbms'] = '{log}';")

    def queries(title, session):
        session.view(title)
        log.write_text("")
        session.view(title)
        return [line for line in log.read_text().splitlines() if "SELECT" in line]

    counts = []
    for size in (2, 8):
        paths = [[{"page": page, "readers": 4}] for page in press.fruit[8:]]
        press.score(*(score(page, author, sources=path) for page, path in zip(press.fruit[:size], paths, strict=False)))
        counts.append([len(queries(f"Special:{name}", author.session)) for name in ("PageScores", "MyImpact")])
    # MediaWiki's own caches add a query now and then. One for each row would add six.
    assert all(0 < many <= few + 2 for few, many in zip(*counts, strict=True))
    article = queries("Fruit 0", press.wiki.session())
    assert article
    assert not [line for line in article if any(prefix in line for prefix in ("fpsc_", "fpa_", "fpn_"))]


def test_a_credited_author_cannot_rate_the_page(press):
    author, other, (_, page) = press.member(), press.member(), press.page()
    press.score(score(page, author))
    assert rate(other.session, page, 4)["rating"] == 4
    with pytest.raises(ApiError, match="footpath-own"):
        rate(author.session, page, 5)
