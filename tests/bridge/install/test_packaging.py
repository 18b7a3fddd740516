"""The package as users get it, outside the checkout. Only dependencies and compiled kernels are borrowed."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from demo import orchard
from demo.mediawiki import CHECKOUT


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def repository(folder):
    """A commit of the working tree, so that the test sees what is about to be committed."""
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=CHECKOUT).split("\0"):
        if name and (CHECKOUT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name, follow_symlinks=False)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for action in (["init"], ["add", "."], [*identity, "commit", "--no-verify", "-m", "Test"]):
        run("git", *action, cwd=folder)
    return folder


def borrow_kernels(package):
    """Compiling takes a minute. Numba accepts compiled code if its source has the same size and time."""
    for compiled in (path for folder in ("learner", "recommender") for path in (CHECKOUT / folder).rglob("*.nb[ci]")):
        source = compiled.parents[1] / f"{compiled.name.partition('.')[0]}.py"
        if (installed := package / source.relative_to(CHECKOUT)).exists():
            shutil.copystat(source, installed)
            shutil.copy(compiled, installed.with_name("__pycache__"))


@pytest.mark.parametrize(("source", "database"), [("wheel", "sqlite"), ("git", "mariadb")])
def test_an_installed_package_puts_boxes_on_a_stock_wiki(source, database, make_stock, tree, footpath, tmp_path):
    clone = repository(tmp_path / "repository")
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", clone)
        (package,) = (tmp_path / "dist").glob("*.whl")
    else:
        package = f"git+{clone.as_uri()}"
    environment = tmp_path / "environment"
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    python = environment / "bin/python"
    library = Path(run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip())
    # A folder named in a .pth file has its own .pth files ignored, so the checkout stays out of sight.
    (library / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    run(
        python, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed", package
    )
    shutil.rmtree(clone)
    assert run(python, "-P", "-c", "import footpath; print(footpath.__file__)").startswith(str(library))
    borrow_kernels(library / "footpath")

    wiki = make_stock(database)
    pages = dict(sorted(orchard.pages().items()))
    wiki.add_pages(pages)
    footpath.program = environment / "bin/footpath"
    footpath("install", tree, "--yes")
    footpath("run", "--once")
    articles = [title for title in pages if ":" not in title][:10]
    assert sum("Related pages" in wiki.session().view(title).text for title in articles) >= 7
