import sys

import lxml.html
import pytest

from demo import readers
from footpath.bridge.jobs import simulating
from footpath.bridge.jobs.simulating import read_wishes
from footpath.config.learning import Learning
from footpath.lab.simulation import calibration, classic, plans
from footpath.lab.simulation.world import Size


def test_an_empty_home_compares_settings_on_a_made_up_community(footpath, tmp_path):
    (tmp_path / "page.html").write_text("old")
    printed = footpath("simulate", "--try", "window=10", "--seeds", 2, "--html", tmp_path / "page.html", "--overwrite")
    page = lxml.html.parse(tmp_path / "page.html").getroot()
    for text in (" ".join(printed.split()), page.text_content()):
        assert "made-up small community" in text
        assert "window=10 makes no real difference" in text
        assert "Keep the current settings" in text
    assert len(page.findall(".//svg")) == 2


def test_a_wiki_with_visits_is_calibrated(footpath, export, tmp_path, monkeypatch):
    monkeypatch.setattr(calibration, "MOST_VIEWS", 800)
    monkeypatch.setattr(calibration, "PILOT_VISITS", 600)
    readers.write_visits(tmp_path / "visits.csv")
    footpath("import", "dump", export)
    footpath("import", "visits", tmp_path / "visits.csv")
    fit, current = footpath.json("simulate", "--seeds", 2, "--pages", 40, "--html", tmp_path / "page.html")
    assert fit["calibration"]["pages"] == 40
    assert fit["calibration"]["simulated"]["length_gap"] < 10
    assert current["levels"]["found"] == current["curve"]["5"]
    assert "Seconds on a page" in (tmp_path / "page.html").read_text("utf-8")


@pytest.mark.parametrize("name", plans.EXPERIMENTS)
def test_each_experiment_runs_and_takes_a_setting(footpath, monkeypatch, name):
    monkeypatch.setattr(classic, "CLICKS", classic.STAGE)
    monkeypatch.setattr(plans, "BUSY", Size(20, 2, 0.1, 10))
    whole = plans.EXPERIMENTS[name]
    monkeypatch.setitem(plans.EXPERIMENTS, name, whole._replace(plans=lambda tried: whole.plans(tried)[-1:]))
    rows = footpath.json("simulate", "--experiment", name, "--seeds", 2, "--try", "floor=1")
    assert [row["verdict"] is None for row in rows] == [True] + [False] * (len(rows) - 1)
    assert any("floor=1" in (row["arm"], row["condition"]) for row in rows)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--try", "symetry=1"], "Did you mean symmetry?"),
        (["--try", "api_url=1"], "There are preset, min_readers"),
        (["--try", "symmetry"], "Write a name and a value"),
        (["--try", "symmetry=2"], "less than or equal to 1"),
        (["--try", "next_prior=inf"], "finite"),
        (["--try", "memory=5"], "90 days"),
        (["--try", "floor=1"] * 13, "at most 12"),
        (["--html", "nowhere/page.html"], "no folder"),
        (["--experiment", "box", "--community", "small"], "Leave out"),
    ],
)
def test_a_mistake_is_refused_in_one_line(footpath, words, message):
    [line] = footpath.refusal("simulate", *words).splitlines()
    assert message in line


def test_a_file_is_not_written_over_and_no_run_is_wasted(footpath, tmp_path, monkeypatch):
    (kept := tmp_path / "footpath.toml").write_text("mine")
    monkeypatch.delattr(simulating, "try_settings")
    assert "--overwrite" in footpath.refusal("simulate", "--html", kept)
    assert kept.read_text() == "mine"


def test_without_mesa_it_says_what_to_install(footpath, monkeypatch):
    monkeypatch.setitem(sys.modules, "mesa", None)
    assert "footpath[simulation]" in footpath.refusal("simulate")


def test_a_wish_changes_only_what_it_names_and_a_preset_brings_its_values():
    one, other = read_wishes(["learning.floor = 1,window=3", "preset=classic"], Learning(next_prior=6)).values()
    assert (one.floor, one.window, one.next_prior) == (1, 3, 6)
    assert (other.window, other.step_decay, other.next_prior) == (2, 0.5, 6)
    [back] = read_wishes(["preset=standard"], other).values()
    assert back.model_dump() == Learning(next_prior=6).model_dump()
