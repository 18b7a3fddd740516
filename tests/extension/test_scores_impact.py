"""Special:MyImpact."""

import re

import pytest

from tests.extension.authors import MONDAY, WEEK, comparison, digest, score, trend

pytest_plugins = ["tests.extension.authors"]


def words(page, path):
    return [" ".join(" ".join(element.itertext()).split()) for element in page.xpath(path)]


def impact(press, member, **query):
    return press.html("Special:MyImpact", member.session, **query)


def test_a_visitor_is_sent_to_log_in_and_a_newcomer_is_told_what_will_appear(press):
    visitor = press.wiki.session()
    assert "UserLogin" in visitor.view("Special:MyImpact").url
    assert "pt-footpath-impact" not in visitor.view("Fruit 0").text
    text = impact(press, press.member(confirmed=False)).text_content()
    for promise in ("A digest appears here", "None of your pages has a score yet", "set and confirm an address"):
        assert promise in text


def test_members_see_their_own_visible_pages_best_first(each_press):
    author, other = each_press.member(), each_press.member()
    _, secret = each_press.page(stem="Secret")
    own = [score(page, author, score=at) for at, page in enumerate(each_press.fruit[:12])]
    each_press.score(*own, score(secret, author, score=99), score(each_press.fruit[12], other, score=99))
    first = each_press.html(f"Special:MyImpact/{other.name}", author.session)
    [link] = first.xpath("//a[contains(@class, 'mw-nextlink')]/@href")
    second = each_press.parsed(author.session.http.get(each_press.wiki.url + link))
    assert words(first, "//article//h3") == [f"Fruit {number}" for number in range(11, 1, -1)]
    assert words(second, "//article//h3") == ["Fruit 1", "Fruit 0"]


def test_a_card_gives_the_figures_and_only_the_paths_that_may_be_seen(press):
    author = press.member()
    _, secret = press.page(stem="Secret")
    paths = {
        "sources": [{"page": secret, "readers": 30}, {"page": press.fruit[1], "readers": 20}],
        "destinations": [{"page": secret, "readers": 11}],
        "wanted": [{"page": press.fruit[3], "readers": 4}],
    }
    press.score(score(press.fruit[0], author, score=87, readers=1400, seconds=125, rating=4.1, ratings=9, **paths))
    page = impact(press, author)
    assert words(page, "//dl[@class = 'footpath-impact-figures']/div") == [
        "Score 87 of 100",
        "Readers 1,400",
        "Reading time 2 min 5 s",
        "Printed or watched fewer than three",
        "Rating 4.1 (9 ratings)",
    ]
    assert words(page, "//div[@class = 'footpath-impact-paths']/div") == [
        "Readers come from Fruit 1 20 readers",
        "Readers go on to A page appears here once three readers go on to it.",
        "Links worth adding Fruit 3 4 readers",
    ]
    assert "You wrote 80% of it" in page.text_content()
    assert "A chart of weekly readers appears here" in page.text_content()


def test_the_chart_is_to_scale_marks_only_my_visible_edits_and_has_a_table(press):
    author, other = press.member(), press.member()
    title, page_id, suppressed, mine = press.revised()
    theirs = press.edit(title, "Theirs.")["newrevid"]
    press.hide_text(title, suppressed)
    made = [(author, suppressed), (author, mine), (other, theirs)]
    edits = [{"user": member.id, "revision": revision, "time": MONDAY - WEEK} for member, revision in made]
    press.score(score(page_id, author, other, trend=trend(10, None, 40, 20), edits=edits))
    page = impact(press, author)
    [chart] = page.xpath("//article//svg[@role = 'img']")
    assert [float(height) for height in chart.xpath("rect[@class = 'footpath-trend-bar']/@height")] == [17, 68, 34]
    assert words(chart, "rect[@class = 'footpath-trend-withheld']") == [
        "Week of 14 December 2026: fewer than three readers"
    ]
    assert chart.xpath("g/path[1]/@d") == ["M270 4V80"]
    assert "10 in the first, 20 in the latest and 40 at the peak. One of your edits is" in chart.get("aria-label")
    assert words(page, "//article//table//tr[td]")[1:3] == [
        "21 December 2026 40 – 21 December 2026",
        "14 December 2026 fewer than three –",
    ]


def test_a_trend_of_withheld_weeks_claims_no_number(press):
    author = press.member()
    press.score(score(press.fruit[0], author, trend=trend(None)))
    page = impact(press, author)
    assert words(page, "//div[@class = 'footpath-trend-legend']") == ["fewer than three readers"]
    assert not page.xpath("//rect[@class = 'footpath-trend-bar']")


def test_notices_are_shown_without_mail_to_their_member_alone_and_filtered_each_time(each_press):
    each_press.wiki.configure("$wgEnableEmail = false;")
    author, other = each_press.member(), each_press.member()
    title, page, _, revision = each_press.revised("Doomed")
    each_press.notify(digest(author, page, each_press.fruit[0]), comparison(author, page, revision))
    notices = "//details[@class = 'footpath-notice']"
    newer, older = words(impact(each_press, author), notices)
    assert newer.startswith(f"Before and after your edit to {title}")
    assert f"{title} had 31 readers, up from 10." in older
    [(number,)] = each_press.wiki.sql("SELECT MAX(fpn_id) FROM footpath_notice")
    assert words(impact(each_press, author, notice=number), f"{notices}[@open]") == [newer]
    assert not words(impact(each_press, other, notice=number), notices)
    each_press.act("delete", title=title)
    [left] = words(impact(each_press, author), notices)
    assert "Fruit 0" in left
    assert "Doomed" not in left


@pytest.mark.parametrize("title", ["Special:MyImpact", "Special:PageScores"])
def test_the_pages_fit_a_phone(press, new_reader, title):
    author = press.member()
    press.score(score(press.page(stem="W" * 200)[1], author, trend=trend(*range(3, 29))))
    tab = new_reader(author.session, java_script_enabled=False, viewport={"width": 320, "height": 700})
    tab.goto(f"{press.wiki.page_url(title)}?useskin=minerva")
    assert tab.get_by_role("link", name="WWW").is_visible()
    assert tab.evaluate("document.documentElement.scrollWidth") == 320


def test_the_marks_follow_the_skin_into_dark_mode(press, new_reader):
    author = press.member()
    _, page, _, revision = press.revised()
    edit = {"user": author.id, "revision": revision, "time": MONDAY}
    press.score(score(page, author, trend=trend(5, 9), edits=[edit]))
    tab = new_reader(author.session, java_script_enabled=False)
    shades = []
    for night in (0, 1):
        tab.goto(f"{press.wiki.page_url('Special:MyImpact')}?useskin=vector-2022&vectornightmode={night}")
        stroke = tab.locator(".footpath-trend-edit").evaluate("mark => getComputedStyle(mark).stroke")
        shades.append(int(re.search(r"\d+", stroke)[0]))
    assert shades[0] < 60 < 200 < shades[1]
