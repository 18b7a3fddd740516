import contextlib
import lzma
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from demo.api import ApiSession
from demo.mediawiki import CHECKOUT

FRUITS = ["Ābols", "Bumbieris", "Cidonija", "Plūme"]


@pytest.fixture
def start_demo(tmp_path):
    """Each demo keeps its files under `tmp_path`, which therefore shows in its processes' environments."""
    with contextlib.ExitStack() as demos:

        def started(*arguments):
            (tmp_path / "tmp").mkdir()
            demo = subprocess.Popen(
                [sys.executable, "-m", "demo", *arguments],
                cwd=CHECKOUT,
                env=os.environ | {"TMPDIR": str(tmp_path / "tmp")},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            demos.enter_context(demo)
            demos.callback(demo.terminate)
            return demo

        yield started


def read_until(demo, text):
    printed = ""
    while text not in printed:
        line = demo.stdout.readline()
        assert line, printed
        printed += line
    return printed


def leftovers(tmp_path):
    deadline = time.monotonic() + 2
    while processes(tmp_path) and time.monotonic() < deadline:
        time.sleep(0.05)
    return [*processes(tmp_path), *(tmp_path / "tmp").glob("footpath-demo-*")]


def processes(tmp_path):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if f"TMPDIR={tmp_path}".encode() in (process / "environ").read_bytes():
                found.append((process / "cmdline").read_text())
    return found


def test_the_demo_shows_boxes_and_ctrl_c_leaves_nothing(start_demo, tmp_path):
    demo = start_demo()
    printed = read_until(demo, "Ctrl-C")
    assert "simulated" in printed
    session = ApiSession(re.search(r"ready: (\S+)/", printed)[1])
    session.log_in(*re.search(r"Logins: (\w+) .* password (\S+)", printed).groups())
    assert "are simulated" in session.view("Main Page").text
    assert 'title="Netting"' in session.view("Cherry").text
    assert "Before and after your edit" in read_until(demo, "Before and after")
    assert "footpath-trend" in session.view("Special:MyImpact").text
    assert "footpath-mark-disputed" in session.view("Question:When should I prune a plum tree?").text

    demo.send_signal(signal.SIGINT)
    assert demo.wait(20) == 0
    assert leftovers(tmp_path) == []


def test_an_export_keeps_its_language_and_namespaces(start_demo, tmp_path):
    pages = [(fruit, 0, "wikitext", f"{fruit} {{{{#if:x|aug dārzā}}}}.") for fruit in FRUITS]
    pages += [("Recepte:Ievārījums", 3000, "wikitext", "Vāra."), ("Veidne:Stils.css", 10, "sanitized-css", "p {}")]
    export = (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="lv"><siteinfo>'
        "<sitename>Anna's $dārzs</sitename><base>http://wiki.example/wiki/Cidonija</base><namespaces>"
        '<namespace key="0"/><namespace key="10">Veidne</namespace><namespace key="3000">Recepte</namespace>'
        "</namespaces></siteinfo>"
        + "".join(
            f"<page><title>{title}</title><ns>{namespace}</ns><revision><timestamp>2020-01-01T00:00:00Z</timestamp>"
            f"<model>{model}</model><text>{text}</text></revision></page>"
            for title, namespace, model, text in pages
        )
        + "</mediawiki>"
    )
    (tmp_path / "pages.xml.xz").write_bytes(lzma.compress(export.encode()))
    demo = start_demo("--dump", tmp_path / "pages.xml.xz")
    printed = read_until(demo, "Ctrl-C")
    assert "simulated" not in printed
    session = ApiSession(re.search(r"ready: (\S+)/", printed)[1])
    site = session.call("query", meta="siteinfo")["query"]["general"]
    assert (site["sitename"], site["lang"], site["mainpage"]) == ("Anna's $dārzs", "lv", "Cidonija")
    assert "Plūme aug dārzā." in session.view("Plūme").text
    assert session.call("query", titles="Recepte:Ievārījums")["query"]["pages"][0]["ns"] == 3000

    demo.terminate()
    assert demo.wait(20) == 0
    assert leftovers(tmp_path) == []


@pytest.fixture
def small(tmp_path):
    """The arguments for a wiki of one page, which is quick to set up."""
    page = "<page><title>Fig</title><ns>0</ns><revision><timestamp>2020-01-01T00:00:00Z</timestamp><text>A fig.</text>"
    (tmp_path / "pages.xml").write_text(f"<mediawiki>{page}</revision></page></mediawiki>")
    (tmp_path / "visits.csv").write_text("visit,time,page\n1,2020-01-02T00:00:00Z,Fig\n")
    return "--dump", tmp_path / "pages.xml", "--visits", tmp_path / "visits.csv"


def test_stopping_during_set_up_leaves_nothing(start_demo, small, tmp_path):
    demo = start_demo(*small)
    read_until(demo, "Importing visits")
    demo.terminate()
    assert demo.wait(20) == 0
    assert leftovers(tmp_path) == []


def test_a_killed_demo_takes_its_servers_along(start_demo, small, tmp_path):
    demo = start_demo(*small)
    read_until(demo, "Importing visits")
    demo.kill()
    assert leftovers(tmp_path) == list((tmp_path / "tmp").glob("footpath-demo-*"))


def test_a_wrong_export_is_refused_by_name(start_demo, tmp_path):
    (tmp_path / "notes.txt").write_text("Prune in winter.")
    demo = start_demo("--dump", tmp_path / "notes.txt")
    assert "notes.txt is not a MediaWiki XML export" in demo.communicate()[0]
    assert demo.returncode == 1
