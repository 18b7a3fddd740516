"""docs/limits.md says what the code does. `python -m tests.fuzz.limits` also runs the slow trials."""

import json
import re
import subprocess
import sys
from operator import attrgetter

from demo.mediawiki import CHECKOUT
from footpath.config.settings import Settings
from tests.fuzz.limits.every import TRIALS
from tests.fuzz.limits.stated import NOT_TRIED, TRIED

MANIFEST = json.loads((CHECKOUT / "extension/extension.json").read_text())


def figure_at(source):
    if source.startswith("$wg"):
        return MANIFEST["config"][source[3:]]["value"]
    if source.startswith("footpath-"):
        return MANIFEST["RateLimits"][source]["user"][0]
    if "::" in source:
        owner, name = source.split("::")
        code = "".join(path.read_text() for path in CHECKOUT.glob(f"extension/src/**/{owner}.php"))
        return int(re.search(rf"const {name} = ([\d_]+);", code)[1])
    module, _, name = source.rpartition(".")
    if name.isupper():
        # Only that statement is run, since some of the modules take seconds to import.
        code, constants = (CHECKOUT / f"{module.replace('.', '/')}.py").read_text(), {}
        exec(re.search(rf"^[A-Z_, ]*\b{name}\b[A-Z_, ]*= .*", code, re.MULTILINE)[0], constants)
        return constants[name]
    return attrgetter(source)(Settings(home="."))


def test_each_stated_limit_has_a_trial_and_each_trial_a_stated_limit():
    assert TRIALS.keys() == TRIED.keys()


def test_limits_that_name_their_source_agree_with_it():
    rates = {what: limit for what, limit in TRIED.items() if limit.last_cell.startswith(("$wg", "footpath-"))}
    stated = {limit.last_cell: limit.figure for limit in (rates | NOT_TRIED).values()}
    assert stated == {source: figure_at(source) for source in stated}
    assert stated.keys() >= MANIFEST["RateLimits"].keys()


def test_the_sidecars_limits_hold_under_caps():
    command = [sys.executable, "-m", "tests.fuzz.limits", "--quick", "--half=sidecar"]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
    assert not done.returncode, done.stdout + done.stderr
