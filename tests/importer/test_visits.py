import csv
from datetime import UTC, datetime
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.config.errors import FootpathError
from footpath.importer.visits import read_visits

START = datetime(2024, 3, 14, 9, 30, tzinfo=UTC).timestamp()
CLEAN = "visit,time,page,seconds\n1,2024-03-14T09:30:00Z,Crème brûlée,31.5\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Returns the views, and the reasons for skipped lines by number."""
    path = tmp_path_factory.mktemp("visits") / "visits.csv"

    def views(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        skipped = {}
        return list(read_visits(path, skipped.__setitem__, lambda share: None)), skipped

    return views


def test_reading_time_is_the_gap_to_the_visits_next_view(read):
    rows = [("a", 40, "B"), ("b", 10, "X"), ("a", 0, "A"), ("a", 4000, "C")]
    views, _ = read("visit,time,page\n" + "".join(f"{visit},{START + at},{page}\n" for visit, at, page in rows))
    assert [(view.title, view.seconds, view.line) for view in views] == [
        ("A", 40, 4),
        ("B", None, 2),
        ("C", None, 5),
        ("X", None, 3),
    ]


def test_a_visit_is_known_by_its_name_and_its_start(read):
    (first,), (again,), (other,) = read(CLEAN)[0], read("\n" + CLEAN)[0], read(CLEAN.replace("-14", "-15"))[0]
    assert first.reader == first.visit == again.visit != other.visit


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN, "utf-16"),
        (CLEAN, "cp1252"),
        (CLEAN.replace("\n", "\r"), "utf-8"),
        (CLEAN.replace(",", "\t"), "utf-8"),
        ("Visits in March\n\nPAGE; Seconds ;Visit;Time;Note\n;;;;\nCrème brûlée;31,5;1;14.03.2024 09:30;\n", "utf-8"),
        ('"visit","time","page","seconds"\r\n"1.0", "3/14/24 9:30 AM", "Crème brûlée", "31.5"\r\n', "utf-8"),
        (CLEAN + "visit,time,page,seconds\n", "utf-8"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, text, encoding):
    views, skipped = read(text, encoding)
    assert ([view[:5] for view in views], skipped) == ([read(CLEAN)[0][0][:5]], {})


@pytest.mark.parametrize(
    "time",
    ["2024-03-14 10:30:00+01:00", "14/03/2024 09:30", "14 March 2024 9:30 UTC", "14/Mar/2024:04:30:00 -0500",
     "1710408600", "1710408600000", "20240314093000", "45365.3958333", "2024/03/14 09:30"],
)  # fmt: skip
def test_times_may_be_spelled_in_many_ways(read, time):
    assert read(f"visit,time,page\n1,{time},A")[0][0].time == START


def test_other_rows_settle_what_one_leaves_open(read):
    views, _ = read("visit;time;page;seconds\n1;01/02/2024 10:00;A;1.200\n2;13/02/2024 10:00;B;2,5")
    assert (datetime.fromtimestamp(views[0].time, UTC).month, views[0].seconds) == (2, 1200)


def test_bad_lines_are_reported_by_number_and_spoil_no_other(read):
    lines = ["1,soon,A,1", "1,09:30,A,1", "1,1710408600", "1,1710408600,,1", '1,1710408600,"A,1', "1,1710408600,A,-1"]
    lines += ["1,1710408600,A, B,1", "1,14 March 2024 9:30 CST,A,1", "1,1710408600," + "A" * 70_000]
    views, skipped = read("\n".join([CLEAN.strip(), *lines, "2,1710408600,Plum,n/a"]))
    assert [view.title for view in views] == ["Crème brûlée", "Plum"]
    assert sorted(skipped) == list(range(3, 12))
    assert skipped[6] == "no page"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n\n", "is empty"),
        ("visit,time,page\n", "holds no views"),
        ("visit,time,url\n1,1710408600,A", "no column called page"),
        ("1,1710408600,A", "has no header"),
        ("visit,time,page,page\n", "two columns are called page"),
        ('192.0.2.1 - - [14/Mar/2024:09:30:00 +0000] "GET / HTTP/1.1" 200 5', "footpath import log"),
        ("<mediawiki>\n</mediawiki>", "footpath import dump"),
        ("visit,time,page\n1,01/02/2024 10:00,A", "line 2: '01/02/2024 10:00' may have the day or the month first"),
        ("visit;time;page;seconds\n1;1710408600;A;1.200", "line 2: '1.200' may be thousands"),
    ],
)
def test_a_wrong_or_ambiguous_file_is_refused_by_name_and_cause(read, text, cause):
    with pytest.raises(FootpathError, match=f"visits.csv.*{cause}"):
        read(text)


TITLES = st.text("Aé梨 ,;|\"'", min_size=1, max_size=8).map(lambda text: f"P{text}".strip())


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 9999), TITLES), min_size=1), st.sampled_from(",;\t|"))
def test_whatever_a_csv_writer_writes_is_read_back(read, rows, separator):
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [("visit", "time", "page"), *((visit, START + at, title) for visit, at, title in rows)]
    )
    views, skipped = read(text.getvalue())
    assert not skipped
    assert sorted((view.time - START, view.title) for view in views) == sorted(row[1:] for row in rows)
