import functools
import io
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from demo.mediawiki import find_mediawiki
from footpath.config.errors import FootpathError


@pytest.fixture
def releases(tmp_path, monkeypatch):
    """A release server on loopback, on a machine without apt. Yields its address and the paths asked for."""
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("MEDIAWIKI_DIR", raising=False)
    with tarfile.open(tmp_path / "good.tar.gz", "w:gz") as archive:
        archive.addfile(tarfile.TarInfo("mediawiki-1.43.5/maintenance/run.php"), io.BytesIO())
    (tmp_path / "page.tar.gz").write_text("<html>Please log in</html>")
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    with HTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_the_release_is_fetched_once_however_many_ask(releases, tmp_path):
    address, asked = releases
    with ThreadPoolExecutor() as pool:
        (tree,) = set(pool.map(lambda _: find_mediawiki(None, tmp_path / "cache", f"{address}/good.tar.gz"), range(4)))
    assert (tree / "maintenance/run.php").is_file()
    assert asked == ["/good.tar.gz"]


@pytest.mark.parametrize("name", ["missing.tar.gz", "page.tar.gz"])
def test_a_failed_download_names_the_way_out_and_leaves_no_tree(releases, tmp_path, name):
    with pytest.raises(FootpathError, match="MEDIAWIKI_DIR"):
        find_mediawiki(None, tmp_path / "cache", f"{releases[0]}/{name}")
    assert not (tmp_path / "cache/mediawiki").exists()


def test_a_named_folder_is_used_as_it_is(tmp_path):
    with pytest.raises(FootpathError, match="top folder"):
        find_mediawiki(tmp_path)
    (tmp_path / "maintenance").mkdir()
    (tmp_path / "maintenance/run.php").touch()
    assert find_mediawiki(tmp_path, tmp_path / "cache") == tmp_path
    assert not (tmp_path / "cache").exists()
