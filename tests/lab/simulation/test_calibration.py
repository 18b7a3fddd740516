from dataclasses import replace

import numpy as np
import pytest

from footpath.lab.simulation import calibration, findings
from footpath.lab.simulation.calibration import calibrate
from footpath.lab.simulation.page import fit_pictures
from footpath.learner.records import Page, Site
from tests.making import topical_pages, views_of, visits_of

PAGES = topical_pages(10)


@pytest.fixture(autouse=True)
def _short_pilots(monkeypatch):
    monkeypatch.setattr(calibration, "PILOT_VISITS", 600)


def reading(seconds):
    """Visits of two or five pages, drawn by Zipf's law and so in no way as the agents choose."""
    chance, zipf = np.random.default_rng(1), 1 / np.arange(1, 31)
    return views_of(
        [
            (-visit, visit, page + 1, 5000 * visit + step, seconds(chance), 0)
            for visit in range(1, 1201)
            for step, page in enumerate(chance.choice(30, chance.choice([2, 5]), False, zipf / zipf.sum()))
        ]
    )


def test_readers_take_on_a_wikis_lengths_times_and_popularity():
    world, fitted = calibrate(Site(), PAGES, reading(lambda chance: chance.lognormal(5, 0.3)), 25, 1)
    fit = fitted.fit_of(fitted.simulated)
    assert (len(world.pages), world.pages[0].title) == (25, "Tree 0")
    assert set(fitted.simulated.lengths) == {2, 5}
    assert np.median(fitted.simulated.timed) == pytest.approx(np.exp(5), rel=0.1)
    assert max(fit.length_gap, fit.seconds_gap) < 8
    assert fit.popularity > 0.7


def test_a_poor_fit_is_named():
    _, fitted = calibrate(Site(), PAGES, reading(lambda chance: chance.choice([2, 600])), 30, 1)
    assert "reading time" in findings.fit_verdict(fitted).lead


def test_untimed_visits_of_one_page_and_redirects_do_no_harm():
    pages = [replace(PAGES[0], links=("Old",)), *PAGES[1:], Page(id=99, title="Old", redirect="Pest 1")]
    views = visits_of(pages, [["Tree 0"]] * 300)
    world, fitted = calibrate(Site(), pages, replace(views, seconds=views.seconds * np.nan), 30, 1)
    assert world.pages[0].links == ("Pest 1",)
    assert fitted.fit_of(fitted.simulated).seconds_gap is None
    assert len(fit_pictures(fitted)) == 2


def test_too_few_pages_or_visits_give_no_world():
    assert calibrate(Site(), PAGES[:10], reading(lambda chance: 30), 30, 1) is None
    assert calibrate(Site(), PAGES, visits_of(PAGES, [["Tree 0", "Tree 1", "Tree 2"]] * 100), 30, 1) is None
