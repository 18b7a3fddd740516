import time

from demo.api import USER_AGENT
from footpath.bridge.wiki.clock import CLOCK
from footpath.learner.records import DAY
from tests.extension.protocol import beacon, view


def box(footpath, title="Fig"):
    return {entry["page"]: entry["why"] for entry in footpath.json("related", title)[0]["box"]}


def log_line(address, when, url, agent=USER_AGENT):
    stamp = time.strftime("%d/%b/%Y:%H:%M:%S", time.gmtime(when))
    return f'{address} - - [{stamp} +0000] "GET {url} HTTP/1.1" 200 9 "-" "{agent}"\n'


def test_importing_twice_changes_nothing(footpath, export, errand, store_url, monkeypatch):
    monkeypatch.setenv("FOOTPATH_STORE__URL", store_url)
    footpath("import", "dump", export)
    assert "Perry" not in box(footpath)
    assert footpath("import", "visits", errand).endswith(": 6 new views.\n")
    lists = footpath.json("related", "--all")
    assert "0 new or changed" in footpath("import", "dump", export)
    assert "0 new views, 6 already there" in footpath("import", "visits", errand)
    footpath("learn")
    assert footpath.json("related", "--all") == lists
    assert box(footpath)["Perry"] == "read together"


def test_views_at_one_time_keep_the_order_of_the_file(footpath, export, errand):
    footpath("import", "dump", export)
    footpath("import", "visits", errand)
    there, back = (footpath.json("related", title, "--limit", 99)[0]["next"] for title in ("Fig", "Perry"))
    assert [e["score"] for e in there if e["page"] == "Perry"] > [3 * e["score"] for e in back if e["page"] == "Fig"]


def test_a_file_whose_views_are_sealed_is_not_counted_again(footpath, export, errand, monkeypatch):
    footpath("import", "dump", export)
    footpath("import", "visits", errand)
    later = time.time() + 91 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    monkeypatch.setattr(CLOCK, "offset", None)
    footpath("learn")
    lists = footpath.json("related", "Fig")
    assert "are in the totals" in footpath.refusal("import", "visits", errand)
    assert footpath.json("related", "Fig") == lists


def test_bad_lines_are_skipped_by_number(footpath, export, errand, tmp_path):
    footpath("import", "dump", export)
    errand.write_text(
        errand.read_text()
        + f"\n9,soon,Fig\n9,{time.gmtime().tm_year + 2}-01-01T00:00Z,Fig"
        + "\n8,2024-03-14T09:30Z,Durian" * 30
    )
    assert "6 new views, 30 of unknown pages, 1 from the future" in footpath("import", "visits", errand)
    assert "line 8 skipped: 'soon' is not a date" in footpath.notes
    assert "line 10 skipped: no page is called 'Durian'" in footpath.notes
    assert len((tmp_path / "home/skipped.txt").read_text().splitlines()) == 32


def test_a_wrong_file_is_refused_by_name_and_cause(footpath, export, errand, tmp_path):
    assert "no pages" in footpath.refusal("import", "visits", errand)
    assert str(errand) in footpath.refusal("import", "dump", errand)
    footpath("import", "dump", export)
    assert "footpath import dump" in footpath.refusal("import", "log", export)
    assert "does not exist" in footpath.refusal("import", "visits", tmp_path / "missing.csv")
    errand.write_text("visit,time,page\n1,2024-03-14T09:30Z,Durian")
    assert "none of this wiki's pages" in footpath.refusal("import", "visits", errand)


def test_a_log_teaches_and_leaves_no_address(footpath, export, tmp_path):
    urls = ("/wiki/Fig", "/w/load.php?modules=site", "/w/index.php?title=Perry")
    lines = [log_line(f"203.0.113.{n}", 1.7e9 + 100 * n + step, url) for n in range(3) for step, url in enumerate(urls)]
    (log := tmp_path / "access.log").write_text("".join([*lines, log_line("203.0.113.9", 1.7e9, urls[0], "Googlebot")]))
    footpath("import", "dump", export)
    assert "6 new views.\nDropped requests: 3 asset or script, 1 crawler." in footpath("import", "log", log)
    assert "Perry" in box(footpath)
    assert not [path for path in (tmp_path / "home").iterdir() if b"203.0.113" in path.read_bytes()]


def test_a_trial_carries_over_to_the_wiki_and_recorded_time_is_left_out(
    footpath, export, errand, make_wiki, monkeypatch
):
    footpath("import", "dump", export)
    footpath("import", "visits", errand)
    wiki = make_wiki()
    ids = wiki.add_pages({"Perry": "A drink.", "Fig": "A fruit."})
    beacon(wiki.session(), [view(ids["Fig"], age=600)])
    for name, value in wiki.sidecar_environment.items():
        monkeypatch.setenv(name, value)
    (log := errand.with_suffix(".log")).write_text(
        "".join(log_line("203.0.113.1", time.time() - age, "/index.php/Fig") for age in (900, 300))
    )
    assert "1 new view.\nDropped requests: 1 after recording began." in footpath("import", "log", log)
    footpath("run", "--once")
    assert "Perry" in wiki.session().view("Fig").text
    assert "follows a live wiki" in footpath.refusal("import", "dump", export)
