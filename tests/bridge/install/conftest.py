import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from demo.mediawiki import find_mediawiki
from demo.sidecar import FOOTPATH


@dataclass
class Command:
    """Runs `footpath` in one home and returns all that it printed."""

    home: Path
    program: Path = FOOTPATH

    def __call__(self, *arguments, status=0, answer="", **environment):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("FOOTPATH_")}
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            env=inherited | {"FOOTPATH_HOME": str(self.home), "COLUMNS": "1000"} | environment,
            cwd=tempfile.gettempdir(),
            input=answer,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            umask=0o077,
        )
        assert done.returncode == status, done.stdout
        assert "Traceback" not in done.stdout
        return done.stdout


@pytest.fixture
def footpath(tmp_path):
    return Command(tmp_path / "home")


@pytest.fixture(scope="session")
def tree_copy():
    """Outside pytest's folders, which only their owner may enter."""
    with tempfile.TemporaryDirectory(prefix="footpath-test-") as folder:
        Path(folder).chmod(0o755)
        subprocess.run(["cp", "-R", find_mediawiki(), Path(folder, "mediawiki")], check=True)
        yield Path(folder, "mediawiki")


@pytest.fixture
def tree(tree_copy):
    """A MediaWiki folder without settings, that a test may install into."""
    (tree_copy / "LocalSettings.php").unlink(missing_ok=True)
    shutil.rmtree(tree_copy / "extensions/Footpath", ignore_errors=True)
    return tree_copy


@pytest.fixture
def make_stock(make_wiki, tree):
    """Wikis as MediaWiki's installer leaves them, served from `tree`. The first one's settings are linked there."""

    def made(database="sqlite", settings=""):
        wiki = make_wiki(database, extension=False, settings=f"$throwawayCache = dirname( $IP );\n{settings}")
        wiki.mediawiki = tree
        wiki.restart()
        if not (tree / "LocalSettings.php").exists():
            (tree / "LocalSettings.php").symlink_to(wiki.settings_file)
        return wiki

    return made
