import lxml.html
import pytest

HEADER = "study,events,total,control_events,control_total\n"
ROWS = "Spring,120,1200,80,1190\n<i>Summer</i>,0,40,3,38\nAutumn,0,9,0,9\n"


@pytest.fixture
def table(tmp_path):
    def written(text, name="trials.csv"):
        (tmp_path / name).write_text(text)
        return str(tmp_path / name)

    return written


def test_files_are_pooled_together_with_a_summary_and_plots(footpath, table, tmp_path):
    files = table(HEADER + ROWS, "pears.csv"), table(HEADER + ROWS, "plums.csv")
    summary = footpath("pool", *files, "--measure", "rr", "--plots", str(tmp_path / "plots.html"))
    assert "plums: Spring" in summary
    assert "In 2 of 6 studies nobody" in summary
    page = lxml.html.parse(tmp_path / "plots.html")
    assert (len(page.xpath("//svg")), page.xpath("//i")) == (2, [])
    assert footpath.json("pool", *files)[0]["heterogeneity"]["df"] == 3


def test_a_spreadsheets_spelling_gives_the_same_result(footpath, table):
    saved = (
        "Our trials\n\nTotal;Study;Events;Control events;Control total\n1.200;Spring;120,0;80;1 190\n"
        "40;<i>Summer</i>;0;3;38\n9;Autumn;0;0;9\n1249;Total;120;83;1237\n"
    )
    assert footpath.json("pool", table(saved)) == footpath.json("pool", table(HEADER + ROWS))


def test_plots_are_not_written_over_unasked(footpath, table, tmp_path):
    (kept := tmp_path / "plots.html").write_text("mine")
    assert "--overwrite" in footpath.refusal("pool", table(HEADER + ROWS), "--plots", kept)
    assert kept.read_text() == "mine"
    footpath("pool", table(HEADER + ROWS), "--plots", kept, "--overwrite")
    assert "<svg" in kept.read_text()


def test_only_tables_of_one_name_are_pooled(footpath, table):
    header, weeks, topics = HEADER.replace("\n", ",table\n"), "Week 1,22,99,9,90,weeks\n", "Pears,20,99,8,90,topics\n"
    both, one, other = map(table, (header + weeks + topics, header + weeks, header + topics), "abc")
    plain = table(HEADER + "Spring,120,1200,80,1190")
    for files in ([both], [one, other]):
        assert "--table: 'topics', 'weeks'." in footpath.refusal("pool", *files)
    [pooled] = footpath.json("pool", both, one, plain, "--table", "weeks")
    assert [row["study"].partition(": ")[2] for row in pooled["studies"]] == ["Week 1", "Week 1", "Spring"]
    assert len(footpath.json("pool", one, plain)[0]["studies"]) == 2
    assert "has no table 'weeks'. It has 'topics'." in footpath.refusal("pool", both, other, "--table", "weeks")
    assert "Leave out --table" in footpath.refusal("pool", plain, "--table", "weeks")


def test_sums_are_passed_over_and_named_but_equal_studies_are_kept(footpath, table):
    rows = (
        "A,3,10,2,10\nB,3,10,2,10\nEarly,6,20,4,20\nC,1,9,2,9\nD,4,8,1,8\nLate,5,17,3,17\n"
        "E,2,7,1,7\nSubtotal (95% CI),2,7,1,7\nOverall,13,44,8,44\n"
    )
    assert [row["study"] for row in footpath.json("pool", table(HEADER + rows))[0]["studies"]] == list("ABCDE")
    assert "line 10: passed over 'Overall' as a sum" in footpath.notes
    assert footpath.notes.count("passed over") == 4


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (HEADER + "a,5,4,1,9", "line 2: events (5) is more than total (4)"),
        (HEADER + "a,1,4,0,0", "control_total is 0"),
        (HEADER + "a,-1,4,1,9", "events is '-1'"),
        (HEADER + "a,1.5,4,1,9", "whole number"),
        (HEADER + "a,1,12.000,1,9", "plain digits"),
        (HEADER + "a,1,4,,9", "no control_events"),
        (HEADER + "a,0,4,0,9", "Nothing can be pooled"),
        (HEADER, "no studies"),
        (HEADER + "Total,1,4,1,9", "sums but no studies"),
        ("study,events,total\na,1,2", "no column called control_events"),
    ],
)
def test_impossible_tables_are_refused(footpath, table, text, fault):
    assert fault in footpath.refusal("pool", table(text))
