import csv
import subprocess
import sys
import time

import pytest

from demo import readers
from footpath.recommender.weeks import WEEK, week_of


@pytest.fixture
def orchard(footpath, export):
    footpath("import", "dump", export)
    return footpath


def test_help_loads_no_heavy_library():
    script = "import sys, footpath.bridge.cli; print(*sorted(sys.modules))"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "typer" in loaded
    assert not {"numpy", "sqlalchemy", "pydantic", "requests"}.intersection(loaded)


@pytest.mark.parametrize("command", [["learn"], ["tune"], ["related", "Fig"], ["recommend", "Fig"]])
def test_an_empty_home_says_what_to_do(footpath, command):
    assert "footpath import dump" in footpath.refusal(*command)


def test_run_needs_a_wiki(footpath):
    assert "footpath install" in footpath.refusal("run")


def test_related_prints_a_table_or_json_for_a_title_however_typed(orchard):
    [row] = orchard.json("related", " codling_moth", "--limit", 3)
    assert (row["page"], len(row["next"]), len(row["discover"])) == ("Codling moth", 3, 3)
    assert list(row["next"][0]) == ["page", "score", "why"]
    assert all(entry["page"] in orchard("related", "Codling moth") for entry in row["box"])


def test_a_wrong_title_gets_suggestions(orchard):
    assert "Try 'Quince'" in orchard.refusal("related", "QUINSE")
    assert "namespace" in orchard.refusal("related", "Talk:Quince")
    assert "--all" in orchard.refusal("related")


def test_a_batch_is_answered_line_for_line(orchard):
    lines = '{"pages": ["Durian", "Fig"]}\n\n{"pages": "Fig"}\n[[[\n{"pages": ["Fig"]}'
    answers = orchard.json("recommend", "--batch", "-", given=lines)
    assert [bool(answer["next"]) for answer in answers] == [True, False, False, False, True]
    assert ("Line 3" in orchard.notes, "Line 4" in orchard.notes) == (True, True)
    assert orchard.json("recommend", "Fig") == answers[:1]


def test_tune_shows_the_gain_over_plain_lists(orchard, tmp_path):
    assert "too little reading" in orchard.refusal("tune")
    readers.write_visits(tmp_path / "visits.csv")
    orchard("import", "visits", tmp_path / "visits.csv")
    lists = orchard.json("tune", "--dry-run")[0]["lists"]
    assert lists["after tuning"]["next"] > max(lists["text only"]["next"], lists["popularity"]["next"])
    assert "Text only" in orchard("tune")


def test_scores_come_as_a_table_json_and_csv_that_a_spreadsheet_takes_as_text(footpath, export, errand):
    export.write_text(export.read_text("utf-8").replace("<title>Perry<", "<title>=1+1<"), "utf-8")
    errand.write_text(errand.read_text().replace("perry", "=1+1"))
    footpath("import", "dump", export)
    footpath("import", "visits", errand)
    ranked = footpath.json("scores", "--by", "readers", "--limit", 3)
    assert ({row["page"] for row in ranked[:2]}, [row["readers"] for row in ranked]) == ({"Fig", "=1+1"}, [3, 3, None])
    rows = list(csv.DictReader(footpath("scores", "--csv").splitlines()))
    assert "'=1+1" in [row["page"] for row in rows]
    assert [int(row["score"]) for row in rows] == sorted((int(row["score"]) for row in rows), reverse=True)
    assert "PageRank" in footpath("scores")


def test_notify_previews_without_sending_and_then_sends_once(footpath, make_wiki, monkeypatch, errand):
    wiki = make_wiki()
    wiki.add_pages({"Fig": "The fig is a soft, sweet fruit that ripens on a warm wall.", "Perry": "A drink."})
    for name, value in wiki.sidecar_environment.items():
        monkeypatch.setenv(name, value)
    footpath("run", "--once")
    last = week_of(time.time()) - WEEK
    errand.write_text("visit,time,page\n" + "".join(f"{n},{last + n - WEEK * (n < 3)},Fig\n" for n in range(25)))
    footpath("import", "visits", errand)
    preview = footpath("notify", "--dry-run")
    assert ("To Admin, on the wiki" in preview, "Fig" in preview, "Due: 1 notice" in preview) == (True, True, True)
    assert "Created 1 notice " in footpath("notify")
    assert "Created 0 notices" in footpath("notify")
