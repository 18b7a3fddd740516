"""`footpath report` and `footpath export` with no wiki."""

import csv
from xml.sax.saxutils import escape

import networkx
import pytest
from lxml import html

from footpath.bridge.jobs import exporting
from footpath.bridge.store.database import open_store
from footpath.bridge.store.trials import RESULTS
from footpath.config.settings import load_settings
from footpath.lab.trials.analysis import analyse
from footpath.lab.trials.records import Exposure, Trial
from tests.making import topical_pages

AWKWARD = ["=SUM(A1)", '@Tom & "Jerry", 蜜蜂']


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def trial(footpath, tmp_path, monkeypatch):
    """Three read the awkward pages together. Two read a linked pair, and two an unlinked one."""
    monkeypatch.chdir(tmp_path)
    texts = {page.title: f"{page.text} [[{page.links[0]}]]" for page in topical_pages()} | dict.fromkeys(AWKWARD, "Odd")
    pages = (
        f"<page><title>{escape(name)}</title><revision><text>{texts[name]}</text></revision></page>" for name in texts
    )
    (tmp_path / "pages.xml").write_text(f"<mediawiki>{''.join(pages)}</mediawiki>", "utf-8")
    visits = [AWKWARD] * 3 + [["Tree 0", "Tree 1"], ["Tree 3", "Pest 3"]] * 2
    with (tmp_path / "visits.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(number, "2024-03-14T09:30:00Z", page) for number, visit in enumerate(visits) for page in visit]
        csv.writer(file).writerows([("visit", "time", "page"), *rows])
    footpath("import", "dump", "pages.xml")
    footpath("learn")
    footpath("import", "visits", "visits.csv")


def test_a_report_on_nothing_says_what_would_help(footpath, tmp_path):
    said = footpath("report", path := tmp_path / "report.html")
    page = html.fromstring(path.read_bytes())
    assert "too little reading" in said
    assert "footpath import dump" in footpath.notes
    assert len(page.xpath("//p[@class='note']")) == 4
    assert not page.xpath("//script | //link | //*[@src]")


@pytest.mark.usefixtures("trial")
def test_an_export_keeps_titles_as_text_and_small_counts_out(footpath, tmp_path):
    footpath("export", "out")
    rows = {(row["source"], row["target"]): row for row in table(tmp_path / "out/links.csv")}
    assert rows[tuple(f"'{title}" for title in AWKWARD)]["readers"] == "3"
    assert [rows["Tree 0", "Tree 1"][name] for name in ("linked", "strength", "readers")] == ["1", "", ""]
    assert ("Tree 3", "Pest 3") not in rows

    graph = networkx.read_graphml(tmp_path / "out/links.graphml")
    graph = networkx.relabel_nodes(graph, dict(graph.nodes(data="label")))
    assert (len(graph), graph.number_of_edges()) == (20, len(rows))
    assert graph.edges[AWKWARD]["readers"] == 3
    assert graph.edges["Tree 0", "Tree 1"] == {"linked": True}

    topics = networkx.read_graphml(tmp_path / "out/topics.graphml")
    assert dict(topics.nodes(data="label")) == {row["id"]: row["name"] for row in table(tmp_path / "out/topics.csv")}
    assert {row["topic"] for row in table(tmp_path / "out/topic-pages.csv")} == set(topics) != set()


@pytest.mark.usefixtures("trial")
def test_nothing_is_written_over_unasked_or_left_half_done(footpath, tmp_path, monkeypatch):
    (folder := tmp_path / "out").mkdir()
    (kept := folder / "links.csv").write_text("mine")
    assert "--overwrite" in footpath.refusal("export", folder)
    assert "--overwrite" in footpath.refusal("report", kept)
    assert "not a plain file" in footpath.refusal("report", folder, "--overwrite")
    assert "not a folder" in footpath.refusal("export", kept)

    def fill_the_disk(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(exporting, "_write_topics", fill_the_disk)
        assert "No space left" in footpath.refusal("export", folder, "--overwrite")
    assert (list(folder.iterdir()), kept.read_text()) == ([kept], "mine")
    footpath("export", folder, "--overwrite")
    assert {path.name for path in folder.iterdir()} == set(exporting.FILES)


@pytest.mark.usefixtures("trial")
def test_a_trial_is_reported_and_exported_without_topics_that_no_longer_show(footpath, tmp_path):
    shown = footpath.json("topics")[0]["name"]
    seen = [Exposure(f"reader{n}", n % 3, 0, n % 2, n % 7 < (5, 2, 1)[n % 3], None) for n in range(600)]
    over = Trial(id=1, kind="related", state="complete", started=0, ended=1, planned=600)
    with open_store(load_settings()).writing() as transaction:
        RESULTS.write(transaction, [analyse(over, seen, {0: shown, 1: "Secret"}, 2, 3)])
    assert footpath("report").startswith("Trial 1: related pages. More readers follow learned links")
    footpath("export")
    for name in ("footpath-report.html", "footpath-export/trials.csv"):
        text = (tmp_path / name).read_text("utf-8")
        assert shown[:10] in text
        assert "Unnamed topic" in text
        assert "Secret" not in text
        assert "reader1" not in text
    assert "--table" in footpath.refusal("pool", "footpath-export/trials.csv")
    assert "one study" in footpath("pool", "footpath-export/trials.csv", "--table", "related-rival-weeks")
