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
        ("study,events,total\na,1,2", "no column called control_events"),
    ],
)
def test_impossible_tables_are_refused(footpath, table, text, fault):
    assert fault in footpath.refusal("pool", table(text))
