"""Keeps the fuzzer's targets working, without atheris."""

import pytest

from tests.fuzz import findings
from tests.fuzz.pump import pump
from tests.fuzz.target import Target
from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_takes_its_seeds_whole_and_cut(name):
    target = TARGETS[name]
    target.check(target.seeds[0])
    for seed in target.seeds:
        for thirds in range(4):
            target.run(seed[: len(seed) * thirds // 3], cpu_seconds=10)


@pytest.mark.parametrize(("check", "found"), [(str.split, 0), (lambda text: [text.count(sign) for sign in text], 1)])
def test_the_pump_tells_quadratic_time_from_linear(check, found, tmp_path, monkeypatch):
    monkeypatch.setattr(findings, "FOLDER", tmp_path)
    pump(Target("trial", check, ("a b",)), cpu_seconds=0.05, seed=0)
    assert len(list(findings.folder_of("trial").iterdir())) == found
