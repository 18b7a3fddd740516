"""The benchmark in tests/benchmarks/width leaves nothing out, and the gaps that it found stay closed."""

import json
import re

import lxml.html
import pytest

from demo.wiki import ADMIN
from tests.benchmarks.width import coverage
from tests.benchmarks.width.cases import Case, Need
from tests.benchmarks.width.hosting import EVERYTHING_ON
from tests.benchmarks.width.judging import gaps
from tests.benchmarks.width.measuring import Lap, Measure
from tests.benchmarks.width.queries import Query

ROWS = 6000
PAGES = f"seq_100_to_{99 + ROWS}"
QUESTIONS = f"seq_10000_to_{9999 + ROWS}"
DETAILS = json.dumps({name: [] for name in ("trend", "edits", "sources", "destinations", "wanted")})
COPIED = "page_touched, page_latest, page_len, page_content_model"
FILLING = [
    f"page (page_id, page_namespace, page_title, page_random, {COPIED}) SELECT seq, 0, CONCAT('Pear_', seq), "
    f"RAND(1), {COPIED} FROM {PAGES}, page WHERE page_id = 1",
    f"page (page_id, page_namespace, page_title, page_random, {COPIED}) SELECT seq, 3100, CONCAT('Why_', seq), "
    f"RAND(2), {COPIED} FROM {QUESTIONS}, page WHERE page_id = 1",
    f"footpath_entry SELECT seq, 0, 1, 'text', 0 FROM {PAGES}",
    "footpath_topic SELECT seq, seq > 1, seq, seq, 9, 0, 0, '{}', 0, 0 FROM seq_1_to_4",
    f"footpath_topic_member SELECT seq, 2 + seq % 3, 1, 0, seq FROM {PAGES}",
    f"footpath_topic_member SELECT seq, 2, 0, 0, seq FROM {PAGES} WHERE seq % 3 = 1",
    "footpath_score (fpsc_page, fpsc_score, fpsc_ratings, fpsc_min_readers, fpsc_details) "
    f"SELECT seq, seq, 0, 3, '{DETAILS}' FROM {PAGES}",
    f"footpath_author SELECT seq, 1, 0.5, seq FROM {PAGES} WHERE seq != {98 + ROWS}",
    f"footpath_author SELECT seq, 100, 0.25, seq FROM {PAGES} WHERE seq >= {98 + ROWS}",
    f"actor SELECT seq, seq, CONCAT('Amber Heron ', seq) FROM {PAGES}",
    f"footpath_pseudonym SELECT seq, seq, IF(seq = 100, 1, 2), 1, 1 FROM {PAGES}",
    f"footpath_question (fqu_page, fqu_ranked, fqu_demand) SELECT seq, 1, seq % 7 FROM {QUESTIONS}",
    f"page_props (pp_page, pp_propname, pp_value) SELECT seq, 'retiredquestion', '' FROM {QUESTIONS} WHERE seq % 2",
    f"footpath_contribution (fco_page, fco_kind, fco_user, fco_time) SELECT seq, 'question', 1, 1 FROM {QUESTIONS}",
]


@pytest.fixture(scope="module")
def large(open_wiki):
    with open_wiki("mariadb", settings=EVERYTHING_ON) as wiki:
        wiki.add_pages({"Question:First?": "", "Quince": "== Growing ==\nIn the sun."})
        for rows in FILLING:
            wiki.sql(f"INSERT INTO {rows}")
        wiki.sql(
            "ANALYZE TABLE page, page_props, " + ", ".join({rows.split()[0] for rows in FILLING[2:]} - {"page_props"})
        )
        yield wiki, wiki.session(ADMIN)


