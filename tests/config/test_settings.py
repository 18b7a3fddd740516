import re
import tomllib
from importlib.resources import files
from pathlib import Path

import pytest

from footpath.config.errors import FootpathError
from footpath.config.learning import Learning
from footpath.config.settings import Settings, load_settings


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("FOOTPATH_HOME", str(tmp_path))
    return tmp_path / "footpath.toml"


def test_a_variable_overrides_the_file(file, monkeypatch):
    file.write_text("\ufeff[learning]\r\nmin_readers = 5\r\nwindow = 4\r\n", "utf-8")
    monkeypatch.setenv("FOOTPATH_LEARNING__MIN_READERS", "7")
    monkeypatch.setenv("FOOTPATH_WIKI__PASSWORD", "1234")
    settings = load_settings()
    assert (settings.learning.min_readers, settings.learning.window) == (7, 4)
    assert settings.wiki.password.get_secret_value() == "1234"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[learning]\nmin_reader = 1", "learning.min_reader"),
        ("[learning]\nfloor = 2", "learning.floor"),
        ("[wiki", "Cannot read"),
    ],
)
def test_a_mistake_is_named(file, text, cause):
    file.write_text(text)
    with pytest.raises(FootpathError, match=cause):
        load_settings()


def test_the_admin_overrules_tuning():
    learning = Learning(preset="classic", next_prior=7).resolved({"next_prior": 1, "symmetry": 1, "discover_prior": 2})
    assert (learning.next_prior, learning.symmetry, learning.discover_prior) == (7, 0.3, 2)


def test_the_sample_and_the_manual_give_the_real_defaults(file):
    defaults = load_settings().model_dump(exclude={"home"})
    sample = re.sub(r"(?m)^# (\w+ = )", r"\1", (files("footpath.config") / "footpath.sample.toml").read_text())
    for section in ("schedule", "learning"):
        assert tomllib.loads(sample)[section].items() <= defaults[section].items()
    manual = (Path(__file__).parents[2] / "docs/settings.md").read_text()
    for section in set(Settings.model_fields) - {"home"}:
        for name, value in defaults[section].items():
            assert (f"| `{name}` | {value:g} |" if isinstance(value, int | float) else f"| `{name}` |") in manual
