"""The commands. One that opens the fitted model, or works on all pages, is linear."""

import subprocess
from pathlib import Path

from demo.sidecar import FOOTPATH
from tests.benchmarks.width import inputs
from tests.benchmarks.width.cases import Case, Need, WrongAnswerError
from tests.benchmarks.width.hosting import environment
from tests.benchmarks.width.stage import Stage

ANY_QUERY = "."
"""A command makes many calls. The cases of the API judge each of them."""
TITLE = r"[a-z] \d{4,}"


def command(name: str, expected: str, *arguments, least: int = 1, need: Need = Need.LINEAR, home=None) -> Case:
    """An argument, or `home`, may be a function that makes a file."""

    def prepare(stage: Stage):
        words = [str(one(stage)) if callable(one) else one.format_map(stage) for one in arguments]
        line = [FOOTPATH, *name.partition(",")[0].split(), *words]
        place = {"env": environment(home(stage)) if home else stage.site.environment(), "cwd": stage.site.folder}

        def run() -> str:
            done = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, text=True, **place)
            if done.returncode:
                raise WrongAnswerError((done.stdout + done.stderr)[-600:])
            return done.stdout + done.stderr

        return run

    return Case(f"footpath {name}", prepare, expected, least, need, ANY_QUERY, rounds=1)


def other_home(name: str):
    return lambda stage: stage.site.folder / name


def own_tree(stage: Stage) -> Path:
    """The stock wiki's, so that installing changes nothing outside the site."""
    if not (tree := stage.site.folder / "mediawiki").exists():
        subprocess.run(["cp", "-R", stage.wiki.mediawiki, tree], check=True)
        (tree / "LocalSettings.php").symlink_to(stage.site.stock.settings_file)
        stage.site.stock.mediawiki = tree
        stage.site.stock.restart()
    return tree


def backup(stage: Stage) -> Path:
    if not (path := stage.site.folder / "store.backup").exists():
        command("backup", "", str(path)).prepare(stage)()
    return path


CONSTANT = {"need": Need.CONSTANT}
SETTING_UP = {"home": other_home("installed"), **CONSTANT}
READING = [
    command("--help", "related", **CONSTANT),
    command("related", TITLE, "{article}", least=10),
    command("recommend", "because you read", "{article}", "{hub}", least=10),
    command("search", TITLE, "{words}", least=10),
    command("classify", r"studies \d+%", "{unfiled}"),
    command("topics", r"\(topic \d", least=10),
    command("scores", TITLE, least=20),
    command("trials", "followed by", least=9, **CONSTANT),
    command("spider", "waiting", home=inputs.spider_home),
    command("report", "Wrote"),
    command("export", r"[1-9][\d,]* pairs"),
    command("tune", "Replayed", "--dry-run"),
    command("simulate", "2 runs of each", "--seeds", "2", "--pages", "40"),
    command("consensus", "share one view", inputs.answers),
    command("pool", "[Oo]dds ratio", inputs.studies),
    command("import runs", "Archive 1"),
    Case(
        "footpath run",
        lambda stage: stage.start_sidecar,
        r'"servicePort":[1-9]',
        need=Need.LINEAR,
        repeats=ANY_QUERY,
        rounds=1,
    ),
]
"""These leave the home as it was built, and the last leaves a sidecar running."""
WRITING = [
    command("doctor", "(?m)^ok ", least=5, **CONSTANT),
    command("notify", r"Created \d"),
    command("import mail", r"Made [1-9]", inputs.mbox, "--source", "List", **CONSTANT),
    command("import stackexchange", r"Made [1-9]", inputs.stack_exchange, "--site", "pears.example.org", **CONSTANT),
    command("import undo", r"Removed [1-9]", "--source", "List", "--yes", **CONSTANT),
    command("import forget", r"Removed [1-9]", "{imported}", "--yes", **CONSTANT),
    command("run --once", r"\A\Z"),
    command("import visits", r"[1-9][\d,]* new views", inputs.visits),
    command("import log", r"[1-9][\d,]* new views", inputs.access_log),
    command("import dump", r"[1-9][\d,]* new or changed", inputs.dump, home=other_home("trial")),
    command("learn", r"[1-9][\d,]* pairs"),
    command("backup", r"with [1-9][\d,]* views", "store.backup"),
    command("restore", r"with [1-9][\d,]* views", backup, "--yes"),
    command("take-over", "serves the sidecar", "--yes", **CONSTANT),
    command("install", "is installed", own_tree, "--yes", "--bot", "Installer", **SETTING_UP),
    command("uninstall", "is uninstalled", own_tree, "--yes", **SETTING_UP),
]