def read(large, title, most_rows=ROWS // 4, **query):
    """The page's content, if the server read few rows for it."""
    wiki, session = large

    def rows_read():
        return sum(int(count) for _, count in wiki.sql("SHOW GLOBAL STATUS LIKE 'Handler_read%'"))

    before = rows_read()
    response = session.view(title, **query)
    assert rows_read() - before < most_rows
    return lxml.html.fromstring(response.text).get_element_by_id("mw-content-text")


def numbers(content, stem):
    titles = content.xpath(f".//a[starts-with(., '{stem} ')]//text()")
    return [int(title.split()[1]) for title in titles]


def test_every_page_module_function_and_command_has_a_case(large, make_wiki):
    names = coverage.registered(large[0], make_wiki("mariadb", extension=False))
    assert {"Special:Topics", "footpathpull", "#footpath-panel", "footpath import mail"} <= names
    assert coverage.uncovered(names | {"footpathpul", "footpath import tape"}) == [
        "footpath import tape",
        "footpathpul",
    ]


def test_an_upper_topic_merges_its_lower_ones_without_sorting_them(large):
    top = 99 + ROWS
    assert numbers(read(large, "Special:Topics/1"), "Pear") == list(range(top, top - 20, -1))
    assert numbers(read(large, "Special:Topics/1", offset="500|500"), "Pear") == list(range(499, 479, -1))
    assert numbers(read(large, "Special:Topics/1", offset="500|500", dir="prev"), "Pear") == list(range(520, 500, -1))


def test_an_author_with_a_pseudonym_gets_a_screenful_of_pages_without_reading_all(large):
    content, top = read(large, "Special:MyImpact"), 99 + ROWS
    assert numbers(content, "Pear") == list(range(top, top - 10, -1))
    for card, share in zip(content.find_class("footpath-impact-header"), ["75%", "25%", "50%"], strict=False):
        assert share in card.text_content()


def test_the_maintainers_tools_read_only_what_they_show(large):
    top = 9999 + ROWS
    assert numbers(read(large, "Special:MaintainFAQ/retired"), "Why") == list(range(top, top - 40, -2))
    assert numbers(read(large, "Special:MaintainFAQ/retired", offset="10041|10041"), "Why")[0] == 10039
    assert "Growing" in read(large, "Special:MaintainFAQ/adopt", page="Quince").text_content()


@pytest.mark.parametrize(("count", "most_rows"), [(8, ROWS // 4), (30, 5 * ROWS)])
def test_claims_are_read_singly_until_a_page_names_many_pseudonyms(large, count, most_rows):
    links = " ".join(f"[[User:Amber Heron {number}|Amber Heron {number}]]" for number in range(200, 200 + count))
    content = read(large, "Special:ExpandTemplates", most_rows, wpInput=links)
    assert len(content.find_class("footpath-claimed")) == count


def test_the_status_page_judges_a_large_wikis_coverage_by_a_sample(large):
    figure = read(large, "Special:Footpath", ROWS).get_element_by_id("footpath-figure-covered").text_content()
    covered, pages = (int(word.replace(",", "")) for word in re.findall(r"\d[\d,]+", figure))
    assert (covered, pages) == (pytest.approx(ROWS, rel=0.1), pytest.approx(2 * ROWS, rel=0.1))


def measured(work=0.05, examined=20, used=20, repeats=1):
    query = Query("SELECT footpath_score in Footpath", 0, examined, used, scans=False, sorts=True, text="")
    return Measure([Lap(work, work, [query] * repeats)])


@pytest.mark.parametrize(
    ("need", "larger", "gap"),
    [
        (Need.CONSTANT, measured(), None),
        (Need.CONSTANT, measured(examined=5000), "sorts 5,000 rows for 20"),
        (Need.CONSTANT, measured(examined=900, used=900), "up from 20"),
        (Need.CONSTANT, measured(repeats=20), "20 times"),
        (Need.CONSTANT, measured(work=0.2), "4.0 times the work"),
        (Need.LINEAR, measured(work=0.5, examined=500, used=1), None),
        (Need.LINEAR, measured(work=2), "40.0 times the work"),
        (Need.LINEAR, Measure(fault="HTTP 500"), "HTTP 500"),
    ],
)
def test_the_benchmark_tells_a_gap_from_what_a_job_needs(need, larger, gap):
    found = gaps(Case("A case", print, "", need=need), {1000: measured(), 10_000: larger})
    assert [gap in one.what for one in found] == [True] * bool(gap)
