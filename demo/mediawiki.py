"""Finds MediaWiki's code: in a folder that the user names, else at the Debian mirror, else in the official archive."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import requests
from filelock import FileLock

from footpath.config.errors import FootpathError

CHECKOUT = Path(__file__).resolve().parent.parent
CACHE = CHECKOUT / ".cache"
RELEASE = "https://releases.wikimedia.org/mediawiki/1.43/mediawiki-1.43.5.tar.gz"
DEBIAN_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
# Debian 13 is the release that carries MediaWiki 1.43. Its package is only unpacked, so any Debian can use it.
DEBIAN_SUITES = {"Debian": "trixie", "Debian-Security": "trixie-security"}


def find_mediawiki(named: Path | None = None, cache: Path = CACHE, release: str = RELEASE) -> Path:
    """The folder that holds `index.php`. `MEDIAWIKI_DIR` names one for callers that have no option for it."""
    if folder := named or os.environ.get("MEDIAWIKI_DIR"):
        if not Path(folder, "maintenance/run.php").is_file():
            raise FootpathError(f"{folder} has no maintenance/run.php. Name the top folder of MediaWiki 1.43 or later.")
        return Path(folder).resolve()

    tree = cache / "mediawiki"
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "mediawiki.lock"):
        if not tree.exists():
            with tempfile.TemporaryDirectory(dir=cache) as scratch:
                (_from_debian(Path(scratch)) or _from_release(Path(scratch), release)).rename(tree)
    return tree


def _from_debian(scratch: Path) -> Path | None:
    if not shutil.which("apt-get") or not (sources := _debian_sources()):
        return None
    print("Fetching MediaWiki 1.43 from this machine's Debian mirror.", file=sys.stderr)
    (scratch / "lists/partial").mkdir(parents=True)
    (scratch / "parts").mkdir()
    (scratch / "status").touch()
    (scratch / "sources.list").write_text("".join(sources))
    private = {
        "Dir::Etc::SourceList": scratch / "sources.list",
        "Dir::Etc::SourceParts": scratch / "parts",
        "Dir::State::Lists": scratch / "lists",
        "Dir::State::status": scratch / "status",
        "Dir::Cache": scratch / "cache",
        "Acquire::Languages": "none",
    }
    apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in private.items())]
    for action in (["update"], ["download", "mediawiki", "mediawiki-classes"]):
        done = subprocess.run([*apt, *action], cwd=scratch, capture_output=True, text=True)
        if done.returncode:
            print(done.stderr.strip(), file=sys.stderr)
            return None
    for package in scratch.glob("*.deb"):
        subprocess.run(["dpkg", "--extract", package, scratch / "root"], check=True)
    return _as_released(scratch / "root/usr/share/mediawiki")


def _debian_sources() -> list[str]:
    listed = subprocess.run(
        ["apt-get", "indextargets", "--format", "$(LABEL) $(REPO_URI)", "Origin: Debian"],
        capture_output=True,
        text=True,
    )
    mirrors = {label: address for label, _, address in (line.rpartition(" ") for line in listed.stdout.splitlines())}
    return [
        f"deb [signed-by={DEBIAN_KEYRING}] {mirrors[label]} {suite} main\n"
        for label, suite in DEBIAN_SUITES.items()
        if label in mirrors
    ]


def _as_released(tree: Path) -> Path:
    """Debian links parts of the tree to /etc and /var, which belong to the machine's own wiki, if it has one."""
    for entry in tree.iterdir():
        if entry.is_symlink() and entry.readlink().is_absolute():
            entry.unlink()
    (tree / "extensions-core").rename(tree / "extensions")
    return tree


def _from_release(scratch: Path, release: str) -> Path:
    print(f"Fetching {release}", file=sys.stderr)
    archive = scratch / "release.tar.gz"
    try:
        reply = requests.get(release, headers={"User-Agent": "Footpath demo"}, timeout=60)
        reply.raise_for_status()
        archive.write_bytes(reply.content)
        with tarfile.open(archive) as packed:
            packed.extractall(scratch / "release", filter="data")
    except (requests.RequestException, tarfile.TarError, EOFError) as error:
        raise FootpathError(
            f"Cannot fetch {release}: {error}\nUnpack MediaWiki 1.43 yourself and name its folder in MEDIAWIKI_DIR."
        ) from error
    (tree,) = (scratch / "release").iterdir()
    return tree
