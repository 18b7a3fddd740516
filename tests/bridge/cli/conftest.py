import io
import json
import sys
from xml.sax.saxutils import escape

import pytest

from demo import orchard
from footpath.bridge.cli import main


class Command:
    """Runs `footpath` in this process, with a home of its own."""

    def __init__(self, capsys, monkeypatch):
        self._capsys, self._patch = capsys, monkeypatch
        self.notes = ""

    def __call__(self, *words, given=""):
        code, output = self._run(words, given)
        assert not code
        return output

    def json(self, *words, given=""):
        return [json.loads(line) for line in self(*words, "--json", given=given).splitlines()]

    def refusal(self, *words):
        code, _ = self._run(words, "")
        assert isinstance(code, str)
        return code

    def _run(self, words, given):
        self._patch.setattr(sys, "argv", ["footpath", *map(str, words)])
        self._patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        with pytest.raises(SystemExit) as ended:
            main()
        output, self.notes = self._capsys.readouterr()
        return ended.value.code, output


@pytest.fixture
def footpath(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("FOOTPATH_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return Command(capsys, monkeypatch)


@pytest.fixture
def export(tmp_path):
    pages = "".join(
        f"<page><title>{escape(title)}</title><revision><text>{escape(text)}</text></revision></page>"
        for title, text in orchard.pages().items()
    )
    (path := tmp_path / "pages.xml").write_text(f"<mediawiki>{pages}</mediawiki>", "utf-8")
    return path


@pytest.fixture
def errand(tmp_path):
    """Three visits from Fig to Perry."""
    rows = [f"{visit},2024-03-14T09:30:00Z,{page}" for visit in range(3) for page in ("Fig", "perry")]
    (path := tmp_path / "visits.csv").write_text("\n".join(["visit,time,page", *rows]))
    return path
